"""The main job: a player grabs, takes down, pins and crushes a token."""

import re

import pytest
from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import labelled, until

REAL = pytest.param(
    13,
    "ose/bugbear.json",
    marks=pytest.mark.skipif(not actors.REAL_ACTORS.is_dir(), reason="no real actors here"),
)


@pytest.mark.parametrize(("generation", "export"), [(13, None), (14, None), REAL])
async def test_every_browser_sees_a_player_pin_one_of_three_bugbears(begin, generation, export):
    night = await begin(generation=generation, bugbear=export and actors.real(export))
    brand, bugbear = night.brand, night.bugbear
    others = [night.world.add_token(night.scene, night.bugbear_actor, 9, row) for row in (3, 7)]
    night.add(actors.hero("Wren"), 7, 7, owner="Bob")
    gm, alice, bob = await night.gm(), await night.player(), await night.player("Bob")
    combat = await night.combat(gm)
    untouched = [night.world.get(uuid) for uuid in (*others, night.bugbear_actor)]

    await alice.target(bugbear)
    await labelled(await alice.open_hud(brand), "Open the grapple panel").click()
    await expect(alice.panel).to_contain_text("Brand needs both hands on Bugbear 1.")
    night.bridge.roll(2, 12, 9)
    await alice.click("Grab")
    await gm.answer("Strike")
    await bob.shows(bugbear, "grabbed")

    await gm.next_round(combat)
    night.bridge.roll(16, 7)
    await alice.click("Take down")
    await bob.shows(bugbear, "grabbed", "prone", "taken_down")

    await gm.next_round(combat)
    night.bridge.roll(14, 9)
    await alice.click("Pin")
    await alice.click("Crush")

    for seat in (gm, alice, bob):
        await seat.shows(bugbear, "grabbed", "pinned", "prone", "taken_down")
        await seat.shows(brand, "grappling", "prone")
        await expect(seat.cards).to_have_count(4)
        await expect(seat.cards.last).to_contain_text("Bugbear 1 takes 3 damage.")
        hp = await seat.run("(uuid) => foundry.utils.fromUuidSync(uuid).actor.system.hp", bugbear)
        assert hp["value"] == 11
    assert [night.world.get(uuid) for uuid in (*others, night.bugbear_actor)] == untouched

    take_down = {seat: seat.cards.nth(1).locator(".gb-roll") for seat in (gm, alice)}
    brands = "16Brand+2 Strength\N{MINUS SIGN}2 take down= 16reaches AC 1: wins"
    await expect(take_down[gm]).to_have_text([brands, "7Bugbear 1reaches AC 9: loses"])
    await expect(take_down[alice]).to_have_text([brands, "7Bugbear 1loses"])
    rolls = "() => game.messages.contents[2].rolls.map((roll) => [roll.formula, roll.total])"
    assert await bob.run(rolls) == [["1d20 + 2", 16], ["1d20", 9]]

    refusal = await alice.api("move", "escape", bugbear, brand)
    assert refusal == {"code": "forbidden", "message": "You can act only for a token that you own."}
    assert night.card_count() == 4


async def test_a_hold_outlives_a_killed_bridge_and_the_module_reconnects_by_itself(night):
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, night.brand, night.bugbear, "Taken down")

    await night.bridge.kill()
    await expect(gm.light).to_have_text("Grapple: not running")
    await alice.face(night.brand, night.bugbear)
    await expect(alice.panel).to_contain_text("Ask the GM to start Grapple Bridge.")
    await night.bridge.start()
    await expect(gm.light).to_have_text("Grapple: connected")
    await expect(alice.panel).to_contain_text("Brand holds Bugbear: 2 hands, taken down")

    night.bridge.roll(15, 3)
    await alice.click("Pin")
    await alice.shows(night.bugbear, "grabbed", "pinned", "prone", "taken_down")
    assert len([note for note in await gm.notifications() if "not running" in note]) == 1


async def test_the_keyboard_alone_opens_the_panel_and_makes_a_move(night):
    night.choose(monsters_answer=True)
    await night.gm()
    alice = await night.player()
    await alice.select(night.brand)
    await alice.target(night.bugbear)
    await alice.page.keyboard.press("g")
    await expect(labelled(alice.panel, "Grab")).to_be_focused()
    night.bridge.roll(2, 12, 12)
    await alice.page.keyboard.press("Enter")
    await alice.shows(night.bugbear, "grabbed")
    # Release is all that is left, and a second Enter must not let go.
    await expect(alice.panel.get_by_role("group", name="Open moves")).to_be_focused()
    await expect(alice.cards.get_by_role("img", name="d20: 12")).to_have_count(2)
    await alice.page.keyboard.press("Tab")
    await expect(labelled(alice.panel, "Release")).to_be_focused()
    await alice.page.keyboard.press("Space")
    await alice.shows(night.bugbear)
    await alice.page.keyboard.press("g")
    await expect(alice.panel).to_have_count(0)


CONTRAST = """(element) => {
  const pen = document.createElement("canvas").getContext("2d");
  const paint = (colour) => {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data]
      .map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const layers = (at) => (at ? [...layers(at.parentElement), getComputedStyle(at)] : []);
  const worded = [...element.querySelectorAll("*")].filter((each) =>
    each.checkVisibility() && [...each.childNodes].some((node) => node.data?.trim()));
  return Math.min(...worded.map((each) => {
    const behind = layers(each).map((style) => paint(style.backgroundColor)).at(-1);
    const ink = paint(getComputedStyle(each).color);
    return Math.max(behind, ink) / Math.min(behind, ink);
  }));
}"""


@pytest.mark.parametrize("theme", ["light", "dark"])
async def test_panel_and_cards_are_legible(night, theme):
    night.add(actors.monster("Goblin"), 11, 7)
    wren = night.add(actors.hero("Wren"), 10, 7, owner="Bob")
    looks = {"theme": theme, "chat_theme": theme}
    gm, alice = await night.gm(**looks), await night.player(**looks)
    combat = await night.combat(gm)
    await alice.face(night.brand, night.bugbear)
    night.bridge.roll(4, 13, 9, 17, 8)
    await alice.click("Grab")
    await expect(gm.tray).to_contain_text("Take the free attack?")
    await gm.face(wren)
    await gm.picture(f"question-{theme}")
    await gm.answer("Strike")
    await gm.page.mouse.move(0, 0)
    await until(night.card_count, 1)
    await gm.next_round(combat)
    await alice.click("Take down")
    await until(night.card_count, 2)
    await gm.next_round(combat)
    await gm.face(night.brand, night.bugbear)
    await expect(gm.panel.locator(".gb-suggested")).to_have_text(re.compile(r"Pin \d+%"))
    await expect(labelled(alice.offers, "Pin")).to_be_visible()
    for name, seat in (("dm", gm), ("player", alice)):
        await seat.picture(f"{name}-{theme}")
        for part in (seat.panel, seat.cards.last):
            assert await part.evaluate(CONTRAST) >= 4.5
