"""A brawl in a few clicks, on a small screen."""

import pytest
from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import labelled, until

LAPTOP = {"width": 1366, "height": 768}

# Every click, key, change of selection or target, and step of the tracker.
COUNT_ACTIONS = """() => {
    window.actions = 0;
    const count = () => void window.actions++;
    for (const event of ["pointerdown", "keydown"]) addEventListener(event, count, true);
    for (const hook of ["controlToken", "targetToken", "updateCombat"]) Hooks.on(hook, count);
}"""

ON_TOP = "(x, y) => document.elementFromPoint(x, y).closest('.gb-tray') ? 'tray' : 'sheet'"
OVERLAYS = "() => canvas.controls.children.length"


async def scrolls(seat):
    boxes = seat.panel.locator(".window-content, .gb-middle")
    return await boxes.evaluate_all("(all) => all.some((b) => b.scrollHeight > b.clientHeight)")


async def test_eight_thugs_against_four_characters_take_at_most_four_actions_a_round(night):
    thug = night.world.add_actor(actors.monster("Thug", weapon=None))
    columns = {"Mira": 8, "Wren": 10, "Osk": 12, "Tam": 14}
    party = [night.add(actors.hero(name), col, 8, owner="Bob") for name, col in columns.items()]
    thugs = [
        night.world.add_token(night.scene, thug, col + aside, row, linked=False)
        for col in columns.values()
        for aside, row in ((-1, 7), (0, 9))
    ]
    gm, bob = await night.gm(), await night.player("Bob")
    await gm.page.set_viewport_size(LAPTOP)
    combat = await night.combat(gm, *party, *thugs)
    await gm.select(*thugs)
    await gm.target(*party)
    night.bridge.roll(*[15] * 16)
    await gm.click("Grab")
    await until(night.card_count, 1)
    await gm.select()
    await gm.target()
    await expect(gm.panel.locator(".gb-overview li")).to_have_count(8)

    await gm.run(COUNT_ACTIONS)
    for move, faces in (("Take down", [19, 2] * 8), ("Pin", [19, 2] * 8), ("Crush", [])):
        before = await gm.run("() => window.actions")
        await gm.next_round(combat)
        await expect(labelled(gm.panel, "Likeliest move of each monster")).to_be_visible()
        night.bridge.roll(*faces)
        await gm.click("Likeliest move of each monster")
        await expect(bob.cards.last.get_by_text(f": {move} → ")).to_have_count(8)
        await expect(gm.tray.locator(".gb-prompt:not(.gb-due, .gb-others-due)")).to_have_count(0)
        assert 0 < await gm.run("() => window.actions") - before <= 4

    await until(lambda: [night.hp(each) < 20 for each in party], [True] * 4)
    await expect(gm.panel.locator(".gb-panel")).not_to_have_attribute("aria-busy", "true")
    await gm.picture("brawl")
    assert not await scrolls(gm)
    await expect(gm.cards.last).to_be_in_viewport(ratio=1)
    pin = gm.cards.locator(".gb-turn", has_text="Thug 8 pins Tam.")
    await expect(pin.get_by_role("img", name="d20: 19")).to_be_hidden()
    await pin.locator("summary").click()
    await expect(pin.get_by_role("img", name="d20: 19")).to_be_visible()
    await gm.click("Undo “Each of them”")
    await until(lambda: [night.hp(each) for each in party], [20] * 4)


async def test_each_of_them_says_who_could_not_and_why(night):
    near = night.add(actors.monster("Orc", weapon=None), 7, 5)
    far = night.add(actors.monster("Goblin", weapon=None), 14, 2)
    gm = await night.gm()
    await gm.face(near, night.brand, far)
    await gm.panel.get_by_label("Each of them").check()
    night.bridge.roll(19, 2)
    await gm.click("Punch (Orc alone)")
    await expect(gm.cards).to_contain_text("Goblin: Punch → Brand is not made. Brand is out of")
    await until(lambda: night.hp(night.brand), 18)


async def test_with_nothing_selected_the_dm_sees_every_hold_and_prisoner_with_odds(night):
    sleeper = night.add(actors.monster("Guard"), 7, 5)
    gm, alice = await night.gm(), await night.player()
    await gm.set_status(sleeper, "sleep")
    await gm.api("move", "bind", night.brand, sleeper, {"part": "hands"})
    await gm.set_status(sleeper, "sleep", active=False)
    await night.set_hold(gm, night.bugbear, night.brand)
    await gm.select()
    await gm.click("Next round")
    rows = gm.panel.locator(".gb-overview li")
    await expect(rows.filter(has_text="Guard: Bound").get_by_role("button")).to_contain_text(["%"])
    hold = rows.filter(has_text="Bugbear holds Brand")
    await expect(labelled(hold, "Take down")).to_contain_text("%")

    await gm.page.mouse.move(900, 600)
    unlit = await gm.run(OVERLAYS)
    await hold.get_by_text("Bugbear", exact=True).hover()
    await until(lambda: gm.run(OVERLAYS), unlit + 1)
    await gm.picture("overview")
    await gm.page.mouse.move(900, 600)
    await until(lambda: gm.run(OVERLAYS), unlit)
    night.bridge.roll(19, 2)
    await labelled(hold, "Take down").click()
    await alice.shows(night.brand, "grabbed", "prone", "taken_down")

    await alice.select()
    await alice.api("open")
    await expect(alice.panel).to_contain_text("Select your token")


