"""The set-up steps on the bridge's page."""

import io
import zipfile

import pytest
from playwright.async_api import expect

from bridge.server.page.set_up_key import SetUpKey
from tests.browser.night import ID, SCREENSHOTS, labelled


@pytest.fixture
def modules(tmp_path, monkeypatch):
    """An empty Foundry on this computer. A test names it before the bridge."""
    (tmp_path / "Foundry/Data").mkdir(parents=True)
    monkeypatch.setenv("FOUNDRY_VTT_DATA_PATH", str(tmp_path / "Foundry"))
    return tmp_path / "Foundry/Data/modules"


async def test_a_dm_sets_up_with_no_terminal_and_each_step_ticks_itself_off(modules, night):
    async with await night.browser.new_context() as context:
        page = await context.new_page()
        await page.goto((night.bridge.data_dir / "set-up.html").as_uri())
        steps, done = page.locator("#set-up"), page.locator("#set-up .done")
        await expect(steps).to_contain_text(f"set Bridge address to {night.bridge.address}")
        await expect(labelled(steps, "Install it now")).to_be_in_viewport()
        await expect(done).to_have_count(0)
        await labelled(steps, "Install it now").click()
        await expect(done).to_have_count(1)
        assert (modules / ID / "module.json").is_file()

        gm = await night.gm(paired=False)
        await expect(done).to_have_count(2)
        await labelled(steps, "Show a pairing code").click()
        await gm.page.get_by_label("Pairing code").fill(await page.locator("#code").inner_text())
        await page.screenshot(path=SCREENSHOTS / "set-up.png")
        await labelled(gm.page, "Pair").click()
        await expect(done).to_have_count(3)
        await expect(page.locator("#code")).to_have_count(0)
        await night.set_hold(gm, night.brand, night.bugbear)
        await expect(done).to_have_count(4)


async def test_the_key_is_kept_and_the_page_notices_that_the_bridge_is_back(table, bridge):
    page, steps = table.page, table.page.locator("#set-up")
    offer = labelled(steps, "Show a pairing code")
    await expect(steps).to_contain_text("only if it is opened with the bridge's key")
    await expect(offer).to_have_count(0)
    await steps.screenshot(path=SCREENSHOTS / "set-up-without-key.png")
    await page.goto(SetUpKey(bridge.data_dir).one_time_link(bridge.port))
    await expect(offer).to_be_visible()
    assert page.url == f"http://{bridge.address}/"
    await page.reload()
    await expect(offer).to_be_visible()

    await bridge.kill()
    await offer.click()
    await expect(steps).to_contain_text("The bridge is not running")
    await bridge.start()
    await expect(page.locator("body")).not_to_contain_text("not running", timeout=10_000)


async def test_the_page_offers_the_module_and_shows_the_state_of_foundry(table, night):
    page = table.page
    await expect(page.locator("#manifest")).to_have_text(f"{page.url}module.json")
    async with page.expect_download() as download:
        await page.get_by_text("download the module").click()
    archive = (await (await download.value).path()).read_bytes()
    assert "scripts/main.js" in zipfile.ZipFile(io.BytesIO(archive)).namelist()
    await expect(page.locator("#state")).to_contain_text("Foundry is not connected yet")
    await night.gm()
    await expect(page.locator("#state")).to_contain_text("Foundry is connected")
