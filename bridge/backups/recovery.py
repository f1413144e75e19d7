"""Puts back a copy or some of its worlds, and drops damaged rows.

Each first keeps the database as it was, in a `replaced-…` folder among the copies.
"""

from collections.abc import Collection, Mapping
from contextlib import closing, suppress
from pathlib import Path

from bridge.backups.copies import Copy, decline_lost_play
from bridge.store.database import Database
from bridge.store.errors import DamageError, StorageError, explained
from bridge.store.files import COPIES, FILE_NAME, new_aside_in, parts_of, set_aside
from bridge.store.pairings import Pairings
from bridge.store.world_store import WorldKey, WorldStore


def put_back(copy: Path, folder: Path) -> Path | None:
    """Replace the database, whose lock the caller holds. Return where the old one is kept."""
    path, ready = folder / FILE_NAME, folder / COPIES / "restoring"
    try:
        with closing(Database.snapshot(copy)) as database:
            database.check_whole()
            database.execute("DELETE FROM secrets WHERE kind = 'code'")
            database.save_as(ready)
    except DamageError:
        raise StorageError(
            f"{copy} is damaged or is not Grapple Bridge's, so nothing was changed. "
            "Name another copy."
        ) from None
    with suppress(StorageError), closing(Database.snapshot(path)) as old:
        Pairings(old)  # Lists who is paired, if only an earlier release has used this folder.
    with explained(path):
        # The file goes first, as it may be locked. A journal left here would spoil the copy.
        aside = set_aside(parts_of(path))
        ready.replace(path)
    return aside


def _keep_aside(database: Database) -> Path:
    aside = new_aside_in(database.path.parent)
    database.save_as(aside / FILE_NAME)
    return aside


def put_back_worlds(database: Database, copies: Mapping[WorldKey, Copy]) -> Path:
    """Take each of these worlds from its copy. Return where the old database is kept."""
    aside = _keep_aside(database)
    for key, copy in copies.items():
        with closing(Database.snapshot(copy.file)) as source:
            (store,) = [each for each in WorldStore.all(source) if each.key() == key]
            WorldStore.of(database, store.world()).replace_with(store)
    decline_lost_play(database)
    return aside


def drop_damaged_rows(database: Database, worlds: Collection[WorldKey]) -> None:
    _keep_aside(database)
    for store in WorldStore.all(database):
        if store.key() in worlds:
            store.drop_damaged_rows()
