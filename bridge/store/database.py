"""Opens the file, checks its format, and commits durably."""

import sqlite3
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any, Self

from bridge.store import files
from bridge.store.errors import StorageError, damaged, explained, require_writable
from bridge.store.files import COPIES, FILE_NAME

__all__ = ["DURABLY", "ENTRY_OF_DELIVERY", "FILE_NAME", "FORMAT", "Database", "damaged"]

FORMAT = 3
DURABLY = "PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
"""A rollback journal keeps the one file whole between requests, however the bridge ends."""

_FOR_ONE_PASS = "PRAGMA cache_size = 64"  # Pages. A copy gains nothing from the usual 2 MB.
_APPLICATION_ID = 0x47524150  # "GRAP"
# Checking all history would slow the start, so a large file has only its live tables checked.
_CHECK_WHOLE_BELOW = 8 * 1024 * 1024
_LIVE_TABLES = """SELECT name FROM sqlite_master
    WHERE type = 'table' AND name IN ('tables', 'records', 'corrections', 'commits', 'secrets')"""

ENTRY_OF_DELIVERY = "json_extract(CAST(body AS TEXT), '$.entry')"
_COMMITS = """
CREATE TABLE IF NOT EXISTS commits (
    table_id INTEGER, slot INTEGER, body BLOB NOT NULL,
    PRIMARY KEY (table_id, slot));
"""
_SINCE_FORMAT_1 = f"""
{_COMMITS}
CREATE INDEX IF NOT EXISTS deliveries_of_entry ON deliveries (table_id, {ENTRY_OF_DELIVERY});
"""

_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL, world TEXT NOT NULL, body BLOB NOT NULL,
    UNIQUE (key, world));
CREATE TABLE records (
    table_id INTEGER, token TEXT, body BLOB NOT NULL,
    PRIMARY KEY (table_id, token)) WITHOUT ROWID;
CREATE TABLE corrections (
    table_id INTEGER, subject TEXT, body BLOB NOT NULL,
    PRIMARY KEY (table_id, subject)) WITHOUT ROWID;
-- With a rowid: in an index, each of these long rows would spill onto a page of its own.
CREATE TABLE entries (
    table_id INTEGER, number INTEGER, body BLOB NOT NULL,
    PRIMARY KEY (table_id, number));
CREATE TABLE deliveries (
    table_id INTEGER, number INTEGER, body BLOB NOT NULL,
    PRIMARY KEY (table_id, number)) WITHOUT ROWID;
CREATE TABLE requests (
    table_id INTEGER, id TEXT, body BLOB NOT NULL,
    PRIMARY KEY (table_id, id)) WITHOUT ROWID;
CREATE TABLE secrets (hash BLOB PRIMARY KEY, kind TEXT NOT NULL, expires REAL) WITHOUT ROWID;
{_SINCE_FORMAT_1}
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Database:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection = connection
        self.path = path

    @classmethod
    def open(cls, folder: Path, *, migrate: bool = True) -> Self:
        """For writing. Do not migrate a file that an older bridge may be running with."""
        path = folder / FILE_NAME
        with explained(path), ExitStack() as on_failure:
            folder.mkdir(parents=True, exist_ok=True)
            require_writable(*files.parts_of(path))
            files.set_aside(files.stray_log(path))
            if files.uses_wal(path):  # Opening it would merge the log, even into a damaged file.
                cls.snapshot(path).close()
            is_new = files.is_new(path)
            database = on_failure.enter_context(closing(cls(files.connect(path), path)))
            if is_new:
                database._connection.executescript(DURABLY + _SCHEMA)
            elif database._checked_format() == FORMAT:
                database._connection.executescript(DURABLY)
            elif migrate:
                database._migrate()
            on_failure.pop_all()
        return database

    @classmethod
    def snapshot(cls, path: Path, *, is_open_here: bool = False) -> Self:
        """A private copy for reading, which neither changes the file nor holds up the bridge."""
        with explained(path), ExitStack() as on_failure:
            database = on_failure.enter_context(closing(cls(sqlite3.connect(""), path)))
            database.value(_FOR_ONE_PASS)
            read = files.read_in_place if is_open_here else files.read_into
            read(database._connection, path)
            if database._checked_format() < FORMAT:
                database.execute(_COMMITS)  # So that it reads like this format.
            on_failure.pop_all()
        return database

    def _checked_format(self) -> int:
        """Raises StorageError for a file that this version must not touch."""
        if self.value("PRAGMA application_id") != _APPLICATION_ID:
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

    def _migrate(self) -> None:
        """Older rows decode unchanged. The new number keeps an older bridge from misreading."""
        self.save_as(self.path.parent / COPIES / f"{date.today()}-before-format-{FORMAT}.sqlite3")
        self._connection.executescript(
            f"{DURABLY} BEGIN; {_SINCE_FORMAT_1} PRAGMA user_version = {FORMAT}; COMMIT;"
        )

    @classmethod
    def in_memory(cls, max_bytes: int) -> Self:
        connection = sqlite3.connect(":memory:", isolation_level=None)
        connection.executescript(_SCHEMA)
        (page_size,) = connection.execute("PRAGMA page_size").fetchone()
        connection.execute(f"PRAGMA max_page_count = {max_bytes // page_size}")
        return cls(connection, Path(":memory:"))

    def rows(self, query: str, *values: object) -> Generator[Any, None, None]:
        with explained(self.path):
            yield from self._connection.execute(query, values)

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        with explained(self.path):
            rows = self._connection.execute(query, values).fetchall()
        return rows[0][0] if rows else None

    def execute(self, statement: str, *values: object) -> None:
        """As a transaction of its own."""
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
        """Raises StorageError if any page or index is damaged."""
        if self.value("PRAGMA integrity_check(1)") != "ok":
            raise damaged(self.path)

    def save_as(self, file: Path) -> None:
        """Writes a copy, which takes its name only once it is complete."""
        partial = file.with_name("unfinished")
        with explained(file):
            file.parent.mkdir(exist_ok=True)
            partial.unlink(missing_ok=True)
            with closing(files.connect(partial)) as target:
                target.execute(_FOR_ONE_PASS)
                self._connection.backup(target)
                target.execute("PRAGMA journal_mode = DELETE")  # One file, even of a WAL's pages.
            partial.replace(file)

    def close(self) -> None:
        self._connection.close()
