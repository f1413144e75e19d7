"""Sheets are read live, and what is written to them comes off again."""

import pytest
from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import ID, labelled, until
from tests.support import monsters

LIVE = "(uuid, path) => foundry.utils.getProperty(foundry.utils.fromUuidSync(uuid).actor, path)"


def without_hit_points(actor, pool):
    actor["system"][pool].pop("value")
    actor["flags"].pop(ID, None)  # The mark that is written with them.
    return actor


async def pin_crush_and_release(night, gm, while_pinned):
    await night.set_hold(gm, night.brand, night.bugbear, "Pinned")
    await gm.shows(night.bugbear, "grabbed", "pinned", "prone", "taken_down")
    await while_pinned()
    await gm.click("Crush")
    await gm.click("Release")
    await gm.click("Stand")
    await gm.shows(night.brand)
    await gm.face(night.bugbear, night.brand)
    await gm.click("Stand")
    await gm.shows(night.bugbear)


@pytest.mark.parametrize(("generation", "statuses"), [(13, "array"), (14, "proxy"), (14, "object")])
async def test_a_pin_worsens_ac_once_and_its_release_leaves_the_actor_as_it_was(
    begin, generation, statuses
):
    night = await begin(generation=generation, status_shape=statuses, replaces_statuses=True)
    before = [night.world.actor(token) for token in (night.brand, night.bugbear)]
    gm = await night.gm()

    async def while_pinned():
        assert await gm.run(LIVE, night.bugbear, "system.ac.value") == 9
        # Against AC 9, not 13, THAC0 17 with Strength +2 needs a 6; then 11 faces lose the club.
        await expect(labelled(gm.panel, "Disarm")).to_have_text("Disarm 56%")

    await pin_crush_and_release(night, gm, while_pinned)
    assert night.world.actor(night.brand) == before[0]
    assert night.hp(night.bugbear) == 11
    after = night.world.actor(night.bugbear)
    assert without_hit_points(after, "hp") == without_hit_points(before[1], "hp")


async def test_in_an_unknown_system_the_dm_types_the_numbers_and_damage_goes_to_the_bar(begin):
    night = await begin(
        system="homebrew", brand=actors.stranger("Brand"), bugbear=actors.stranger("Troll")
    )
    before = night.world.actor(night.bugbear)
    gm = await night.gm()
    await gm.face(night.brand, night.bugbear)
    await gm.click("Check Brand's numbers")
    sheet = gm.page.locator(".gb-sheet")
    await sheet.get_by_label("THAC0").fill("15")
    await sheet.get_by_label("Strength", exact=True).fill("18")
    await labelled(sheet, "Save").click()
    await expect(sheet).to_contain_text("Saved.")
    await gm.page.locator(".application", has=sheet).get_by_label("Close Window").click()

    async def while_pinned():
        effects = night.world.actor(night.bugbear)["effects"]
        (pinned,) = [effect for effect in effects if effect["name"] == "Pinned"]
        assert "AC is 4 worse: outside the grapple panel, apply it by hand" in pinned["description"]
        assert pinned["changes"] == []

    await pin_crush_and_release(night, gm, while_pinned)
    after = night.world.actor(night.bugbear)
    assert after["system"]["vigour"]["value"] == 8
    assert without_hit_points(after, "vigour") == without_hit_points(before, "vigour")


