from bridge.protocol import commands as asks
from bridge.protocol.world import Point
from tests.support.game import WIN, refused


async def test_undo_goes_back_through_a_whole_fight(game):
    game.enlist("bob", "bugbear")
    await game.act("grab", "bob", "bugbear", drop=("weapon", "shield"))
    await game.answer("yes", 19, 4, 15, 15)
    await game.turn_to(2)
    await game.act("take_down", "bob", "bugbear", *WIN)
    await game.restart()
    titles = []
    while undoable := (await game.look("bob")).undo:
        titles.append(undoable.title[:9])
        await game.undo("bob")

    assert titles == ["Bob: Take", "As the ro", "Bob: Grab"]
    assert game.world.retracted == game.world.cards.keys()
    assert (game.hp("bob"), game.icons("bob"), game.icons("bugbear")) == (20, set(), set())
    assert all(item["system"]["equipped"] for item in game.world["bob"].sheet["items"])
    await game.act("strike", "bob", "bugbear", 19, 8)
    assert game.hp("bugbear") == 6


async def test_it_gives_back_what_was_lost_and_not_an_old_total(game):
    await game.act("strike", "bob", "orc", 19, 5)
    game.world["orc"].hp -= 3
    await game.undo("bob", "orc")
    assert game.hp("orc") == 11


async def test_an_overkill_is_undone_with_the_holds_that_it_ended(game):
    game.world["orc"].hp = 2
    await game.hold("orc", "ann")
    await game.act("strike", "bob", "orc", 19, 8)
    assert (game.hp("orc"), game.icons("ann")) == (0, set())
    await game.undo("bob")  # The dead orc is not busy, so its sheet does not come along.
    assert (game.hp("orc"), game.icons("ann")) == (2, {"grabbed"})


async def test_a_kill_that_the_game_system_has_marked_is_undone(game):
    game.world["orc"].hp = 2
    await game.hold("orc", "ann")
    await game.act("strike", "bob", "orc", 19, 8)
    game.world["orc"].statuses = ("dead",)
    await game.undo("bob", "orc")
    game.world["orc"].statuses = ()
    await game.observe()
    assert game.icons("ann") == {"grabbed"}


async def test_it_gives_no_hold_back_to_one_who_has_since_been_put_to_sleep(game):
    await game.hold("orc", "ann")
    await game.act("release", "orc", "ann")
    game.world["orc"].statuses = ("unconscious",)
    await game.undo("orc")
    assert not game.icons("ann")


async def test_damage_that_is_still_being_written_must_land_first(game):
    await game.act("strike", "bob", "orc", 19, 5, write=False)
    with refused("refused", "still being written"):
        await game.ask(asks.Undo(1))
    await game.tab.write_all()
    await game.ask(asks.Undo(1))
    assert game.hp("orc") == 14


async def test_waiting_damage_is_withdrawn_and_applied_damage_healed(game):
    await game.configure(damage_waits=True)
    await game.act("strike", "bob", "orc", 19, 5)
    await game.undo("bob")
    assert not game.tab.prompts
    await game.act("strike", "bob", "orc", 19, 5)
    await game.answer("yes")
    await game.undo("bob")
    assert game.hp("orc") == 14


async def test_a_throw_is_undone_with_its_landing(game):
    await game.hold("ann", "orc")
    await game.act("throw", "ann", "orc", *WIN, 2)
    await game.answer("yes", spot=asks.Spot(Point(100, 0), 0))
    await game.undo("ann")
    await game.observe()
    assert (game.world.pieces["orc"].place, game.hp("orc")) == (Point(), 14)
    assert (game.icons("orc"), game.tab.prompts) == ({"grabbed"}, [])


async def test_an_answer_from_before_an_undo_finds_nothing(game):
    await game.act("grab", "ann", "bugbear")
    late = asks.Answer(game.prompt.id, "yes")
    await game.undo("ann")
    await game.act("grab", "ann", "bugbear")
    with refused("stale"):
        await game.ask(late)


async def test_the_rolls_of_a_rounds_end_are_undone_and_made_again(game):
    game.enlist("orc", "ann")
    await game.start_choking()
    await game.turn_to(2)
    await game.turn_to(3, 20)
    assert not game.icons("ann")
    await game.undo("orc")
    assert (game.choke_count(), (await game.look("orc")).next_round) == (1, True)
    await game.ask(asks.NextRound("orc", game.world.seen("orc"), {"orc": [2]}))
    await game.turn_to(3)
    assert game.choke_count() == 2
    assert "typed in dice" in game.last_card()


async def test_a_later_move_on_either_wrestler_must_go_first(game):
    await game.act("punch", "ann", "orc", 1)
    await game.act("strike", "bob", "orc", 1)
    await game.act("strike", "guard1", "guard2", 1)
    with refused("stale", "no longer the latest"):
        await game.ask(asks.Undo(1))
    assert (await game.look("ann")).undo.entry == 2
    await game.ask(asks.Undo(2))
    await game.ask(asks.Undo(1))
    assert game.world.busy() == ["guard1"]


