"""Rules that depend on what only a live table has: a tracker, sheets that change, and effects."""

import pytest
from msgspec.structs import replace

from bridge.protocol import commands as asks
from tests.bridge.sheets.actors import ARS_MONSTER, FIFTH_CHARACTER, changed
from tests.support.game import Game, keep


async def table_with(bridge, system, foe):
    """Ann is of the same make as her foe, but carries nothing."""
    world = keep()
    world.identity = replace(world.identity, system=system)
    world.add("ann", changed(foe) | {"items": []}, actor="Actor.ann")
    world.add("foe", foe)
    return await Game(bridge, world).connect()


def changes_to(game, who):
    return [change.value for effect in game.world[who].effects for change in effect.changes]


@pytest.mark.parametrize(("first", "attacks"), [(1, [1, 2, 1]), (4, [2, 1, 2])])
async def test_the_extra_attack_of_3_in_2_comes_in_the_trackers_even_rounds(game, first, attacks):
    game.enlist("ann", "orc", at=first)
    await game.ask(asks.Correct("ann", "token", {"attacks": "3/2"}), "ann")
    found = [await game.attacks_left("ann")]
    await game.hold("ann", "orc")
    for number in (first + 1, first + 2):
        await game.turn_to(number)
        found.append(await game.attacks_left("ann"))
    assert found == attacks


async def test_two_conditions_worsen_ac_only_once(game):
    await game.hold("ann", "orc", position="pinned")
    await game.hold("bugbear", "orc", hands=1, position="pummelled")
    assert {"pinned", "pummelled"} <= game.icons("orc")
    assert changes_to(game, "orc") == [4, -4]  # Once on each of the two scales.


async def test_a_system_that_worsens_ac_for_prone_is_given_only_the_rest(bridge):
    game = await table_with(bridge, "ars", ARS_MONSTER)
    await game.hold("ann", "foe", position="pinned")
    assert "prone" in game.icons("foe")
    assert changes_to(game, "foe") == []
    await game.ask(asks.EndHold("ann", "foe"), "ann", "foe")
    await game.act("stand", "foe")
    await game.configure(ruleset="condordm")
    await game.hold("ann", "foe")
    assert changes_to(game, "foe") == [-4]


@pytest.mark.parametrize(("temporary", "still_held"), [(0, False), (20, True)])
async def test_temporary_hit_points_keep_a_wrestler_in_the_fight(bridge, temporary, still_held):
    hit_points = {"attributes.hp.value": 1, "attributes.hp.temp": temporary}
    game = await table_with(bridge, "dnd5e", changed(FIFTH_CHARACTER, hit_points))
    await game.hold("ann", "foe", position="pinned")
    await game.act("crush", "ann", "foe", write=False)
    assert ("pinned" in game.icons("foe")) == still_held


async def test_temporary_hit_points_do_not_raise_the_fallen(bridge):
    hit_points = {"attributes.hp.value": 0, "attributes.hp.temp": 20}
    game = await table_with(bridge, "dnd5e", changed(FIFTH_CHARACTER, hit_points))
    assert all(choice.closed for choice in (await game.look("foe", "ann")).choices)


async def test_helpers_join_an_escape_and_turn_it(game):
    await game.hold("bugbear", "orc", hands=1)
    await game.act("escape", "orc", "bugbear", 12, 10, helpers=("ann",))
    assert game.world.board["ann"].footing.helping.leader == "orc"
    assert "grabbed" not in game.icons("orc")


async def test_a_grab_is_off_if_the_hands_were_filled_while_the_free_attack_waited(game):
    sword = game.world["bob"].item("Sword")["system"]
    sword["equipped"] = False
    await game.act("grab", "bob", "bugbear")
    sword["equipped"] = True
    await game.answer("yes", 2)
    assert not game.icons("bugbear")
