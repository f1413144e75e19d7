"""What the page's set-up steps may ask, and who else may not."""

import asyncio
import json
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
from websockets import Headers, Request

from bridge.server.origin import is_from_this_computer
from tests.harness.controller import HeadlessController
from tests.support.game import Game, keep, refused


async def ask(bridge, question, method="POST", **headers):
    def exchange():
        connection = HTTPConnection(bridge.address)
        sent = {"Origin": f"http://{bridge.address}"} | headers
        connection.request(
            method, f"/set-up/{question}", headers={k: v for k, v in sent.items() if v}
        )
        response = connection.getresponse()
        body = response.read()
        connection.close()
        assert "Access-Control-Allow-Origin" not in response.headers
        return json.loads(body) if response.status == 200 else response.status

    return await asyncio.to_thread(exchange)


async def test_the_steps_are_done_one_after_another(bridge):
    async def done():
        return [step for step, value in (await ask(bridge, "progress")).items() if value is True]

    assert await done() == []
    with refused("unpaired"):
        await (await HeadlessController.open(bridge.address, keep())).hello()
    assert await done() == ["enabled"]
    game = await Game(bridge, keep()).connect()
    assert await done() == ["enabled", "paired"]
    await game.hold("ann", "orc")
    await game.restart()
    assert await done() == ["enabled", "paired", "wrestled"]


async def test_the_page_gets_a_code_that_works(bridge):
    assert bridge.lobby.pairings.exchange((await ask(bridge, "code"))["code"])


@pytest.mark.parametrize(
    "difference",
    [
        {"method": "GET"},
        {"Origin": None},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:30000"},
        {"Origin": "http://example.invalid", "Host": "example.invalid"},
        {"X-Forwarded-For": "192.0.2.1"},
    ],
)
async def test_no_other_page_gets_anything(bridge, difference):
    for question in ("code", "install", "progress"):
        assert await ask(bridge, question, **difference) == 403
    assert not bridge.lobby.pairings.has_live_code()


@pytest.mark.parametrize(("peer", "is_here"), [("::1", True), ("192.0.2.1", False)])
def test_another_computer_is_known_by_its_address(peer, is_here):
    socket = SimpleNamespace(remote_address=(peer, 1))
    assert is_from_this_computer(socket, Request("/", Headers())) == is_here
