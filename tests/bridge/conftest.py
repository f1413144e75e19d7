import pytest
from structlog.testing import capture_logs

from bridge.server import lobby
from tests.support.game import Game, LocalBridge, keep


@pytest.fixture
async def bridge(tmp_path, monkeypatch):
    local = LocalBridge(tmp_path / "data")
    monkeypatch.setattr(lobby, "SystemRandom", lambda: local.dice)
    await local.start()
    with capture_logs() as logs:
        local.logs = logs
        yield local
        await local.stop()
    if bugs := [line["exc_info"] for line in logs if "exc_info" in line]:
        raise bugs[0]


@pytest.fixture
async def game(bridge):
    return await Game(bridge, keep()).connect()
