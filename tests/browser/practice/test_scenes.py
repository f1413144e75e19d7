"""Each lesson of the capture and of the monsters, played as its tip says."""

from playwright.async_api import expect

from tests.browser.night import until


async def test_a_sleeper_is_tied_with_no_dice_and_slips_the_ropes_when_time_passes(table, bridge):
    await table.use("A capture", "Tie up a sleeper")
    await expect(table.icon("Guard 1", "Asleep")).to_be_visible()
    await expect(table.panel).to_contain_text("Helpless")
    await table.screenshot("sleeper")
    await table.click("Bind hands", "Gag")
    await expect(table.icon("Guard 1", "Gagged")).to_be_visible()
    await expect(table.page.locator(".gb-die")).to_have_count(0)
    await table.use("Wake Guard 1")
    await expect(table.icon("Guard 1", "Asleep")).to_have_count(0)
    await expect(table.icon("Guard 1", "Bound")).to_be_visible()
    await table.click("Time passes")
    await expect(table.panel).to_contain_text("Guard 1 may try to slip the ropes.")
    await table.screenshot("time-passes")
    bridge.roll(1)
    await table.click("Try (15%)")
    await expect(table.icon("Guard 1", "Bound")).to_have_count(0)


async def test_anyone_can_be_put_to_sleep_and_woken_from_the_panel(table, bridge):
    await table.face("Bugbear", "Fighter")
    bridge.roll(15, 15)
    await table.click("Drop weapon and grab", "Save it")
    await table.use("Swap sides", "Put Bugbear to sleep")
    await expect(table.icon("Fighter", "Grabbed")).to_have_count(0)
    await table.click("Wake Bugbear")
    await expect(table.icon("Bugbear", "Asleep")).to_have_count(0)
    await expect(table.panel).not_to_contain_text("Helpless")


async def test_the_cultist_is_restrained_tied_and_dragged_off(table, bridge):
    await table.use("A capture", "Take a prisoner")
    bridge.roll(15, 15, 19, 2, 19, 2)
    await table.click("Drop weapon and grab", "Save it", "Next round", "Restrain")
    await table.click("Next round", "Bind hands")
    await expect(table.icon("Cultist", "Bound")).to_be_visible()
    for key in ("ArrowLeft", "ArrowLeft", "ArrowDown", "ArrowDown"):
        await table.page.keyboard.press(key)
    await until(lambda: table.place("Cultist"), (3, 4))
    await table.screenshot("prisoner")
    await table.drag("Fighter", 8, 1)
    await until(lambda: table.place("Cultist"), (7, 1))
    await expect(table.page.locator(".gb-prompt")).to_have_count(0)


async def test_under_condordm_a_friend_ties_the_one_who_is_held(table, bridge):
    await table.page.get_by_label("Ruleset").select_option("condordm")
    await table.use("A capture", "Take a prisoner")
    await expect(table.page.locator("#hint")).to_contain_text("pick the Cleric")
    bridge.roll(18, 4)
    await table.click("Grab")
    await table.use("Pick someone else")
    await table.face("Cleric", "Cultist")
    await table.click("Bind hands")
    await expect(table.icon("Cultist", "Bound")).to_be_visible()


async def test_the_subdued_keeps_his_hit_points_and_healing_wakes_him(table, bridge):
    await table.use("A capture", "Subdue him")
    await table.panel.get_by_label("Subdue").check()
    bridge.roll(18, 6, 18, 6)
    await table.click("Strike to subdue", "Next round", "Strike to subdue")
    await expect(table.icon("Cultist", "Subdued")).to_be_visible()
    await expect(table.token("Cultist")).to_contain_text("11 hp")
    await expect(table.token("Cultist").get_by_title("Subdual damage: 14")).to_be_visible()
    await table.screenshot("subdued")
    await table.correct("Cultist", "Hit points", "15")
    await expect(table.icon("Cultist", "Subdued")).to_have_count(0)


async def test_the_python_squeezes_and_the_stirge_rides_along(table, bridge):
    await table.use("Monsters", "Python's coils")
    bridge.roll(18, 1, 1, 1, 18, 1, 2, 2, 2)
    await table.click("Strike")
    await expect(table.icon("Fighter", "Grabbed")).to_be_visible()
    await table.use("Stirge's bite")
    await table.click("Strike")
    await expect(table.icon("Cleric", "Grabbed")).to_be_visible()
    await table.drag("Cleric", 4, 3)
    await until(lambda: table.place("Stirge"), (3, 3))
    await expect(table.token("Fighter")).to_contain_text("19 hp")
    await table.click("Next round", "Next round")
    await expect(table.token("Fighter")).to_contain_text("15 hp")


async def test_the_griffon_flies_off_with_the_mystic(table, bridge):
    await table.use("Monsters", "Griffon's talons")
    bridge.roll(14, 1, 2, 2)
    await table.click("Strike")
    await expect(table.icon("Mystic", "Grabbed")).to_be_visible()
    await table.page.keyboard.press("ArrowLeft")
    await until(lambda: table.place("Mystic"), (5, 4))
    await table.click_square(4, 2)
    await until(lambda: table.place("Mystic"), (3, 2))
    await expect(table.page.locator(".gb-prompt")).to_have_count(0)


async def test_the_swallowed_goes_with_the_toad_and_comes_out_beside_it(table, bridge):
    await table.use("Monsters", "Toad's gulp")
    bridge.roll(12, 1)
    await table.click("Strike")
    await until(lambda: table.place("Thief"), (8, 2))
    await table.page.keyboard.press("ArrowLeft")
    await table.page.keyboard.press("ArrowLeft")
    await until(lambda: table.place("Thief"), (6, 2))
    await table.screenshot("swallowed")
    await table.click("Release")
    await expect(table.icon("Thief", "Swallowed")).to_have_count(0)
    await expect(table.page.locator(".token.inside")).to_have_count(0)
    x, y = await table.place("Thief")
    assert max(abs(x - 5.5), abs(y - 1.5)) == 1.5  # From the middle of the toad.
