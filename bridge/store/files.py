"""The files of the data folder, and how to read the database without changing any."""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import date, datetime
from pathlib import Path, PurePath
from urllib.parse import quote

from platformdirs import user_data_path

FILE_NAME = "grapple-bridge.sqlite3"
LOCK_NAME = "running.lock"
COPIES = "copies"

_WAIT_FOR_LOCK_SECONDS = 3


def default_folder() -> Path:
    return user_data_path("grapple-bridge", appauthor=False)


def parts_of(path: Path) -> list[Path]:
    """The database and SQLite's files beside it, as far as they exist."""
    parts = (path.with_name(path.name + ending) for ending in ("", "-journal", "-wal", "-shm"))
    return [part for part in parts if part.exists()]


def saved_at(copy: Path) -> datetime:
    """The day in its name comes first, as copying a folder can give every file a new time."""
    written = datetime.fromtimestamp(copy.stat().st_mtime)
    with suppress(ValueError):
        return datetime.combine(date.fromisoformat(copy.name[:10]), written.time())
    return written


def copies_in(folder: Path) -> list[Path]:
    """The newest first."""
    copies = (folder / COPIES).glob("*.sqlite3")
    return sorted(copies, key=lambda copy: (saved_at(copy), copy.name), reverse=True)


def set_aside(parts: list[Path]) -> Path | None:
    """Moves these files into a new folder among the copies, and returns it."""
    if not parts:
        return None
    aside = parts[0].parent / COPIES / f"replaced-{datetime.now():%Y-%m-%d-%H%M%S-%f}"
    aside.mkdir(parents=True)
    for part in parts:
        part.rename(aside / part.name)
    return aside


def is_new(path: Path) -> bool:
    """Missing, or empty with no copies to show that it once held something."""
    return not path.exists() or not (path.stat().st_size or copies_in(path.parent))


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
