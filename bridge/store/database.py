"""Opens the file, checks its format, and commits durably."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from platformdirs import user_data_path

FORMAT = 2
FILE_NAME = "grapple-bridge.sqlite3"

_APPLICATION_ID = 0x47524150  # "GRAP"
# Checking all history would slow the start, so a large file has only its live tables checked.
_CHECK_WHOLE_BELOW = 8 * 1024 * 1024
_LIVE_TABLES = ("tables", "records", "corrections", "secrets")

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
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class StorageError(Exception):
    """Its message is for the DM: the cause and the cure."""


def default_folder() -> Path:
    return user_data_path("grapple-bridge", appauthor=False)


def damaged(path: Path | str) -> StorageError:
    return StorageError(
        f"{path} is damaged or is not Grapple Bridge's, and was left as it is. "
        "Put back a copy, or move it away to start afresh."
    )


def unwritable(folder: Path | str, error: Exception) -> StorageError:
    if isinstance(error, FileExistsError | NotADirectoryError):
        return StorageError(
            f"A file is in the way of the folder {folder}. Give another --data-dir."
        )
    cause = getattr(error, "strerror", None) or error
    return StorageError(
        f"The bridge cannot write to {folder} ({cause}), so nothing was changed. "
        "Free some disk space or make the folder writable, then try again."
    )


def _explain(path: Path, error: sqlite3.Error) -> StorageError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    is_damage = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    return damaged(path) if is_damage else unwritable(path.parent, error)


def _is_blank(path: Path) -> bool:
    """Looks without writing, and refuses a file that this version must not touch."""
    if not path.exists() or not path.stat().st_size:
        return True
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as reader:
        (owner,) = reader.execute("PRAGMA application_id").fetchone()
        (version,) = reader.execute("PRAGMA user_version").fetchone()
        if not reader.execute("SELECT 1 FROM sqlite_master").fetchone():
            return True
        if owner != _APPLICATION_ID:
            raise damaged(path)
        if version > FORMAT:
            raise StorageError(
                f"{path} was saved by a newer Grapple Bridge, and was left as it is. "
                "Update this one."
            )
        small = path.stat().st_size < _CHECK_WHOLE_BELOW
        for scope in ("1",) if small else _LIVE_TABLES:
            if reader.execute(f"PRAGMA quick_check({scope})").fetchone() != ("ok",):
                raise damaged(path)
    return False


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    """Older rows decode unchanged. The new number keeps an older bridge from misreading ours."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version < FORMAT:
        copy = path.parent / "copies" / f"format-{version}.sqlite3"
        copy.parent.mkdir(exist_ok=True)
        with closing(sqlite3.connect(copy)) as target:
            connection.backup(target)
        connection.execute(f"PRAGMA user_version = {FORMAT}")


class Database:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection = connection
        self.path = path

    @classmethod
    def open(cls, folder: Path) -> Self:
        path = folder / FILE_NAME
        try:
            folder.mkdir(parents=True, exist_ok=True)
            blank = _is_blank(path)
            connection = sqlite3.connect(path, isolation_level=None)
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
            if blank:
                connection.executescript(_SCHEMA)
            _migrate(connection, path)
        except sqlite3.Error as error:
            raise _explain(path, error) from None
        except OSError as error:
            raise unwritable(folder, error) from None
        return cls(connection, path)

    @classmethod
    def in_memory(cls, max_bytes: int) -> Self:
        connection = sqlite3.connect(":memory:", isolation_level=None)
        connection.executescript(_SCHEMA)
        (page_size,) = connection.execute("PRAGMA page_size").fetchone()
        connection.execute(f"PRAGMA max_page_count = {max_bytes // page_size}")
        return cls(connection, Path(":memory:"))

    def rows(self, query: str, *values: object) -> Iterator[Any]:
        try:
            yield from self._connection.execute(query, values)
        except sqlite3.Error as error:
            raise _explain(self.path, error) from None

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = list(self.rows(query, *values))
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection
            self._connection.execute("COMMIT")
        except sqlite3.Error as error:
            raise _explain(self.path, error) from None
        finally:
            if self._connection.in_transaction:
                with suppress(sqlite3.Error):
                    self._connection.execute("ROLLBACK")

    def close(self) -> None:
        self._connection.close()
