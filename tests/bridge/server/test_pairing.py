import time
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from bridge import translate
from bridge.protocol import VERSION
from bridge.protocol import commands as asks
from bridge.protocol.messages import Hello, Pair, Paired, encode
from bridge.server import connection, pairing
from bridge.store import pairings
from bridge.store.world_store import WorldStore
from tests.harness.controller import HeadlessController
from tests.support.game import keep, refused, turned_away


@pytest.fixture
def clock(monkeypatch):
    """Adding to `ahead` lets time pass for the codes and for the limit on tries."""
    fake = SimpleNamespace(ahead=0)
    fake.time = fake.monotonic = lambda: time.time() + fake.ahead
    monkeypatch.setattr(pairings, "time", fake)
    monkeypatch.setattr(pairing, "time", fake)
    return fake


async def stranger(bridge):
    return await HeadlessController.open(bridge.address, keep())


async def pair(bridge, code):
    tab = await stranger(bridge)
    await tab.send(Pair(code))
    token = (await tab.until(Paired)).token
    await tab.hello(token)
    return token


async def test_a_code_works_once_however_it_is_typed_and_its_token_lasts(bridge):
    code = bridge.lobby.pairings.new_code()
    token = await pair(bridge, f" {code.lower().replace('-', ' ')} ")
    with refused("wrong_code"):
        await pair(bridge, code)
    await bridge.stop()
    await bridge.start()
    assert (await (await stranger(bridge)).hello(token)).paths.stored


async def test_an_expired_code_is_replaced_on_the_dms_screen(bridge, clock):
    code = bridge.lobby.pairings.new_code()
    clock.ahead = pairings.CODE_MINUTES * 60 + 1
    for _ in range(2):
        with refused("wrong_code"):
            await pair(bridge, code)
    (fresh,) = bridge.codes
    assert await pair(bridge, fresh)


async def test_wrong_codes_are_limited_across_sockets(bridge, clock):
    code = bridge.lobby.pairings.new_code()
    for _ in range(pairing.WRONG_CODES_A_MINUTE):
        with refused("wrong_code"):
            await pair(bridge, "AAAA-AAAA")
    with refused("too_many_tries"):
        await pair(bridge, code)
    clock.ahead = 61
    assert await pair(bridge, code)


async def test_a_code_is_no_token_and_a_token_no_code(bridge):
    with refused("unpaired"):
        await (await stranger(bridge)).hello(bridge.lobby.pairings.new_code().replace("-", ""))
    with refused("wrong_code"):
        await pair(bridge, bridge.new_token())


async def test_an_unpaired_client_learns_and_changes_nothing(game):
    await game.hold("ann", "orc")
    other_world = replace(game.world.identity, id="other")
    for message in (
        Hello(VERSION, game.world.identity),
        Hello(VERSION, other_world, "guess"),
        game.world.request(asks.ClearAll()),
    ):
        tab = await stranger(game.bridge)
        await tab.send(message)
        assert await turned_away(tab) == "unpaired"
    assert len(WorldStore.all(game.bridge.database)) == 1
    assert (await game.look("ann")).holds


async def test_a_socket_that_says_nothing_is_closed(bridge, monkeypatch):
    monkeypatch.setattr(connection, "GREETING_SECONDS", 0)
    assert await turned_away(await stranger(bridge)) == "malformed"


async def test_revoking_stops_the_very_next_request(game):
    await game.ask(asks.Unpair())
    await game.tab.send(game.world.request(asks.Census()))
    assert await turned_away(game.tab) == "unpaired"


async def test_revoking_closes_a_socket_that_only_listens(game):
    game.bridge.lobby.pairings.revoke_all()
    assert await turned_away(game.tab) == "unpaired"


@pytest.mark.parametrize(("protocol", "older"), [(VERSION + 1, "bridge"), (0, "Foundry module")])
async def test_a_version_mismatch_names_the_older_side(bridge, protocol, older):
    for frame in (
        encode(Hello(protocol, keep().identity, bridge.new_token())).decode(),
        f'{{"type": "hello", "protocol": {protocol}, "shape": "unknown"}}',
    ):
        tab = await stranger(bridge)
        await tab.socket.send(frame)
        with refused("version", f"Update the {older}"):
            await tab.until(Paired)


@pytest.mark.parametrize(
    "first", [Pair("AAAA-AAAA", "xx"), Hello(VERSION, keep().identity, language="xx")]
)
async def test_a_refusal_at_the_door_is_in_the_browsers_language(bridge, monkeypatch, first):
    monkeypatch.setattr(translate, "languages", lambda: ["en", "xx"])
    monkeypatch.setattr(
        translate, "_catalogue", lambda code: SimpleNamespace(gettext=lambda _: code)
    )
    tab = await stranger(bridge)
    await tab.send(first)
    assert (await tab.hear()).message == "xx"
