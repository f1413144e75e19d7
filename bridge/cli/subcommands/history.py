"""`grapple-bridge history`."""

from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from itertools import groupby
from pathlib import Path

import click
import msgspec

from bridge.cli.cards import show_card
from bridge.cli.options import data_dir_option, saved_file
from bridge.cli.output import plain, show, show_json
from bridge.game.history import card_of
from bridge.install import SetUpError
from bridge.protocol.world import World
from bridge.store.database import Database
from bridge.store.format import Entry
from bridge.store.world_store import UNKNOWN_TIME, WorldStore
from bridge.text.cards import Card


def _when(entry: Entry) -> datetime:
    return datetime.fromtimestamp(entry.time).astimezone()


def _as_json(world: World, entry: Entry, card: Card) -> dict[str, object]:
    return {
        "world": world.id,
        "number": entry.number,
        "time": _when(entry).isoformat(timespec="seconds"),
        "undone": entry.undone,
        "title": card.title,
        "lines": msgspec.to_builtins(card.lines),
    }


def _cards(store: WorldStore) -> Iterator[tuple[Entry, Card]]:
    for entry in store.entries():
        try:
            card = card_of(entry, for_dm=True) if entry.time != UNKNOWN_TIME else None
        except LookupError:  # Damage to a name leaves a row that still decodes.
            card = None
        if not card:
            show(f"Entry {entry.number} of {store.world().title} is damaged.", error=True)
        elif entry.card_id:
            yield entry, card


def _print(store: WorldStore, as_json: bool) -> None:
    world = store.world()
    if as_json:
        for entry, card in _cards(store):
            show_json(_as_json(world, entry, card))
        return
    for day, days_cards in groupby(_cards(store), lambda each: _when(each[0]).date()):
        show(plain(f"{world.title}, {day}", "bold underline"))
        for entry, card in days_cards:
            title = f"{_when(entry):%H:%M} {card.title}{' (undone)' if entry.undone else ''}"
            show_card(msgspec.structs.replace(card, title=title))


@click.command()
@click.option("--world", help="A world's title or id. By default, every world.")
@data_dir_option
@click.option("--json", "as_json", is_flag=True, help="One line of JSON for each card.")
def history(world: str | None, data_dir: Path, as_json: bool) -> None:
    """Print a world's fights, with the DM's view of each card."""
    with closing(Database.snapshot(saved_file(data_dir))) as database:
        worlds = {store: store.world() for store in WorldStore.all(database)}
        chosen = [
            store
            for store, each in worlds.items()
            if world is None or world.casefold() in (each.id.casefold(), each.title.casefold())
        ]
        if world and not chosen:
            titles = ", ".join(sorted({each.title for each in worlds.values()})) or "none yet"
            raise SetUpError(f'No world is called "{world}". The bridge knows: {titles}.')
        if not as_json and not any(store.last_entry() for store in chosen):
            show("No fights yet.")
        for store in chosen:
            _print(store, as_json)
