"""Rolls on the sheet that are deleted, changed, late or still rolling, and the cards they get."""

import pytest
from playwright.async_api import expect

from tests.bridge.sheets import actors as samples
from tests.browser import actors
from tests.browser.night import ID, labelled, until
from tests.browser.standin.messages import Sheet
from tests.browser.standin.store import Write
from tests.browser.test_sheet_attacks import attacks_left, fresh, last_card


@pytest.fixture
async def night(begin):
    return await begin(brand=actors.hero("Brand", actors.sword()))


async def test_a_roll_counts_as_it_stands_whether_or_not_a_gm_saw_it_change(night):
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, night.bugbear, night.brand)
    sheet = Sheet(night.world, alice, night.brand)
    await sheet.ose("Sword", night.bugbear, 19, 4)
    await expect(alice.tray).to_contain_text("1d6 more")
    await alice.delete(sheet.last)
    await expect(labelled(alice.tray, "Apply")).to_have_count(0)

    await sheet.ose("Sword", night.bugbear, 2, None)
    await until(lambda: attacks_left(gm, night.brand), 0)
    await sheet.editing(sheet.last).ose("Sword", night.bugbear, 9, None)
    await expect(alice.tray).to_contain_text("the miss is a hit")
    await expect(last_card(alice)).not_to_contain_text("no attack left")

    await gm.close()
    await alice.delete(sheet.last)
    gm = await night.gm()
    await until(lambda: attacks_left(gm, night.brand), 1)
    await expect(labelled(alice.tray, "Apply")).to_have_count(0)


async def test_clearing_the_log_takes_no_roll_back(night):
    gm = await night.gm()
    await night.set_hold(gm, night.bugbear, night.brand)
    await Sheet(night.world, gm, night.brand).ose("Sword", night.bugbear, 2, None)
    await until(lambda: attacks_left(gm, night.brand), 0)
    messages = [{"_id": each["_id"]} for each in night.world.data["messages"]]
    night.world._hub.commit(
        Write("delete", "ChatMessage", messages, user=night.user("Dungeon Master"))
    )
    await expect(gm.cards).to_have_count(0)
    await gm.settle()
    assert await attacks_left(gm, night.brand) == 0


async def test_the_last_minutes_rolls_are_caught_up_by_the_servers_clock_alone(night):
    gm = await night.gm()
    await night.set_hold(gm, night.bugbear, night.brand)
    await gm.close()
    fast, slow = await night.player(clock=600), await night.player(clock=-300)
    stale = Sheet(night.world, fast, night.brand)
    await stale.ose("Sword", night.bugbear, 9, None)
    night.world.data["messages"][-1]["_stats"]["createdTime"] -= 120_000
    await Sheet(night.world, slow, night.brand).ose("Sword", night.bugbear, 19, 4)
    gm = await night.gm(clock=900)
    await expect(last_card(gm)).to_contain_text("1d6 more")
    await expect(gm.cards).to_have_count(2)


async def test_two_attacks_at_two_foes_are_two_when_the_gm_views_another_scene(night):
    orc, elsewhere = night.add(actors.monster("Orc"), 7, 5), night.world.add_scene()
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, night.bugbear, night.brand)
    await gm.view(elsewhere)
    for target in orc, night.bugbear:
        await alice.target(target)
        await Sheet(night.world, alice, night.brand).ose("Sword", target, 19, 4)
    await expect(last_card(alice)).to_contain_text("no attack left")


async def test_our_card_waits_for_the_dice_of_dice_so_nice(begin):
    hero, stalker = fresh(samples.BASIC_CHARACTER, "Brand"), fresh(samples.BASIC_MONSTER, "Stalker")
    night = await begin(brand=hero, bugbear=stalker, system="basicfantasyrpg", dice_so_nice=True)
    gm = await night.gm()
    await night.set_hold(gm, night.bugbear, night.brand)
    await Sheet(night.world, gm, night.brand).basic_fantasy("Shortsword", 17, 2)
    await gm.settle()
    assert await attacks_left(gm, night.brand) == 1
    await gm.land_dice()
    await expect(labelled(gm.tray, "Stalker")).to_be_visible()


async def test_the_log_stays_at_its_end_while_a_card_grows(night):
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, night.bugbear, night.brand)
    for _ in range(20):
        await alice.run("() => ChatMessage.create({ content: 'Chatter' })")
    night.world.slow_writes(0.08)
    await Sheet(night.world, alice, night.brand).ose("Sword", night.bugbear, 9, None)
    await expect(labelled(last_card(alice), "Apply")).to_be_attached()
    await last_card(alice).locator(".gb-answers").evaluate("(row) => (row.style.height = '200px')")
    await until(lambda: alice.chat_overflow(), 0)


async def test_a_detached_panel_keeps_its_keys_and_lights_tokens(begin):
    night = await begin(generation=14)
    gm = await night.gm()
    await gm.face(night.brand, night.bugbear)
    popup = await gm.detach(f"{ID}-panel")
    drawn = await gm.run("() => canvas.controls.children.length")
    await popup.locator("[data-gb-token]").first.hover()
    await until(lambda: gm.run("() => canvas.controls.children.length"), drawn + 1)
    night.bridge.roll(1)
    await labelled(popup, "Punch").first.press("Space")
    await until(night.card_count, 1)
    assert not night.world.paused
