"""The bridge's own page: wrestling with no Foundry and no pairing."""

import pytest
from playwright.async_api import expect

from tests.browser.night import labelled, until

GRAB = ("Drop weapon and grab", "Save it")


async def test_the_fighter_wrestles_the_bugbear_to_a_pin(table, bridge):
    await table.use("Pin the bugbear")
    await expect(table.page.locator("#hint")).to_contain_text("Grab the bugbear")
    await expect(labelled(table.panel, "Punch")).to_be_visible()
    await expect(labelled(table.panel, "Help Bugbear")).to_be_hidden()
    bridge.roll(3, 14, 11, 17, 6, 15, 8)
    await table.click("Drop weapon and grab", "Strike", "Next round", "Take down", "Next round")
    await expect(table.panel.locator(".gb-suggested")).to_have_text("Pin 48%")
    for scheme in ("dark", "light"):
        await table.page.emulate_media(color_scheme=scheme)
        await table.screenshot(scheme)
    await labelled(table.log, "Pin").click()
    await table.click("Crush")

    await expect(table.icon("Bugbear", "Pinned")).to_be_visible()
    await expect(table.token("Bugbear")).to_contain_text("11 hp")
    await expect(table.cards).to_have_count(4)
    await expect(table.cards.nth(1)).to_contain_text("Bugbear+1 Strength")
    await table.click("Undo “Fighter: Crush → Bugbear”")
    await expect(table.token("Bugbear")).to_contain_text("14 hp")
    await expect(table.cards.first).to_contain_text("Undone")
    assert b"Fighter" not in b"".join(file.read_bytes() for file in bridge.data_dir.iterdir())


@pytest.mark.parametrize("size", [(1024, 700), (1366, 768)])
async def test_map_panel_and_card_share_a_small_screen(sit_down, bridge, size):
    table = await sit_down(*size)
    await expect(table.page.locator("#state")).to_contain_text("The bridge is running.")
    await table.screenshot(f"fresh-{size[0]}")
    lit = table.page.locator("#lessons .gb-suggested")
    await expect(lit).to_have_text("Pin the bugbear")
    await table.use("Mob the ogre")
    await expect(lit).to_have_text("Mob the ogre")
    bridge.roll(15, 15)
    await table.click(*GRAB)
    await expect(table.panel).to_contain_text("helped by Guard 2, Guard 3, Guard 4")
    for part in (table.page.locator("#map"), table.cards.first, table.page.locator("#reset")):
        await expect(part).to_be_in_viewport(ratio=0.99)
    await table.screenshot(f"mob-{size[0]}")


async def test_under_condordm_the_dragon_carries_the_mystic_on_its_tail(table, bridge):
    await table.page.get_by_label("Ruleset").select_option("condordm")
    await table.use("Cling to the dragon")
    await table.page.get_by_label("Grab by the").select_option("tail")
    bridge.roll(18, 4)
    await table.click("Grab")
    await expect(table.page.locator("#map")).to_contain_text("tail, hold")
    await table.token("Dragon").press("ArrowDown")
    await until(lambda: table.place("Mystic"), (6, 2))


async def test_the_lessons_are_those_of_the_ruleset(table, bridge):
    await table.page.get_by_label("Ruleset").select_option("condordm")
    lessons = table.page.locator("#lessons").get_by_role("button")
    await expect(lessons).to_have_text(["Choke the bugbear", "Cling to the dragon"])
    await table.use("Choke the bugbear")
    await table.page.get_by_label("Grab by the").select_option("neck")
    bridge.roll(18, 4, 4, 4, 1)
    await table.click("Grab", "Choke", *["Next round", "Choke"] * 2)
    await expect(table.icon("Bugbear", "Unconscious")).to_be_visible()


async def test_a_landing_spot_is_beside_where_the_thrower_stood_and_on_nobody(table, bridge):
    await table.face("Fighter", "Bugbear")
    bridge.roll(15, 15, 19, 2, 1)
    await table.click(*GRAB, "Next round", "Throw")
    await expect(labelled(table.panel, "Pick on the map")).to_be_visible()
    await table.click_square(5, 4)
    await until(lambda: table.place("Fighter"), (5, 4))
    await table.click("Pick on the map")
    await table.click_square(5, 5)
    await expect(table.alert).to_contain_text("next to where the thrower or the thrown stood")
    await table.click_square(5, 4)
    await expect(table.alert).to_contain_text("There is no room on that spot.")
    await table.page.keyboard.press("Escape")
    await expect(table.page.locator(".spot")).to_be_hidden()

    await table.click("Pick on the map")
    for key in ("ArrowUp", "ArrowLeft", "Enter"):
        await table.page.keyboard.press(key)
    await until(lambda: table.place("Bugbear"), (2, 0))
    assert await table.place("Fighter") == (5, 4)
    await table.click("Undo “Fighter: Throw → Bugbear”")
    await expect(table.panel).to_contain_text("Move them together")


