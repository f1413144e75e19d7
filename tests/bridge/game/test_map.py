"""The map and the holds never disagree unnoticed."""

import pytest
from msgspec.structs import replace

from bridge.protocol import commands as asks
from bridge.protocol.deliveries import Follow, Shift
from bridge.protocol.world import Point
from tests.harness.actors import monster
from tests.support.game import LOSE, WIN, refused

FAR = Point(500, 0)
BY_FAR = Point(400, 0)
EAST = Point(100, 0)


def place(game, who):
    return game.world.pieces[who].place


def helps(game, who):
    return game.world.board[who].footing.helping is not None


async def correct(game, who, **values):
    await game.ask(asks.Correct(who, "token", values), who)


async def report(game, keep):
    """News in which only some pairs have a gap."""
    request = game.world.request(game.world.news(), game.world.busy())
    gaps = tuple(gap for gap in request.gaps if keep(set(gap.between)))
    await game.tab.reply_to(replace(request, gaps=gaps))
    await game.tab.write_all()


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
    assert (game.world.pieces["ann"].place, game.tab.prompts) == (BY_FAR, [])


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
    await drag(game, "orc", Point(1e9, 0), write=False)
    assert game.tab.next_delivery().write.to == Point(1e9, 0)
    await game.restart()


async def test_the_dm_can_have_a_hold_moved_together_for_as_long_as_it_lasts(game):
    await game.hold("ann", "orc")
    await drag(game, "orc", FAR)
    await game.answer("always")
    await game.restart()
    await drag(game, "ann", Point(0, 900))
    assert (place(game, "orc"), game.tab.prompts) == (Point(100, 900), [])
    await game.act("release", "ann", "orc")
    await game.hold("ann", "orc")
    await drag(game, "orc", FAR)
    assert "Orc has been moved" in game.prompt.text


async def test_the_dm_can_leave_a_long_reach_be_until_a_token_moves(game):
    game.world.pieces["orc"].place = FAR
    await game.hold("ann", "orc")
    assert game.prompt.text == "Ann holds Orc, who is out of reach."
    await game.answer("leave")
    await game.observe()
    assert not game.tab.prompts
    await drag(game, "orc", Point(900, 0))
    assert game.prompt


async def test_undoing_a_hold_set_from_afar_takes_back_the_move_that_closed_the_gap(game):
    game.world.pieces["orc"].place = FAR
    await game.hold("ann", "orc")
    await game.answer("yes")
    assert place(game, "ann") == BY_FAR
    await game.undo("ann")
    assert place(game, "ann") == Point()


async def test_a_hold_that_undo_restores_out_of_reach_is_asked_about(game):
    await game.hold("ann", "orc")
    await game.act("escape", "orc", "ann", *LOSE)
    await drag(game, "orc", FAR)
    await game.undo("orc")
    await game.observe()
    assert "out of reach" in game.prompt.text


async def test_a_door_that_shuts_on_one_hold_ends_only_that_one(game):
    await game.hold("ann", "orc")
    await game.hold("bugbear", "orc", hands=1)
    game.world.walled = [{"ann", "orc"}]
    await game.observe()
    await game.answer("no")
    assert (game.icons("ann"), game.icons("bugbear")) == (set(), {"grappling"})


@pytest.fixture
async def team(game):
    """Ann holds the orc, and the bugbear helps her from its far side."""
    game.world.pieces["orc"].place = EAST
    game.world.pieces["bugbear"].place = Point(200, 0)
    await game.hold("ann", "orc")
    await game.act("assist", "bugbear", "ann")
    await game.observe()
    assert helps(game, "bugbear")


async def test_a_helper_who_strays_leaves_the_team_and_hides_no_move_from_undo(game, team):
    await game.act("restrain", "ann", "orc", *WIN)
    await drag(game, "bugbear", Point(900, 0))
    assert "Bugbear is out of reach, and stops helping Ann." in game.last_card()
    assert (game.world.board["bugbear"].anchored, game.tab.prompts) == (False, [])
    await game.undo("ann")
    await game.observe()
    assert (game.icons("orc"), helps(game, "bugbear")) == ({"grabbed"}, False)


async def test_a_pair_that_is_not_measured_stays_as_it_was(game, team):
    await report(game, lambda ends: False)
    assert (helps(game, "bugbear"), game.tab.prompts) == (True, [])


async def test_a_helper_behind_a_wall_leaves_the_team(game, team):
    game.world.walled = [{"bugbear", "orc"}]
    await game.observe()
    assert not helps(game, "bugbear")


async def test_a_new_leader_who_cannot_reach_the_foe_is_asked_about_and_keeps_his_helper(game):
    game.world.add("cub", monster("Cub"))
    for who, x in {"orc": 300, "ann": 200, "cub": 100, "bugbear": 100}.items():
        game.world.pieces[who].place = Point(x, 0)
    await game.hold("ann", "orc")
    for helper in ("cub", "bugbear"):
        await game.act("assist", helper, "ann")
    game.world["ann"].hp = 0
    await report(game, lambda ends: "ann" in ends)
    assert not game.tab.prompts
    await game.observe()
    assert (game.prompt.text, helps(game, "bugbear")) == (
        "Cub holds Orc, who is out of reach.",
        True,
    )


async def test_a_team_outlives_its_hold_until_a_token_moves(game, team):
    await game.act("release", "ann", "orc")
    await game.observe()
    assert helps(game, "bugbear")
    await drag(game, "ann", Point(0, 500))
    assert not helps(game, "bugbear")


