"""Several who each make a move, and the DM's overview of them all."""

from bridge.protocol import commands as asks
from bridge.protocol.world import Point
from tests.support import monsters
from tests.support.game import WIN, refused

GUARDS = ("guard1", "guard2", "guard3")


async def look(game, movers, *targets):
    first, *others = movers
    command = asks.Look(first, helpers=tuple(others), each=True, targets=targets)
    return await game.ask(command, *movers, *targets)


async def send(game, choice, seen, *faces, **ruled):
    command = asks.ActEach(choice.each, seen, asks.Overruling(**ruled))
    await game.ask(command, *seen, faces=faces)


async def each(game, label, movers, targets=(), faces=(), **ruled):
    menu = await look(game, movers, *targets)
    (choice,) = [choice for choice in menu.choices if choice.label == label]
    await send(game, choice, menu.seen, *faces, **ruled)


async def test_each_takes_his_partner_or_the_nearest_target_as_one_card_and_one_undo(game):
    for who, x in (("bob", 500), ("guard2", 600), ("guard3", 1000)):
        game.world.pieces[who].place = Point(x, 0)
    await game.hold("guard1", "orc", hands=1, drop=True)
    await each(game, "Punch (2 of 3)", GUARDS, ("ann", "bob"), (19, 1, 19, 2))
    assert [game.hp(who) for who in ("orc", "ann", "bob")] == [13, 20, 18]
    assert len(game.cards) == 2
    assert "Guard3" not in game.last_card()
    await game.undo("guard2")
    assert (game.hp("orc"), game.hp("bob"), game.icons("orc")) == (14, 20, {"grabbed"})


async def test_targets_that_are_as_near_are_shared_out(game):
    menu = await look(game, GUARDS[:2], "ann", "bob")
    assert [order.target for order in menu.choices[0].each] == ["ann", "bob"]


async def test_one_who_can_reach_two_targets_leaves_a_friend_the_only_one_in_his_reach(game):
    for who, x in (("guard2", 500), ("ann", 600), ("guard1", 700), ("bob", 800)):
        game.world.pieces[who].place = Point(x, 0)
    menu = await look(game, GUARDS[:2], "ann", "bob")
    assert [order.target for order in menu.choices[0].each] == ["bob", "ann"]


async def test_free_attacks_interrupt_and_it_is_still_one_card_and_one_undo(game):
    await each(game, "Drop both and grab", GUARDS, ("bob",))
    await game.restart()
    await game.answer("no", 15, 15)
    await game.answer("yes", 19, 3, 15, 15, 1)
    assert (len(game.cards), game.prompt.id) == (1, "guard3@recovery")
    assert [game.hp(guard) for guard in GUARDS] == [14, 11, 14]
    assert "Guard3 misses." in game.last_card()
    await game.undo("bob")
    assert (game.world.busy(), game.hp("guard2")) == ([], 14)


async def test_an_undo_while_a_question_waits_calls_off_the_rest(game):
    await each(game, "Drop both and grab", GUARDS, ("bob",))
    await game.undo("guard1")
    assert (game.world.busy(), game.tab.prompts) == ([], [])


async def test_the_rest_go_on_when_the_one_who_waits_is_killed(game):
    await each(game, "Drop both and grab", GUARDS[:2], ("bob",))
    game.world["guard1"].hp = 0
    await game.observe()
    await game.answer("no", 15, 15)
    assert "Guard2 has both hands on Bob." in game.last_card()


async def test_nothing_is_posted_if_none_of_them_can_move(game):
    game.world.pieces["ann"].place = Point(900, 0)
    with refused("refused", "Ann is out of reach"):
        await each(game, "Punch", GUARDS, ("ann",))
    await each(game, "Punch", GUARDS, ("ann",), (1, 1, 1), forced=True)
    assert len(game.cards) == 1


async def test_several_are_a_team_unless_they_have_foes_of_their_own(game):
    command = asks.Look("orc", "ann", ("bugbear",), each=None)
    assert not (await game.ask(command, "orc", "ann", "bugbear")).each
    await game.hold("bugbear", "bob", drop=True)
    assert (await game.ask(command, "orc", "ann")).each


async def test_the_overview_lists_holds_and_prisoners_and_moves_every_monster(game):
    assert (await game.ask(asks.Survey())).scuffles == []
    await game.hold("orc", "ann", position="taken_down")
    await game.hold("bob", "bugbear", drop=True)
    game.world["guard1"].statuses = ("unconscious",)
    await game.act("bind", "guard2", "guard1", drop=("shield",))
    game.world["guard1"].statuses = ()
    overview = await game.ask(asks.Survey())
    firsts = {
        scuffle.text: [(end.choices[0].label, bool(end.choices[0].chance)) for end in scuffle.ends]
        for scuffle in overview.scuffles
    }
    assert firsts == {
        "Orc holds Ann: 2 hands, taken down": [("Pin", True), ("Escape", True)],
        "Bob holds Bugbear: 2 hands": [("Restrain", True), ("Strike", True)],
        "Guard1: Bound": [("Slip the ropes", True)],
    }
    await send(game, overview.all_monsters, overview.seen, *WIN, 19, 2, 3)
    assert "pinned" in game.icons("ann")
    assert game.hp("bob") == 15
    assert (await game.ask(asks.Survey())).undo.title == "Each of them"


async def test_a_grab_whose_hands_have_filled_while_it_waited_says_so(game):
    await game.act("grab", "guard1", "bob", drop=("weapon",))
    game.world["guard1"].sheet["items"][0]["system"]["equipped"] = True
    await game.answer("no")
    assert "Grab → Bob is not made. Guard1 has no free hand" in game.last_card()


async def test_one_who_is_killed_while_he_waits_his_turn_makes_no_move(game):
    await each(game, "Drop both and grab", GUARDS[:2], ("bob",))
    game.world["guard2"].hp = 0
    await game.ask(asks.Answer(game.prompt.id, "no"), *game.prompt.involves, faces=(15, 15))
    assert "Guard2 is out of the fight." in game.last_card()


async def test_a_beast_is_not_prompted_to_tie_its_helpless_prey(game):
    game.world.add("octopus", monsters.octopus())
    await game.act("seize", "octopus", "ann")
    await game.hold("orc", "bob", position="pinned")
    game.world["ann"].statuses = game.world["bob"].statuses = ("unconscious",)
    orders = (await game.ask(asks.Survey())).all_monsters.each
    assert {order.who: order.move for order in orders} == {"octopus": "strike", "orc": "bind"}
