"""The bridge's page follows the browser's language."""

from playwright.async_api import expect

from tests.browser.night import labelled


async def test_an_austrian_browser_wrestles_in_german(sit_down, bridge):
    table = await sit_down(locale="de-AT")
    await expect(table.page.locator("html")).to_have_attribute("lang", "de")
    await labelled(table.page, "Grottenschrat fixieren").click()
    bridge.roll(3, 14, 11)
    await table.click("Waffe fallen lassen und packen", "Zuschlagen")
    await expect(table.log).to_contain_text("Kämpfer hat Grottenschrat mit beiden Händen gepackt.")
    await expect(table.icon("Grottenschrat", "Gepackt")).to_be_visible()
    await table.screenshot("german")
    await table.panel.get_by_text("SL-Werkzeuge").click()
    await table.click("Bogen: Grottenschrat")
    await expect(table.page.locator("#sheet")).to_contain_text("Geschicklichkeit")
    await table.screenshot("german-sheet")