async def test_helpers_wait_for_the_dms_word_on_a_leader_who_is_dragged_off(game, team):
    await drag(game, "orc", Point(100, 500))
    await game.answer("yes")
    await game.observe()
    assert (place(game, "bugbear"), helps(game, "bugbear")) == (Point(200, 500), True)


async def test_one_whom_the_dm_lets_help_from_afar_counts_until_he_moves(game):
    game.world.pieces["bugbear"].place = FAR
    await game.hold("ann", "orc")
    await game.act("assist", "bugbear", "ann", ruled={"forced": True})
    await game.observe()
    assert helps(game, "bugbear")
    await drag(game, "bugbear", Point(900, 0))
    assert not helps(game, "bugbear")


async def test_a_prisoner_and_the_helpers_follow_his_holder(game, team):
    await game.hold("ann", "orc", restrained=True)
    assert "half speed" in game.world.board["ann"].on_walking
    await drag(game, "ann", Point(0, 500), write=False)
    assert [(each.write.token, each.write.follow) for each in game.tab.queue.values()] == [
        ("orc", Follow(("ann",), "dragged")),
        ("bugbear", Follow(("ann", "orc"), "dragged")),
    ]


async def test_where_a_follower_was_really_put_is_no_drag_of_his_own(game):
    await game.hold("ann", "orc", restrained=True)
    await game.hold("bob", "orc", hands=1, restrained=True, drop=True)
    await drag(game, "ann", FAR, write=False)
    while game.tab.queue:
        delivery = game.tab.next_delivery()
        assert isinstance(delivery.write, Shift)
        game.world.pieces[delivery.write.token].place = Point(400, 0)
        await game.tab.ask(asks.Done(delivery.number, place=Point(400, 0)))
    await game.observe(write=False)
    assert (game.tab.queue, game.tab.prompts) == ({}, [])


async def test_a_follower_who_ends_behind_a_wall_is_asked_about(game):
    await cling_to_a_dragon(game)
    await drag(game, "orc", FAR)
    game.world.walled = [{"ann", "orc"}]
    await game.observe()
    assert "out of reach" in game.prompt.text


async def test_a_roc_takes_its_victim_up_and_down(game):
    await correct(game, "orc", clutch="talons", size="huge")
    game.world.pieces["orc"].place = Point(100, 0, 10)
    await game.act("seize", "orc", "ann")
    await drag(game, "orc", Point(600, 0, 60))
    assert place(game, "ann") == Point(500, 0, 60)
    await drag(game, "orc", Point(600, 0, 0))
    assert place(game, "ann") == FAR


async def test_the_swallowed_go_inside_and_undo_puts_them_back(game):
    await correct(game, "orc", clutch="swallow", size="huge")
    game.world.pieces["orc"].place = EAST
    await game.act("seize", "orc", "ann")
    assert place(game, "ann") == EAST
    await drag(game, "orc", FAR)
    assert place(game, "ann") == FAR
    await game.undo("ann")
    assert place(game, "ann") == Point()


async def test_the_swallowed_come_out_beside_a_swallower_who_is_killed(game):
    await correct(game, "orc", clutch="swallow", size="huge")
    await game.act("seize", "orc", "ann")
    game.world["orc"].hp = 0
    await game.observe(write=False)
    (shift,) = [each.write for each in game.tab.queue.values() if isinstance(each.write, Shift)]
    assert (shift.token, shift.follow) == ("ann", Follow(("orc",), "carried"))


async def test_one_whom_the_dm_drags_out_of_a_swallower_stays_where_he_was_put(game):
    await correct(game, "orc", clutch="swallow", size="huge")
    await game.act("seize", "orc", "ann")
    await drag(game, "ann", FAR)
    await game.answer("no", write=False)
    assert not any(isinstance(each.write, Shift) for each in game.tab.queue.values())


@pytest.fixture
async def throw(game):
    game.world.pieces["orc"].place = EAST
    await game.hold("ann", "orc")
    await game.act("throw", "ann", "orc", *WIN, 2)


async def test_nobody_lands_where_there_is_no_room(game, throw):
    with refused("refused", "no room"):
        await game.answer("yes", spot=asks.Spot(Point(0, 100), 0, free=False))
    assert game.prompt.about == "orc"


async def test_a_landing_is_measured_from_where_the_thrower_stood(game, throw):
    await drag(game, "ann", FAR)
    assert game.prompt.origin == Point()
    with refused("refused", "where the thrower or the thrown stood"):
        await game.answer("yes", spot=asks.Spot(Point(600, 0), 5))
    await game.answer("yes", spot=asks.Spot(Point(0, 100), 0))
    assert place(game, "orc") == Point(0, 100)


async def test_a_late_pick_does_not_pull_back_one_whom_the_dm_has_moved(game, throw):
    game.world.pieces["orc"].place = FAR
    with refused("stale"):
        await game.answer("yes", spot=asks.Spot(Point(0, 100), 0))
    await game.observe()
    assert (place(game, "orc"), game.tab.prompts) == (FAR, [])


async def test_the_flung_land_wherever_the_dm_puts_them(game):
    await game.configure(ruleset="condordm")
    await correct(game, "ann", grappling=True)
    await correct(game, "orc", whiplash="basic")
    await game.act("grab", "ann", "orc", 19, 20, 20, 1, 1)
    assert game.prompt.text == "Where does Ann land, flung by Orc?"
    assert (game.prompt.owner, game.tab.last_update.public_prompts) == ("", [])
    await game.answer("yes", spot=asks.Spot(FAR, 4))
    assert place(game, "ann") == FAR
    await game.undo("ann")
    assert place(game, "ann") == Point()
