"""Each gets a clear answer, and disturbs no other socket and nothing stored."""

import pytest
from msgspec.structs import replace
from websockets import CloseCode, ConnectionClosed

from bridge.protocol import MAX_MESSAGE_BYTES, VERSION
from bridge.protocol import commands as asks
from bridge.protocol.messages import Hello, Problem, Reply, Update, encode
from bridge.protocol.world import Settings
from bridge.server import connection
from tests.harness.actors import weapon
from tests.harness.controller import HeadlessController
from tests.support.game import turned_away

NONSENSE = {
    "not JSON": "{",
    "empty": "",
    "binary": b"{}",
    "no object": "[1]",
    "unknown": '{"type": "teleport"}',
    "nested": '{"x":' + "[" * 5000,
}


@pytest.fixture
async def vandal(game):
    """A second paired tab, at a table with a hold that must outlast it."""
    await game.hold("ann", "orc")
    tab = await game.open_tab()
    await tab.hear()
    yield tab
    await game.act("release", "ann", "orc")
    assert len(game.cards) == 2


async def test_nonsense_before_hello_closes_the_socket(game):
    for frame in NONSENSE.values():
        tab = await HeadlessController.open(game.bridge.address, game.world)
        await tab.socket.send(frame)
        assert await turned_away(tab) == "malformed"


async def test_nonsense_after_hello_is_answered_and_the_socket_goes_on(game, vandal):
    second_hello = encode(Hello(VERSION, game.world.identity)).decode()
    for frame in (*NONSENSE.values(), second_hello):
        await vandal.socket.send(frame)
        assert (await vandal.until(Problem)).code == "malformed"
    assert (await vandal.ask(asks.Census())).worlds == 1


async def test_an_unknown_command_is_refused_under_its_id(vandal):
    await vandal.socket.send('{"type": "request", "id": "7", "command": {"type": "suplex"}}')
    reply = await vandal.until(Reply)
    assert (reply.id, reply.problem.code) == ("7", "malformed")
    assert "suplex" in reply.problem.message


async def test_an_oversized_message_closes_its_socket(vandal):
    with pytest.raises(ConnectionClosed) as closed:
        await vandal.reply_to(replace(vandal.world.request(asks.Census()), id="x" * 2**22))
    assert closed.value.rcvd.code == CloseCode.MESSAGE_TOO_BIG


async def test_a_twentieth_level_hoard_fits_many_times_over(game):
    effect = {"name": "Enchantment " * 9, "changes": [{"key": "a.b", "mode": 2, "value": "1"}] * 5}
    hoard = [
        weapon(f"Sword {n}", "1d8", equipped=False) | {"effects": [effect]} for n in range(400)
    ]
    game.world["bob"].sheet["items"] += hoard
    assert len(encode(game.world.token("bob"))) * 10 < MAX_MESSAGE_BYTES
    await game.act("strike", "bob", "orc", 19, 5)
    assert game.hp("orc") == 9


async def test_a_flood_closes_its_socket(vandal, monkeypatch):
    monkeypatch.setattr(connection, "MESSAGES_A_SECOND", 0)
    for _ in range(connection.BURST + 1):
        await vandal.socket.send("{")
    for _ in range(connection.BURST):
        await vandal.hear()
    assert await turned_away(vandal) == "flooding"


@pytest.mark.parametrize("place", ["system_settings", "values", "sheet"])
async def test_a_nested_value_that_only_just_decodes_spoils_nothing(game, place):
    command = asks.Configure(Settings(system_settings={"a": 1}))
    if place != "system_settings":
        command = asks.Correct("ann", "token", {"size": "large"})
    for depth in range(900, 1001):
        frame = encode(game.world.request(command, ["ann"])).decode()
        nest = f'"{place}":{{"weapon":{"[" * depth}{"]" * depth},'
        await game.tab.socket.send(frame.replace(f'"{place}":{{', nest))
        answer = await game.tab.hear()
        while isinstance(answer, Update):
            answer = await game.tab.hear()
        problem = answer.problem if isinstance(answer, Reply) else answer
        assert not problem or problem.code in ("malformed", "refused")
    await game.restart()
    assert (await game.look("ann")).choices


@pytest.mark.parametrize("name", ["<img src=x onerror=a>", "[[/r 1d6]]", "{who}{0}%s", "Nul\0"])
async def test_a_name_comes_back_as_it_is(game, name):
    game.world.pieces["ann"].name = name
    await game.act("grab", "ann", "bugbear")
    assert game.prompt.text.startswith(name)
    await game.answer("no", 15, 15)
    assert game.cards[0].title.startswith(name)


async def test_half_an_emoji_in_a_name_is_refused_in_a_reply(game):
    frame = encode(game.world.request(asks.Look("ann"), ["ann"])).decode()
    await game.tab.socket.send(frame.replace("Ann", r"Ann\ud83d"))
    assert "half a surrogate pair" in (await game.tab.until(Reply)).problem.message


async def test_of_many_forecasts_at_once_each_gets_a_reply_and_the_last_an_answer(game):
    requests = [game.world.request(asks.Foresee("ann", "orc"), ["ann", "orc"]) for _ in range(6)]
    for request in requests:
        await game.tab.send(request)
    replies = {reply.id: reply for reply in [await game.tab.until(Reply) for _ in requests]}
    assert replies.keys() == {request.id for request in requests}
    assert replies[requests[-1].id].result.by_round
