"""The map shows the grapple, and keeps its ends together."""

from itertools import pairwise

import pytest
from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import until
from tests.browser.standin import GROUND

OUT_OF_REACH = "is out of reach."
TOO_FAR = "Pick a spot next to where the thrower or the thrown stood, with no wall between."
NO_ROOM = "There is no room on that spot. Pick a free one on the map."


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
    night.add(actors.monster("Orc"), 8, 4)
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, night.brand, night.bugbear)
    night.bridge.roll(19, 2, 2)
    assert await alice.api("move", "throw", night.brand, night.bugbear) is None

    await alice.answer("Pick on the map")
    refusals = []
    for square, refusal in [
        ((8, 6), TOO_FAR),
        ((11, 5), TOO_FAR),
        ((8, 5), NO_ROOM),
        ((8, 4), NO_ROOM),
    ]:
        await alice.click_map(*square)
        refusals.append(refusal)
        await until(lambda: alice.notifications("warning"), refusals)
    await alice.click_map(7, 4)
    await until(lambda: night.place(night.bugbear), (7, 4))
    await expect(gm.tray).not_to_contain_text("Pick on the map")
    await expect(gm.tray.get_by_text("Brand has no attack left this round.")).to_be_visible()
    assert night.hp(night.bugbear) == 12

    await gm.click("Undo “Brand: Throw → Bugbear”")
    await gm.shows(night.bugbear, "grabbed")
    await until(lambda: (night.place(night.bugbear), night.hp(night.bugbear)), ((9, 5), 14))


async def test_a_landing_is_picked_by_keyboard_from_where_the_throw_was(night):
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, night.brand, night.bugbear)
    night.bridge.roll(19, 2, 2)
    await alice.api("move", "throw", night.brand, night.bugbear)
    await alice.shows(night.brand)
    await until(alice.labels, [])
    assert await alice.drag(night.brand, 2, 2)

    await alice.answer("Pick on the map")
    await alice.click_map(2, 3)
    await alice.told("next to where the thrower or the thrown stood")
    await alice.page.keyboard.press("Escape")
    await alice.click_map(8, 4)  # Only a click on the map, now.
    await alice.answer("Pick on the map")
    for key in ("ArrowDown", "ArrowLeft"):
        await alice.page.keyboard.press(key)
    await alice.picture("landing")
    await alice.page.keyboard.press("Enter")
    await until(lambda: night.place(night.bugbear), (8, 6))
    await expect(alice.tray).to_be_empty()
    assert len(await alice.notifications("warning")) == 1


async def test_nobody_is_thrown_off_the_map_into_its_padding(night):
    night.world.update(night.scene, {"padding": 0.05})
    night.world.update(night.brand, {"x": 100, "y": 900})
    night.world.update(night.bugbear, {"x": 200, "y": 900})
    gm = await night.gm()
    await gm.api("move", "drop", night.bugbear)
    night.bridge.roll(19, 19)
    await gm.api("move", "grab", night.brand, night.bugbear)
    await gm.face(night.brand, night.bugbear)
    await gm.click("Next round")
    night.bridge.roll(19, 2, 2)
    await gm.click("Throw")
    await gm.answer("Pick on the map")
    await gm.click_map(0, 9)
    await gm.told(NO_ROOM)


async def test_one_who_is_picking_is_told_when_the_rounds_end_closes_it(night):
    gm, alice = await night.gm(), await night.player()
    combat = await night.combat(gm)
    await night.set_hold(gm, night.brand, night.bugbear)
    night.bridge.roll(19, 2, 2)
    await alice.api("move", "throw", night.brand, night.bugbear)
    await alice.answer("Pick on the map")
    await gm.next_round(combat)
    await alice.told("It is too late to pick that spot")


