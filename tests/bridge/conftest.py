import pytest

from bridge.server import gate
from tests.support.game import Game, LocalBridge, keep


@pytest.fixture
async def bridge(tmp_path, monkeypatch):
    local = LocalBridge(tmp_path / "data")
    monkeypatch.setattr(gate, "SystemRandom", lambda: local.dice)
    await local.start()
    yield local
    await local.stop()


@pytest.fixture
async def game(bridge):
    return await Game(bridge, keep()).connect()
