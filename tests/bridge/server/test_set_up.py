"""What the page's set-up steps may ask, and who else may not."""

import asyncio
import json
import os
import re
from http.client import HTTPConnection

import pytest

from bridge.server.page.set_up_key import SetUpKey
from tests.harness.controller import HeadlessController
from tests.support.bridge_process import BridgeProcess
from tests.support.game import Game, keep, refused


async def ask(bridge, question, key=None, method="POST", **headers):
    key = bridge.lobby.set_up_key.value if key is None else key

    def exchange():
        connection = HTTPConnection(bridge.address)
        sent = {"Origin": f"http://{bridge.address}", "Authorization": key and f"Bearer {key}"}
        sent |= headers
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


async def test_the_page_gets_a_code_and_shows_it_for_as_long_as_it_works(bridge):
    code = (await ask(bridge, "code"))["code"]
    assert (await ask(bridge, "progress"))["code"] == code
    assert bridge.lobby.pairings.exchange(code)
    assert (await ask(bridge, "progress"))["code"] == ""


@pytest.mark.parametrize(
    "difference",
    [
        {"key": ""},
        {"key": " "},
        {"key": "0" * 32},
        {"key": "Schlüssel"},
        {"method": "GET"},
        {"Host": "example.invalid"},
    ],
)
async def test_nobody_gets_anything_without_the_key(bridge, difference):
    for question in ("code", "install", "progress"):
        assert await ask(bridge, question, **difference) == 403
    assert not bridge.lobby.pairings.has_live_code()


async def test_the_printed_link_and_the_shortcut_have_a_key_that_outlasts_a_restart(tmp_path):
    async with BridgeProcess(tmp_path) as bridge:
        link, shortcut = bridge.link, bridge.data_dir / "set-up.html"
        await bridge.kill()
        await bridge.start()
        assert re.search(r'url=(.*)"', shortcut.read_text())[1] == f"{link}#set-up"
        key = link.partition("?key=")[2]
        assert (await ask(bridge, "code", key))["code"]
        assert key not in bridge.log()
        assert os.name == "nt" or shortcut.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("content", [b"", b"?key=", b"\xff\xfe?key=abc"])
def test_a_spoilt_shortcut_gets_a_new_key(tmp_path, content):
    (tmp_path / "set-up.html").write_bytes(content)
    key = SetUpKey(tmp_path)
    key.write_shortcut(1)
    assert (len(key.value), SetUpKey(tmp_path).value) == (32, key.value)
