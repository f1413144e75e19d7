"""Life around the grapple."""

import pytest

from bridge.protocol import commands as asks
from bridge.protocol.world import Point
from tests.support.game import refused

FAR = Point(500, 0)


def shoot(world, who):
    world[who].hp = 0


def mark_dead(world, who):
    world[who].statuses = ("dead",)


def delete(world, who):
    del world.pieces[who]


@pytest.mark.parametrize("fate", [shoot, mark_dead, delete])
@pytest.mark.parametrize("who", ["ann", "orc"])
async def test_losing_either_end_of_a_hold_frees_both(game, fate, who):
    await game.hold("ann", "orc")
    actors = [game.world["ann"], game.world["orc"]]
    fate(game.world, who)
    await game.observe()
    await game.observe()
    assert [actor.effects for actor in actors] == [[], []]
    assert [card.title for card in game.cards] == ["The DM overrules", "Meanwhile"]


async def test_a_deleted_scene_takes_all_its_wrestlers_and_questions(game):
    await game.hold("ann", "orc")
    await game.act("grab", "guard1", "bob", drop=("weapon",))
    game.world.pieces.clear()
    await game.observe()
    assert (game.world.board, game.tab.prompts) == ({}, [])


async def test_a_token_can_be_deleted_while_its_damage_waits(game):
    await game.configure(damage_waits=True)
    await game.act("strike", "bob", "orc", 19, 5)
    delete(game.world, "orc")
    await game.observe()
    assert (list(game.world.board), game.tab.prompts) == (["bob"], [])


async def test_a_helper_takes_over_from_a_deleted_leader(game):
    await game.act("grab", "ann", "bugbear", 15, 15, helpers=("orc",), ruled={"unaware": True})
    delete(game.world, "ann")
    await game.observe()
    assert [tie.target for tie in game.world.board["orc"].holds] == ["bugbear"]


async def test_a_sleeper_lets_go_but_stays_held_and_wakes_again(game):
    await game.hold("ann", "orc")
    await game.hold("orc", "bob")
    game.world["orc"].statuses = ("unconscious",)
    await game.observe()
    assert (game.icons("orc"), game.icons("bob")) == ({"grabbed"}, set())
    game.world["orc"].statuses = ()
    await game.act("escape", "orc", "ann", 2, 19)
    assert not game.icons("orc")


async def test_a_question_goes_with_the_one_it_was_for(game):
    await game.act("grab", "ann", "bugbear")
    shoot(game.world, "bugbear")
    await game.observe()
    assert not game.tab.prompts


@pytest.mark.parametrize(
    ("who", "icon", "left_on_the_orc"),
    [
        ("orc", "pinned", {"grabbed", "taken_down", "prone"}),
        ("orc", "prone", {"grabbed"}),
        ("orc", "grabbed", {"prone"}),
        ("ann", "grappling", {"prone"}),
    ],
)
async def test_an_icon_taken_off_by_hand_stays_off(game, who, icon, left_on_the_orc):
    await game.hold("ann", "orc", position="pinned")
    for _ in range(2):
        await game.observe(lifted={f"{who}.Actor": (icon,)})
    assert (game.icons("orc"), len(game.cards)) == (left_on_the_orc, 2)


async def test_a_prone_icon_of_the_dms_is_his_to_take_off(game):
    game.world["ann"].statuses = ("prone",)
    await game.hold("ann", "orc")
    assert game.icons("ann") == {"grappling"}
    with refused("refused", "set by hand"):
        await game.act("stand", "ann")
    game.world["ann"].statuses = ()
    await game.observe()
    assert game.world.board["ann"].conditions == ["grappling"]


async def test_a_change_of_sheet_leaves_the_revision_alone(game):
    await game.hold("ann", "orc")
    act = game.order("release", "ann", "orc")
    game.world["orc"].hp -= 1
    await game.observe()
    await game.ask(act)
    assert not game.icons("orc")


async def drag(game, who, to, **more):
    game.world.pieces[who].place = to
    await game.observe(**more)


async def test_a_step_within_reach_asks_nothing(game):
    await game.hold("ann", "orc")
    await drag(game, "orc", Point(100, 100))
    assert not game.tab.prompts


async def test_the_dm_drags_one_end_and_brings_the_other(game):
    await game.hold("ann", "orc")
    await drag(game, "orc", Point(300, 0))
    await drag(game, "orc", FAR)
    await game.answer("yes", write=False)
    await game.observe()  # Ann's token has yet to be moved.
    assert (game.world.pieces["ann"].place, game.tab.prompts) == (FAR, [])


async def test_or_ends_the_hold(game):
    await game.hold("ann", "orc")
    await drag(game, "ann", FAR)
    await game.answer("no")
    assert (game.icons("orc"), game.world.pieces["orc"].place) == (set(), Point())


async def test_the_question_stands_until_the_token_is_put_back(game):
    await game.hold("ann", "orc")
    await game.hold("bugbear", "ann", hands=1)
    await drag(game, "orc", FAR)
    await drag(game, "bugbear", Point(100, 0))
    assert "Orc has been moved" in game.prompt.text
    await drag(game, "orc", Point())
    assert not game.tab.prompts


async def cling_to_a_dragon(game):
    await game.ask(asks.Correct("orc", "token", {"size": "huge"}), "orc")
    game.world.pieces["ann"].place = Point(100, 0)
    await game.hold("ann", "orc")


async def test_a_dragon_carries_those_who_cling_to_it_however_fast_it_flies(game):
    await cling_to_a_dragon(game)
    assert [game.world.board[who].anchored for who in ("ann", "orc")] == [True, False]
    await drag(game, "orc", FAR, write=False)
    await drag(game, "orc", Point(500, 700))
    await game.observe()
    assert (game.world.pieces["ann"].place, game.tab.prompts) == (Point(600, 700), [])


async def test_nobody_is_carried_to_a_place_that_cannot_be_read_back(game):
    await cling_to_a_dragon(game)
    await drag(game, "orc", Point(1e9, 0))
    await game.restart()
    assert game.world.pieces["ann"].place == Point(1e9, 0)


async def test_the_ruleset_changes_at_once_while_nobody_is_held(game):
    await game.configure(ruleset="condordm")
    assert ((await game.look("ann")).ruleset, game.tab.prompts) == ("condordm", [])


async def test_a_change_of_ruleset_ends_the_holds_for_good(game):
    await game.hold("ann", "orc")
    await game.configure(ruleset="condordm")
    assert (await game.look("ann")).ruleset == "davidson"
    await game.answer("yes")
    menu = await game.look("ann")
    assert (menu.ruleset, menu.holds, menu.undo) == ("condordm", [], None)


async def test_or_the_setting_is_put_back(game):
    await game.hold("ann", "orc")
    await game.configure(ruleset="condordm")
    await game.answer("no")
    assert (game.world.settings.ruleset, game.icons("orc")) == ("davidson", {"grabbed"})
