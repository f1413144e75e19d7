"""Only a tracker that really moves ends a round, and what goes on around it costs nothing."""

import shutil

from bridge.protocol import commands as asks
from bridge.protocol.world import Point
from engine import Options
from tests.support.game import WIN

KEPT = 2
"""A face that passes the grip check."""


async def reload(game):
    """A controller that starts afresh cannot tell which trackers have moved."""
    await game.connect()
    await game.observe(*game.world.rounds)


async def choke_into_round_3(game):
    game.enlist("orc", "ann")
    await game.start_choking()
    await game.turn_to(2)
    await game.turn_to(3, KEPT)


async def test_a_reload_does_not_end_a_round_again_whose_end_was_undone(game):
    await choke_into_round_3(game)
    await game.undo("orc")
    await reload(game)
    assert (game.choke_count(), (await game.look("orc")).next_round) == (1, True)
    await game.turn_to(4, KEPT)
    assert game.choke_count() == 2


async def test_a_reload_does_not_ask_again_about_a_step_back(game):
    await choke_into_round_3(game)
    await game.turn_to(2)
    await game.answer("no")
    await reload(game)
    assert (game.choke_count(), game.tab.prompts) == (2, [])


async def test_holds_that_are_taken_from_the_map_lose_no_round_to_that(game):
    await choke_into_round_3(game)
    await game.bridge.stop()
    shutil.rmtree(game.bridge.folder)
    await game.bridge.start()
    await reload(game)
    assert game.choke_count() == 2
    await game.turn_to(4, KEPT, 1)
    assert game.choke_count() == 3


async def test_a_combat_that_is_begun_too_soon_and_put_back_costs_no_round(game):
    game.enlist("ann", "orc", at=0)
    await game.act("punch", "ann", "orc", 1)
    await game.turn_to(1)
    await game.turn_to(0)
    assert await game.attacks_left("ann") == 0
    await game.next_round("ann")
    await game.act("punch", "ann", "orc", 1)
    await game.turn_to(1)
    assert await game.attacks_left("ann") == 1


async def test_deleting_an_old_encounter_leaves_tonights_undo(game):
    game.enlist("ann", "orc", combat="ancient")
    await game.hold("ann", "orc", position="pinned")
    game.enlist("ann", "orc", combat="tonight")
    await game.act("crush", "ann", "orc")
    del game.world.rounds["ancient"]
    await game.observe()
    await game.undo("ann")
    await game.observe()
    assert (game.hp("orc"), game.tab.prompts) == (14, [])


async def test_a_step_back_asks_again_where_the_thrown_lands(game):
    game.enlist("ann", "orc")
    await game.hold("ann", "orc")
    await game.act("throw", "ann", "orc", *WIN, 2)
    await game.turn_to(2)
    assert not game.tab.prompts
    await game.turn_to(1)
    await game.answer("yes", spot=asks.Spot(Point(100, 0), 0))
    assert game.world.pieces["orc"].place == Point(100, 0)


async def test_a_target_in_another_fight_does_not_offer_a_late_declaration(game):
    await game.configure(options=Options(intentions=True))
    game.enlist("orc")
    await game.act("strike", "bob", "guard1", 1)
    choices = (await game.look("ann", "orc")).choices
    reasons = {choice.closed for choice in choices if choice.order.move == "declare"}
    assert reasons == {"It is too late to declare: an attack has been made this round."}


async def end_a_round_that_a_question_holds_up(game):
    await game.act("strike", "bob", "guard1", 1)
    await game.act("grab", "ann", "bugbear")
    await game.next_round("bob")


async def test_a_rounds_end_that_waited_for_an_answer_is_undone_with_the_others(game):
    await end_a_round_that_a_question_holds_up(game)
    await game.answer("no", 15, 15)
    assert await game.attacks_left("ann") == 1
    await game.undo("ann")
    assert [await game.attacks_left(who) for who in ("ann", "bob")] == [0, 0]
    assert game.icons("bugbear") == {"grabbed"}


async def test_a_rounds_end_that_is_undone_while_it_waits_never_comes(game):
    await end_a_round_that_a_question_holds_up(game)
    await game.undo("bob")
    await game.answer("no", 15, 15)
    assert [await game.attacks_left(who) for who in ("ann", "bob")] == [0, 0]


async def test_a_step_back_leaves_a_rounds_end_that_another_pair_has_moved_since(game):
    game.enlist("ann", "orc", "bob", "guard1")
    await game.act("punch", "ann", "orc", 1)
    await game.hold("bob", "guard1", drop=True)
    await game.act("punch", "guard1", "bob", 1)
    await game.turn_to(2)
    await game.act("take_down", "bob", "guard1", *WIN)
    await game.turn_to(1)
    assert ("prone" in game.icons("guard1"), await game.attacks_left("ann")) == (True, 1)
