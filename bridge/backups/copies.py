"""Takes, ranks and thins out the automatic copies.

A copy is deleted only if the database has all of its play. A copy with more shows that the database
has lost play, unless the DM has declined that copy.
"""

from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from bridge.backups.summary import Summary, lacking, summarise
from bridge.store.database import Database
from bridge.store.errors import StorageError, explained
from bridge.store.files import copies_in, new_copy_in
from bridge.store.world_store import WorldKey

DAYS_KEPT = 7


def _declined_marker(file: Path) -> Path:
    return file.with_suffix(".declined")


class Copy(NamedTuple):
    file: Path
    worlds: Summary

    @property
    def is_declined(self) -> bool:
        return _declined_marker(self.file).exists()

    def rank(self) -> tuple[bool, int, int]:
        play = sum(world.play for world in self.worlds.values())
        return not self.is_declined, play, -sum(each.damaged_rows for each in self.worlds.values())


@lru_cache
def _summary_of(file: Path, _changed: int, _size: int) -> Summary:
    with closing(Database.snapshot(file)) as database:
        return summarise(database)


def read_copy(file: Path) -> Copy | None:
    """Return the copy with its summary, or None if the file is unusable."""
    with suppress(StorageError, OSError):
        status = file.stat()
        return Copy(file, _summary_of(file, status.st_mtime_ns, status.st_size))
    return None


def ranked(folder: Path) -> list[Copy]:
    """Return the usable copies, with the best to put back first."""
    return sorted(filter(None, map(read_copy, copies_in(folder))), key=Copy.rank, reverse=True)


def lost_worlds(database: Database) -> dict[WorldKey, Copy]:
    """Return each world that has lost play, with the copy that has most of it."""
    copies = [copy for copy in reversed(ranked(database.path.parent)) if not copy.is_declined]
    found = [(key, copy) for copy in copies for key in lacking(database, copy.worlds)]
    return dict(sorted(found, key=lambda each: each[1].worlds[each[0]].play))


def sounder_worlds(worlds: Summary, copy: Copy) -> list[WorldKey]:
    """Return the worlds that are less damaged in the copy."""
    shared = worlds.keys() & copy.worlds.keys()
    return [key for key in shared if copy.worlds[key].damaged_rows < worlds[key].damaged_rows]


def decline_lost_play(database: Database) -> None:
    """Record that the DM keeps this database, even where a copy has more play."""
    for copy in ranked(database.path.parent):
        with explained(copy.file):
            if lacking(database, copy.worlds):
                _declined_marker(copy.file).touch()
            else:
                _declined_marker(copy.file).unlink(missing_ok=True)


def _daily_copies(folder: Path) -> list[Copy]:
    return [copy for copy in ranked(folder) if "before-format" not in copy.file.name]


def take_copy(database: Database, worlds: Summary) -> None:
    """Save a snapshot unless a copy matches it. Keep the first and last copy of seven days."""
    folder = database.path.parent
    if not worlds or any(copy.worlds == worlds for copy in _daily_copies(folder)):
        return
    with explained(database.path):
        database.save_as(file := new_copy_in(folder))
        _declined_marker(file).unlink(missing_ok=True)  # Left by a copy deleted by hand.
        days: dict[str, list[Path]] = {}
        for copy in _daily_copies(folder):
            if not (lacking(database, copy.worlds) or sounder_worlds(worlds, copy)):
                days.setdefault(copy.file.name[:10], []).append(copy.file)
        for age, files in enumerate(days.values()):
            for old in files[1:-1] if age < DAYS_KEPT else files:
                old.unlink()
