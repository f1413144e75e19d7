"""Several tabs at one table, and requests that come twice or late."""

import asyncio

import pytest
from msgspec.structs import replace

from bridge.protocol import commands as asks
from bridge.protocol.messages import Control, Reply, Update
from tests.support.game import ANNS_PLAYER, Game, keep, refused


async def test_a_second_tab_sees_and_acts_but_only_the_first_writes(game):
    await game.hold("ann", "orc")
    second = await game.open_tab()
    assert (await second.until(Update)).wrestlers == game.world.board
    game.bridge.roll(19, 5)
    await second.ask(game.order("strike", "bob", "orc"), ["bob", "orc"])
    await game.tab.until(Update)
    await game.tab.write_all()
    assert (second.in_control, game.hp("orc")) == (False, 9)


async def test_only_the_controller_reports_and_speaks_for_players(game):
    second = await game.open_tab()
    world = game.world
    for report in (world.resume(), world.news(), asks.Configure(world.settings), asks.Done(1)):
        with refused("forbidden", "controller"):
            await second.ask(report)
    with refused("forbidden", "controller"):
        await second.ask(asks.Look("ann"), ["ann"], ANNS_PLAYER)


@pytest.mark.parametrize("got_as_far_as", ["hearing", "writing", "the bookmark"])
async def test_the_next_tab_takes_over_and_the_damage_lands_once(game, got_as_far_as):
    second = await game.open_tab()
    await game.act("strike", "bob", "orc", 19, 5, write=False)
    if got_as_far_as != "hearing":
        done = game.world.make(game.tab.next_delivery())
    if got_as_far_as == "the bookmark":
        game.world.save_bookmark(done)
    game.tab.cut()

    await second.until(Control)
    with refused("connecting", "still connecting"):
        await second.ask(asks.Look("ann"), ["ann"])
    game.tab = second
    await second.take_control()
    await second.write_all()
    assert (game.hp("orc"), len(game.cards), second.prompts) == (9, 1, [])
    await game.undo("bob")
    assert game.hp("orc") == 14


async def test_an_acknowledgement_out_of_turn_skips_nothing(game):
    await game.act("strike", "bob", "orc", 19, 5, write=False)
    await game.tab.ask(asks.Done(2))
    await game.connect()
    assert (game.hp("orc"), len(game.cards)) == (9, 1)


async def test_the_same_id_gets_the_first_answer_and_no_new_roll(game):
    request = game.world.request(game.order("strike", "bob", "orc"), ["bob", "orc"])
    game.bridge.roll(19, 5)
    replies = [await game.tab.reply_to(request), await game.tab.reply_to(request)]
    await game.restart()
    replies.append(await game.tab.reply_to(request))
    assert replies == [Reply(request.id)] * 3
    assert (game.hp("orc"), len(game.cards)) == (9, 1)


async def test_a_refusal_is_not_turned_into_a_move_by_resending_it(game):
    request = game.world.request(game.order("crush", "ann", "orc"), ["ann", "orc"])
    first = await game.tab.reply_to(request)
    await game.hold("ann", "orc", position="pinned")
    again = replace(request, command=game.order("crush", "ann", "orc"))
    assert first.problem
    assert await game.tab.reply_to(again) == first


async def test_two_gms_who_click_at_once_make_one_move(game):
    act = game.order("strike", "bob", "orc", ruled={"forced": True})
    game.bridge.roll(19, 5)
    tabs = [game.tab, await game.open_tab()]
    replies = await asyncio.gather(
        *[tab.reply_to(game.world.request(act, ["bob", "orc"])) for tab in tabs]
    )
    assert {reply.problem and reply.problem.code for reply in replies} == {None, "stale"}


async def test_a_request_is_stale_if_its_target_has_changed_or_was_never_seen(game):
    act = game.order("punch", "ann", "orc")
    await game.act("strike", "bob", "orc", 1)
    for late in (act, replace(act, seen={"ann": 0})):
        with refused("stale", "has just changed"):
            await game.ask(late, "ann", "orc")


async def test_two_worlds_share_nothing(game):
    other = Game(game.bridge, keep())
    other.world.identity = replace(other.world.identity, table="other")
    await other.connect()
    await game.hold("ann", "orc")
    assert ((await other.look("ann")).holds, other.world.board) == ([], {})
    assert (await other.ask(asks.Census())).worlds == 2


async def test_a_countdown_takes_the_default_unless_it_is_paused(game):
    await game.configure(countdown=1)
    for who, target in (("ann", "bugbear"), ("orc", "bob")):
        act = game.order("grab", who, target, ruled={"dice": {target: [19, 3], who: [1]}})
        await game.tab.send(game.world.request(act, [who, target]))
        if who == "ann":
            await game.tab.send(game.world.request(asks.Pause("ann@1", True)))
    while not game.tab.queue:
        await game.tab.hear()
    await game.tab.write_all()
    assert (game.hp("orc"), game.hp("ann"), game.prompt.countdown.paused) == (11, 20, True)

    await game.tab.ask(asks.Pause(game.prompt.id, False))
    await game.tab.until(Update)
    await game.tab.write_all()
    assert (game.hp("ann"), game.tab.prompts) == (17, [])


async def test_a_countdown_of_nought_waits_for_ever(game):
    await game.configure(countdown=0)
    await game.act("grab", "ann", "bob")
    assert game.prompt.countdown is None


async def test_a_paused_countdown_stays_paused_for_a_new_controller(game):
    await game.act("grab", "ann", "bob")
    await game.ask(asks.Pause(game.prompt.id, True))
    await game.connect()
    (public,) = game.tab.last_update.public_prompts
    assert public.countdown.paused
