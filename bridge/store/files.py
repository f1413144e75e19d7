"""The files of the data folder, and how to read the database without changing any."""

import os
import sqlite3
from contextlib import closing
from datetime import date, datetime
from itertools import chain, count
from pathlib import Path, PurePath
from urllib.parse import quote

from platformdirs import user_data_path

FILE_NAME = "grapple-bridge.sqlite3"
LOCK_NAME = "running.lock"
PAIRINGS_NAME = "pairings"
COPIES = "copies"

_WAIT_FOR_LOCK_SECONDS = 3


def default_folder() -> Path:
    return user_data_path("grapple-bridge", appauthor=False)


def parts_of(path: Path) -> list[Path]:
    """Return the database and SQLite's files beside it, if they exist."""
    parts = (path.with_name(path.name + ending) for ending in ("", "-journal", "-wal", "-shm"))
    return [part for part in parts if part.exists()]


def copies_in(folder: Path) -> list[Path]:
    return sorted((folder / COPIES).glob("*.sqlite3"))


def replaced_in(folder: Path) -> list[Path]:
    return sorted((folder / COPIES).glob(f"replaced-*/{FILE_NAME}"), reverse=True)


def new_copy_in(folder: Path, label: str = "") -> Path:
    """Return a name for a copy, which begins with the date and which no file has."""
    stem = f"{date.today()}{label}"
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    files = (folder / COPIES / f"{name}.sqlite3" for name in names)
    return next(file for file in files if not file.exists())


def new_aside_in(folder: Path) -> Path:
    return folder / COPIES / f"replaced-{datetime.now():%Y-%m-%d-%H%M%S-%f}"


def set_aside(parts: list[Path]) -> Path | None:
    """Move these files into a new folder among the copies, and return that folder."""
    if not parts:
        return None
    aside = new_aside_in(parts[0].parent)
    aside.mkdir(parents=True)
    for part in parts:
        part.rename(aside / part.name)
    return aside


def is_new(path: Path) -> bool:
    """Whether the file is missing, or empty with no copy to show that it once held play."""
    return not path.exists() or not (path.stat().st_size or copies_in(path.parent))


def connect(path: PurePath, mode: str = "rwc") -> sqlite3.Connection:
    # Escaping the slashes too keeps SQLite from taking a network share's server for a host.
    uri = f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"
    return sqlite3.connect(uri, _WAIT_FOR_LOCK_SECONDS, isolation_level=None, uri=True)


def read_in_place(target: sqlite3.Connection, path: Path, mode: str = "ro") -> None:
    """Copy a file through SQLite. Closing it in any other way would drop this process's locks."""
    with closing(connect(path, mode)) as source:
        # Takes the lock first, because a backup would wait for it for ever.
        source.executescript("BEGIN; SELECT count(*) FROM sqlite_master;")
        source.backup(target)
