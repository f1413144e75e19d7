"""Every later version must open a file that the first one saved. See make_format_1.py."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from bridge.game.core.history import card_of
from bridge.protocol import commands as asks
from bridge.protocol.messages import encode
from bridge.protocol.world import Bookmark
from bridge.store.database import FILE_NAME
from bridge.store.world_store import WorldStore
from tests.bridge.store.make_format_1 import TOKEN
from tests.support.game import Game, keep

SAVED = Path(__file__).with_name("format-1.sqlite3")
KINDS = {
    "events": "began hit_roll opposed_roll check disarm_roll damage death_die happened",
    "chores": "landing damage dragged combat_over new_ruleset diverged",
    "writes": "harm heal equip shift post retract keep_ruleset",
    "states": "hold lock free_attack death",
}


@pytest.fixture
async def stores(bridge):
    await bridge.stop()
    shutil.copy(SAVED, bridge.folder / FILE_NAME)
    await bridge.start()
    return WorldStore.all(bridge.database)


def saved(query):
    with closing(sqlite3.connect(f"{SAVED.as_uri()}?immutable=1", uri=True)) as connection:
        return connection.execute(query).fetchall()


def leaves(value, path=()):
    """Each value with the keys that lead to it. Sets are saved as lists, so order is left out."""
    if isinstance(value, dict):
        return {leaf for key in value for leaf in leaves(value[key], (*path, key))}
    if isinstance(value, list):
        return {leaf for each in value for leaf in leaves(each, path)}
    return {(*path, value)}


def tags(structs):
    return {struct.__struct_config__.tag for struct in structs if struct}


def test_it_holds_every_kind_of_thing(stores):
    wrestlers = [record.wrestler for store in stores for record in store.records().values()]
    found = {
        "events": tags(e for store in stores for each in store.entries() for e in each.events),
        "chores": tags(chore for store in stores for chore in store.header().prompts.values()),
        "writes": tags(
            delivery.write for store in stores for delivery in store.deliveries_after(0)
        ),
        "states": tags(state for each in wrestlers for state in (*each.grips, each.waiting)),
    }
    assert found == {kind: set(names.split()) for kind, names in KINDS.items()}


@pytest.mark.parametrize(
    ("rows", "read"),
    [
        ("id, key, body FROM tables", lambda store, _: store.header()),
        ("* FROM records", lambda store, token: store.records()[token]),
        ("* FROM corrections", lambda store, subject: store.corrections()[subject]),
        ("* FROM entries", WorldStore.entry),
        ("* FROM deliveries", lambda store, number: store.deliveries_after(number - 1)[0]),
        ("* FROM requests", WorldStore.reply),
    ],
)
def test_every_row_is_read_with_nothing_left_out(stores, rows, read):
    stored = saved(f"SELECT {rows}")
    assert stored
    for table_id, key, body in stored:
        now = encode(read(stores[table_id - 1], key))
        assert leaves(json.loads(body)) <= leaves(json.loads(now))


def test_its_history_can_be_told_and_its_browser_is_still_paired(bridge, stores):
    titles = [card_of(entry, for_dm=True).title for each in stores for entry in each.entries()]
    assert {"Bob: Disarm \N{RIGHTWARDS ARROW} Bugbear", "As the round ends"} <= set(titles)
    assert bridge.lobby.pairings.admits(TOKEN)


async def test_play_goes_on_from_it(bridge, stores):
    header, world = stores[0].header(), keep()
    world.bookmark = Bookmark(header.epoch, header.acknowledged)
    world.settings = replace(header.settings, ruleset="condordm")
    game = await Game(bridge, world).connect()
    assert (len(game.tab.prompts), game.hp("bugbear")) == (7, 13)
    assert "pinned" in game.icons("bugbear")
    await game.ask(asks.Answer(game.tab.prompts[0].id, "no"))
    assert game.icons("guard1") == {"grabbed"}
    await game.undo("bob")
    assert game.hp("bugbear") == 14