async def test_the_keys_move_the_picked_and_target_what_is_pointed_at(table):
    await table.face("Fighter", "Bugbear")
    await table.page.keyboard.press("ArrowDown")
    await until(lambda: table.place("Fighter"), (2, 2))
    await table.token("Ogre").hover()
    await table.page.keyboard.press("t")
    await expect(table.panel.locator(".gb-facing")).to_contain_text("Ogre")
    await table.page.keyboard.press("Escape")
    await expect(table.page.locator("#hint")).to_contain_text("Click a wrestler")

    await table.token("Guard 1").click()
    await table.token("Guard 3").click(modifiers=["Shift"])
    await table.page.keyboard.press("ArrowLeft")
    await until(lambda: table.place("Guard 3"), (0, 6))
    await table.page.keyboard.press("ArrowDown")
    await expect(table.alert).to_have_text("There is no room there.")
    assert await table.place("Guard 1") == (0, 4)


async def test_a_helper_who_is_dragged_off_leaves_and_a_stretched_hold_asks(table, bridge):
    await table.use("Mob the ogre")
    bridge.roll(15, 15)
    await table.click(*GRAB)
    await expect(table.page.locator(".hold.help")).to_have_count(3)
    await table.use("Pick someone else")
    await table.drag("Guard 4", 8, 6)
    await expect(table.page.locator(".hold.help")).to_have_count(2)
    await table.drag("Ogre", 6, 4)
    await table.click("Move them together")
    await until(lambda: table.place("Guard 1"), (5, 3))
    await expect(table.page.locator(".gb-prompt")).to_have_count(0)


async def test_one_who_is_out_looks_it_until_his_hit_points_are_corrected(table, bridge):
    await table.face("Ogre", "Guard 1")
    bridge.roll(18, 9)
    await table.click("Strike")
    await expect(table.icon("Guard 1", "Out of the fight")).to_be_visible()
    await expect(table.page.locator("#hint")).to_contain_text("out of the fight")
    await table.correct("Guard 1", "Hit points", "lots")
    await expect(table.page.locator("#sheet")).to_contain_text("“lots” will not do for hit points.")
    await table.page.keyboard.press("Escape")
    await table.correct("Guard 1", "Hit points", "30")
    await expect(table.token("Guard 1")).to_contain_text("30 hp")
    await expect(table.icon("Guard 1", "Out of the fight")).to_have_count(0)
    await table.page.keyboard.press("Escape")
    bridge.roll(18, 2)
    await table.click("Next round", "Strike")
    await expect(table.token("Guard 1")).to_contain_text("26 hp")


async def test_start_over_forgets_the_fight_and_the_overrule_form(table, bridge):
    await table.face("Fighter", "Bugbear")
    bridge.roll(18, 4)
    await table.click("Strike")
    await expect(table.token("Bugbear")).to_contain_text("8 hp")
    for fold in ("DM's tools", "Dice from the table"):
        await table.panel.get_by_text(fold).click()
    await table.panel.get_by_label("Dice for Fighter").fill("20")
    await table.use("Start over")
    await expect(table.token("Bugbear")).to_contain_text("14 hp")
    await expect(table.cards).to_have_count(0)
    await table.face("Fighter", "Bugbear")
    bridge.roll(8)
    await table.click("Strike")
    await expect(table.cards).to_contain_text("misses")
    await expect(table.alert).to_be_empty()


async def test_a_restart_of_the_bridge_keeps_the_table_and_says_what_it_lost(table, bridge):
    await table.face("Fighter", "Bugbear")
    bridge.roll(19, 2, 2, 15, 15)
    await table.click("Drop weapon and grab", "Strike")
    await expect(table.token("Fighter")).to_contain_text("19 hp")
    await bridge.kill()
    await expect(table.page.locator("#state")).to_contain_text("The bridge has stopped")
    await expect(table.panel).to_contain_text("The bridge has stopped")
    await expect(table.page.locator("body")).not_to_contain_text("Play can go on")

    await bridge.start()
    await expect(table.alert).to_contain_text("The bridge is back.")
    await expect(table.token("Fighter")).to_contain_text("19 hp")
    bridge.roll(17, 6)
    await table.click("Take down")
    await expect(table.icon("Bugbear", "Taken down")).to_be_visible()
    await expect(table.cards).to_have_count(2)
