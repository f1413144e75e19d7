"""What the menu offers, and that each button does what it says."""

import pytest
from msgspec.structs import replace

from bridge.protocol import commands as asks
from bridge.protocol.messages import Sender
from bridge.protocol.world import Point
from engine import Options
from tests.harness.actors import character
from tests.support.game import ANNS_PLAYER, WIN, refused

BOBS_PLAYER = Sender("other", ("bob",))


def opened(menu):
    return {choice.label: choice for choice in menu.choices if not choice.closed}


def suggested(menu):
    return [choice.label for choice in menu.choices if choice.suggested]


async def click(game, menu, label, *faces, sender=None, **changes):
    order = replace(opened(menu)[label].order, **changes)
    about = (order.who, order.target, *order.helpers)
    await game.ask(asks.Act(order, menu.seen), *about, faces=faces, sender=sender)


async def switch(game, name, who, on=True, **more):
    await game.ask(asks.SetSwitch(name, on, who), who, **more)


@pytest.mark.parametrize("target", ["orc", "ann"])
async def test_whichever_end_of_a_hold_is_targeted_the_friend_is_the_one_to_help(game, target):
    game.world.add("mira", character("Mira"))
    await game.hold("ann", "orc")
    menu = await game.look("mira", target)
    assert suggested(menu)[0] == "Help Ann hold Orc"
    assert "Help Orc against Ann" not in [choice.label for choice in menu.choices]
    await click(game, menu, "Help Ann hold Orc")
    assert "Mira helps Ann." in game.last_card()
    assert "Grab" not in suggested(await game.look("ann", "mira"))


async def test_a_left_over_target_hides_no_move_of_ones_own_holds(game):
    await game.hold("orc", "bob")
    assert suggested(await game.look("bob", "bugbear"))[:2] == ["Strike → Orc", "Escape → Orc"]
    menu = await game.look("orc", "bugbear")
    assert {"Take down → Bob", "Release → Bob"} <= opened(menu).keys()
    assert "Take down" not in [choice.label for choice in menu.choices]
    assert "Take down → Bob" in (await game.ask(asks.Odds("orc", "bugbear"), "bugbear")).by_label
    await click(game, menu, "Take down → Bob", *WIN)
    assert "taken_down" in game.icons("bob")


async def test_unseen_holders_still_get_a_button_each(game):
    for who in ("guard1", "guard2", "orc"):
        game.world.pieces[who].hidden = True
        await game.hold(who, "ann", drop=True)
    menu = await game.look("ann", sender=ANNS_PLAYER)
    assert len([c for c in opened(menu).values() if c.order.move == "escape"]) == 3


async def test_a_mob_whose_leader_is_killed_is_led_by_his_heir(game):
    others = ("guard2", "guard3")
    await game.act("grab", "guard1", "ann", 2, 2, helpers=others, drop=("weapon", "shield"))
    game.world["guard1"].hp = 0
    await game.observe()
    await game.next_round("ann")
    menu = await game.look("guard1", "ann", helpers=others[::-1])
    assert (menu.who.uuid, menu.helpers) == ("guard2", ["Guard3"])
    assert "Guard1 cannot take part." in menu.reminders
    assert "Drop weapon and grab" in opened(menu)


async def test_a_move_that_only_the_leader_makes_says_so(game):
    menu = await game.look("orc", "ann", helpers=("bugbear",))
    assert {"Grab", "Punch (Orc alone)"} <= opened(menu).keys()


async def test_the_ways_to_drop_and_grab_are_one_fold_and_give_something_up(game):
    drops = [choice for choice in (await game.look("bob", "orc")).choices if choice.order.drop]
    assert [(each.label, each.fold, each.suggested, each.gives_up) for each in drops] == [
        ("Drop both and grab", "Grab", True, True),
        ("Drop shield and grab", "Grab", False, True),
        ("Drop weapon and grab", "Grab", False, True),
    ]


async def test_a_carried_object_can_be_dropped_to_grab(game):
    await game.ask(asks.Correct("ann", "token", {"carrying": 2}), "ann")
    menu = await game.look("ann", "orc")
    assert "Drop object" not in opened(menu)
    await click(game, menu, "Drop object and grab", 15, 15)
    assert "both hands" in game.last_card()


async def test_moves_that_cannot_apply_are_not_listed(game):
    listed = {choice.order.move for choice in (await game.look("ann", "orc")).choices}
    unfit = {"strike", "disarm", "stand", "drop", "pick_up", "bind", "slip", "untie", "seize"}
    assert listed.isdisjoint({*unfit, "assist"})
    assert "Help Bob" in opened(await game.look("ann", "bob"))
    assert "release" not in {choice.order.move for choice in (await game.look("ann", "")).choices}
    await game.hold("orc", "ann", drop=True)
    assert "assist" not in {choice.order.move for choice in (await game.look("ann", "orc")).choices}


async def test_an_armed_hero_out_of_reach_can_be_forced_to_grab(game):
    game.world.pieces["orc"].place = Point(900, 0)
    menu = await game.look("bob", "orc")
    (grab,) = [each for each in menu.choices if each.forceable and each.order.move == "grab"]
    await game.act("grab", "bob", "orc", 15, 15, drop=grab.order.drop, ruled={"forced": True})
    assert "both hands" in game.last_card()


