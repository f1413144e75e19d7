"""Pairing, the status light, each failure's own message, and the self-check."""

import re

import pytest
from playwright.async_api import expect

from bridge.version import MODULE_FOLDER
from tests.browser.night import ID, labelled


async def test_the_gm_is_asked_for_the_code_and_nothing_else(night):
    gm = await night.gm(paired=False)
    window = gm.page.locator(f"#{ID}-status")
    await expect(gm.light).to_have_text("Grapple: not paired")
    await expect(window.locator("input:visible")).to_be_focused()
    await window.get_by_label("Pairing code").fill("AAAA-AAAA")
    await labelled(window, "Pair").click()
    await expect(window.get_by_role("alert")).to_contain_text("wrong, used or expired")
    await gm.picture("pairing")

    await window.get_by_label("Pairing code").fill(f" {night.bridge.code.lower()} ")
    await gm.page.keyboard.press("Enter")
    await expect(gm.light).to_have_text("Grapple: connected")
    await expect(window).to_have_count(0)
    token = await gm.run(f"() => game.settings.get('{ID}', 'pairing')")
    assert len(token) > 30
    assert token not in str(night.world.data)
    await gm.reload()
    await expect(gm.light).to_have_text("Grapple: connected")


async def test_the_dm_revokes_every_pairing(night):
    gm, assistant = await night.gm(), await night.gm("Assistant")
    await gm.light.click()
    await labelled(gm.page, "Unpair every browser").click()
    for seat in (gm, assistant):
        await expect(seat.light).to_have_text("Grapple: not paired")


async def test_a_bridge_that_is_not_running_is_named_with_its_address(night):
    await night.bridge.kill()
    gm = await night.gm(paired=False)
    await gm.told(f"Grapple Bridge is not running at {night.bridge.address}. Start it")


async def test_a_module_of_another_protocol_version_is_told_what_to_update(night):
    gm = await night.gm()

    async def from_the_future(route):
        source = await (await route.fetch()).text()
        body = source.replace("const PROTOCOL = 1;", "const PROTOCOL = 99;")
        await route.fulfill(body=body, content_type="text/javascript")

    await gm.page.route("**/portable/connection.js", from_the_future)
    await gm.reload()
    await expect(gm.light).to_have_text("Grapple: wrong version")
    await gm.told("do not match. Update the bridge.")


async def test_a_player_hears_that_no_gm_is_online_until_one_is(night):
    alice = await night.player()
    await alice.face(night.brand, night.bugbear)
    await expect(alice.panel).to_contain_text("No GM is online")
    await night.gm()
    await expect(labelled(alice.panel, "Grab")).to_be_visible()


@pytest.mark.parametrize("generation", [13, 14])
async def test_the_self_check_passes_and_cleans_up(begin, generation):
    night = await begin(generation=generation)
    gm = await night.gm()

    def documents():
        return {kind: night.world.snapshot()[kind] for kind in ("actors", "scenes", "messages")}

    before = documents()
    await labelled(await gm.open_settings(), "Run the self-check").click()
    report = gm.page.locator(".gb-report")
    await expect(report).to_have_value(re.compile("21 passed, 0 failed$"))
    await gm.picture("self-check")
    assert documents() == before


async def test_the_self_check_names_what_fails(night):
    gm = await night.gm()
    await gm.run("() => void Hooks.on('preUpdateToken', () => false)")
    await labelled(await gm.open_settings(), "Run the self-check").click()
    report = gm.page.locator(".gb-report")
    await expect(report).to_have_value(re.compile("15 passed, 6 failed$"))
    assert "FAIL  Move a token: Foundry or another module refused" in await report.input_value()


async def test_the_self_check_finds_a_foundry_that_would_let_the_held_walk(begin):
    gm = await (await begin(move_hooks=())).gm()
    await labelled(await gm.open_settings(), "Run the self-check").click()
    await expect(gm.page.locator(".gb-report")).to_have_value(re.compile("FAIL  Stop a held token"))


@pytest.mark.parametrize(
    ("address", "url"),
    [
        ("127.0.0.1:30777", "ws://127.0.0.1:30777/ws"),
        ("http://localhost:4000/", "ws://localhost:4000/ws"),
        ("wss://localhost:4000/bridge", "wss://localhost:4000/bridge"),
    ],
)
async def test_an_https_page_uses_ws_for_loopback_and_keeps_an_explicit_address(
    browser, address, url
):
    """The page is routed to files, and the socket only notes its URL."""

    async def from_disk(route):
        name = route.request.url.removeprefix("https://localhost/")
        await route.fulfill(**{"path": MODULE_FOLDER / name} if name else {"body": "Foundry"})

    async with await browser.new_context() as context:
        await context.route("**", from_disk)
        page = await context.new_page()
        await page.goto("https://localhost/")
        tried = await page.evaluate(
            """async (address) => {
                const {Connection} = await import("./scripts/portable/connection.js");
                return new Promise((resolve) => {
                    window.WebSocket = class { constructor(url) { resolve(String(url)); } };
                    new Connection({address: () => address}).connect();
                });
            }""",
            address,
        )
    assert tried == url
