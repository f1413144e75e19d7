"""Questions go to the right person, and the next step is one click."""

import re
from datetime import UTC, datetime, timedelta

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
    await expect(bob.tray).to_have_text("Waiting for Brand to answer.")
    late = await labelled(gm.tray, "Save it").element_handle()

    night.bridge.roll(15, 4, 2, 6)
    await alice.answer("Strike")
    await expect(gm.tray).to_be_empty()
    await late.evaluate("(button) => button.click()")
    await expect(gm.panel).to_contain_text("no attack left")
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
    await expect(gm.cards.last).not_to_contain_text("waits")


async def test_a_players_clock_outlives_a_reload_and_his_answer_outlives_the_gm(night):
    night.choose(countdown=600)
    gm, alice = await night.gm(), await night.player()
    await bugbear_grabs(night, gm)
    timer = alice.tray.get_by_role("timer")
    await expect(timer).to_be_visible()
    await alice.page.clock.install(time=datetime.now(UTC) + timedelta(seconds=250))
    await alice.reload()
    await expect(timer).to_have_text(re.compile(r"Strike in 3\d\d s"))

    await gm.close()
    await expect(timer).to_have_text("The clock waits for the GM.")
    await alice.answer("Save it")
    await expect(alice.tray).to_contain_text("Your answer, “Save it”, is kept.")
    await alice.picture("kept-answer")
    night.bridge.roll(2)
    await night.gm()
    await expect(alice.cards).to_contain_text("Brand takes no free attack.")
    await expect(alice.tray).to_be_empty()


async def test_outside_a_combat_the_dm_is_told_that_a_player_waits_for_the_next_round(night):
    gm, alice = await night.gm(), await night.player()
    night.bridge.roll(1)
    await alice.api("move", "strike", night.brand, night.bugbear)
    await expect(gm.tray).to_contain_text("Brand has no attack left this round.")
    await gm.picture("round-due")
    await gm.answer("Next round")
    await expect(gm.tray).to_be_empty()


@pytest.mark.parametrize("listed", [1, 3])
async def test_reminders_come_though_the_tracker_never_steps_onto_the_wrestler(begin, listed):
    night = await begin(bugbear=actors.monster("Bugbear", weapon=None))
    sergeant = night.add(actors.hero("Sergeant"), 2, 2)
    gm, alice = await night.gm(), await night.player()
    await night.combat(gm, *[sergeant, night.brand, night.bugbear][:listed])
    await night.set_hold(gm, night.bugbear, night.brand, "Pinned")
    await expect(alice.tray).to_have_text("Due this roundBrandIs held, and may try to escape.")
    await expect(gm.tray).to_contain_text("Pin damage is due")
    await gm.picture("due-this-round")


async def test_a_card_of_hidden_creatures_is_not_shown_to_players(night):
    lurker = night.add(actors.monster("Lurker"), 10, 5, hidden=True)
    night.world.update(night.bugbear, {"hidden": True})
    gm, alice = await night.gm(), await night.player()
    await gm.api("move", "punch", lurker, night.bugbear)
    await expect(gm.cards).to_have_count(1)
    await alice.settle()
    await expect(alice.cards).to_have_count(0)
