"""Intentions, played by a GM and two players."""

from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import labelled


async def test_a_round_begins_with_a_question_that_no_sword_swing_closes(night):
    night.choose(intentions=True)
    brand, bugbear = night.brand, night.bugbear
    mira = night.add(actors.hero("Mira"), 9, 6, owner="Bob")
    night.add(actors.hero("Straggler"), 2, 2, owner="Bob")
    gm, alice, bob = await night.gm(), await night.player(), await night.player("Bob")
    await night.combat(gm, brand, mira, bugbear)

    await expect(alice.tray).to_contain_text("What does Brand mean to do this round?")
    await expect(alice.tray.get_by_role("button").first).to_have_text("Grapple")
    await expect(gm.tray).to_contain_text("What does Mira mean")
    await expect(gm.tray).to_contain_text("Something else: Bugbear.")
    await expect(gm.tray).not_to_contain_text("Straggler")
    await expect(alice.tray).not_to_contain_text("Bugbear")
    await gm.picture("intentions")
    await gm.answer("Declare for all")
    await bob.answer("Something else")
    await expect(gm.tray).not_to_contain_text("Mira")
    await expect(bob.tray).to_contain_text("Waiting for Brand to answer.")
    assert night.card_count() == 0

    night.bridge.roll(2)
    await gm.api("move", "strike", bugbear, mira)
    await expect(alice.cards).to_have_count(1)
    await alice.answer("Grapple")
    await alice.face(brand, bugbear)
    await expect(alice.panel).to_contain_text("Declared: Grapple.")
    await expect(labelled(alice.panel, "Grab").first).to_be_enabled()

    late = await bob.api("move", "declare", mira, None, {"intent": "grapple"})
    assert "too late" in late["message"]
    await gm.face(mira, bugbear)
    await gm.unfold("Closed moves, and why")
    await gm.click("Force: Declare grapple")
    await bob.face(mira, bugbear)
    await expect(bob.panel).to_contain_text("Declared: Grapple.")
    assert night.card_count() == 1