async def test_nothing_is_undone_twice(game):
    await game.act("strike", "bob", "orc", 19, 5)
    await game.ask(asks.Undo(1))
    for entry in (1, 0, 99):
        with refused("stale"):
            await game.ask(asks.Undo(entry))
    assert game.hp("orc") == 14


async def test_clearing_everything_is_one_undo(game):
    await game.hold("ann", "orc", position="pinned")
    await game.hold("bugbear", "bob", hands=1)
    await game.ask(asks.ClearAll())
    await game.undo("bob")
    assert ("pinned" in game.icons("orc"), game.icons("bob")) == (True, {"grabbed"})


async def test_undo_stops_at_a_death_from_outside(game):
    await game.hold("ann", "orc")
    game.world["orc"].hp = 0
    await game.observe()
    assert (await game.look("ann")).undo is None


async def test_a_rounds_end_is_one_undo_for_every_pair(game):
    game.enlist("ann", "orc", "bob", "guard1")
    await game.act("punch", "ann", "orc", 1)
    await game.act("strike", "bob", "guard1", 1)
    await game.turn_to(2)
    await game.restart()
    await game.undo("bob")
    assert [(await game.look(who)).attacks_left for who in ("ann", "bob")] == [0, 0]


async def test_another_pairs_later_move_is_undone_before_the_rounds_end(game):
    game.enlist("ann", "orc", "bob", "guard1")
    await game.act("punch", "ann", "orc", 1)
    await game.act("strike", "bob", "guard1", 1)
    await game.turn_to(2)
    ending = (await game.look("ann")).undo
    await game.act("strike", "bob", "guard1", 1)
    with refused("stale"):
        await game.ask(asks.Undo(ending.entry))
    assert (await game.look("ann")).undo.title.startswith("Bob: Strike")


async def test_the_end_of_the_round_of_a_throw_is_one_undo(game):
    game.enlist("ann", "orc")
    await game.hold("ann", "orc")
    await game.act("throw", "ann", "orc", *WIN, 2)
    await game.turn_to(2)
    await game.undo("orc")
    assert (await game.look("ann")).undo.title.startswith("Ann: Throw")


async def crush_to_death_and_mark(game):
    game.world["orc"].hp = 1
    await game.hold("ann", "orc", position="pinned")
    await game.act("crush", "ann", "orc")
    game.world["orc"].statuses = ("dead",)
    await game.observe()


async def test_the_skull_comes_off_with_the_blow_that_earned_it(game):
    await crush_to_death_and_mark(game)
    await game.undo("ann")
    await game.observe()
    assert (game.world["orc"].statuses, "pinned" in game.icons("orc")) == ((), True)
    assert (await game.look("ann")).undo.title == "The DM overrules"


async def test_a_skull_that_has_yet_to_come_off_counts_only_if_it_is_put_on_afresh(game):
    await crush_to_death_and_mark(game)
    await game.undo("ann", write=False)
    await game.observe(write=False)
    assert "pinned" in game.icons("orc")
    await game.tab.write_all()
    await game.observe()
    game.world["orc"].statuses = ("dead",)
    await game.observe()
    assert "pinned" not in game.icons("orc")


async def test_a_sleep_that_came_after_a_wound_outlasts_its_undo(game):
    await game.act("strike", "bob", "orc", 19, 5)
    game.world["orc"].statuses = ("unconscious",)
    await game.undo("bob", "orc")
    assert (game.hp("orc"), game.world["orc"].statuses) == (14, ("unconscious",))


async def test_a_tally_and_ropes_are_undone(game):
    game.world["guard1"].hp = 3
    await game.act("strike", "bob", "guard1", 19, 5, subdue=True)
    await game.act("bind", "ann", "guard1", part="hands")
    assert {"subdued", "bound"} <= game.icons("guard1")
    await game.undo("ann")
    assert game.icons("guard1") == {"subdued"}
    assert all(item["system"]["equipped"] for item in game.world["guard1"].sheet["items"])
    await game.undo("bob")
    assert (game.icons("guard1"), game.hp("guard1")) == (set(), 3)


async def test_undo_reads_no_delivery_but_its_own(game):
    await game.act("strike", "bob", "orc", 19, 5)
    await game.act("punch", "ann", "bugbear", 19, 1)
    with game.bridge.database.transaction() as sql:
        sql.execute("""UPDATE deliveries SET body = '{"entry": 2}' WHERE number > 2""")
    await game.undo("bob")
    assert game.hp("orc") == 14


async def test_a_blow_that_is_undone_heals_a_victim_who_is_left_out(game):
    await game.hold("orc", "ann")
    before = game.hp("ann")
    await game.act("strike", "bugbear", "ann", 19, 3)
    assert game.hp("ann") < before
    await game.observe(gone=("orc",))
    await game.undo("bugbear")
    assert (game.hp("ann"), game.icons("ann")) == (before, set())