async def test_a_pick_that_a_restart_interrupts_is_not_called_too_late(night):
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear)
    night.bridge.roll(19, 2, 2)
    await gm.api("move", "throw", night.brand, night.bugbear)
    await gm.answer("Pick on the map")
    await night.bridge.kill()
    await expect(gm.tray).not_to_contain_text("Pick on the map")
    await night.bridge.start()
    await gm.answer("Pick on the map")
    await gm.click_map(7, 4)
    await until(lambda: night.place(night.bugbear), (7, 4))
    assert "too late" not in " ".join(await gm.notifications())


async def test_a_door_that_shuts_on_a_hold_is_asked_about_until_it_opens(night):
    door = night.world.add_wall(night.scene, (9, 4), (9, 7), door=1, ds=1)
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear)
    await gm.update(door, {"ds": 0})
    await expect(gm.tray).to_contain_text("Brand holds Bugbear, who is out of reach.")
    await gm.picture("out-of-reach")
    await gm.update(door, {"ds": 1})
    await expect(gm.tray).to_be_empty()


async def test_a_player_is_told_why_his_token_stays(night):
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, night.brand, night.bugbear)
    assert not await alice.drag(night.brand, 3, 3)
    await alice.update(night.brand, {"elevation": 60})
    assert night.world.get(night.brand)["elevation"] == 0
    await alice.told("Brand is holding on and cannot walk away. Let go first")
    await alice.api("move", "release", night.brand, night.bugbear)
    await until(alice.labels, [])
    assert await alice.drag(night.brand, 8, 4)

    await gm.api("move", "drop", night.bugbear)
    await until(night.card_count, 3)
    await night.set_hold(gm, night.bugbear, night.brand)
    assert not await alice.drag(night.brand, 3, 3)
    await alice.told("Brand is held and cannot walk away. Escape first")


async def test_holds_anchor_in_a_game_system_that_refuses_icons(night):
    gm, alice = await night.gm(), await night.player()
    await gm.run("() => void Hooks.on('preCreateActiveEffect', () => false)")
    await night.set_hold(gm, night.brand, night.bugbear)
    await until(alice.labels, ["2 hands"])
    assert not await alice.drag(night.brand, 3, 3)
    await night.bridge.kill()
    await expect(gm.light).not_to_have_text("Grapple: connected")
    await gm.click("Clear everything")
    await until(alice.labels, [])
    assert await alice.drag(night.brand, 3, 3)
    await night.bridge.start()
    await expect(gm.cards.last).to_contain_text("Brand no longer holds Bugbear.")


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


async def test_a_dragon_never_puts_one_who_clings_to_it_into_a_sealed_room(night):
    dragon = night.add(actors.monster("Red Dragon", "10d8", 45), 5, 4, width=3)
    for wall in pairwise([(4, 0), (7, 0), (7, 3), (4, 3), (4, 0)]):
        night.world.add_wall(night.scene, *wall)
    gm = await night.gm()
    await night.set_hold(gm, night.brand, dragon)
    assert await gm.walk(dragon, (1, 4), (1, 0))
    await until(lambda: night.place(night.brand), (3, 3))
    await expect(gm.tray).to_be_empty()


async def test_moving_them_together_keeps_a_token_on_the_map_and_off_others(night):
    night.add(actors.monster("Orc"), 0, 4)
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear)
    await gm.drag(night.bugbear, 0, 5)
    await gm.answer("Keep them together")
    await until(lambda: night.place(night.brand), (0, 6))  # The nearest to his old side.
    await gm.drag(night.bugbear, 5, 5)
    await until(lambda: night.place(night.brand), (5, 6))
    await expect(gm.tray).to_be_empty()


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
    await until(lambda: night.place(night.bugbear), (12, 8))


async def test_a_wall_on_another_floor_is_no_obstacle(begin):
    night = await begin(generation=14)
    attic = night.world.add_level(night.scene, "Attic", 10, 20)
    wall = night.world.add_wall(night.scene, (9, 4), (9, 7), levels=[attic])
    gm = await night.gm()
    assert await why_no_punch(gm, night.brand, night.bugbear) is None
    night.world.update(wall, {"levels": [GROUND]})
    assert OUT_OF_REACH in await why_no_punch(gm, night.brand, night.bugbear)
