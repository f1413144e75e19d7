"""Moves, their questions and their damage."""

from msgspec.structs import replace

from bridge.protocol import commands as asks
from bridge.protocol.deliveries import Post, Resolved
from bridge.protocol.world import Point
from bridge.sheets.types import Change
from engine.model.options import Options
from tests.harness.actors import character, monster
from tests.support.game import ANNS_PLAYER, LOSE, WIN, refused

GUARDS = ("guard2", "guard3")


async def test_a_player_grabs_takes_down_pins_and_crushes(game):
    game.enlist("ann", "bugbear")
    await game.act("grab", "ann", "bugbear", sender=ANNS_PLAYER)
    assert not game.cards
    await game.answer("yes", 19, 4, 15, 15)
    for number, move in ((2, "take_down"), (3, "pin")):
        await game.turn_to(number)
        await game.act(move, "ann", "bugbear", *WIN, sender=ANNS_PLAYER)
    await game.act("crush", "ann", "bugbear", sender=ANNS_PLAYER)

    assert [card.title[:9] for card in game.cards] == [
        "Ann: Grab", "Ann: Take", "Ann: Pin ", "Ann: Crus",
    ]  # fmt: skip
    assert (game.hp("ann"), game.hp("bugbear")) == (16, 13)
    assert game.icons("ann") == {"grappling", "prone"}
    assert game.icons("bugbear") == {"grabbed", "taken_down", "pinned", "prone"}
    changes = [change for effect in game.world["bugbear"].effects for change in effect.changes]
    assert changes == [Change("system.ac.value", 4), Change("system.aac.value", -4)]


async def test_the_menu_says_why_a_move_is_closed_and_offers_a_drop(game):
    choices = {choice.label: choice for choice in (await game.look("bob", "orc")).choices}
    assert choices["Grab"].closed == "Bob has no free hand."
    assert choices["Drop both and grab"].order.drop == ("weapon", "shield")
    assert not choices["Drop both and grab"].closed


async def test_odds_and_forecast_agree_on_one_round(game):
    await game.hold("ann", "orc", position="taken_down")
    chances = await game.ask(asks.Odds("ann"))
    outlook = await game.ask(asks.Foresee("ann", goal="pinned"))
    assert (outlook.best_move, outlook.by_round[0]) == ("Pin", chances.by_label["Pin"])


async def test_a_forecast_needs_a_target(game):
    with refused("refused", "needs a target"):
        await game.ask(asks.Foresee("ann"), "ann")


async def test_a_refused_move_rolls_nothing_and_costs_nothing(game):
    game.world.pieces["orc"].place = Point(200, 0)
    with refused("refused", "Orc is out of reach"):
        await game.act("grab", "bob", "orc", drop=("weapon",))
    assert game.world["bob"].item("Sword")["system"]["equipped"]
    assert await game.attacks_left("bob") == 1


async def test_the_dm_overrules_reach_the_free_attack_and_the_dice(game):
    game.world.pieces["bugbear"].place = Point(900, 0)
    ruled = {"forced": True, "unaware": True, "modifier": 9, "reason": "{wet} floor"}
    await game.act("grab", "ann", "bugbear", ruled=ruled | {"dice": {"ann": [2, 2]}})
    assert game.icons("bugbear") == {"grabbed"}
    for words in ("allowed this move", "unaware", "+9: {wet} floor", "typed in dice"):
        assert words in game.last_card()


async def test_a_face_that_the_die_lacks_is_refused(game):
    with refused("refused", "a d20 has no 21"):
        await game.act("grab", "ann", "orc", ruled={"dice": {"ann": [21]}})


async def test_typed_dice_wait_with_the_question_through_a_restart(game):
    await game.act("grab", "ann", "bugbear", ruled={"dice": {"bugbear": [19, 5], "ann": [1]}})
    await game.restart()
    await game.answer("yes")
    assert (game.hp("ann"), game.icons("bugbear")) == (15, set())