async def test_the_panel_follows_the_turn_and_a_pinner_keeps_crushing(night):
    orc = night.add(actors.monster("Orc"), 12, 2)
    gm = await night.gm()
    combat = await night.combat(gm, orc, night.bugbear, night.brand)
    await night.set_hold(gm, night.bugbear, night.brand, "Pinned")
    await gm.face(orc)
    await gm.next_turn(combat)
    mover = gm.panel.locator(".gb-corner strong").first
    await expect(mover).to_have_text("Bugbear")
    await gm.panel.get_by_label("Keep crushing").check()
    await gm.select()
    await gm.next_turn(combat)
    await expect(mover).to_have_text("Brand")
    for hp in (19, 18):
        await gm.next_round(combat)
        await until(lambda: night.hp(night.brand), hp)


async def test_who_acts_last_is_told_as_the_round_begins(night):
    gm, alice = await night.gm(), await night.player()
    combat = await night.combat(gm)
    await night.set_hold(gm, night.brand, night.bugbear)
    night.bridge.roll(19, 2, 1)
    await gm.click("Throw")
    await gm.shows(night.bugbear, "prone")
    await gm.next_round(combat)
    await expect(alice.cards.last).to_contain_text("Bugbear acts last in the new round.")


@pytest.mark.parametrize("ruleset", ["davidson", "condordm"])
async def test_the_panel_fits_a_laptop(begin, ruleset):
    night = await begin(brand=actors.hero("Brand", actors.sword(), actors.shield()))
    night.choose(ruleset=ruleset)
    theme = "light" if ruleset == "davidson" else "dark"
    gm, alice = await night.gm(theme=theme), await night.player(theme=theme)
    await night.combat(gm)
    hold = {"position": "Taken down"} if ruleset == "davidson" else {"part": "neck"}
    await night.set_hold(gm, night.bugbear, night.brand, **hold)
    await gm.unfold("Set a hold by hand")
    for name, seat in (("dm", gm), ("player", alice)):
        await seat.page.set_viewport_size(LAPTOP)
        await seat.face(night.brand, night.bugbear)
        await expect(labelled(seat.panel, "Strike")).to_be_visible()
        await seat.picture(f"laptop-{name}-{theme}")
        assert not await scrolls(seat)
        await expect(seat.panel).to_be_in_viewport(ratio=1)


async def test_a_pinners_panel_fits_too_and_keeps_undo_in_sight_in_a_shorter_window(night):
    gm = await night.gm()
    await gm.page.set_viewport_size(LAPTOP)
    await night.set_hold(gm, night.brand, night.bugbear, "Pinned")
    await gm.unfold("Set a hold by hand")
    await expect(gm.panel).to_contain_text("Exact, if Bugbear")
    assert not await scrolls(gm)

    await gm.page.set_viewport_size(LAPTOP | {"height": 560})
    await gm.api("open")
    await gm.picture("short-window")
    assert await scrolls(gm)
    for label in ("Crush", "Undo “The DM overrules”"):
        await expect(labelled(gm.panel, label)).to_be_in_viewport(ratio=1)


async def test_the_tray_covers_no_close_button_unless_it_has_a_question(night):
    gm = await night.gm()
    await gm.page.set_viewport_size({"width": 1024, "height": 700})
    await night.combat(gm)
    await night.set_hold(gm, night.bugbear, night.brand)
    await expect(gm.tray).to_contain_text("Brand's turn")
    await gm.click("Sheet: Brand")
    sheet = gm.page.locator(".application", has=gm.page.locator(".gb-sheet"))
    await expect(sheet).to_be_visible()
    await expect(labelled(gm.tray, "Escape")).to_be_visible()
    assert await gm.run(ON_TOP, 600, 90) == "sheet"

    night.bridge.roll(15, 15)
    await gm.api("move", "release", night.bugbear, night.brand)
    await gm.api("move", "pick_up", night.bugbear, None, {"item": "weapon"})
    await gm.api("move", "grab", night.brand, night.bugbear)
    await until(lambda: gm.run(ON_TOP, 600, 90), "tray")
    for window in (sheet, gm.panel):
        await window.get_by_label("Close Window").click()
