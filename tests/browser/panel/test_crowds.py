"""A brawl in a few clicks, on a small screen."""

import re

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

OVERLAYS = "() => canvas.controls.children.length"


async def scrolls(seat):
    boxes = seat.panel.locator(".window-content, .gb-middle")
    return await boxes.evaluate_all("(all) => all.some((b) => b.scrollHeight > b.clientHeight)")


async def overlap(*elements):
    a, b = [await element.bounding_box() for element in elements]
    sizes = {"x": "width", "y": "height"}
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in sizes.items())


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
    why = re.compile("Goblin: Punch → Brand is not made. Brand is out of reach")
    await expect(labelled(gm.panel, "Punch (Orc alone)")).to_have_attribute("title", why)
    await gm.click("Punch (Orc alone)")
    await until(lambda: night.hp(night.brand), 18)
    await until(night.card_count, 1)
    await expect(gm.cards).not_to_contain_text("Goblin")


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
    await gm.unfold("DM's tools")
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
    await gm.picture("drawer")
    assert not await scrolls(gm)

    await gm.page.set_viewport_size(LAPTOP | {"height": 440})
    await gm.api("open")
    await gm.picture("short-window")
    assert await scrolls(gm)
    for label in ("Crush", "Undo “The DM overrules”"):
        await expect(labelled(gm.panel, label)).to_be_in_viewport(ratio=1)


async def test_the_usual_panel_has_only_the_wrestlers_the_moves_and_undo(night):
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear)
    await gm.unfold("DM's tools")
    others = gm.panel.locator(".gb-panel button:visible:not(.gb-move, .gb-cross)")
    await expect(others).to_have_text(["Next round", "Undo “The DM overrules”"])
    await expect(gm.panel.locator(".gb-chart")).to_have_count(0)

    await gm.unfold("Dice from the table")
    await gm.panel.get_by_label("Dice for Brand").fill("2")
    await gm.unfold("DM's tools")
    await expect(gm.panel.get_by_text("dice typed")).to_be_visible()


async def test_while_the_free_attack_is_asked_its_answer_is_the_only_highlight(night):
    gm = await night.gm()
    await gm.face(night.brand, night.bugbear)
    await gm.click("Grab")
    await expect(gm.tray.locator(".gb-suggested")).to_have_text("Strike")
    await expect(labelled(gm.panel, "Next round")).to_be_visible()
    await expect(gm.panel.locator(".gb-suggested")).to_have_count(0)


async def test_the_tray_and_notices_cover_neither_the_chat_nor_the_close_button(night):
    gm = await night.gm()
    await night.combat(gm)
    await gm.face(night.brand, night.bugbear)
    await gm.click("Grab")
    await expect(labelled(gm.tray, "Save it")).to_be_visible()
    await gm.run("() => void ui.notifications.info('A notice', {permanent: true})")
    for width, height in ((1366, 768), (1200, 700), (800, 600), (1024, 700)):
        await gm.page.set_viewport_size({"width": width, "height": height})
        close = gm.panel.get_by_label("Close Window")
        for cover in (gm.tray, gm.page.locator(".notification").first):
            assert not await overlap(cover, close)
        assert not await overlap(gm.tray, gm.page.locator("#sidebar"))
        await expect(gm.tray).to_be_in_viewport(ratio=1)
    await gm.picture("small-window")