async def test_a_mistyped_die_cannot_block_the_answer(game):
    await game.act("grab", "ann", "bugbear", ruled={"dice": {"ann": [21]}})
    await game.answer("no", 15, 15)
    assert game.icons("bugbear") == {"grabbed"}


async def test_the_first_answer_counts(game):
    await game.act("grab", "ann", "bugbear")
    late = asks.Answer(game.prompt.id, "yes")
    with refused("refused", '"yes" or "no"'):
        await game.answer("perhaps")
    await game.answer("no", 1)
    with refused("stale", "already been answered"):
        await game.ask(late)


async def test_only_a_monster_answers_itself(game):
    await game.configure(monsters_answer=True)
    await game.act("grab", "ann", "bugbear", 19, 3, 1)
    assert (game.tab.prompts, game.hp("ann")) == ([], 17)
    await game.act("grab", "orc", "bob")
    assert game.prompt.owner == "bob"


async def test_a_card_tells_macros_how_the_move_went(game):
    await game.hold("ann", "orc")
    await game.act("restrain", "ann", "orc", *LOSE, write=False)
    (post,) = [delivery.write for delivery in game.tab.queue.values()]
    assert isinstance(post, Post)
    assert post.resolved == Resolved("restrain", "ann", "orc", success=False)
    assert len(post.id) == 16


async def test_damage_on_its_way_counts_once_whether_or_not_it_has_landed(game):
    game.world["orc"].hp = 10
    await game.act("strike", "bob", "orc", 19, 6, write=False)
    game.world.make(game.tab.queue[1])
    await game.act("punch", "ann", "orc", 19, 2, write=False)
    await game.act("strike", "bugbear", "orc", 19, 1, write=False)
    await game.act("strike", "guard1", "orc", 19, 1)
    assert ["out" in card.lines[-1].text for card in game.cards] == [False, False, False, True]
    assert game.hp("orc") == 0


async def test_damage_can_wait_for_the_dm(game):
    await game.configure(damage_waits=True)
    await game.act("strike", "bob", "orc", 19, 6)
    assert (game.prompt.text, game.hp("orc")) == ("Orc takes 6 damage.", 14)
    await game.answer("yes")
    assert (game.tab.prompts, game.hp("orc")) == ([], 8)


async def test_skipped_damage_leaves_its_victim_in_the_fight(game):
    await game.configure(damage_waits=True)
    game.world["orc"].hp = 3
    await game.act("strike", "bob", "orc", 19, 6)
    with refused("refused", "out of the fight"):
        await game.act("grab", "ann", "orc")
    await game.answer("no")
    await game.act("grab", "ann", "orc", 15, 15)
    assert (game.hp("orc"), game.icons("orc")) == (3, {"grabbed"})


async def test_damage_with_nowhere_to_go_is_left_to_the_dm(game):
    game.world.identity = replace(game.world.identity, table="other", system="unheard-of")
    await game.connect()
    await game.act("punch", "ann", "orc", 20, 1)
    assert "take this damage off by hand" in game.last_card()
    assert game.hp("orc") == 14


async def test_only_the_targeted_one_of_three_unlinked_tokens_changes(game):
    await game.act("punch", "ann", "guard2", 19, 2)
    assert [game.hp(guard) for guard in ("guard1", *GUARDS)] == [14, 12, 14]


async def test_linked_tokens_share_icons_and_cannot_wrestle_each_other(game):
    game.world.add("twin", character("Twin"), actor="ann.Actor")
    with refused("refused", "tokens of one actor"):
        await game.act("grab", "ann", "twin")
    with refused("refused", "tokens of one actor"):
        await game.hold("ann", "twin")
    await game.hold("ann", "bugbear")
    await game.hold("orc", "twin")
    assert game.icons("ann") == {"grappling", "grabbed"}
    await game.act("release", "orc", "twin")
    assert game.icons("twin") == {"grappling"}


