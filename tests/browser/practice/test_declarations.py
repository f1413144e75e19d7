from playwright.async_api import expect

from tests.browser.night import reveal


async def test_next_round_asks_both_sides_for_their_intentions(table, bridge):
    option = table.page.get_by_label("Intentions", exact=True)
    await reveal(option)
    await option.check()
    await table.face("Fighter", "Bugbear")
    bridge.roll(3, 15, 15)
    await table.click("Declare grapple", "Drop weapon and grab", "Strike", "Next round")
    question = table.page.get_by_role("group", name="What does Fighter mean to do this round?")
    await question.get_by_role("button", name="Grapple").click()
    await table.click("Declare for all")
    await expect(table.panel).to_contain_text("Declared: Grapple.")
    await expect(table.cards).to_have_count(1)
