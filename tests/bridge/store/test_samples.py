"""Every later version must open the files that released ones saved. See make_*.py."""

import json
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from bridge.cli import commands
from bridge.game.history import card_of
from bridge.protocol import commands as asks
from bridge.protocol.messages import encode
from bridge.protocol.world import Bookmark
from bridge.store.database import FILE_NAME, Database
from bridge.store.errors import StorageError
from bridge.store.world_store import WorldStore
from tests.bridge.store import make_format_2
from tests.bridge.store.make_format_1 import TOKEN
from tests.support.game import Game, keep

KINDS = {
    1: {
        "events": "began hit_roll opposed_roll check disarm_roll damage death_die happened",
        "prompts": "landing damage dragged combat_over new_ruleset diverged",
        "writes": "harm heal equip shift post retract keep_ruleset",
        "states": "hold lock free_attack death",
    },
    2: {
        "events": "began hit_roll damage happened house_rule turn",
        "prompts": "bad_option rope_try stepped_back sheet_attack",
        "writes": "harm heal equip post retract revive",
        "states": "hold free_attack",
    },
}
SAMPLES = [1, 2, 3, "3-step", 4]
READERS = {
    "tables": lambda store, _: store.header(),
    "records": lambda store, token: store.records().get(token),
    "corrections": lambda store, subject: store.corrections()[subject],
    "entries": WorldStore.entry,
    "deliveries": lambda store, number: store.deliveries_after(number - 1)[0],
    "requests": WorldStore.reply,
}
UNUSED = {"first_delivery"}
of_format = partial(pytest.mark.parametrize, "number")


@pytest.fixture
def sample(number):
    return Path(__file__).with_name(f"format-{number}.sqlite3")


@pytest.fixture
async def stores(bridge, sample):
    await bridge.stop()
    shutil.copy(sample, bridge.folder / FILE_NAME)
    await bridge.start()
    return WorldStore.all(bridge.database)


def saved(sample, query):
    with closing(sqlite3.connect(f"{sample.as_uri()}?immutable=1", uri=True)) as connection:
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


@of_format(KINDS)
def test_it_holds_every_kind_of_thing_that_was_new_in_it(stores, number):
    wrestlers = [record.wrestler for store in stores for record in store.records().values()]
    found = {
        "events": tags(e for store in stores for each in store.entries() for e in each.events),
        "prompts": tags(each for store in stores for each in store.header().prompts.values()),
        "writes": tags(
            delivery.write for store in stores for delivery in store.deliveries_after(0)
        ),
        "states": tags(state for each in wrestlers for state in (*each.grips, each.waiting)),
    }
    assert found == {kind: set(names.split()) for kind, names in KINDS[number].items()}


def rows_of(sample):
    """Return each body by its SQL table, world and key, with format 3's commits laid over them."""
    rows = {
        ("tables", world, 0): body for world, body in saved(sample, "SELECT id, body FROM tables")
    }
    for table in READERS.keys() - {"tables"}:
        rows |= {(table, *row[:2]): row[2] for row in saved(sample, f"SELECT * FROM {table}")}
    rows = {place: json.loads(body) for place, body in rows.items()}
    if saved(sample, "PRAGMA user_version") == [(3,)]:
        for world, body in saved(sample, "SELECT table_id, body FROM commits ORDER BY slot"):
            for name, bodies in json.loads(body).items():
                table = {"header": "tables", "replies": "requests"}.get(name, name)
                for key, each in ({0: bodies} if name == "header" else bodies).items():
                    rows[table, world, int(key) if name in ("entries", "deliveries") else key] = (
                        each
                    )
    return rows


@of_format(SAMPLES)
def test_every_row_is_read_with_nothing_left_out(sample, stores):
    rows = rows_of(sample)
    assert {table for table, _, _ in rows} == READERS.keys()
    with closing(Database.snapshot(sample)) as copy:
        for (table, world, key), body in rows.items():
            for store in (stores[world - 1], WorldStore(copy, world)):
                now = json.loads(encode(READERS[table](store, key)))
                assert {leaf[0] for leaf in leaves(body) - leaves(now)} <= UNUSED