async def test_a_mob_drops_assists_and_grabs_as_one_action(game):
    await game.act("grab", "guard1", "ann", 2, 2, helpers=GUARDS, drop=("weapon", "shield"))
    assert len(game.cards) == 1
    assert game.world.board["guard1"].holds[0].label.startswith("2 hands")
    assert all(game.world.board[guard].anchored for guard in GUARDS)
    # A helper frees only the one hand that he needs, and keeps his sword.
    assert [item["system"]["equipped"] for item in game.world["guard2"].sheet["items"]] == [
        True,
        False,
    ]
    await game.undo("guard3")
    assert not game.world.busy()


async def test_one_helper_out_of_reach_stops_the_whole_mob(game):
    game.world.pieces["guard3"].place = Point(500, 0)
    with refused("refused", "out of reach"):
        await game.act("grab", "guard1", "ann", helpers=GUARDS, drop=("weapon",))
    assert await game.attacks_left("guard2") == 1


async def test_it_is_too_late_to_declare_once_anyone_in_the_combat_has_attacked(game):
    await game.configure(options=Options(intentions=True))
    game.enlist("ann", "bob", "orc")
    await game.act("strike", "bob", "orc", 1)
    with refused("refused", "too late to declare"):
        await game.act("declare", "ann", intent="grapple")
    await game.turn_to(2)
    await game.act("declare", "ann", intent="grapple")


async def test_a_dropped_weapon_is_unequipped_and_can_be_picked_up(game):
    def in_hand():
        return game.world["bob"].item("Sword")["system"]["equipped"]

    await game.act("drop", "bob")
    assert not in_hand()
    await game.act("pick_up", "bob")
    assert in_hand()
    await game.next_round("bob")
    await game.act("strike", "bob", "orc", 19, 8)
    assert game.hp("orc") == 6


async def test_a_sheet_that_has_yet_to_show_the_drop_does_not_re_arm(game):
    await game.act("drop", "bob", write=False)
    with refused("refused", "no weapon in hand"):
        await game.act("strike", "bob", "orc")


async def test_equipping_on_the_sheet_re_arms_but_never_makes_a_third_hand(game):
    await game.act("grab", "bob", "orc", 15, 15, drop=("weapon", "shield"))
    await game.next_round("bob")
    game.world["bob"].item("Sword")["system"]["equipped"] = True
    await game.observe()
    with refused("refused"):
        await game.act("strike", "bob", "orc")
    await game.act("release", "bob", "orc")
    await game.act("strike", "bob", "orc", 19, 8)
    assert game.hp("orc") == 6


async def test_the_thrower_picks_a_spot_within_reach(game):
    await game.hold("ann", "orc")
    await game.act("throw", "ann", "orc", *WIN, 2)
    assert (game.prompt.owner, game.prompt.about) == ("ann", "orc")
    for spot in (None, asks.Spot(Point(100, 0), None), asks.Spot(Point(200, 0), 1)):
        with refused("refused", "Pick"):
            await game.answer("yes", spot=spot, sender=ANNS_PLAYER)
    await game.answer("yes", spot=asks.Spot(Point(100, 0), 0), sender=ANNS_PLAYER)
    assert game.world.pieces["orc"].place == Point(100, 0)


async def test_the_dm_sets_ends_and_clears_holds(game):
    game.world.add("ogre", monster("Ogre"))
    with refused("refused", "Bob has too few hands free"):
        await game.hold("bob", "orc")
    await game.hold("ann", "orc", position="pinned")
    await game.ask(asks.Lift("orc", "pinned"))
    assert game.icons("orc") == {"grabbed", "taken_down", "prone"}
    await game.ask(asks.EndHold("ann", "orc"))
    assert game.icons("orc") == {"prone"}
    await game.act("grab", "ogre", "bugbear")
    await game.ask(asks.ClearAll())
    assert (game.world.busy(), game.tab.prompts, game.icons("ann")) == ([], [], set())
    assert {card.title for card in game.cards} == {"The DM overrules"}
