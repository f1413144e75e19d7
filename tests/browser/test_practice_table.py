"""The bridge's own page: wrestling with no Foundry and no pairing."""

import io
import json
import zipfile

import pytest
from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import SCREENSHOTS, labelled


@pytest.fixture
async def page(browser, bridge):
    """Fails the test on a console error, or on a request to anywhere but the bridge."""
    context = await browser.new_context(viewport={"width": 1360, "height": 770})
    page, faults = await context.new_page(), []
    page.on("console", lambda note: note.type == "error" and faults.append(note.text))
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("request", lambda request: bridge.address in request.url or faults.append(request.url))
    await page.goto(f"http://{bridge.address}/")
    await expect(token(page, "Dragon")).to_contain_text("40 hp")
    yield page
    await context.close()
    assert faults == []


def token(page, name):
    return page.locator("#map").get_by_role("button", name=name)


async def click(page, label):
    await expect(page.locator(".gb-panel")).not_to_have_attribute("aria-busy", "true")
    await labelled(page.locator("#panel"), label).click()


async def face(page, who, target):
    await token(page, who).click()
    await token(page, target).click()


async def test_the_fighter_wrestles_the_bugbear_to_a_pin(page, bridge):
    await face(page, "Fighter", "Bugbear")
    await expect(labelled(page, "Grab")).to_have_text("Grab 75%")
    bridge.roll(3, 14, 11, 17, 6, 15, 8)
    await click(page, "Drop weapon and grab")
    await click(page, "Strike")
    for move in ("Next round", "Take down", "Next round"):
        await click(page, move)
    await expect(page.locator("#panel")).to_contain_text("Best next move: Pin")
    for scheme in ("light", "dark"):
        await page.emulate_media(color_scheme=scheme)
        await page.screenshot(path=SCREENSHOTS / f"practice-{scheme}.png")
    await labelled(page.locator("#log"), "Pin").click()
    await click(page, "Crush")

    bugbear = token(page, "Bugbear")
    await expect(bugbear.get_by_alt_text("Pinned")).to_be_visible()
    await expect(bugbear).to_contain_text("11 hp")
    await expect(page.locator(".gb-card")).to_have_count(4)
    await expect(page.locator(".gb-card").nth(1)).to_contain_text("Bugbear+1 Strength")
    await click(page, "Undo “Fighter: Crush → Bugbear”")
    await expect(bugbear).to_contain_text("14 hp")
    await expect(page.locator(".gb-card").first).to_contain_text("Undone")
    assert b"Fighter" not in b"".join(file.read_bytes() for file in bridge.data_dir.iterdir())


async def test_under_condordm_the_dragon_carries_the_mystic_on_its_tail(page, bridge):
    await page.get_by_label("Ruleset").select_option("condordm")
    await face(page, "Mystic", "Dragon")
    await page.get_by_label("Grab by the").select_option("tail")
    bridge.roll(18, 4)
    await click(page, "Grab")
    await expect(page.locator("#map")).to_contain_text("tail, hold")
    await token(page, "Dragon").press("ArrowDown")
    await expect(token(page, "Mystic")).to_have_css("--y", "2")


async def test_a_mob_throws_nobody_too_large_and_the_thrown_land_where_clicked(page, bridge):
    await token(page, "Guard 1").click()
    for number in (2, 3, 4):
        await token(page, f"Guard {number}").click(modifiers=["Shift"])
    await token(page, "Ogre").click()
    bridge.roll(5, 5)
    await click(page, "Drop weapon and grab")
    await click(page, "Save it")
    await expect(page.locator("#panel")).to_contain_text("helped by Guard 2, Guard 3, Guard 4")
    await expect(page.locator("#panel")).to_contain_text("Ogre is too large for Guard 1 to throw.")

    await labelled(page, "Start over").click()
    await expect(page.locator(".gb-card")).to_have_count(0)
    await face(page, "Fighter", "Bugbear")
    bridge.roll(15, 15, 19, 2, 1)
    for move in ("Drop weapon and grab", "Save it", "Next round", "Throw", "Pick on the map"):
        await click(page, move)
    box = await page.locator("#map").bounding_box()
    await page.locator("#map").click(position={"x": box["width"] / 6, "y": box["height"] / 14})
    await expect(token(page, "Bugbear")).to_have_css("--x", "1")
    await expect(token(page, "Bugbear")).to_have_css("--y", "0")


async def test_a_prisoner_is_dragged_across_the_practice_table(page, bridge):
    await face(page, "Fighter", "Bugbear")
    bridge.roll(15, 15, 19, 2)
    for move in ("Drop weapon and grab", "Save it", "Next round", "Restrain"):
        await click(page, move)
    await expect(page.locator(".rope-label")).to_contain_text("restrained")
    box = await page.locator("#map").bounding_box()
    await page.locator("#map").click(position={"x": box["width"] / 18, "y": box["height"] / 14})
    await expect(token(page, "Bugbear")).to_have_css("--x", "1")
    await expect(page.locator(".gb-prompt")).to_have_count(0)


DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const drop = new DragEvent("drop", {dataTransfer, bubbles: true});
  document.querySelector("#map").dispatchEvent(drop);
}"""


async def test_an_actor_export_is_dropped_on_the_map_and_takes_damage(page, bridge):
    await page.evaluate(DROP, ["notes.txt", "not an actor"])
    await expect(page.locator("#alert")).to_contain_text("notes.txt is not JSON.")
    export = actors.monster("Gnoll", hp=9) | {"_stats": {"systemId": "ose"}}
    await page.evaluate(DROP, ["gnoll.json", json.dumps(export)])
    await expect(token(page, "Gnoll")).to_contain_text("9 hp")

    await token(page, "Fighter").press("ArrowLeft")
    await face(page, "Fighter", "Gnoll")
    bridge.roll(18, 4)
    await click(page, "Strike")
    await expect(token(page, "Gnoll")).to_contain_text("3 hp")
    await click(page, "Sheet: Gnoll")
    await expect(page.locator("#sheet")).to_contain_text("Read as ose")


async def test_corrected_hit_points_reach_the_token(page):
    export = actors.monster("Gnoll", hp=None) | {"_stats": {"systemId": "ose"}}
    await page.evaluate(DROP, ["gnoll.json", json.dumps(export)])
    await face(page, "Fighter", "Gnoll")
    await click(page, "Sheet: Gnoll")
    await page.get_by_label("Hit points", exact=True).fill("30")
    await page.locator("#sheet").get_by_role("button", name="Save").click()
    await expect(token(page, "Gnoll")).to_contain_text("30 hp")


async def test_the_page_has_the_set_up_steps_the_module_and_the_state_of_foundry(page, night):
    await expect(page.locator("#manifest")).to_have_text(f"{page.url}module.json")
    async with page.expect_download() as download:
        await page.get_by_text("download the module").click()
    archive = (await (await download.value).path()).read_bytes()
    assert "scripts/main.js" in zipfile.ZipFile(io.BytesIO(archive)).namelist()
    await expect(page.locator("#state")).to_contain_text("Foundry is not connected yet")
    await night.gm()
    await expect(page.locator("#state")).to_contain_text("Foundry is connected")