@of_format([1])
def test_its_history_can_be_told_and_its_browser_is_still_paired(bridge, stores):
    titles = [card_of(entry, for_dm=True).title for each in stores for entry in each.entries()]
    assert {"Bob: Disarm \N{RIGHTWARDS ARROW} Bugbear", "As the round ends"} <= set(titles)
    assert bridge.lobby.pairings.admits(TOKEN)


async def resumed(bridge, store, world, **settings):
    header = store.header()
    world.bookmark = Bookmark(header.epoch, header.acknowledged)
    world.settings = replace(header.settings, **settings)
    return await Game(bridge, world).connect()


@of_format([1])
async def test_play_goes_on_from_format_1(bridge, stores):
    game = await resumed(bridge, stores[0], keep(), ruleset="condordm")
    assert (len(game.tab.prompts), game.hp("bugbear")) == (7, 13)
    assert "pinned" in game.icons("bugbear")
    await game.ask(asks.Answer(game.tab.prompts[0].id, "no"))
    assert game.icons("guard1") == {"grabbed"}
    await game.undo("bob")
    assert game.hp("bugbear") == 14


@of_format([2])
async def test_play_goes_on_from_format_2(bridge, stores):
    world = make_format_2.world()
    world.rounds["combat"] = 2
    world.pieces["python"].combat = world.pieces["cy"].combat = "combat"
    world["guard2"].sheet["items"][0]["system"]["equipped"] = False
    game = await resumed(bridge, stores[0], world)
    assert (game.icons("guard1"), game.icons("cy")) == ({"bound", "hobbled", "gagged"}, {"grabbed"})
    assert stores[0].records()["bugbear"].wrestler.subdual == 3
    (free_attack,) = [each for each in game.tab.prompts if each.owner == "di"]
    await game.ask(asks.Answer(free_attack.id, "no"), faces=(15,))
    assert "grabbed" in game.icons("di")


@of_format([3])
async def test_play_goes_on_from_format_3(bridge, stores):
    assert [entry.undone for entry in stores[0].entries()] == [False, True, False]
    assert stores[0].corrections()["ann"] == {"strength": 16}
    game = await resumed(bridge, stores[0], keep())
    assert (game.cards[-1].headline, "prone" in game.icons("orc")) == ("Ann takes Orc down.", True)
    await game.undo("ann")
    assert game.icons("orc") == {"grabbed"}


@of_format(["3-step", 4])
async def test_a_rounds_end_of_several_entries_is_undone_as_one(bridge, stores):
    world = keep()
    world.rounds["combat"] = 3
    for who in ("orc", "ann", "bugbear", "bob"):
        world.pieces[who].combat = "combat"
    for item in world["bugbear"].sheet["items"]:
        item["system"]["equipped"] = False
    game = await resumed(bridge, stores[0], world)
    assert (game.choke_count("orc"), game.choke_count("bugbear")) == (2, 2)
    await game.undo("bugbear")
    assert (game.choke_count("orc"), game.choke_count("bugbear")) == (1, 1)


@of_format([3])
def test_a_migration_that_fails_half_way_changes_nothing(sample, tmp_path):
    path = Path(shutil.copy(sample, tmp_path / FILE_NAME))
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(
            "CREATE TRIGGER full BEFORE INSERT ON requests BEGIN SELECT RAISE(ABORT, 'full'); END"
        )
    before = path.read_bytes()
    with pytest.raises(StorageError, match="full"):
        Database.open(tmp_path)
    assert path.read_bytes() == before


@of_format([3])
def test_history_and_restore_see_the_last_commits_of_an_old_copy(sample, tmp_path):
    options = ["--data-dir", str(tmp_path)]
    CliRunner().invoke(commands, ["restore", str(sample), *options])
    assert "Orc is taken down" in CliRunner().invoke(commands, ["history", *options]).stdout
    shutil.copy(sample, tmp_path / FILE_NAME)
    assert "Orc is taken down" in CliRunner().invoke(commands, ["history", *options]).stdout
