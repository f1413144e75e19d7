"""Shove, haul, rescue, disarm and carry at a live table."""

import pytest

from bridge.protocol import commands as asks
from bridge.protocol.world import Bookmark, Point
from tests.bridge.game.test_sheet_attacks import attack
from tests.support.game import ANNS_PLAYER, LOSE, WIN, refused

ROW = {"bob": (2, 4), "ann": (3, 3), "orc": (4, 3), "bugbear": (5, 4)}


def at(column, row):
    return Point(column * 100, row * 100)


def places(game, *uuids):
    return [
        (piece.place.x / 100, piece.place.y / 100) for piece in map(game.world.pieces.get, uuids)
    ]


async def pick(game, column, row, **more):
    await game.answer("yes", spot=game.world.spot(game.prompt, at(column, row)), **more)


async def labels(game, who, target=""):
    return [each.label for each in (await game.look(who, target)).choices if not each.closed]


@pytest.fixture
async def game(game):
    for who, square in ROW.items():
        game.world.pieces[who].place = at(*square)
    return game


async def test_the_shover_picks_the_space_and_undo_puts_the_foe_back(game):
    await game.act("shove", "ann", "orc", *WIN, sender=ANNS_PLAYER)
    assert game.cards[-1].headline == "Ann shoves Orc one space."
    for square, cure in [((6, 3), "one space"), ((4, 3), "one space"), ((3, 3), "no room")]:
        with refused("refused", cure):
            await pick(game, *square, sender=ANNS_PLAYER)
    with refused("refused", "needs a spot"):
        await game.answer("yes")
    await pick(game, 5, 3, sender=ANNS_PLAYER)
    assert places(game, "ann", "orc") == [(3, 3), (5, 3)]
    await game.undo("ann", "orc")
    assert places(game, "ann", "orc") == [(3, 3), (4, 3)]


async def test_a_lost_shove_asks_nothing(game):
    await game.act("shove", "ann", "orc", *LOSE)
    assert (game.tab.prompts, game.cards[-1].headline) == ([], "Orc resists.")


async def test_a_shove_goes_through_no_wall_and_brings_nobody_nearer(game):
    game.world.pieces["orc"].place = at(6, 3)
    await game.act("shove", "ann", "orc", *WIN, ruled={"forced": True})
    with refused("refused", "nearer"):
        await pick(game, 5, 3)
    with refused("refused", "no wall"):
        await game.answer("yes", spot=asks.Spot(at(7, 3), 3, steps=None))


@pytest.mark.parametrize(
    ("square", "hauler"), [((3, 3), (2, 3)), ((4, 2), (3, 3)), ((5, 3), (4, 3))]
)
async def test_a_hauler_makes_way_or_stays_in_reach_with_his_helper(game, square, hauler):
    game.world.pieces["bob"].place = at(3, 4)
    await game.hold("ann", "orc")
    assert "Haul" in await labels(game, "ann")
    await game.act("shove", "ann", "orc", *WIN, helpers=("bob",), drop=("shield",))
    await pick(game, *square)
    await game.observe()
    assert places(game, "orc", "ann") == [square, hauler]
    assert game.world.board["bob"].footing.helping
    assert not game.tab.prompts
    await game.undo("ann")
    assert places(game, "orc", "ann", "bob") == [(4, 3), (3, 3), (3, 4)]


async def test_a_beast_pulls_its_victim_after_it(game):
    await game.ask(asks.Correct("orc", "token", {"clutch": "coils"}), "orc")
    await game.act("seize", "orc", "ann")
    await game.act("shove", "orc", "ann", *WIN)
    await pick(game, 4, 3)
    assert places(game, "ann", "orc") == [(4, 3), (5, 3)]


async def test_the_thrown_may_land_beside_either(game):
    await game.hold("ann", "orc")
    await game.act("throw", "ann", "orc", *WIN, 1)
    with refused("refused", "next to where"):
        await pick(game, 6, 3)
    await pick(game, 5, 3)
    assert places(game, "orc") == [(5, 3)]


async def test_rescue_is_the_highlight_and_its_card_says_who_is_freed_from_what(game):
    await game.hold("orc", "ann")
    best = (await game.look("bob", "ann")).choices[0]
    assert (best.label, best.suggested) == ("Rescue (drop shield)", True)
    assert "Grapple Bridge's own" in best.hint
    chances = await game.ask(asks.Odds("bob", "ann"), "bob", "ann")
    assert 0 < chances.by_label[best.label].value < 1
    await game.ask(asks.Act(best.order, game.world.seen("bob", "ann")), "bob", faces=LOSE)
    assert (game.cards[-1].headline, game.icons("ann")) == ("Ann is pulled free of Orc.", set())
    assert not any("Rescue" in label for label in await labels(game, "bob", "ann"))
    await game.undo("bob")
    assert game.icons("ann") == {"grabbed"}


