"""The world and the bridge can each be put back in time without the other."""

import shutil
from copy import deepcopy

import pytest
from msgspec.structs import replace

from bridge.protocol.world import Footing
from engine.model.state import Help
from engine.rulesets.condordm.lock import Lock
from engine.rulesets.davidson.hold import Hold
from tests.support.game import Game, keep


async def restore_a_backup(game):
    backup = deepcopy(game.world)
    await game.act("strike", "bugbear", "ann", 19, 6)
    await game.act("release", "bob", "orc")
    await game.act("strike", "guard1", "ann", 19, 6, write=False)
    game.world = backup


async def copy_the_world(game):
    game.world = deepcopy(game.world)
    game.world.identity = replace(game.world.identity, id="copy")


async def delete_the_database(game):
    await game.bridge.stop()
    shutil.rmtree(game.bridge.folder)
    await game.bridge.start()


async def put_back_an_old_database(game):
    folder = game.bridge.folder
    await game.bridge.stop()
    old = shutil.copytree(folder, folder.with_name("old"))
    await game.restart()
    await game.act("strike", "bugbear", "ann", 1)
    await delete_the_database(game)
    await game.bridge.stop()
    shutil.copytree(old, folder, dirs_exist_ok=True)
    await game.bridge.start()


MISHAPS = [restore_a_backup, copy_the_world, delete_the_database, put_back_an_old_database]


async def pin_and_crush(game):
    await game.act("grab", "bob", "orc", 15, 15, drop=("weapon", "shield"))
    await game.hold("bob", "orc", position="pinned")
    await game.act("crush", "bob", "orc")


@pytest.mark.parametrize("mishap", MISHAPS)
async def test_the_dm_is_asked_and_no_damage_is_repeated_or_swallowed(game, mishap):
    await pin_and_crush(game)
    await mishap(game)
    await game.connect()
    await game.connect()
    assert "remember different things" in game.prompt.text
    assert (game.hp("ann"), game.hp("orc"), (await game.look("bob")).undo) == (20, 13, None)

    await game.answer("yes")
    await game.act("crush", "bob", "orc")
    assert (game.hp("orc"), game.last_card()[:10]) == (12, "Bob: Crush")
    await game.connect()
    assert not game.tab.prompts


@pytest.mark.parametrize("mishap", MISHAPS)
async def test_or_he_clears_everything(game, mishap):
    await pin_and_crush(game)
    await mishap(game)
    await game.connect()
    await game.answer("no")
    assert game.icons("bob") == game.icons("orc") == set()


async def test_playing_in_a_copy_leaves_the_original_alone(game):
    await pin_and_crush(game)
    copy = Game(game.bridge, game.world)
    await copy_the_world(copy)
    await copy.connect()
    await copy.answer("no")
    await game.connect()
    assert ("pinned" in game.icons("orc"), game.tab.prompts) == (True, [])


async def test_a_new_world_is_asked_nothing_even_if_its_first_bookmark_is_lost(game):
    await game.tab.ask(keep().resume())
    assert not game.tab.prompts


async def test_a_team_and_a_choke_are_taken_from_the_map(game):
    await game.act("grab", "guard1", "ann", 9, 9, helpers=("orc",), drop=("weapon", "shield"))
    await delete_the_database(game)
    await game.connect()
    assert (await game.look("guard1")).holds[0].text.endswith("helped by Orc")

    await game.answer("no")
    await game.start_choking()
    await delete_the_database(game)
    await game.connect()
    assert game.choke_count() == 1


async def test_impossible_footings_are_left_out(game):
    footings = {
        "ann": Footing((Hold("ann", "ann", 1), Hold("ann", "ghost", 1), Lock("ann", "orc", 1))),
        "bob": Footing((Hold("bob", "orc", 1, hands=-1),), Help("bob", 1)),
        "orc": Footing((Hold("orc", "ann", 1, hands=3),), Help("bugbear", 1)),
        "bugbear": Footing((), Help("orc", 1)),
    }
    await game.tab.ask(replace(keep().resume(), footings=footings), footings)
    assert not any(standing.conditions for standing in game.world.board.values())
