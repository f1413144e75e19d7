"""Actors from Foundry, dropped on the practice table."""

import json

import pytest
from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import until


def exported(actor, width=1, system="ose"):
    return actor | {"_stats": {"systemId": system}, "prototypeToken": {"width": width}}


GNOLL = exported(actors.monster("Gnoll", hp=9))
BEFORE_V10 = {
    "name": "Gnoll",
    "type": "monster",
    "data": GNOLL["system"],
    "items": [],
    "flags": {"exportSource": {"system": "ose"}},
}
UNKNOWN = exported(actors.stranger("Gnoll", hp=9), system="homebrew") | {
    "prototypeToken": {"bar1": {"attribute": "vigour"}}
}


@pytest.mark.parametrize("export", [GNOLL, BEFORE_V10, UNKNOWN], ids=["new", "old", "unknown"])
async def test_an_export_lands_where_it_is_dropped_and_takes_damage(table, bridge, export):
    await table.drop({"gnoll.json": export}, at=(1, 2))
    await expect(table.token("Gnoll")).to_contain_text("9 hp")
    assert await table.place("Gnoll") == (1, 2)
    await table.face("Fighter", "Gnoll")
    bridge.roll(18, 4)
    await table.click("Strike")
    await expect(table.token("Gnoll")).to_contain_text("3 hp")
    await table.correct("Gnoll", "Hit points", "30")
    await expect(table.token("Gnoll")).to_contain_text("30 hp")


async def test_hit_points_that_were_never_rolled_can_be_corrected(table):
    await table.drop({"gnoll.json": exported(actors.monster("Gnoll", hp=None))})
    await table.face("Fighter", "Gnoll")
    await table.correct("Gnoll", "Hit points", "30")
    await expect(table.token("Gnoll")).to_contain_text("30 hp")


async def test_each_refused_file_says_why_and_the_rest_are_added(table):
    await table.drop(
        {
            "notes.txt": "not an actor",
            "sword.json": exported({"name": "Sword", "type": "weapon", "system": {}}),
            "nowhere.json": actors.monster("Kobold"),
            "huge.json": GNOLL | {"flags": "x" * 3_000_000},
            "gnoll.json": GNOLL,
        }
    )
    await expect(table.token("Gnoll")).to_contain_text("9 hp")
    for cause in (
        "notes.txt is not JSON.",
        "sword.json is not a Foundry actor.",
        "nowhere.json does not say which game system it is from.",
        "huge.json is too large",
    ):
        await expect(table.alert).to_contain_text(cause)
    await expect(table.token("Kobold")).to_have_count(0)


async def test_two_of_one_name_are_told_apart_on_the_map_as_in_the_panel(table):
    await table.drop({"gnoll.json": GNOLL, "copy.json": GNOLL})
    await table.token("Gnoll 2").click()
    await expect(table.panel).to_contain_text("Sheet: Gnoll 2")


async def test_a_dropped_folder_is_refused_in_words(table, tmp_path):
    (tmp_path / "bestiary").mkdir()
    (tmp_path / "gnoll.json").write_text(json.dumps(GNOLL), encoding="utf-8-sig")
    files = [str(tmp_path / name) for name in ("bestiary", "gnoll.json")]
    x, y = await table.point(0, 0)
    session = await table.page.context.new_cdp_session(table.page)
    for step in ("dragEnter", "dragOver", "drop"):
        data = {"items": [], "files": files, "dragOperationsMask": 1}
        await session.send("Input.dispatchDragEvent", {"type": step, "x": x, "y": y, "data": data})
    await expect(table.alert).to_contain_text("bestiary is a folder")
    await expect(table.token("Gnoll")).to_be_visible()


async def test_wide_tokens_fit_and_the_map_grows_until_it_is_full(table):
    giants = {f"{n}.json": exported(actors.monster(f"Giant {n}"), width=3) for n in range(1, 8)}
    await table.drop({"1.json": giants.pop("1.json")})
    await until(lambda: table.place("Giant 1"), (4, 2))
    await expect(table.page.locator("#map")).to_have_css("--rows", "7")
    await table.drop(giants)
    await expect(table.alert).to_contain_text("The table has no room left for 7.json.")
    await expect(table.token("Giant 5")).to_be_in_viewport(ratio=1)


async def test_a_monsters_description_tells_how_it_grabs(table, bridge):
    words = "If its bite hits, it coils around the victim and squeezes for 2d4 damage each round."
    snake = actors.monster("Snake", weapon=("Bite", "1d4"))
    snake["items"].append(actors.item("Squeeze", "ability", {"description": f"<p>{words}</p>"}))
    await table.drop({"snake.json": exported(snake)})
    await table.face("Snake", "Fighter")
    bridge.roll(19, 1, 1, 1)
    await table.click("Strike")
    await expect(table.icon("Fighter", "Grabbed")).to_be_visible()
