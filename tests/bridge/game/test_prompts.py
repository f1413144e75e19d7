"""Questions, and what the screen says while the table waits."""

import pytest

from bridge.protocol.deliveries import Post
from tests.bridge.game.test_rounds import KEPT, choke_to_the_brink
from tests.support.game import ANNS_PLAYER, WIN


async def why_closed(game, move, who, target):
    menu = await game.look(who, target, sender=ANNS_PLAYER)
    return next(choice.closed for choice in menu.choices if choice.order.move == move)


async def test_the_free_attack_may_be_aimed_at_a_helper(game):
    await game.act("grab", "ann", "bugbear", helpers=("orc",))
    strike, at_helper, save = game.prompt.options
    assert (strike.choice, at_helper.label, save.choice) == ("yes", "Strike → Orc", "no")
    await game.answer(at_helper.choice, 19, 4, 1)
    assert (game.hp("ann"), game.hp("orc")) == (20, 10)


async def test_a_free_attack_that_is_not_offered_has_its_reason_on_the_card(game):
    await game.act("grab", "ann", "orc", 1)
    assert "Orc is unarmed, and gets no free attack." in game.last_card()


async def test_a_reminder_offers_pummel_only_while_it_is_open(game):
    await game.hold("ann", "orc")
    await game.act("take_down", "ann", "orc", *WIN)
    await game.next_round("ann")
    await game.act("pin", "ann", "orc", *WIN)
    assert game.world.board["ann"].reminders == ["Pin damage is due: crush."]
    await game.next_round("ann")
    assert "pummel" in game.world.board["ann"].reminders[0]


async def test_an_impossible_typed_die_is_rolled_and_the_others_are_used(game):
    await game.act("grab", "ann", "bugbear", ruled={"dice": {"bugbear": [19, 7], "ann": [1]}})
    await game.answer("yes", 3)
    assert (game.hp("ann"), game.icons("bugbear")) == (17, set())
    assert "typed in dice" in game.last_card()
    assert "not on its die" in game.last_card()


async def test_everyone_is_told_who_is_being_asked(game):
    await game.act("grab", "ann", "bugbear")
    (wait,) = game.tab.last_update.waits
    assert (wait.prompt, wait.text) == (game.prompt.id, "Waiting for Bugbear to answer.")
    assert await why_closed(game, "punch", "ann", "bugbear") == wait.text


async def test_nobody_is_told_of_a_hidden_one_who_is_asked(game):
    game.world.pieces["bugbear"].hidden = True
    await game.act("grab", "ann", "bugbear")
    assert game.tab.last_update.waits == []


async def test_players_are_not_told_that_a_death_waits(game):
    await choke_to_the_brink(game)
    await game.turn_to(5, KEPT)
    assert (len(game.tab.prompts), game.tab.last_update.waits) == (1, [])
    assert await why_closed(game, "punch", "ann", "orc") == "Ann is helpless."


async def test_the_dm_is_told_when_a_player_outside_a_combat_needs_the_next_round(game):
    await game.act("punch", "orc", "ann", 1)
    assert game.tab.last_update.round_due is None
    await game.act("punch", "ann", "orc", 1)
    assert game.tab.last_update.round_due.text == "Ann has no attack left this round."
    assert "until the DM clicks Next round" in await why_closed(game, "punch", "ann", "orc")
    await game.next_round("ann")
    assert game.tab.last_update.round_due is None
    game.enlist("ann")
    await game.act("punch", "ann", "orc", 1)
    assert game.tab.last_update.round_due is None


@pytest.mark.parametrize(("choice", "skipped"), [("yes", False), ("no", True)])
async def test_a_card_stops_saying_that_damage_waits(game, choice, skipped):
    await game.configure(damage_waits=True)
    await game.act("strike", "bob", "orc", 19, 5)
    assert "waits" in game.last_card()
    await game.answer(choice)
    assert (len(game.cards), "waits" in game.last_card()) == (1, False)
    assert ("skipped the damage to Orc" in game.last_card()) == skipped


@pytest.mark.parametrize(("hidden", "gm_only"), [(["orc"], False), (["orc", "guard1"], True)])
async def test_a_card_of_none_but_hidden_creatures_is_for_gms(game, hidden, gm_only):
    for who in hidden:
        game.world.pieces[who].hidden = True
    await game.act("punch", "orc", "guard1", 1, write=False)
    (post,) = [each.write for each in game.tab.queue.values() if isinstance(each.write, Post)]
    assert post.gm_only == gm_only