@pytest.mark.parametrize(
    ("ruled", "words"),
    [
        ({"modifier": 2}, "no roll that takes a modifier"),
        ({"reason": "mud"}, "goes with a modifier"),
        ({"unaware": True}, "draws no free attack"),
        ({"dice": {"ann": [4]}}, "rolls no dice"),
    ],
)
async def test_an_overrule_that_a_move_cannot_use_is_refused(game, ruled, words):
    await game.hold("ann", "orc", position="pinned")
    with refused("refused", words):
        await game.act("crush", "ann", "orc", ruled=ruled)
    assert game.hp("orc") == 14


async def test_a_card_claims_no_overrule_that_made_no_difference(game):
    ruled = {"forced": True, "unaware": True, "dice": {"orc": [7]}}
    command = game.order("grab", "ann", "orc", ruled=ruled)
    remark = await game.ask(command, "ann", "orc", faces=(15, 15))
    assert "The DM" not in game.last_card()
    assert remark.text == "These typed dice were not called for: 7."


async def test_a_hold_set_by_hand_can_drop_what_is_in_its_way(game):
    await game.hold("bugbear", "ann", drop=True)
    assert "Bugbear drops the weapon." in game.last_card()
    assert game.icons("ann") == {"grabbed"}


async def test_subdue_follows_the_option_until_its_switch_is_touched(game):
    await game.configure(options=Options(unarmed_subdues=True))
    menu = await game.look("bob", "orc")
    assert menu.switches[0].on
    assert {"Strike", "Punch to subdue"} <= opened(menu).keys()
    await switch(game, "subdue", "bob", False, sender=BOBS_PLAYER)
    assert {"Strike", "Punch"} <= opened(await game.look("bob", "orc")).keys()
    with refused("stale"):
        await click(game, menu, "Punch to subdue")


async def test_subdue_is_remembered_through_an_undo_and_a_restart(game):
    await game.act("drop", "bob", item="shield")
    await switch(game, "subdue", "bob")
    await game.undo("bob")
    await game.restart()
    await game.act("strike", "bob", "orc", 19, 6)
    assert (game.cards[-1].title, game.hp("orc")) == ("Bob: Strike to subdue → Orc", 14)


@pytest.mark.parametrize("ruleset", ["davidson", "condordm"])
async def test_a_sleeper_is_bound_and_gagged_in_two_clicks_with_full_hands(game, ruleset):
    await game.configure(ruleset=ruleset)
    game.world["orc"].statuses = ("unconscious",)
    for label in ("Bind hands (drop shield)", "Gag"):
        menu = await game.look("bob", "orc", BOBS_PLAYER)
        assert suggested(menu)[0] == label
        await click(game, menu, label, sender=BOBS_PLAYER)
    assert game.icons("orc") == {"bound", "gagged"}


async def test_a_monster_is_prompted_to_tie_a_struggling_hero_only_if_it_is_subduing(game):
    await game.hold("orc", "ann", position="pinned", drop=True)
    menu = await game.look("orc")
    assert "Bind hands" in opened(menu).keys() - suggested(menu)
    await switch(game, "subdue", "orc")
    assert "Bind hands" in suggested(await game.look("orc"))


async def test_a_pinner_walks_off_with_his_prisoner_by_the_suggested_moves(game):
    await game.hold("ann", "orc", position="pinned")
    for label, faces in (("Bind hands", WIN), ("Stand up with Orc", ())):
        menu = await game.look("ann", sender=ANNS_PLAYER)
        assert label in suggested(menu)
        await click(game, menu, label, *faces, sender=ANNS_PLAYER)
    assert game.icons("ann") == {"grappling"}
    assert game.icons("orc") == {"bound", "grabbed", "prone"}


@pytest.mark.parametrize("ruleset", ["davidson", "condordm"])
async def test_only_the_dm_may_seize_and_the_victim_may_escape(game, ruleset):
    await game.configure(ruleset=ruleset)
    for who in ("orc", "bob"):
        await game.ask(asks.Correct(who, "token", {"clutch": "coils"}), who)
    assert "Seize" not in opened(await game.look("bob", "ann", BOBS_PLAYER))
    await click(game, await game.look("orc", "ann"), "Seize")
    assert suggested(await game.look("ann", sender=ANNS_PLAYER))[0] == "Escape"


async def test_a_pinner_keeps_crushing_once_a_round_while_that_hold_lasts(game):
    with refused("refused", "Only a pinner"):
        await switch(game, "keep_up", "ann")
    await game.hold("ann", "orc", position="pinned")
    await game.act("crush", "ann", "orc")
    await switch(game, "keep_up", "ann", sender=ANNS_PLAYER)
    assert [each.on for each in (await game.look("ann")).switches] == [False, True]
    for hp in (13, 12):
        await game.next_round("ann")
        assert game.hp("orc") == hp
    assert "Ann: Crush → Orc" in game.last_card()
    await game.act("release", "ann", "orc")
    await game.hold("ann", "orc", position="pinned")
    await game.next_round("ann")
    assert game.hp("orc") == 12


async def test_a_prisoner_is_told_of_his_ropes_and_not_that_he_needs_a_target(game):
    await game.ask(asks.SetRopes("ann", ("hands",)), "ann")
    reasons = {choice.closed for choice in (await game.look("ann")).choices}
    assert reasons == {"", "Ann is bound, and can only stand or try to slip the ropes."}
