"""One Chromium for the whole run, and a fresh world and bridge for each test."""

from contextlib import AsyncExitStack

import pytest

from tests.browser.night import Night
from tests.browser.standin import World, chromium
from tests.support.bridge_process import BridgeProcess


@pytest.fixture(scope="session")
async def browser():
    async with chromium() as launched:
        yield launched


@pytest.fixture
async def bridge(tmp_path):
    async with BridgeProcess(tmp_path) as process:
        yield process


@pytest.fixture
async def begin(browser, bridge):
    """Starts a night in a world of any kind. An error in any console fails the test."""
    async with AsyncExitStack() as stack:

        async def begin_night(grid="square", bugbear=None, brand=None, **kind_of_world):
            world = await stack.enter_async_context(World(**kind_of_world))
            worlds.append(world)
            return Night(browser, world, bridge, grid, bugbear, brand)

        worlds = []
        yield begin_night
        assert [error for world in worlds for error in world.errors] == []


@pytest.fixture
async def night(begin):
    return await begin()
