"""While Foundry is paused, countdowns wait and only the DM plays."""

import asyncio

from bridge.protocol import commands as asks
from bridge.protocol.messages import Update
from bridge.protocol.world import Point
from tests.support.game import ANNS_PLAYER, WIN, refused


async def test_a_countdown_waits_for_the_game_and_then_runs_out(game):
    await game.configure(countdown=1, game_paused=True)
    await game.act("grab", "ann", "bugbear")
    await asyncio.sleep(1.2)
    await game.look("ann")
    assert (game.prompt.countdown.seconds_left, game.prompt.countdown.paused) == (1, True)
    await game.configure(game_paused=False)
    game.bridge.roll(1, 1)
    assert not (await game.tab.until(Update)).prompts


async def test_the_dms_own_pause_of_a_countdown_outlasts_the_games(game):
    await game.act("grab", "ann", "bugbear")
    await game.ask(asks.Pause(game.prompt.id, paused=True))
    for paused in (True, False):
        await game.configure(game_paused=paused)
    assert game.prompt.countdown.paused


async def test_a_player_deals_no_damage_and_moves_no_token_but_may_look(game):
    await game.hold("ann", "orc")
    await game.act("throw", "ann", "orc", *WIN, 2)
    await game.next_round("ann")
    await game.configure(game_paused=True)
    assert (await game.look("ann", "orc", sender=ANNS_PLAYER)).choices
    punch = game.order("punch", "ann", "orc")
    for command in (punch, asks.ActEach([punch.order], punch.seen)):
        with refused("refused", "The game is paused"):
            await game.ask(command, "ann", "orc", sender=ANNS_PLAYER)
    await game.undo("ann")
    with refused("refused", "The game is paused"):
        await game.answer("yes", spot=asks.Spot(Point(100, 0), 0), sender=ANNS_PLAYER)
    await game.answer("yes", spot=asks.Spot(Point(100, 0), 0))
    assert game.world.pieces["orc"].place == Point(100, 0)


async def test_a_move_that_was_made_just_before_the_pause_is_not_refused_when_resent(game):
    request = game.world.request(game.order("punch", "ann", "orc"), ["ann", "orc"], ANNS_PLAYER)
    game.bridge.roll(1)
    await game.tab.reply_to(request)
    await game.configure(game_paused=True)
    assert (await game.tab.reply_to(request)).problem is None
