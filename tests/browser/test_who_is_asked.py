"""A question is before someone who can answer it."""

from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import labelled


async def test_a_question_goes_with_its_character_to_another_player(begin):
    night = await begin(brand=actors.hero("Brand", actors.sword()))
    night.user("Bob")
    gm, alice, bob = await night.gm(), await night.player(), await night.player("Bob")
    await gm.face(night.bugbear, night.brand)
    await gm.click("Grab")
    await expect(labelled(alice.tray, "Save it")).to_be_visible()
    night.world.set_owner(night.brand, night.user("Bob"))
    await expect(labelled(bob.tray, "Save it")).to_be_visible()
    await expect(labelled(alice.tray, "Save it")).to_have_count(0)
