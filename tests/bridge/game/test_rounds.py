"""A choke counts each round's end, so it shows a round that is skipped or played twice."""

import pytest

from bridge.game.state.transaction import Transaction
from bridge.protocol import commands as asks
from engine import Options
from tests.harness.actors import monster
from tests.support.game import WIN, refused

KEPT = 2
"""A face that passes the grip check."""


async def choke_to_the_brink(game):
    """The round's end after this one asks the DM to confirm the death."""
    game.enlist("orc", "ann")
    await game.start_choking()
    await game.turn_to(2)
    await game.turn_to(3, KEPT)
    await game.turn_to(4, KEPT, 1)
    assert "unconscious" in game.icons("ann")


async def test_a_repeat_or_a_rewind_ends_no_round_twice(game):
    game.enlist("orc", "ann")
    await game.start_choking()
    await game.turn_to(2)
    await game.turn_to(3, KEPT)
    for number in (3, 2, 0, 1, 3):
        await game.turn_to(number)
    assert game.choke_count() == 2


async def test_until_a_combat_begins_the_dm_ends_the_rounds(game):
    game.enlist("ann", "orc", at=0)
    await game.act("punch", "ann", "orc", 1)
    assert (await game.look("ann")).next_round
    await game.next_round("ann")
    await game.act("punch", "ann", "orc", 1)
    await game.turn_to(1)
    menu = await game.look("ann")
    assert (menu.attacks_left, menu.next_round) == (1, False)


async def test_each_combat_has_its_own_round(game):
    game.enlist("ann", combat="cellar", at=5)
    game.enlist("bob", combat="gate")
    await game.act("punch", "ann", "orc", 1)
    await game.act("strike", "bob", "bugbear", 1)
    await game.turn_to(2, combat="gate")
    assert [await game.attacks_left(who) for who in ("ann", "bob")] == [0, 1]


async def test_a_hold_across_two_combats_follows_one_and_then_the_other(game):
    game.enlist("orc", combat="cellar")
    game.enlist("ann", combat="gate")
    await game.start_choking()
    await game.turn_to(2, combat="cellar")
    await game.turn_to(2, combat="gate")
    assert game.choke_count() == 1

    del game.world.rounds["cellar"]
    await game.tab.ask(game.world.news())
    assert not game.tab.prompts
    game.world.rounds["gate"] = 3
    game.bridge.roll(KEPT)
    await game.tab.ask(game.world.news("gate"), ["ann"])
    assert game.choke_count() == 2


async def test_a_choke_begun_outside_combat_runs_on_into_one(game):
    await game.start_choking()
    await game.next_round("orc")
    game.enlist("orc", "ann", at=0)
    await game.observe()
    await game.turn_to(1)
    assert game.choke_count() == 1
    await game.turn_to(2, KEPT)
    assert game.choke_count() == 2


async def test_joining_a_combat_in_mid_round_is_no_new_round(game):
    await game.act("punch", "ann", "orc", 1)
    game.enlist("ann", at=4)
    await game.observe()
    await game.turn_to(4)
    assert await game.attacks_left("ann") == 0
    await game.turn_to(5)
    assert await game.attacks_left("ann") == 1


async def test_one_who_sat_some_rounds_out_gets_one_attack_in_this_one(game):
    game.enlist("ann", "orc")
    await game.act("punch", "ann", "orc", 1)
    for number in (2, 3, 4):
        await game.turn_to(number)
    await game.act("punch", "ann", "orc", 1)
    await game.turn_to(4)
    assert await game.attacks_left("ann") == 0


async def test_next_round_is_for_everyone_outside_a_combat_and_nobody_in_one(game):
    game.enlist("guard1")
    for who, target in (("ann", "orc"), ("bob", "bugbear"), ("guard1", "guard2")):
        await game.act("punch", who, target, 1)
    await game.next_round("guard1")
    await game.next_round("ann")
    assert [await game.attacks_left(who) for who in ("ann", "bob", "guard1")] == [1, 1, 0]


async def test_a_double_click_on_next_round_ends_one(game):
    await game.hold("ann", "orc")
    click = asks.NextRound("ann", game.world.seen("ann"))
    await game.ask(click)
    with refused("stale"):
        await game.ask(click)


async def test_a_round_that_ends_on_a_question_ends_once_it_is_answered(game):
    game.enlist("ann", "bugbear")
    await game.act("grab", "ann", "bugbear")
    await game.turn_to(2)
    await game.turn_to(2)
    await game.answer("no", 15, 15)
    await game.act("restrain", "ann", "bugbear", 2, 19)
    await game.turn_to(2)
    assert await game.attacks_left("ann") == 0


