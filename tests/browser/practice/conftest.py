import re
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from tests.browser.practice.table import Table

BRIDGE_KILLED = re.compile("ERR_CONNECTION_|ERR_EMPTY_RESPONSE")


@pytest.fixture
async def sit_down(browser, bridge):
    """Fails the test on a console error, or on a request to anywhere but the bridge."""
    faults = []

    def check_note(note):
        if note.type == "error" and not BRIDGE_KILLED.search(note.text):
            faults.append(note.text)

    async with AsyncExitStack() as stack:

        async def open_page(width=1366, height=768, locale="en-GB"):
            viewport = {"width": width, "height": height}
            context = await browser.new_context(viewport=viewport, locale=locale)
            page = await (await stack.enter_async_context(context)).new_page()
            page.on("console", check_note)
            page.on("pageerror", lambda error: faults.append(error.stack))
            page.on("request", lambda sent: bridge.address in sent.url or faults.append(sent.url))
            await page.goto(f"http://{bridge.address}/")
            await expect(page.locator(".token .hp")).to_have_count(9)
            return Table(page)

        yield open_page
    assert faults == []


@pytest.fixture
async def table(sit_down):
    return await sit_down()
