"""Ropes at a live table: they last, the DM sets them by hand, and time passes."""

from copy import deepcopy

import pytest

from bridge.protocol import commands as asks
from bridge.protocol.deliveries import Post
from bridge.protocol.messages import encode
from tests.bridge.game.test_divergence import MISHAPS
from tests.support.game import ANNS_PLAYER, refused


async def tie(game, who, *ropes):
    await game.ask(asks.SetRopes(who, ropes), who)


async def time_passes(game):
    return await game.ask(asks.TimePasses())


def offers(game):
    return {each.owner: [option.label for option in each.options] for each in game.tab.prompts}


async def answer(game, who, choice, *faces, **more):
    (prompt,) = [each for each in game.tab.prompts if each.owner == who]
    await game.ask(asks.Answer(prompt.id, choice), who, faces=faces, **more)


def equipped(game, who):
    return [item["system"]["equipped"] for item in game.world[who].sheet["items"]]


def add_twin(game, who):
    game.world.add("twin", game.world[who].sheet, actor=game.world.pieces[who].actor)


async def test_from_a_sleeping_guard_to_a_bound_and_gagged_one_takes_two_moves_and_no_dice(game):
    game.world["guard1"].other_statuses = ("sleep",)
    for part in ("hands", "mouth"):
        await game.act("bind", "ann", "guard1", part=part, sender=ANNS_PLAYER)
    assert (game.icons("guard1"), game.tab.prompts) == ({"bound", "gagged"}, [])


async def test_ropes_by_hand_worsen_ac_once_and_unequip_and_undo_puts_all_back(game):
    await game.hold("orc", "bob", position="pinned")
    await tie(game, "bob", " Hands", "gagged")
    assert "Bob is bound." in game.last_card()
    assert [each.condition for each in game.world["bob"].effects if each.changes] == ["bound"]
    assert equipped(game, "bob") == [False, False]

    await game.undo("bob")
    assert [each.condition for each in game.world["bob"].effects if each.changes] == ["pinned"]
    assert equipped(game, "bob") == [True, True]


async def test_the_ropes_that_are_not_named_are_cut(game):
    await tie(game, "orc", "hands", "feet")
    await tie(game, "orc", "feet", "mouth")
    assert game.icons("orc") == {"hobbled", "gagged"}


async def test_a_part_that_is_no_part_changes_nothing(game):
    with refused("refused", "“tail” is no part that can be tied. Name any of: hands, feet, mouth"):
        await tie(game, "orc", "hands", "tail")
    assert (game.icons("orc"), game.cards) == (set(), [])


@pytest.mark.parametrize("command", [asks.SetRopes("ann", ()), asks.TimePasses()])
async def test_only_the_dm_cuts_ropes_by_hand_or_lets_time_pass(game, command):
    with refused("forbidden"):
        await game.ask(command, "ann", sender=ANNS_PLAYER)


async def test_what_is_equipped_on_a_bound_mans_sheet_falls_again_and_a_card_says_so(game):
    await tie(game, "bob", "hands")
    game.world["bob"].sheet["items"][0]["system"]["equipped"] = True
    await game.observe()
    assert "Bob is bound, and can hold nothing." in game.last_card()
    assert equipped(game, "bob") == [False, False]

    cards = len(game.cards)
    await game.observe()
    await tie(game, "bob")
    await game.act("pick_up", "bob", item="weapon")
    assert (equipped(game, "bob"), len(game.cards)) == ([True, False], cards + 2)


async def end_a_combat(game):
    game.enlist("orc")
    await game.observe()
    game.world.rounds.clear()
    await game.observe()


async def change_the_ruleset(game):
    await game.configure(ruleset="condordm")
    await game.answer("yes")


async def restart(game):
    await game.restart()


@pytest.mark.parametrize("event", [end_a_combat, change_the_ruleset, restart, *MISHAPS])
async def test_ropes_last(game, event):
    await game.act("grab", "bob", "orc", 15, 15, drop=("weapon", "shield"))
    await tie(game, "orc", "hands", "feet", "mouth")
    await game.observe(imposed={"orc": ("subdued",)})
    await event(game)
    await game.connect()
    assert game.icons("orc") - {"grabbed"} == {"bound", "hobbled", "gagged", "subdued"}
    with refused("refused", "Orc is subdued"):
        await game.act("punch", "orc", "ann")


async def test_clear_everything_cuts_ropes_and_wipes_tallies(game):
    await tie(game, "orc", "feet")
    await game.act("strike", "bob", "bugbear", 19, 6, subdue=True)
    await game.ask(asks.ClearAll())
    assert (game.icons("orc"), game.world.busy()) == (set(), [])


async def test_a_pasted_prisoner_arrives_tied_with_no_card(game):
    game.world.add("copy", deepcopy(game.world["bugbear"].sheet))
    await game.ask(asks.Observe((), arrived={"copy": ("bound", "subdued")}), "copy")
    assert (game.icons("copy"), game.cards) == ({"bound", "subdued"}, [])


