"""Followers who are still on their way, and the carried who are let go."""

import pytest

from bridge.protocol.deliveries import Post
from bridge.protocol.world import Point
from tests.bridge.game.test_map import EAST, FAR, correct, drag, helps, place
from tests.support.game import LOSE, WIN, refused

ALOFT = Point(600, 0, 60)
WARNING = "Ann is no longer carried, and is at elevation 60."


def warnings(game):
    return [card for card in game.cards if card.title == "Let go above the ground"]


async def test_a_helper_who_is_still_on_his_way_counts(game):
    await game.hold("ann", "orc", restrained=True)
    await game.act("assist", "bob", "ann", drop=("weapon",))
    await drag(game, "ann", FAR, write=False)
    await game.act("take_down", "ann", "orc", *WIN, write=False)
    with refused("refused", "out of reach"):
        await game.act("punch", "bugbear", "ann")
    await game.tab.write_all()
    assert helps(game, "bob")
    assert "helpers" in str(game.cards[-1])


async def carry_off(game, clutch="talons", to=ALOFT):
    await correct(game, "orc", clutch=clutch, size="huge")
    game.world.pieces["orc"].place = EAST
    await game.act("seize", "orc", "ann")
    await drag(game, "orc", to)


@pytest.mark.parametrize("clutch", ["talons", "swallow"])
async def test_the_dm_alone_is_told_of_one_who_is_let_go_in_the_air(game, clutch):
    await carry_off(game, clutch)
    await game.act("release", "orc", "ann", write=False)
    posts = [each.write for each in game.tab.queue.values() if isinstance(each.write, Post)]
    assert [post.gm_only for post in posts] == [False, True]
    await game.tab.write_all()
    assert WARNING in game.last_card()
    await game.undo("ann")
    assert ("grabbed" in game.icons("ann"), place(game, "ann").elevation) == (True, 60)


@pytest.mark.parametrize("end", ["escapes", "killed", "deleted"])
async def test_so_he_is_however_the_clutch_ends(game, end):
    await carry_off(game)
    if end == "escapes":
        await game.act("escape", "ann", "orc", *LOSE)
    elif end == "killed":
        game.world["orc"].hp = 0
        await game.observe()
    else:
        del game.world.pieces["orc"]
        await game.observe()
    assert (len(warnings(game)), WARNING in game.last_card()) == (1, True)


async def test_and_of_one_who_lets_go_of_a_dragon(game):
    await correct(game, "orc", size="huge")
    await game.hold("ann", "orc")
    await drag(game, "orc", ALOFT)
    await game.act("release", "ann", "orc")
    assert (len(warnings(game)), WARNING in game.last_card()) == (1, True)


async def test_nothing_is_said_on_the_ground_or_of_a_hold_upstairs(game):
    await carry_off(game, to=FAR)
    await game.act("release", "orc", "ann")
    for who in ("bugbear", "guard1"):
        game.world.pieces[who].place = ALOFT
    await game.hold("bugbear", "guard1", hands=1)
    await game.act("release", "bugbear", "guard1")
    assert warnings(game) == []
