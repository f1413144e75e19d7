from typing import get_args

from bridge.game.routes import ROUTES
from bridge.protocol import commands as asks
from tests.support.game import refused


def test_every_command_has_a_route():
    assert set(ROUTES) == set(get_args(asks.Command))


async def test_a_command_with_no_route_is_an_error(game, bridge, monkeypatch):
    monkeypatch.delitem(ROUTES, asks.ClearAll)
    with refused("internal"):
        await game.ask(asks.ClearAll())
    assert isinstance(bridge.logs.pop()["exc_info"], KeyError)
