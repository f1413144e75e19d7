"""A step of Undo that spans several groups, and what becomes of it when one of them drops out."""

import pytest

from bridge.protocol import commands as asks
from engine import Options
from tests.bridge.game.test_brawl import each
from tests.bridge.game.test_prisoners import add_twin, tie
from tests.support.game import WIN

PAIRS = {"ann": "orc", "bugbear": "bob", "guard1": "guard2"}


async def delete(game, who):
    del game.world.pieces[who]
    await game.observe()


async def fell(game, who):
    game.world[who].hp = 0
    await game.observe()


async def three_pairs(game):
    await game.configure(options=Options(crush_damage="2"))
    game.enlist(*game.world.pieces)
    for who, target in PAIRS.items():
        await game.hold(who, target, position="pinned", drop=True)


async def crush_and_end_the_round(game):
    await three_pairs(game)
    for who, target in PAIRS.items():
        await game.act("crush", who, target)
    await game.act("strike", "guard3", "guard2", 1)
    await game.turn_to(2)


async def undo_all(game, who):
    titles = []
    while undoable := (await game.look(who)).undo:
        titles.append(undoable.title[:10])
        await game.undo(who)
    return titles


MISHAPS = pytest.mark.parametrize(
    ("mishap", "who"), [(delete, "guard3"), (delete, "guard2"), (fell, "guard2")]
)


@MISHAPS
async def test_an_unrelated_pair_keeps_all_its_undo(game, mishap, who):
    await crush_and_end_the_round(game)
    await mishap(game, who)
    await game.restart()
    await game.undo("ann")
    assert f"Undo has left {who.title()} out" in game.last_card()
    assert await undo_all(game, "ann") == ["Ann: Crush", "The DM ove"]
    assert (game.hp("orc"), game.icons("orc")) == (14, set())


@MISHAPS
async def test_the_tracker_still_takes_the_round_back(game, mishap, who):
    await crush_and_end_the_round(game)
    await mishap(game, who)
    await game.turn_to(1)
    titles = [(await game.look(each)).undo.title[:10] for each in ("ann", "bugbear")]
    assert titles == ["Ann: Crush", "Bugbear: C"]


async def test_a_pair_that_has_dropped_out_and_plays_on_is_not_in_the_way(game):
    await crush_and_end_the_round(game)
    await fell(game, "guard2")
    await game.act("stand", "guard1")
    assert (await game.look("ann")).undo.title == "As the round ends"


async def test_one_who_was_linked_to_a_deleted_corpse_is_not_in_the_way(game):
    await crush_and_end_the_round(game)
    game.world["guard2"].hp = 1
    await game.act("crush", "guard1", "guard2")
    await game.act("stand", "guard1", ruled={"forced": True})
    await delete(game, "guard2")
    assert (await game.look("ann")).undo.title == "As the round ends"
    assert await undo_all(game, "guard1") == ["Guard1: St"]


async def test_a_pair_is_undone_past_the_blow_of_a_deleted_token(game):
    await game.hold("ann", "orc")
    await game.act("strike", "bob", "orc", 19, 5)
    await delete(game, "bob")
    assert await undo_all(game, "ann") == ["Bob: Strik", "The DM ove"]
    assert game.hp("orc") == 14


async def test_a_card_that_several_pairs_share_is_undone_for_those_who_are_left(game):
    await three_pairs(game)
    await each(game, "Crush", tuple(PAIRS))
    await delete(game, "guard1")
    await game.undo("ann")
    assert [game.hp(who) for who in PAIRS.values()] == [14, 20, 12]
    assert not game.icons("guard2") & {"pinned", "grabbed"}


async def test_the_end_of_another_combat_leaves_this_one_its_undo(game):
    game.enlist("guard1", "guard2", combat="other")
    game.enlist("ann", "orc")
    await game.hold("guard1", "guard2", drop=True)
    await game.hold("ann", "orc")
    await game.ask(asks.ClearAll())
    del game.world.rounds["other"]
    await game.observe()
    await game.undo("ann")
    assert (game.icons("orc"), game.icons("guard2")) == ({"grabbed"}, set())


async def test_a_twin_keeps_his_older_undo(game):
    add_twin(game, "ann")
    await game.hold("twin", "orc")
    await game.act("take_down", "twin", "orc", *WIN)
    await game.act("strike", "bob", "ann", 19, 6, subdue=True)
    assert await undo_all(game, "twin") == ["Bob: Strik", "Ann 2: Tak", "The DM ove"]


async def test_twins_who_are_first_met_together_are_tied_and_untied_together(game):
    add_twin(game, "ann")
    await game.ask(asks.SetRopes("twin", ("feet",)), "twin", "ann")
    assert "hobbled" in game.world.board["ann"].conditions
    await game.undo("twin")
    assert game.icons("ann") == set()


async def test_a_tally_from_an_answer_stays_when_the_round_end_that_waited_is_undone(game):
    add_twin(game, "ann")
    await tie(game, "twin", "feet")
    await game.act("strike", "guard2", "guard1", 1)
    orders = [asks.Order("grab", "orc", "bugbear"), asks.Order("strike", "bob", "ann", subdue=True)]
    movers = ("orc", "bugbear", "bob", "ann")
    await game.ask(asks.ActEach(orders, game.world.seen(*movers)), *movers)
    await game.next_round("guard2")
    await game.answer("no", 1, 19, 4)
    await game.undo("guard2")
    for who in ("ann", "twin"):
        rows = (await game.ask(asks.Inspect(who), who)).rows
        assert [row.value for row in rows if row.field == "subdual"] == [4]