async def test_the_wrestling_sheet_shows_sources_and_remembers_corrections(night):
    twin = night.world.add_token(night.scene, night.bugbear_actor, 8, 4, name="Twin")
    gm = await night.gm()
    sheet = gm.page.locator(".gb-sheet")

    def row(label):
        return sheet.locator("tr", has=gm.page.get_by_role("rowheader", name=label, exact=True))

    async def open_sheet(token, name):
        if await sheet.count():
            await gm.page.locator(".application", has=sheet).get_by_label("Close Window").click()
        await gm.face(token)
        await gm.click(f"Sheet: {name}")

    await open_sheet(night.bugbear, "Bugbear")
    await expect(sheet.get_by_role("rowheader")).to_have_text(
        ["THAC0", "Hit points", "Strength", "Grab AC", "Size", "Weapon damage"]
    )
    await expect(row("Size")).to_contain_text("guess")
    await expect(row("Grab AC")).to_contain_text("9")
    await sheet.get_by_label("Weapon damage").fill("id8")
    await sheet.get_by_label("Size", exact=True).select_option("Large")
    await labelled(sheet, "Save").click()
    await expect(sheet.get_by_role("alert")).to_contain_text('write dice like "1d8"')
    await gm.picture("wrestling-sheet")
    await sheet.get_by_label("Weapon damage").fill("d8")
    await labelled(sheet, "Save").click()
    await expect(row("Size")).to_contain_text("every token of this actor")
    await sheet.get_by_label("Remember for").select_option("token")
    await sheet.get_by_label("THAC0").fill("12")
    await labelled(sheet, "Save").click()
    await expect(row("THAC0")).to_contain_text("for this token")

    await open_sheet(twin, "Twin")
    await expect(sheet.get_by_label("Weapon damage", exact=True)).to_have_value("1d8")
    await expect(sheet.get_by_label("THAC0")).to_have_value("16")

    await sheet.get_by_label("Remember for").select_option("token")
    await labelled(sheet, "Save").click()
    await expect(row("Size")).to_contain_text("for this token")
    await sheet.get_by_text("All other numbers").click()
    await sheet.get_by_label("Subdual damage").fill("3")
    await sheet.get_by_label("Forget the correction of Size").click()
    await expect(row("Size")).to_contain_text("guess")
    await expect(sheet.get_by_label("Subdual damage")).to_have_value("3")


async def test_a_monsters_clutch_is_told_in_words_and_can_be_taken_away(begin):
    night = await begin(bugbear=monsters.octopus())
    gm = await night.gm()
    await gm.face(night.bugbear)
    await gm.click("Sheet: Octopus, Giant")
    sheet = gm.page.locator(".gb-sheet")
    await expect(sheet.get_by_label("Routine")).to_have_value("8 x 1d3, 1d6")
    await expect(sheet).to_contain_text("1d3 for each arm, at the end of each later round.")
    await sheet.get_by_text("All other numbers").click()
    await sheet.get_by_label("Clutch roll").scroll_into_view_if_needed()
    await gm.picture("wrestling-sheet-clutch")
    await sheet.get_by_label("Clutch", exact=True).select_option("None")
    await labelled(sheet, "Save").click()
    await expect(sheet.get_by_label("Clutch damage")).to_have_value("")


async def test_a_swordsman_drops_his_sword_to_grab_and_later_picks_it_up(begin):
    night = await begin(brand=actors.hero("Brand", actors.sword(), actors.shield()))
    night.choose(monsters_answer=True)

    def equipped():
        return [
            i["name"]
            for i in night.world.actor(night.brand)["items"]
            if i["system"].get("equipped")
        ]

    gm, alice = await night.gm(), await night.player()
    combat = await night.combat(gm)
    await alice.face(night.brand, night.bugbear)
    await expect(alice.panel).to_contain_text("Brand has no free hand.")
    night.bridge.roll(2, 15)
    await alice.panel.get_by_label("What to drop").select_option("Drop weapon and grab")
    await alice.click("Drop weapon and grab")
    await alice.shows(night.bugbear, "grabbed")
    await until(equipped, ["Shield"])
    await alice.click("Release")
    await gm.next_round(combat)
    await alice.click("Pick up weapon")
    await until(equipped, ["Sword", "Shield"])


@pytest.mark.parametrize("unrolled", [None, 0])
async def test_unrolled_hit_points_start_from_the_hit_dice(begin, unrolled):
    night = await begin(bugbear=actors.monster("Bugbear", "2d8", hp=unrolled))
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear, "Pinned")
    await gm.click("Crush")
    await until(lambda: night.hp(night.bugbear), 9 - 3)
    assert night.world.actor(night.bugbear)["system"]["hp"]["max"] == 9


async def test_temporary_hit_points_go_first_and_come_back_on_undo(begin):
    hit_points = {"attributes.hp.value": 10, "attributes.hp.max": 10, "attributes.hp.temp": 1}
    values = hit_points | {"abilities.str.value": 16, "abilities.dex.value": 10}
    brand, bugbear = (actors.actor(name, "npc", values, []) for name in ("Brand", "Bugbear"))
    night = await begin(system="dnd5e", brand=brand, bugbear=bugbear)

    def pools():
        hp = night.world.actor(night.bugbear)["system"]["attributes"]["hp"]
        return hp["value"], hp["temp"]

    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear, "Pinned")
    await gm.click("Crush")
    await until(pools, (7, 0))
    await gm.click("Undo “Brand: Crush → Bugbear”")
    await until(pools, (10, 1))