async def test_a_round_that_is_put_back_while_the_question_waits_does_not_end(game):
    game.enlist("ann", "bugbear")
    await game.act("grab", "ann", "bugbear")
    await game.turn_to(2)
    await game.turn_to(1)
    await game.answer("no", 15, 15)
    assert await game.attacks_left("ann") == 0
    await game.turn_to(2)
    assert await game.attacks_left("ann") == 1


async def test_an_undone_late_round_end_stays_undone(game):
    game.enlist("ann", "bugbear")
    await game.act("grab", "ann", "bugbear")
    await game.turn_to(2)
    await game.answer("no", 15, 15)
    await game.undo("ann")
    game.world["ann"].hp -= 1
    await game.observe()
    menu = await game.look("ann")
    assert (menu.attacks_left, menu.next_round) == (0, True)


async def test_a_death_by_choking_waits_for_the_dm(game):
    await choke_to_the_brink(game)
    await game.turn_to(5, KEPT)
    assert (game.prompt.default, game.tab.last_update.public_prompts) == ("", [])
    await game.answer("no")
    assert (game.choke_count(), game.tab.prompts) == (4, [])
    await game.turn_to(6, KEPT)
    await game.answer("yes")
    assert "dead" in game.icons("ann")
    assert not game.icons("orc")


async def test_waking_the_choked_starts_the_count_again(game):
    await choke_to_the_brink(game)
    await game.ask(asks.Lift("ann", "unconscious"))
    assert (game.choke_count(), game.icons("ann")) == (0, {"grabbed", "choked"})


async def end_a_combat_in_mid_pin(game):
    game.enlist("ann", "orc")
    await game.hold("ann", "orc", position="pinned")
    await game.act("crush", "ann", "orc")
    game.world.rounds.clear()
    await game.observe()
    await game.observe()


async def test_a_prisoner_is_kept_when_the_combat_ends(game):
    await end_a_combat_in_mid_pin(game)
    await game.answer("yes")
    await game.act("crush", "ann", "orc")
    assert (game.hp("orc"), game.tab.prompts) == (12, [])


async def test_or_everyone_is_let_go(game):
    await end_a_combat_in_mid_pin(game)
    await game.answer("no")
    assert game.icons("ann") == game.icons("orc") == {"prone"}


async def test_a_skill_check_lapses_with_its_combat(game):
    await game.ask(asks.Correct("ann", "token", {"wrestling_skill": True}), "ann")
    game.enlist("ann")
    await game.act("grab", "ann", "orc", 5, 1)
    await game.turn_to(2)
    await game.act("grab", "ann", "orc", 1)
    game.world.rounds.clear()
    await game.observe()
    assert (game.world.busy(), game.tab.prompts) == ([], [])
    await game.act("grab", "ann", "orc", 5, 1)


async def test_one_click_too_many_and_a_step_back_cost_no_round_and_give_none(game):
    game.enlist("ann", "orc")
    await game.act("punch", "ann", "orc", 1)
    for number in (2, 3, 1):
        await game.turn_to(number)
    assert (await game.attacks_left("ann"), game.tab.prompts) == (0, [])
    await game.turn_to(2)
    assert await game.attacks_left("ann") == 1


async def test_a_round_that_ended_with_nothing_done_can_be_played_after_a_step_back(game):
    game.enlist("ann", "orc")
    await game.hold("ann", "orc")
    await game.turn_to(2)
    await game.turn_to(1)
    await game.act("restrain", "ann", "orc", 2, 19)
    await game.turn_to(2)
    assert await game.attacks_left("ann") == 1


async def step_back_over_a_grip_check(game):
    game.enlist("orc", "ann")
    await game.start_choking()
    await game.turn_to(2)
    await game.turn_to(3, KEPT)
    await game.turn_to(2)
    assert "gone back to round 2" in game.prompt.text


async def test_a_step_back_over_a_roll_offers_to_take_it_back(game):
    await step_back_over_a_grip_check(game)
    await game.answer("yes")
    assert (game.choke_count(), (await game.look("orc")).next_round) == (1, False)
    await game.turn_to(3, KEPT)
    assert game.choke_count() == 2


async def test_the_offer_lapses_when_the_tracker_goes_on(game):
    await step_back_over_a_grip_check(game)
    await game.turn_to(3)
    assert (game.choke_count(), game.tab.prompts) == (2, [])


