"""One running bridge for each data folder."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from bridge.store.errors import StorageError, explained, require_writable
from bridge.store.files import LOCK_NAME


class FolderInUseError(StorageError):
    pass


@contextmanager
def sole_use_of(folder: Path) -> Iterator[None]:
    """Hold the folder's lock. It is SQLite's, so it works everywhere and ends with the process."""
    path = folder / LOCK_NAME
    with ExitStack() as held:
        with explained(path):
            folder.mkdir(parents=True, exist_ok=True)
            require_writable(path)
            lock = held.enter_context(closing(sqlite3.connect(path, timeout=0)))
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
            except sqlite3.Error as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                raise FolderInUseError(
                    f"Grapple Bridge is already running with the data in {folder}, so use that one."
                ) from None
        yield
