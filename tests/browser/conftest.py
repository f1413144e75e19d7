"""One Chromium for the whole run, and a fresh world and bridge for each test."""

import shutil
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import async_playwright

from tests.browser.night import Night
from tests.browser.standin import World
from tests.support.bridge_process import BridgeProcess

QUIET = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]


@pytest.fixture(scope="session")
async def browser():
    """The Chromium on PATH, else Playwright's own. The sync API would break later async tests."""
    installed = shutil.which("chromium") or shutil.which("chromium-browser")
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=installed, args=QUIET)
        yield chromium
        await chromium.close()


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
