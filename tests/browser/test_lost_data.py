"""The bridge's data file goes missing, and the DM never sees the bridge's window."""

from playwright.async_api import expect

from bridge.store.files import FILE_NAME
from tests.browser.night import until


async def test_the_dm_puts_the_campaign_back_from_foundry(night):
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear, "Pinned")
    await gm.click("Crush")
    await until(night.delivered, 3)
    night.bridge.process.terminate()
    await night.bridge.process.wait()
    (night.bridge.data_dir / FILE_NAME).unlink()
    await night.bridge.start()

    await expect(gm.tray).to_contain_text("went missing", timeout=20_000)
    await gm.answer("Put it back")
    await expect(gm.tray).not_to_contain_text("went missing")
    await gm.answer("Keep the holds")
    await expect(gm.tray).to_be_empty()
    await gm.shows(night.bugbear, "grabbed", "pinned", "prone", "taken_down")
    await gm.face(night.brand, night.bugbear)
    await gm.click("Crush")
    await expect(gm.cards).to_have_count(3)
