import pytest

from bridge.protocol import commands as asks
from bridge.protocol.messages import ProblemError
from bridge.server import lobby
from bridge.store.world_store import WorldStore
from tests.harness.controller import HeadlessController
from tests.support.game import Game, keep, refused


async def practise(bridge, origin="http://{address}"):
    game = Game(bridge, keep())
    origin = origin and origin.format(address=bridge.address)
    game.tab = await HeadlessController.open(bridge.address, game.world, origin)
    await game.tab.hello(practice=True)
    await game.tab.take_control()
    return game


@pytest.mark.parametrize(
    "origin",
    [None, "null", "https://{address}", "http://127.0.0.1:1", "http://{address}.example.invalid"],
)
async def test_it_opens_only_on_the_bridges_own_page(bridge, origin):
    with refused("forbidden", "only on the bridge's page"):
        await practise(bridge, origin)


async def test_it_touches_no_real_table_even_of_the_same_id_and_no_other_practice(game):
    await game.hold("orc", "bob")
    one, other = await practise(game.bridge), await practise(game.bridge)
    assert not one.world.board
    await one.act("grab", "ann", "bugbear", 15, 15, ruled={"unaware": True})
    assert one.icons("bugbear") == {"grabbed"}
    assert (await other.look("ann")).holds == (await game.look("ann")).holds == []
    assert [store.last_entry() for store in WorldStore.all(game.bridge.database)] == [1]


async def test_it_cannot_revoke_pairings(game):
    with refused("forbidden"):
        await (await practise(game.bridge)).ask(asks.Unpair())
    assert game.bridge.lobby.pairings.count() == 1


async def test_only_so_many_are_open_at_once(bridge):
    games = [await practise(bridge) for _ in range(lobby.MAX_PRACTICE_TABLES)]
    with refused("forbidden", "Too many"):
        await practise(bridge)
    await games[0].tab.socket.close()
    assert (await practise(bridge)).tab.in_control


async def test_it_fills_up_and_says_so(bridge, monkeypatch):
    async def play_on():
        for _ in range(500):
            await game.act("punch", "ann", "orc", ruled={"forced": True, "dice": {"ann": [1]}})

    monkeypatch.setattr(lobby, "PRACTICE_BYTES", 128 * 1024)
    game = await practise(bridge)
    with pytest.raises(ProblemError, match="practice table is full"):
        await play_on()
