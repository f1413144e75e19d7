"""Questions go to the right person, and the next step is one click."""

import pytest
from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import labelled, until

QUESTION = "Bugbear grabs at Brand. Take the free attack?"


@pytest.fixture
async def night(begin):
    return await begin(brand=actors.hero("Brand", actors.sword()))


async def bugbear_grabs(night, gm):
    await gm.face(night.bugbear, night.brand)
    await gm.click("Grab")
    await expect(gm.tray).to_contain_text(QUESTION)


async def test_the_free_attack_goes_to_owner_and_gm_and_only_the_first_answer_counts(night):
    night.add(actors.hero("Wren"), 2, 2, owner="Bob")
    gm, alice, bob = await night.gm(), await night.player(), await night.player("Bob")
    await bugbear_grabs(night, gm)
    await expect(alice.tray).to_contain_text(QUESTION)
    await expect(bob.tray).to_be_empty()
    late = await labelled(gm.tray, "Save it").element_handle()

    night.bridge.roll(15, 4, 2, 6)
    await alice.answer("Strike")
    await expect(gm.tray).to_be_empty()
    await late.evaluate("(button) => button.click()")
    await expect(labelled(gm.panel, "Drop weapon")).to_be_visible()
    await until(lambda: night.hp(night.bugbear), 14 - 6)
    await until(night.card_count, 1)
    assert night.bridge.unrolled() == [6]
    assert await gm.notifications("warning") == []


async def test_with_the_owner_offline_the_gm_can_pause_the_countdown_to_the_default(night):
    night.choose(countdown=5)
    gm = await night.gm()
    night.bridge.roll(15, 4, 2)
    await bugbear_grabs(night, gm)
    await gm.answer("Pause")
    await expect(gm.tray.get_by_role("timer")).to_have_text("Paused")
    await gm.page.wait_for_timeout(5500)
    assert night.card_count() == 0
    await gm.answer("Resume")
    await expect(gm.cards).to_contain_text("Bugbear takes 6 damage.")


async def test_the_latest_card_offers_its_owner_the_next_move_and_his_turn_reminds_him(night):
    night.add(actors.hero("Wren"), 2, 2, owner="Bob")
    gm, alice, bob = await night.gm(), await night.player(), await night.player("Bob")
    combat = await night.combat(gm, night.bugbear, night.brand)
    await bugbear_grabs(night, gm)
    night.bridge.roll(15)
    await alice.answer("Save it")
    await gm.next_turn(combat)
    await expect(alice.tray).to_contain_text("Brand's turn. Is held, and may try to escape.")
    await expect(alice.offers).not_to_contain_text("Bugbear")
    await expect(bob.offers).to_be_empty()

    night.bridge.roll(3, 15)
    await labelled(alice.offers, "Escape").click()
    await bob.shows(night.brand)
    await expect(alice.tray).to_be_empty()
    await expect(alice.offers.first).to_be_empty()


async def test_a_turn_reminds_of_pin_damage_and_of_acting_last(begin):
    night = await begin()
    gm, alice = await night.gm(), await night.player()
    combat = await night.combat(gm)
    await night.set_hold(gm, night.brand, night.bugbear, "Pinned")
    await expect(alice.tray).to_contain_text("Pin damage is due")
    await alice.answer("Open the grapple panel")
    await expect(labelled(alice.panel, "Crush")).to_be_visible()

    await gm.click("Clear everything")
    await gm.shows(night.brand)
    await night.set_hold(gm, night.brand, night.bugbear)
    night.bridge.roll(19, 2, 1)
    await gm.click("Throw")
    await gm.shows(night.bugbear, "prone")
    await gm.next_round(combat)
    await gm.next_turn(combat)
    await expect(gm.tray).to_contain_text("Bugbear's turn. Acts last this round.")


async def test_damage_can_wait_for_the_dms_click(begin):
    night = await begin()
    night.choose(damage_waits=True)
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear, "Pinned")
    await gm.click("Crush")
    await expect(gm.cards.last).to_contain_text("The damage waits for the DM.")
    assert night.hp(night.bugbear) == 14
    await gm.answer("Apply")
    await until(lambda: night.hp(night.bugbear), 11)
