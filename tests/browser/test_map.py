"""The map shows the grapple, and keeps its ends together."""

import pytest
from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import until

OUT_OF_REACH = "is out of reach."


async def why_no_punch(seat, who, target):
    (punch,) = [move for move in await seat.api("moves", who, target) if move["move"] == "punch"]
    return punch["closed"]


async def test_a_line_joins_holder_and_held_but_never_betrays_a_hidden_token(night):
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, night.brand, night.bugbear)
    await until(alice.labels, ["2 hands"])
    assert {(line["from"][0], line["to"][0]) for line in await alice.lines()} == {(850, 950)}

    await gm.update(night.bugbear, {"hidden": True})
    await until(alice.lines, [])
    assert await alice.labels() == []
    assert await gm.labels() == ["2 hands"]


@pytest.mark.parametrize("grid", ["square", "hex", "gridless"])
async def test_moves_need_reach_even_if_the_gm_has_no_canvas(begin, grid):
    night = await begin(grid)
    far = night.add(actors.monster("Orc"), 10, 5)
    giant = night.add(actors.monster("Giant"), 5.5 if grid == "hex" else 5, 4, width=3)
    far_giant = night.add(actors.monster("Titan"), 3, 4, width=3)
    flier = night.add(actors.monster("Harpy"), 8, 4, elevation=20)
    await night.gm(canvas=False)
    alice = await night.player()
    assert await why_no_punch(alice, night.brand, night.bugbear) is None
    assert await why_no_punch(alice, night.brand, giant) is None
    for token in (far, far_giant, flier):
        assert OUT_OF_REACH in await why_no_punch(alice, night.brand, token)


async def test_nobody_reaches_through_a_closed_door(night):
    door = night.world.add_wall(night.scene, (9, 4), (9, 7), door=1)
    await night.gm(scene=night.world.add_scene(name="Elsewhere"))
    alice = await night.player()
    assert OUT_OF_REACH in await why_no_punch(alice, night.brand, night.bugbear)
    night.world.update(door, {"ds": 1})
    await until(lambda: why_no_punch(alice, night.brand, night.bugbear), None)


async def test_the_thrower_picks_the_landing_spot_and_undo_brings_the_thrown_back(night):
    night.world.add_wall(night.scene, (7, 6), (10, 6))
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, night.brand, night.bugbear)
    night.bridge.roll(19, 2, 2)
    assert await alice.api("move", "throw", night.brand, night.bugbear) is None

    for attempt, square in enumerate([(8, 6), (11, 5)], 1):
        await alice.answer("Pick on the map")
        await alice.click_map(*square)
        refusals = ["Pick a spot next to the thrower, with no wall between."] * attempt
        await until(lambda: alice.notifications("warning"), refusals)
    await alice.answer("Pick on the map")
    await alice.click_map(7, 4)
    await until(lambda: night.place(night.bugbear), (7, 4))
    await expect(gm.tray).to_be_empty()
    assert night.hp(night.bugbear) == 12

    await gm.click("Undo “Brand: Throw → Bugbear”")
    await gm.shows(night.bugbear, "grabbed")
    assert (night.place(night.bugbear), night.hp(night.bugbear)) == ((9, 5), 14)


async def test_a_player_is_told_why_his_token_stays(night):
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, night.brand, night.bugbear)
    assert not await alice.drag(night.brand, 3, 3)
    await alice.update(night.brand, {"elevation": 60})
    assert night.world.get(night.brand)["elevation"] == 0
    await alice.told("Brand is holding on and cannot walk away. Let go first")
    await alice.api("move", "release", night.brand, night.bugbear)
    await alice.shows(night.brand)
    assert await alice.drag(night.brand, 8, 4)

    await gm.api("move", "drop", night.bugbear)
    await until(night.card_count, 3)
    await night.set_hold(gm, night.bugbear, night.brand)
    assert not await alice.drag(night.brand, 3, 3)
    await alice.told("Brand is held and cannot walk away. Escape first")


async def test_a_dragon_carries_those_who_cling_to_it(night):
    dragon = night.add(actors.monster("Red Dragon", "10d8", 45), 5, 4, width=3)
    gm = await night.gm()
    await night.set_hold(gm, night.brand, dragon)
    assert await gm.drag(dragon, 1, 6)
    await until(lambda: night.place(night.brand), (4, 7))
    await gm.update(dragon, {"elevation": 60})
    await until(lambda: night.world.get(night.brand)["elevation"], 60)
    await expect(gm.tray).to_be_empty()
    await gm.shows(dragon, "grabbed")


async def test_the_gm_who_drags_one_end_away_moves_both_or_ends_the_hold(night):
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear)
    await gm.drag(night.bugbear, 12, 8)
    await expect(gm.tray).to_contain_text("Bugbear has been moved out of reach")
    await gm.drag(night.brand, 8, 2)
    await gm.answer("Move them together")
    await until(lambda: night.place(night.brand), (11, 8))
    await gm.shows(night.bugbear, "grabbed")

    await gm.drag(night.brand, 8, 2)
    await gm.answer("End the hold")
    await gm.shows(night.bugbear)
    await gm.shows(night.brand)
    assert night.place(night.bugbear) == (12, 8)


async def test_a_wall_on_another_floor_is_no_obstacle(begin):
    night = await begin(generation=14)
    wall = night.world.add_wall(night.scene, (9, 4), (9, 7), levels=["attic"])
    gm = await night.gm()
    assert await why_no_punch(gm, night.brand, night.bugbear) is None
    night.world.update(wall, {"levels": ["ground"]})
    assert OUT_OF_REACH in await why_no_punch(gm, night.brand, night.bugbear)
