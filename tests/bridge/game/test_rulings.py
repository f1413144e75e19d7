"""A modifier, or being unaware, waits for its own token's next roll."""

import pytest

from bridge.protocol import commands as asks
from tests.support.game import ANNS_PLAYER, refused


async def rule(game, who, **ruling):
    await game.ask(asks.SetRuling(who, **ruling), who)


async def waiting(game, who, sender=None):
    return (await game.look(who, sender=sender)).who.ruling.text


async def test_a_modifier_waits_for_its_tokens_own_click_and_is_used_once(game):
    await rule(game, "ann", modifier=4, reason="high ground")
    await game.act("punch", "orc", "ann", 6)
    await game.restart()
    assert await waiting(game, "ann", ANNS_PLAYER) == "Next roll: +4 (high ground)."
    assert game.world.board["ann"].reminders == ["Next roll: +4 (high ground)."]

    await game.act("grab", "ann", "orc", 6, 6, sender=ANNS_PLAYER)
    assert game.world.board["ann"].footing.grips[0].hands == 1
    assert await waiting(game, "ann") == ""


async def test_the_one_who_resists_uses_his_modifier_too(game):
    await game.hold("orc", "ann")
    await rule(game, "ann", modifier=10)
    await game.act("take_down", "orc", "ann", 15, 8)
    assert (game.icons("ann"), await waiting(game, "ann")) == ({"grabbed"}, "")


async def test_a_modifier_is_in_the_odds(game):
    async def chance():
        return (await game.ask(asks.Odds("ann", "orc"), "ann", "orc")).by_label["Grab"].value

    before = await chance()
    await rule(game, "ann", modifier=4)
    assert await chance() == pytest.approx(before + 0.2)


async def test_undo_gives_back_what_was_used_and_leaves_later_rulings_alone(game):
    await rule(game, "ann", modifier=4)
    await rule(game, "orc", unaware=True)
    await game.act("punch", "ann", "orc", 1)
    await rule(game, "orc", modifier=-2)
    await game.undo("ann")
    assert await waiting(game, "ann") == "Next roll: +4 (DM's modifier)."
    assert await waiting(game, "orc") == "Next roll: -2 (DM's modifier)."


async def test_a_ruling_made_while_a_question_waits_is_used_by_its_answer(game):
    await game.act("grab", "ann", "bugbear")
    asked = game.prompt.id
    await rule(game, "bugbear", modifier=3)
    assert game.prompt.id == asked
    await game.answer("yes", 1, 1)
    assert await waiting(game, "bugbear") == ""
    await game.undo("ann")
    assert "+3" in await waiting(game, "bugbear")


async def test_the_unaware_loses_one_free_attack(game):
    await rule(game, "bugbear", unaware=True)
    await game.act("grab", "ann", "bugbear", 1, sender=ANNS_PLAYER)
    assert not game.tab.prompts
    await game.act("grab", "orc", "bugbear")
    assert "free attack" in game.prompt.text.lower()


async def test_a_monsters_ruling_is_the_dms_secret(game):
    await game.hold("ann", "orc")
    await game.look("bugbear")
    await rule(game, "bugbear")
    board, menu = dict(game.world.board), await game.look("ann", "bugbear", ANNS_PLAYER)
    await rule(game, "bugbear", modifier=5, unaware=True)
    assert (game.world.board, await game.look("ann", "bugbear", ANNS_PLAYER)) == (board, menu)
    assert "Bugbear: Next roll: +5" in (await game.ask(asks.Survey())).scuffles[-1].text
    with refused("forbidden"):
        await game.ask(asks.SetRuling("ann", 4), "ann", sender=ANNS_PLAYER)


async def test_clear_everything_takes_rulings_back(game):
    await rule(game, "orc", modifier=4)
    await game.ask(asks.ClearAll())
    assert await waiting(game, "orc") == ""


@pytest.mark.parametrize(
    ("rules", "move", "field"),
    [("davidson", "grab", "holdable"), ("condordm", "choke", "chokeable")],
)
async def test_a_refusal_that_rests_on_the_sheet_names_its_row(game, rules, move, field):
    await game.configure(ruleset=rules)
    if move == "choke":
        await game.hold("ann", "orc", part="neck")
    await game.ask(asks.Correct("orc", "token", {field: False}), "orc")
    (label,) = [
        e.label for e in (await game.ask(asks.Inspect("orc"), "orc")).rows if e.field == field
    ]
    with refused("refused", f"change “{label}” on the wrestling sheet of Orc."):
        await game.act(move, "ann", "orc")
