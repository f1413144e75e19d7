"""D22 at a live table: who is asked, what closes the question, and who is told the answer."""

import pytest

from bridge.protocol import commands as asks
from bridge.protocol.messages import Sender
from bridge.protocol.world import Point
from engine import Options
from tests.support.game import ANNS_PLAYER, refused

BOBS_PLAYER = Sender("bobs player", ("bob",))
CAST = ("ann", "bob", "orc", "bugbear")


async def begin_round(game, number):
    game.world.rounds["combat"] = number
    await game.ask(game.world.news("combat"), *CAST)


@pytest.fixture
async def table(game):
    """Round 2 has begun, with the orc holding Ann, and Bob and the bugbear beside them."""
    await game.configure(options=Options(intentions=True))
    game.enlist(*CAST)
    await game.hold("orc", "ann")
    await begin_round(game, 2)
    return game


def asked(game):
    """The open prompts by owner. That of the monsters has none."""
    return {prompt.owner: prompt for prompt in game.tab.prompts}


async def answer(game, who, choice, sender=None):
    await game.ask(asks.Answer(asked(game)[who].id, choice), sender=sender)


async def test_each_player_is_asked_once_with_his_likeliest_answer_first(table):
    public = table.tab.last_update.public_prompts
    assert {each.owner: [option.choice for option in each.options] for each in public} == {
        "ann": ["escape", "grapple", "other"],
        "bob": ["grapple", "escape", "other"],
    }
    cards = table.cards
    await answer(table, "bob", "other", BOBS_PLAYER)
    await begin_round(table, 2)
    await table.restart()
    assert (asked(table).keys(), table.cards) == ({"", "ann"}, cards)
    menu = await table.look("bob", "orc", BOBS_PLAYER)
    assert menu.reminders == table.world.board["bob"].reminders == ["Declared: Something else."]
    assert "declare" not in [each.order.move for each in menu.choices if each.suggested]
    await begin_round(table, 3)
    assert asked(table).keys() == {"", "ann", "bob"}


async def test_nobody_is_asked_who_is_far_away_or_helpless(table):
    table.world.pieces["bob"].place = Point(900, 900)
    table.world["bugbear"].statuses = ("unconscious",)
    await begin_round(table, 3)
    assert asked(table).keys() == {"", "ann"}
    assert "Bugbear" not in asked(table)[""].text


@pytest.mark.parametrize(
    "settings", [{}, {"ruleset": "condordm", "options": Options(intentions=True)}]
)
async def test_nobody_is_asked_where_the_rule_is_not_played(game, settings):
    await game.configure(**settings)
    game.enlist(*CAST)
    await begin_round(game, 1)
    assert game.tab.prompts == []


async def test_the_dm_declares_for_all_his_monsters_at_once_and_in_secret(table):
    cards, monsters = table.cards, asked(table)[""]
    assert monsters.text.endswith("Grapple: Bugbear, Orc.")
    with refused("forbidden"):
        await answer(table, "", "yes", ANNS_PLAYER)
    await answer(table, "", "yes")
    assert (asked(table).keys(), table.cards) == ({"ann", "bob"}, cards)
    assert (await table.look("orc")).reminders == ["Declared: Grapple."]
    assert table.world.board["orc"].reminders == []


async def test_a_sword_swing_robs_nobody_of_his_answer(table):
    await table.act("strike", "bugbear", "bob", 2)
    assert "Bugbear" not in asked(table)[""].text
    await answer(table, "ann", "other", ANNS_PLAYER)
    cards = table.cards
    await table.act("declare", "bob", intent="grapple", sender=BOBS_PLAYER)
    assert asked(table).keys() == {""}
    with refused("refused", "too late"):
        await table.act("declare", "ann", intent="escape", sender=ANNS_PLAYER)
    await table.act("declare", "ann", intent="escape", ruled={"forced": True})
    assert "Declared: Escape." in (await table.look("ann")).reminders
    assert table.cards == cards


async def test_a_bad_or_outdated_answer_changes_nothing(table):
    old = asked(table)["ann"]
    with refused("refused", 'Answer "escape", "grapple" or "other".'):
        await answer(table, "ann", "flee", ANNS_PLAYER)
    with refused("forbidden"):
        await answer(table, "ann", "other", BOBS_PLAYER)
    await begin_round(table, 3)
    with refused("stale"):
        await table.ask(asks.Answer(old.id, "other"), sender=ANNS_PLAYER)
    assert "ann" in asked(table)


async def test_outside_a_combat_next_round_asks_and_one_undo_takes_that_back(game):
    await game.configure(options=Options(intentions=True))
    await game.act("declare", "ann", intent="grapple")
    await game.act("grab", "ann", "orc", 19, 19)
    assert (game.icons("orc"), game.tab.prompts) == ({"grabbed"}, [])
    await game.ask(asks.NextRound("ann", game.world.seen("ann")), *CAST)
    assert asked(game).keys() == {"", "ann", "bob"}
    await answer(game, "ann", "other")
    await game.undo("ann", *CAST)
    assert (game.tab.prompts, await game.attacks_left("ann")) == ([], 0)


async def test_the_tracker_still_steps_back_over_answers(table):
    await table.act("strike", "bugbear", "bob", 2)
    await begin_round(table, 3)
    await answer(table, "", "yes")
    await begin_round(table, 2)
    assert await table.attacks_left("bugbear") == 0


async def test_outside_a_combat_the_questions_lapse_with_the_last_hold(table):
    del table.world.rounds["combat"]
    await table.ask(table.world.news(), *CAST)
    (over,) = [each for each in table.tab.prompts if "combat is over" in each.text]
    assert "ann" in asked(table)
    await table.ask(asks.Answer(over.id, over.options[-1].choice))
    assert table.tab.prompts == []


async def test_the_questions_lapse_with_the_ruleset(table):
    await table.ask(asks.EndHold("orc", "ann"), *CAST)
    assert "ann" in asked(table)
    await table.configure(ruleset="condordm")
    assert table.tab.prompts == []