async def test_a_step_back_takes_nothing_back_once_a_move_has_followed(game):
    game.enlist("ann", "orc")
    await game.act("punch", "ann", "orc", 1)
    await game.turn_to(2)
    await game.act("punch", "ann", "orc", 1)
    await game.turn_to(1)
    await game.turn_to(2)
    assert (await game.attacks_left("ann"), game.tab.prompts) == (0, [])


async def test_a_step_back_into_a_jump_leaves_the_rounds_after_it_to_be_played(game):
    game.enlist("orc", "ann")
    await game.start_choking()
    await game.turn_to(9)
    await game.turn_to(2)
    await game.turn_to(3, KEPT)
    assert (game.choke_count(), game.tab.prompts) == (2, [])


async def test_an_old_encounter_gives_way_to_tonights(game):
    game.enlist("ann", combat="ancient", at=7)
    game.enlist("orc", combat="tonight")
    game.world.idle.add("ancient")
    await game.hold("ann", "orc")
    await game.act("restrain", "ann", "orc", 2, 19)
    await game.turn_to(2, combat="tonight")
    assert await game.attacks_left("ann") == 1


async def test_in_an_inactive_encounter_either_the_dm_or_its_tracker_ends_a_round(game):
    game.enlist("ann", at=7)
    game.world.idle.add("combat")
    await game.act("punch", "ann", "orc", 1)
    assert (await game.look("ann")).next_round
    await game.next_round("ann")
    await game.act("punch", "ann", "orc", 1)
    await game.turn_to(8)
    await game.act("punch", "ann", "orc", 1)
    await game.turn_to(8)
    assert await game.attacks_left("ann") == 0


async def test_next_round_after_an_undo_is_for_every_pair_again(game):
    game.enlist("ann", "bob")
    await game.act("punch", "ann", "orc", 1)
    await game.act("strike", "bob", "guard1", 1)
    await game.turn_to(2)
    await game.undo("ann")
    await game.next_round("ann")
    assert await game.attacks_left("bob") == 1


@pytest.mark.parametrize("ruling", [{"modifier": 2}, {"dice": {"ann": [5]}}])
async def test_next_round_refuses_a_ruling_that_it_would_not_use(game, ruling):
    await game.act("punch", "ann", "orc", 1)
    with refused("refused", "The round has not ended"):
        await game.ask(asks.NextRound("ann", game.world.seen("ann"), **ruling))
    assert await game.attacks_left("ann") == 0


async def test_who_acts_last_is_announced_as_the_round_begins(game):
    game.enlist("ann", "orc")
    await game.hold("ann", "orc")
    await game.act("throw", "ann", "orc", *WIN, 2)
    await game.turn_to(2)
    assert game.last_card() == "As the round ends | Orc acts last in the new round."
    cards = game.cards
    await game.turn_to(3)
    assert game.cards == cards


async def test_a_clutch_deals_its_damage_as_the_round_ends_with_no_click(game):
    game.enlist("ann", "orc")
    await game.ask(asks.Correct("orc", "token", {"clutch": "coils", "clutch_damage": "1d4"}), "orc")
    await game.act("seize", "orc", "ann", 1)
    await game.turn_to(2)
    before = game.hp("ann")
    await game.turn_to(3, 4)
    assert (before - game.hp("ann"), game.tab.prompts) == (4, [])
    await game.undo("ann")
    assert (game.hp("ann"), game.icons("orc")) == (before, {"grappling"})
    while (await game.look("ann")).undo:
        await game.undo("ann")
    assert (game.hp("ann"), game.icons("ann"), game.icons("orc")) == (20, set(), set())


@pytest.mark.parametrize("intentions", [False, True])
async def test_a_rounds_end_looks_at_each_pair_equally_often_however_many_there_are(
    game, intentions, monkeypatch
):
    await game.configure(options=Options(intentions=intentions))
    looks, get = [], Transaction.get
    monkeypatch.setattr(Transaction, "get", lambda tx, who: looks.append(who) or get(tx, who))
    counts = []
    for number in (2, 3, 4):
        for pair in range(5):
            holder, held = f"holder{number}{pair}", f"held{number}{pair}"
            game.world.add(holder, monster("Holder"))
            game.world.add(held, monster("Held"))
            game.enlist(holder, held)
            await game.hold(holder, held)
        looks.clear()
        await game.turn_to(number)
        counts.append(len(looks))
    assert counts[2] - counts[1] == counts[1] - counts[0]
