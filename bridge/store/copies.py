"""Automatic copies of the database, and putting one back."""

from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from bridge.store.database import Database
from bridge.store.errors import DamageError, StorageError, explained
from bridge.store.files import COPIES, FILE_NAME, copies_in, parts_of, set_aside
from bridge.store.world_store import WorldStore

DAILY_COPIES = 7


def check_sound(database: Database) -> None:
    """SQLite checks its own structure, and would pass a row whose text is spoilt."""
    database.check_whole()
    for store in WorldStore.all(database):
        store.read_every_row()


def _daily_copies(folder: Path) -> list[Path]:
    return [copy for copy in copies_in(folder) if copy.match("????-??-??.sqlite3")]


def _play_so_far(database: Database) -> int:
    """A number that grows with each move or correction."""
    return sum(store.last_entry() + store.count_replies() for store in WorldStore.all(database))


def _play_in(file: Path) -> int | None:
    """None if the file is unusable."""
    with suppress(StorageError), closing(Database.snapshot(file)) as database:
        return _play_so_far(database)
    return None


def keep_daily_copy(folder: Path) -> None:
    """Copies only a sound file that has been played in, so the good copies are never pushed out."""
    todays = folder / COPIES / f"{date.today()}.sqlite3"
    with explained(todays):
        if todays.exists():
            return
        older = _daily_copies(folder)
        with closing(Database.snapshot(folder / FILE_NAME, is_open_here=True)) as database:
            if _play_so_far(database) in (0, *map(_play_in, older[:1])):
                return
            check_sound(database)
            database.save_as(todays)
        for copy in older[DAILY_COPIES - 1 :]:
            copy.unlink()


def newest_sound_copy(folder: Path) -> Path | None:
    for copy in copies_in(folder):
        with suppress(DamageError), closing(Database.snapshot(copy)) as database:
            check_sound(database)
            return copy
    return None


def put_back(copy: Path, folder: Path) -> Path | None:
    """Replaces the database, whose lock the caller holds. Returns where the old one is kept."""
    path = folder / FILE_NAME
    ready = folder / COPIES / "restoring"
    try:
        with closing(Database.snapshot(copy)) as database:
            check_sound(database)
            database.save_as(ready)
    except DamageError:
        raise StorageError(
            f"{copy} is damaged or is not Grapple Bridge's, so nothing was changed. "
            "Name another copy."
        ) from None
    with explained(path):
        # The file goes first, as it may be locked. A journal left here would spoil the copy.
        aside = set_aside(parts_of(path))
        ready.replace(path)
    return aside
