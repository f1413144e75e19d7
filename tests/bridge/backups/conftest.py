import asyncio
import shutil
from datetime import date
from types import SimpleNamespace

import pytest

from bridge.backups import keeper
from bridge.store import files


@pytest.fixture
def copy_on(bridge, monkeypatch):
    """Let the bridge look on this day of May, and return the names of the copies."""

    def copy_on(day, year=2030):
        monkeypatch.setattr(files, "date", SimpleNamespace(today=lambda: date(year, 5, day)))
        assert not bridge.lobby.keeper.look().copy_failure
        return {copy.stem.removeprefix("2030-05-") for copy in files.copies_in(bridge.folder)}

    return copy_on


@pytest.fixture
async def folder(game, copy_on, tmp_path):
    """With no bridge running: copies with one and two entries, and a file with three."""
    await game.hold("ann", "orc")
    copy_on(1)
    await game.act("drop", "guard1")
    copy_on(2)
    await game.act("drop", "bob")
    return shutil.copytree(game.bridge.folder, tmp_path / "stopped")


@pytest.fixture
async def watch(bridge, monkeypatch):
    """Start the keeper of the bridge that is running now, as `serve` does."""
    monkeypatch.setattr(keeper, "_WAKE_SECONDS", 0.01)
    ended, tasks = asyncio.Future(), []
    yield lambda: tasks.append(asyncio.create_task(bridge.lobby.keeper.run(ended)))
    ended.set_result(None)
    await asyncio.gather(*tasks)
