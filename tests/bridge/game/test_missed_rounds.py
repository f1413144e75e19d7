"""No round is lost or doubled. A squeeze of 1 shows each round's end in the victim's hit points."""

import pytest

from bridge.protocol import commands as asks
from tests.support.game import refused


async def squeeze(game, dice="1", *faces, at=1):
    """The orc holds Ann, who has 20 hit points, and hurts her at the end of every round."""
    game.enlist("ann", "orc", at=at)
    await game.observe("combat")
    await game.ask(asks.Correct("orc", "token", {"clutch": "arms", "clutch_damage": dice}), "orc")
    await game.act("seize", "orc", "ann", *faces)
    await (game.turn_to(at + 1) if at else game.next_round("orc"))
    assert game.hp("ann") == 20


async def end_combat(game, last):
    game.world.rounds.clear()
    await game.observe(ended={"combat": last})


async def test_each_round_of_a_short_jump_is_played_and_undone_by_itself(game):
    await squeeze(game)
    await game.turn_to(6)
    assert (game.hp("ann"), game.tab.prompts) == (16, [])
    await game.undo("ann")
    assert game.hp("ann") == 17
    await game.next_round("ann")
    assert game.hp("ann") == 16


@pytest.mark.parametrize(("answer", "hp"), [("yes", 10), ("no", 20)])
async def test_the_dm_is_asked_about_a_long_jump(game, answer, hp):
    await squeeze(game)
    await game.turn_to(11)
    await game.restart()
    await game.turn_to(12)
    assert ("at round 12, and the wrestlers at round 2" in game.prompt.text, game.hp("ann")) == (
        True,
        20,
    )
    await game.answer(answer)
    assert game.hp("ann") == hp
    await game.turn_to(13)
    assert (game.hp("ann"), game.tab.prompts) == (hp - 1, [])


@pytest.mark.parametrize("is_reported", [True, False])
@pytest.mark.parametrize("joins", [True, False])
async def test_an_outsiders_move_skips_none_of_a_pairs_unplayed_rounds(game, is_reported, joins):
    await squeeze(game)
    game.enlist("bob", "guard1")
    number = game.world.rounds["combat"] = 12 if is_reported else 4
    if is_reported:
        await game.observe("combat")
    await game.act("strike", "guard1", "bob", 1)
    if joins:
        await game.hold("bob", "orc", drop=True)
    else:
        await game.act("strike", "bob", "orc", 1)
    await (game.answer("yes") if is_reported else game.observe("combat"))
    assert game.hp("ann") == 22 - number
    assert await game.attacks_left("bob") == joins


async def test_a_mistyped_round_that_is_put_right_costs_nothing(game):
    await squeeze(game)
    await game.turn_to(30)
    await game.turn_to(3)
    assert (game.hp("ann"), game.tab.prompts) == (19, [])


async def test_a_long_jump_asks_nothing_where_no_round_would_roll_or_deal(game):
    game.enlist("ann", "orc")
    await game.hold("ann", "orc")
    await game.act("restrain", "ann", "orc", 2, 19)
    await game.turn_to(1_000_000)
    menu = await game.look("ann")
    assert (menu.attacks_left, menu.next_round, game.tab.prompts) == (1, False, [])


async def test_rounds_that_pass_while_a_question_waits_are_played_after_its_answer(game):
    await squeeze(game)
    await game.act("grab", "ann", "bugbear")
    for number in (3, 4, 5):
        await game.turn_to(number)
    await game.answer("no", 1)
    assert game.hp("ann") == 17


async def test_an_inactive_encounter_loses_no_round_either(game):
    game.world.idle.add("combat")
    await squeeze(game)
    await game.turn_to(5)
    assert game.hp("ann") == 17


@pytest.mark.parametrize(("answer", "hp"), [("yes", 17), ("no", 20)])
async def test_the_dm_is_asked_about_the_last_rounds_of_a_combat_that_has_ended(game, answer, hp):
    await squeeze(game)
    await end_combat(game, 5)
    await end_combat(game, 5)
    assert "missed the ends of 3 rounds" in game.prompt.text
    await game.answer(answer)
    await end_combat(game, 5)
    assert (game.hp("ann"), game.prompt.text) == (hp, "The combat is over, and holds still stand.")


async def test_a_combat_that_ends_in_step_leaves_no_round_to_ask_about(game):
    await squeeze(game)
    await end_combat(game, 2)
    assert "holds still stand" in game.prompt.text


async def test_a_combat_that_came_and_went_unseen_is_asked_about(game):
    await squeeze(game, at=0)
    await end_combat(game, 3)
    await game.answer("yes")
    assert game.hp("ann") == 18


@pytest.mark.parametrize(("first_seen", "hp"), [(1, 20), (3, 18)])
async def test_the_start_of_a_combat_is_no_rounds_end(game, first_seen, hp):
    await squeeze(game, at=0)
    await game.turn_to(first_seen)
    assert game.hp("ann") == hp


async def turn_with_dice(game, number, *typed, faces=()):
    game.world.rounds["combat"] = number
    news = asks.Observe(("combat",), ("combat",), rounds={"combat": number}, dice={"orc": [*typed]})
    return await game.ask(news, faces=faces)


async def test_typed_dice_reach_the_trackers_round_ends(game):
    await squeeze(game, "1d4")
    assert await turn_with_dice(game, 2, 4) is None
    assert (await turn_with_dice(game, 4, 4, 3)).text == ""
    assert (game.hp("ann"), "typed in dice" in game.last_card()) == (13, True)
    assert "not called for: 1." in (await turn_with_dice(game, 5, 2, 1)).text


async def test_a_typed_face_that_the_die_lacks_cannot_stop_the_tracker(game):
    await squeeze(game, "1d4")
    await turn_with_dice(game, 3, 9, faces=(2,))
    assert (game.hp("ann"), "was not on its die" in game.last_card()) == (18, True)


async def test_next_round_waits_for_the_free_attack_and_says_so(game):
    await game.act("strike", "bob", "guard1", 1)
    await game.act("grab", "ann", "bugbear")
    asked = game.prompt.id
    with refused("refused", "a question is waiting"):
        await game.next_round("ann")
    remark = await game.ask(asks.NextRound("bob", game.world.seen("bob")), "bob")
    assert remark.text == "The round of Ann ends once the question is answered."
    assert game.prompt.id == asked
