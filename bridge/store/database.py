"""Opens the file, checks its format, and commits durably."""

import shutil
import sqlite3
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from bridge.store import files, migrations
from bridge.store.errors import (
    StorageError,
    damaged,
    explained,
    explained_reading,
    require_writable,
)
from bridge.store.files import FILE_NAME
from bridge.store.schema import APPLICATION_ID, FORMAT, REINDEX, SCHEMA

__all__ = ["DURABLY", "FILE_NAME", "FORMAT", "Database"]

DURABLY = "PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
"""A rollback journal keeps the one file whole between requests, however the bridge ends."""

_FOR_ONE_PASS = "PRAGMA cache_size = 64"  # Pages. A copy gains nothing from the usual 2 MB.
# Checking all history would slow the start, so a large file has only its live tables checked.
_CHECK_WHOLE_BELOW = 8 * 1024 * 1024
_LIVE_TABLES = """SELECT name FROM sqlite_master
    WHERE type = 'table' AND name IN ('tables', 'records', 'corrections', 'secrets')"""


def _read_into(target: sqlite3.Connection, path: Path) -> None:
    """Copy a file into `target`, using a temporary folder if SQLite must first recover it."""
    try:
        if not migrations.uses_wal(path):
            files.read_in_place(target, path)
            return
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
            raise
    with TemporaryDirectory() as aside:
        for part in set(files.parts_of(path)) - set(migrations.stray_log(path)):
            if not part.name.endswith("-shm"):  # An index, which SQLite makes anew.
                shutil.copyfile(part, Path(aside, part.name))
        files.read_in_place(target, Path(aside, path.name), "rw")


class Database:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection = connection
        self.path = path
        connection.text_factory = lambda text: text.decode(errors="replace")  # For damaged text.

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Open the folder's file for writing. Make it if it is new, and migrate it if it is old."""
        path = folder / FILE_NAME
        with explained(path), ExitStack() as on_failure:
            folder.mkdir(parents=True, exist_ok=True)
            require_writable(*files.parts_of(path))
            files.set_aside(migrations.stray_log(path))
            if migrations.uses_wal(path):  # Opening would merge the log, even into a damaged file.
                cls.snapshot(path).close()
            is_new = files.is_new(path)
            database = on_failure.enter_context(closing(cls(files.connect(path), path)))
            if is_new:
                database._connection.executescript(DURABLY + SCHEMA)
            else:
                if (version := database._checked_format()) < FORMAT:
                    database.save_as(files.new_copy_in(folder, f"-before-format-{FORMAT}"))
                database._connection.executescript(DURABLY)
                database._migrate(version)
            on_failure.pop_all()
        return database

    @classmethod
    def snapshot(cls, path: Path, *, is_open_here: bool = False) -> Self:
        """Return a private copy in today's format. Reading it never holds up the bridge."""
        with explained_reading(path), ExitStack() as on_failure:
            connection = sqlite3.connect("", isolation_level=None)
            database = on_failure.enter_context(closing(cls(connection, path)))
            database.value(_FOR_ONE_PASS)
            (files.read_in_place if is_open_here else _read_into)(connection, path)
            database._migrate(database._checked_format())
            on_failure.pop_all()
        return database

    def _checked_format(self) -> int:
        """Return the file's format, or raise StorageError if this release must not touch it."""
        if self.value("PRAGMA application_id") != APPLICATION_ID:
            raise damaged(self.path)
        if (version := int(self.value("PRAGMA user_version"))) > FORMAT:
            raise StorageError(
                f"{self.path} was saved by a newer Grapple Bridge, and was left as it is. "
                "Update this one."
            )
        small = self.path.stat().st_size < _CHECK_WHOLE_BELOW
        for (scope,) in [("1",)] if small else list(self.rows(_LIVE_TABLES)):
            if self.value(f"PRAGMA quick_check({scope})") != "ok":
                raise damaged(self.path)
        return version

    def _migrate(self, version: int) -> None:
        if version < FORMAT:
            with self.transaction() as sql:
                migrations.migrate(sql, version)

    @classmethod
    def in_memory(cls, max_bytes: int) -> Self:
        connection = sqlite3.connect(":memory:", isolation_level=None)
        connection.executescript(SCHEMA)
        (page_size,) = connection.execute("PRAGMA page_size").fetchone()
        connection.execute(f"PRAGMA max_page_count = {max_bytes // page_size}")
        return cls(connection, Path(":memory:"))

    def rows(self, query: str, *values: object) -> Generator[Any, None, None]:
        with explained(self.path):
            # Not `yield from`, which would close the cursor, maybe after the database is closed.
            for row in self._connection.execute(query, values):  # noqa: UP028
                yield row

    def value(self, query: str, *values: object) -> Any:
        """Return the first column of the first row, or None."""
        with explained(self.path):
            rows = self._connection.execute(query, values).fetchall()
        return rows[0][0] if rows else None

    def execute(self, statement: str, *values: object) -> None:
        """Run a statement as a transaction of its own."""
        with explained(self.path):
            self._connection.execute(statement, values)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with explained(self.path):
                self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection
                self._connection.execute("COMMIT")
        finally:
            if self._connection.in_transaction:
                with suppress(sqlite3.Error):
                    self._connection.execute("ROLLBACK")

    def check_whole(self) -> None:
        """Raise DamageError if a snapshot is damaged beyond the bodies of its rows."""
        with explained_reading(self.path):
            self._connection.execute(REINDEX)
        if self.value("PRAGMA integrity_check(1)") != "ok":
            raise damaged(self.path)

    def save_as(self, file: Path) -> None:
        """Write a copy, which takes its name only once it is complete."""
        partial = file.with_name("unfinished")
        with explained(file), ExitStack() as at_last:
            file.parent.mkdir(parents=True, exist_ok=True)
            partial.unlink(missing_ok=True)
            at_last.callback(partial.unlink, missing_ok=True)
            with closing(files.connect(partial)) as target:
                target.execute(_FOR_ONE_PASS)
                self._connection.backup(target)
                target.execute("PRAGMA journal_mode = DELETE")  # One file, even of a WAL's pages.
            partial.replace(file)

    def close(self) -> None:
        self._connection.close()
