"""Doors, levels, regions, and what modules do to tokens."""

import pytest
from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import until
from tests.browser.standin import GROUND
from tests.browser.test_dragging import take_prisoner
from tests.browser.test_map import OUT_OF_REACH, why_no_punch
from tests.support import monsters


async def throw(night, gm):
    await night.set_hold(gm, night.brand, night.bugbear)
    night.bridge.roll(19, 2, 1)
    assert await gm.api("move", "throw", night.brand, night.bugbear) is None


async def test_reach_heeds_levels_balconies_and_depth(begin):
    night = await begin(generation=14)
    world, brand, bugbear = night.world, night.brand, night.bugbear
    beside = world.add_level(night.scene, "Next door", 0, 20, floor=False)
    gm = await night.gm(canvas=False)

    async def reaches(**changes):
        world.update(bugbear, changes)
        reason = await why_no_punch(gm, brand, bugbear)
        assert reason is None or OUT_OF_REACH in reason
        return reason is None

    assert not await reaches(level=beside)
    assert not await reaches(level=GROUND, elevation=15)
    world.update(brand, {"depth": 3})
    assert await reaches(elevation=15, depth=0)
    world.add_surface(night.scene, (9, 0), (14, 11), 15)
    assert not await reaches(elevation=15)

    world.update(brand, {"x": -300})  # Off the canvas, a token occupies no space.
    assert await reaches(x=-200, elevation=0)


@pytest.mark.parametrize("hook", ["preMoveToken", "preUpdateToken"])
async def test_either_hook_keeps_the_held_on_his_space_and_level(begin, hook):
    night = await begin(generation=14, move_hooks=(hook,))
    beside = night.world.add_level(night.scene, "Next door", 0, 20, floor=False)
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, night.bugbear, night.brand)
    await until(alice.labels, ["2 hands"])
    assert not await alice.drag(night.brand, 2, 2)
    assert not await alice.teleport(night.brand, 8, 5, level=beside)
    await gm.teleport(night.brand, 8, 5, level=beside)
    await expect(gm.tray).to_contain_text("Brand has been moved out of reach")


async def test_undoing_a_throw_restores_the_level_and_puts_nobody_on_a_token(begin):
    night = await begin(generation=14)
    world = night.world
    attic = world.add_level(night.scene, "Attic", 10, 20)
    orc = night.add(actors.monster("Orc"), 1, 1)
    gm = await night.gm()
    await throw(night, gm)
    await gm.view(night.scene, attic)
    await gm.answer("Pick on the map")
    await gm.told("View the level of the throw")
    await gm.view(night.scene, GROUND)
    await gm.answer("Pick on the map")
    await gm.click_map(7, 5)
    await until(lambda: night.place(night.bugbear), (7, 5))

    world.update(night.bugbear, {"level": attic, "elevation": 10})
    await gm.drag(orc, 9, 5)
    await gm.select(night.brand)
    await gm.click("Undo “Brand: Throw → Bugbear”")
    await until(lambda: night.place(night.bugbear) in [(9, 4), (9, 6)])
    assert [world.get(night.bugbear)[key] for key in ("level", "elevation")] == [GROUND, 0]


async def test_a_door_that_shuts_before_the_prisoner_is_through_keeps_him_out(night):
    door = night.world.add_door(night.scene, (6, 0), (6, 11))
    gm, alice = await night.gm(), await night.player()
    await take_prisoner(night, gm, alice)
    await night.bridge.kill()
    assert await alice.drag(night.brand, 3, 5)
    await gm.settle()
    night.world.set_door(door, is_open=False)
    await night.bridge.start()
    await expect(gm.tray).to_contain_text("out of reach")
    assert night.place(night.bugbear) == (9, 5)
    await gm.answer("Move them together")
    await until(lambda: night.place(night.bugbear)[0] < 6)


async def test_a_prisoner_takes_a_teleport_with_his_captor_and_sets_nothing_off(night):
    world, scene = night.world, night.scene
    cellar = world.add_scene(name="Cellar")
    portal = world.add_teleport(scene, (8, 4), scene, (1, 5))
    world.add_region(scene, (4, 0), (5, 11))  # A trap between the two ends.
    stairs = world.add_teleport(scene, (1, 7), cellar, (3, 3))
    gm, alice = await night.gm(), await night.player()
    await take_prisoner(night, gm, alice)
    await alice.drag(night.brand, 8, 4)
    await until(lambda: night.place(night.bugbear)[0] <= 2)

    await alice.teleport(night.brand, 1, 7)  # As if he had said no to the stairs.
    assert await alice.drag(night.brand, 1, 8)
    await until(lambda: night.place(night.bugbear), (1, 7))
    assert await alice.drag(night.brand, 1, 9)
    await until(lambda: night.place(night.bugbear), (1, 8))
    await alice.drag(night.brand, 1, 7)
    await expect(alice.cards.last).to_contain_text("Brand has left the scene.")
    assert world.entered == [(night.brand, portal), (night.brand, stairs)]


async def test_the_trackers_defeated_mark_alone_ends_a_clutch(night):
    python = night.add(monsters.python(), 7, 5, width=1)
    gm = await night.gm()
    combat = await night.combat(gm, night.brand, python)
    assert await gm.api("move", "seize", python, night.brand) is None
    await until(lambda: gm.conditions(python), ["grappling"])
    await gm.set_defeated(combat, python)
    await gm.shows(night.brand)
    await expect(gm.cards.last).to_contain_text("is out of the fight")


async def test_a_numbered_namesake_has_his_number_on_the_map_for_those_who_see_him(night):
    second = night.world.add_token(night.scene, night.bugbear_actor, 8, 6, linked=False)
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, night.brand, second)
    await until(alice.labels, ["2 hands", "2"])
    await alice.picture("namesakes")
    night.world.update(second, {"hidden": True})
    await until(alice.labels, [])


async def test_a_step_in_a_crowd_asks_for_no_bystanders_occupied_spaces(night):
    for number in range(50):
        night.world.add_token(
            night.scene, night.bugbear_actor, number % 14, number // 14, name="Orc"
        )
    gm, alice = await night.gm(canvas=False), await night.player()
    await take_prisoner(night, gm, alice)
    await gm.run(
        """(uuid) => {
        const shared = Object.getPrototypeOf(foundry.utils.fromUuidSync(uuid));
        const original = shared.getOccupiedGridSpaceOffsets;
        globalThis.asked = new Set();
        shared.getOccupiedGridSpaceOffsets = function (data) {
          asked.add(this.name);
          return original.call(this, data);
        };
    }""",
        night.brand,
    )
    assert await alice.drag(night.brand, 7, 5)
    await until(lambda: night.place(night.bugbear), (8, 5))
    assert await gm.run("() => [...asked].sort()") == ["Brand", "Bugbear"]