async def test_tokens_of_one_actor_share_ropes_and_undo(game):
    add_twin(game, "ann")
    await game.hold("twin", "orc")
    await tie(game, "ann", "hands")
    assert (game.world.board["twin"].conditions, game.icons("orc")) == (["bound"], set())

    await game.undo("ann")
    assert (game.icons("ann"), game.icons("orc")) == ({"grappling"}, {"grabbed"})


async def test_a_token_that_is_new_to_a_prisoners_actor_is_tied_and_outlasts_the_old_one(game):
    await game.act("strike", "bob", "ann", 19, 6, subdue=True)
    await tie(game, "ann", "hands")
    add_twin(game, "ann")
    del game.world.pieces["ann"]
    await game.ask(asks.Observe((), gone=("ann",), arrived={"twin": ()}), "twin")
    game.world["twin"].hp = 6
    await game.observe()
    assert game.icons("twin") == {"bound", "subdued"}


async def test_an_icon_taken_off_an_actor_with_two_tokens_makes_one_card(game):
    add_twin(game, "ann")
    await tie(game, "twin", "feet")
    await tie(game, "ann", "feet", "mouth")
    await game.observe(lifted={game.world.pieces["ann"].actor: ("gagged",)})
    assert (game.icons("ann"), len(game.cards)) == ({"hobbled"}, 3)


async def test_time_wakes_the_subdued_and_offers_each_prisoner_a_try_with_its_odds(game):
    await game.ask(asks.Observe((), imposed={"orc": ("subdued", "bound")}), "orc")
    await tie(game, "ann", "hands")
    await tie(game, "bugbear", "feet")
    await time_passes(game)
    assert game.last_card() == "Time passes | An hour or more goes by. | Orc comes round."
    assert offers(game) == {
        "ann": ["Try (20%)", "No try"],
        "bugbear": ["Try (100%)", "Every monster tries", "No try"],
        "orc": ["Try (30%)", "No try"],
    }
    (public,) = game.tab.last_update.public_prompts
    assert (public.owner, public.options[0].label) == ("ann", "Try")


async def test_time_and_the_tries_after_it_are_one_undo(game):
    await game.ask(asks.Observe((), imposed={"orc": ("subdued", "bound")}), "orc")
    await tie(game, "bugbear", "hands")
    await tie(game, "ann", "hands")
    await time_passes(game)
    await answer(game, "bugbear", "all", 20, 1)
    await answer(game, "ann", "yes", 1, sender=ANNS_PLAYER)
    assert (game.icons("orc"), game.icons("bugbear"), game.tab.prompts) == (set(), {"bound"}, [])
    assert await game.attacks_left("orc") == 1

    assert (await game.look("orc")).undo.title == "Time passes"
    await game.undo("orc")
    assert (game.icons("orc"), game.icons("ann")) == ({"bound", "subdued"}, {"bound"})


async def test_undoing_time_takes_its_offers_back(game):
    await tie(game, "orc", "hands")
    await game.act("slip", "orc", "", 20)
    await time_passes(game)
    await time_passes(game)
    assert list(offers(game)) == ["orc"]
    await game.undo("orc")
    await game.undo("orc")
    assert not game.tab.prompts
    with refused("refused", "has tried these ropes"):
        await game.act("slip", "orc")


async def test_a_held_prisoners_offer_says_why_he_cannot_try_until_he_is_let_go(game):
    await game.hold("ann", "orc")
    await tie(game, "orc", "hands")
    await time_passes(game)
    assert game.prompt.text == "Orc is held by Ann, and cannot try the ropes until let go."
    await game.act("release", "ann", "orc")
    await answer(game, "orc", "yes", 1)
    await game.undo("orc")
    assert game.icons("orc") == {"bound"}


@pytest.mark.parametrize(("who", "secret"), [("orc", True), ("ann", False)])
async def test_a_monsters_failed_try_is_for_the_dm_alone(game, who, secret):
    await game.configure(show_monster_numbers=True)
    await tie(game, who, "hands")
    standing = game.world.board[who]
    await game.act("slip", who, "", 20, write=False)
    (post,) = [each.write for each in game.tab.queue.values() if isinstance(each.write, Post)]
    assert (post.gm_only, who.encode() not in encode(post).lower()) == (secret, secret)
    assert game.world.board[who].footing == standing.footing

    cards = await game.ask(asks.ReadCards((post.id,)))
    assert cards.by_id[post.id].lines[-1].text.endswith("is still tied.")


async def test_a_failed_try_is_left_off_a_card_that_it_shares(game):
    await tie(game, "orc", "hands")
    await tie(game, "bugbear", "hands")
    orders = (asks.Order("slip", "orc"), asks.Order("slip", "bugbear"))
    await game.ask(asks.ActEach(orders, game.world.seen("orc", "bugbear")), faces=(20, 1))
    assert ("Orc" in game.last_card(), "Bugbear slips" in game.last_card()) == (False, True)


async def test_with_no_prisoners_the_dm_is_told_that_time_changes_nothing(game):
    assert "time changes nothing" in (await time_passes(game)).text
    assert not game.cards
