"""A tab that hangs or stops reading makes way for the next."""

import asyncio

import pytest

from bridge.protocol import VERSION
from bridge.protocol import commands as asks
from bridge.protocol.messages import Control, Hello, Ping, Pong, Welcome
from bridge.server import liveness
from tests.harness.controller import HeadlessController
from tests.support.game import Game, keep


@pytest.fixture(autouse=True)
def quick_pings(monkeypatch):
    monkeypatch.setattr(liveness, "PING_SECONDS", 0.01)


def stop_reading(game):
    """The tab's buffers fill, until the bridge can write no more to it."""
    game.tab.socket.transport.pause_reading()
    (socket,) = (
        each
        for each in game.bridge.server.connections
        if each.remote_address == game.tab.socket.local_address
    )
    while not socket.paused:
        socket.transport.write(bytes(1024 * 1024))


async def test_a_script_keeps_control_until_it_stops_answering(bridge, monkeypatch):
    game = Game(bridge, keep())
    first = await HeadlessController.open(bridge.address, game.world)
    await first.send(Hello(VERSION, game.world.identity, bridge.new_token(), heartbeat=True))
    await first.until(Welcome)
    second = await game.open_tab()
    for _ in range(3):
        await first.until(Ping)
        await first.send(Pong())
    await first.until(Ping)
    monkeypatch.setattr(liveness, "ANSWER_SECONDS", 1)
    await first.send(Pong())
    await second.until(Control)
    await first.socket.wait_closed()


async def test_a_module_that_knows_no_heartbeat_is_sent_none(game):
    request = game.world.request(asks.Census())
    await game.tab.send(request)
    heard = await game.tab.hear()
    assert heard.id == request.id


async def test_a_tab_that_stops_reading_loses_control(game, monkeypatch):
    monkeypatch.setattr(liveness, "ANSWER_SECONDS", 1)
    second = await game.open_tab()
    stop_reading(game)
    await second.until(Control)
    game.tab.cut()


async def test_a_tab_that_stops_reading_cannot_keep_the_bridge_from_stopping(game, monkeypatch):
    monkeypatch.setattr(liveness, "ANSWER_SECONDS", 3600)
    stop_reading(game)
    async with asyncio.timeout(60):
        await game.bridge.stop()
    await game.bridge.start()
    game.tab.cut()
