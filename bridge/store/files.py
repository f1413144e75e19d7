"""The files of the data folder, and how to read the database without changing any."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from urllib.parse import quote

from platformdirs import user_data_path

FILE_NAME = "grapple-bridge.sqlite3"
LOCK_NAME = "running.lock"
COPIES = "copies"

_WAIT_FOR_LOCK_SECONDS = 3
_WAL_MARK = slice(18, 20), b"\2\2"


def default_folder() -> Path:
    return user_data_path("grapple-bridge", appauthor=False)


def parts_of(path: Path) -> list[Path]:
    """The database and SQLite's files beside it, as far as they exist."""
    parts = (path.with_name(path.name + ending) for ending in ("", "-journal", "-wal", "-shm"))
    return [part for part in parts if part.exists()]


def copies_in(folder: Path) -> list[Path]:
    """The newest first."""
    copies = (folder / COPIES).glob("*.sqlite3")
    return sorted(copies, key=lambda copy: (copy.stat().st_mtime, copy.name), reverse=True)


def is_new(path: Path) -> bool:
    """Missing, or empty with no copies to show that it once held something."""
    return not path.exists() or not (path.stat().st_size or copies_in(path.parent))


def uses_wal(path: Path) -> bool:
    """Release 1.0.0 kept its latest changes beside the file, in a write-ahead log."""
    if not path.exists():
        return False
    place, mark = _WAL_MARK
    with path.open("rb") as file:
        return file.read(place.stop)[place] == mark


def connect(path: PurePath, mode: str = "rwc") -> sqlite3.Connection:
    # Escaping the slashes too keeps SQLite from taking a network share's server for a host.
    uri = f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"
    return sqlite3.connect(uri, _WAIT_FOR_LOCK_SECONDS, isolation_level=None, uri=True)


def read_in_place(target: sqlite3.Connection, path: Path, mode: str = "ro") -> None:
    """Through SQLite alone: to close the file by any other way drops this process's locks on it."""
    with closing(connect(path, mode)) as source:
        # Takes the lock first, because a backup would wait for it for ever.
        source.executescript("BEGIN; SELECT count(*) FROM sqlite_master;")
        source.backup(target)


def read_into(target: sqlite3.Connection, path: Path) -> None:
    """A file that has a log to merge or a commit to roll back is mended in a temporary folder."""
    try:
        if not uses_wal(path):
            read_in_place(target, path)
            return
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
            raise
    with TemporaryDirectory() as aside:
        for part in parts_of(path):
            if not part.name.endswith("-shm"):  # An index, which SQLite makes anew.
                shutil.copyfile(part, Path(aside, part.name))
        read_in_place(target, Path(aside, path.name), "rw")
