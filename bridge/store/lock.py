"""One running bridge for each data folder."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bridge.store.database import StorageError, unwritable


class FolderInUseError(StorageError):
    pass


@contextmanager
def sole_use_of(folder: Path) -> Iterator[None]:
    """SQLite's file lock works on every platform, and dies with a process that is killed."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(folder / "running.lock", timeout=0, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise unwritable(folder, error) from None
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise unwritable(folder, error) from None
            raise FolderInUseError(
                f"Grapple Bridge is already running with the data in {folder}, so use that one."
            ) from None
        yield