async def test_a_rescuer_chooses_among_the_holders(game):
    game.world.pieces["bugbear"].place = at(4, 4)
    await game.act("drop", "bob", item="shield")
    await game.hold("orc", "ann")
    await game.hold("bugbear", "ann", hands=1)
    assert (await labels(game, "bob", "ann"))[:2] == ["Rescue from Orc", "Rescue from Bugbear"]
    for stranger in ("guard1", "nobody", "bob"):
        with refused("refused", "third creature"):
            await game.act("rescue", "bob", "ann", holder=stranger)
    await game.act("rescue", "bob", "ann", *LOSE, holder="bugbear")
    assert (game.icons("orc"), game.icons("bugbear")) == ({"grappling"}, set())


async def test_a_shield_is_knocked_away_on_the_sheet_and_undo_gives_it_back(game):
    def is_equipped():
        return game.world["bob"].sheet["items"][1]["system"]["equipped"]

    game.world.pieces["orc"].place = at(3, 4)
    assert "Knock shield away" not in await labels(game, "orc", "bob")
    await game.hold("orc", "bob")
    hints = {each.label: each.hint for each in (await game.look("orc")).choices}
    assert ["own" in hints[label] for label in ("Disarm", "Knock shield away")] == [False, True]
    with refused("refused", "Bob has no object in hand."):
        await game.act("disarm", "orc", "bob", item="object")
    await game.act("disarm", "orc", "bob", 20, 20, item="shield")
    assert (game.cards[-1].headline, is_equipped()) == ("Bob loses the shield.", False)
    await game.undo("orc")
    assert is_equipped()


@pytest.fixture
async def carrying(game):
    game.world["bob"].hp = 0
    best = (await game.look("ann", "bob")).choices[0]
    assert (best.label, best.suggested) == ("Carry", True)
    await game.act("carry", "ann", "bob", sender=ANNS_PLAYER)
    return game


async def test_the_carried_comes_along_until_he_is_set_down(carrying):
    game = carrying
    assert "half speed" in game.world.board["ann"].on_walking
    game.world.pieces["ann"].place = at(3, 9)
    await game.observe()
    assert places(game, "bob") == [(2, 10)]
    assert "Set Bob down" in await labels(game, "ann")
    await game.act("release", "ann", "bob")
    game.world.pieces["ann"].place = at(9, 9)
    await game.observe()
    assert (places(game, "bob"), game.tab.prompts) == ([(2, 10)], [])


async def test_one_who_is_healed_is_carried_no_more(carrying):
    carrying.world["bob"].hp = 3
    await carrying.observe()
    assert carrying.cards[-1].headline == "Ann no longer carries Bob."
    assert not carrying.world.board["ann"].holds


@pytest.mark.parametrize(("deleted", "other"), [("bob", "ann"), ("ann", "bob")])
async def test_a_carry_ends_when_either_token_is_deleted(carrying, deleted, other):
    del carrying.world.pieces[deleted]
    await carrying.observe()
    assert (deleted in carrying.world.board, carrying.world.board[other].holds) == (False, [])


async def test_a_carry_is_undone_and_outlives_a_restart_and_a_restored_world(carrying):
    game = carrying
    await game.undo("ann")
    assert not game.world.board["ann"].holds
    await game.act("carry", "ann", "bob")
    await game.restart()
    game.world.bookmark = Bookmark("another")
    await game.connect()
    assert [tie.label for tie in game.world.board["ann"].holds] == ["carried"]


async def test_nobody_walks_off_with_a_foes_victim(game):
    game.world["bob"].statuses = ("unconscious",)
    game.world.pieces["orc"].place = at(3, 4)
    await game.hold("orc", "bob")
    await game.act("grab", "ann", "bob", hands=1)
    assert game.world.board["ann"].anchored
    assert "Rescue first" in game.world.board["ann"].on_walking


async def test_the_weapon_arm_is_a_listed_part_and_a_blocked_strike_says_why(game):
    await game.configure(ruleset="condordm")
    await game.hold("orc", "bugbear", part="weapon_arm")
    assert any("our own rule" in each.description for each in game.world["bugbear"].effects)
    menu = await game.look("bugbear", "orc")
    assert menu.part_labels["weapon_arm"] == "weapon arm"
    (strike,) = [each for each in menu.choices if each.order.move == "strike"]
    assert strike.closed == "Bugbear cannot strike: the weapon arm is in a lock."
    await attack(game, "bugbear", "Club", "orc", 19, 4)
    assert strike.closed in game.last_card()
