"""One Chromium for the whole run."""

import shutil
from collections.abc import AsyncIterator

import pytest
from playwright.async_api import Browser, async_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]


@pytest.fixture(scope="session")
async def browser() -> AsyncIterator[Browser]:
    """The Chromium on PATH, else Playwright's own. The sync API would break later async tests."""
    installed = shutil.which("chromium") or shutil.which("chromium-browser")
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=installed, args=QUIET)
        yield chromium
        await chromium.close()
