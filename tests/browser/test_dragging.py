"""Prisoners, victims and riders follow a token that moves."""

import math
from itertools import combinations, pairwise

import pytest
from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import labelled, until
from tests.support import monsters


def apart(night, one, other):
    """In spaces, between two tokens one space wide."""
    (x, y), (x2, y2) = night.place(one), night.place(other)
    return max(abs(x - x2), abs(y - y2))


async def take_prisoner(night, gm, alice):
    await gm.set_status(night.bugbear, "sleep")
    assert await alice.api("move", "grab", night.brand, night.bugbear) is None
    await until(alice.labels, ["2 hands"])


async def watch_moves(seat, token):
    await seat.run(
        """(uuid) => {
            window.walked = [];
            Hooks.on("moveToken", (moved, {origin, passed}) => moved.uuid === uuid &&
                walked.push([origin, ...passed.waypoints].map(({x, y}) => [x / 100, y / 100])));
        }""",
        token,
    )


def build_corridor(night):
    """One space wide: west along row 5, north up column 4, and west again along row 1."""
    for side in ([(11, 5), (5, 5), (5, 1), (0, 1)], [(11, 6), (4, 6), (4, 2), (0, 2)]):
        for wall in pairwise(side):
            night.world.add_wall(night.scene, *wall)


async def test_a_prisoner_walks_sixty_feet_of_corridor_behind_his_holder(night):
    build_corridor(night)
    gm, alice = await night.gm(canvas=False), await night.player()
    await take_prisoner(night, gm, alice)
    await watch_moves(alice, night.bugbear)
    assert await alice.walk(night.brand, (4, 5), (4, 1), (0, 1))
    await until(lambda: night.place(night.bugbear), (1, 1))
    assert await alice.run("() => walked") == [[[9, 5], [8, 5], [4, 5], [4, 1], [1, 1]]]
    await alice.told("half speed")
    await alice.picture("dragging")

    # Back again, a step at a time and faster than the prisoner follows.
    for space in [(1, 1), (2, 1), (3, 1), (4, 1), (4, 2), (4, 3), (4, 4), (4, 5), (5, 5)]:
        assert await alice.drag(night.brand, *space)
    await until(lambda: night.place(night.bugbear), (4, 5))
    await expect(gm.tray).to_be_empty()
    assert await gm.notifications("warning") == []


@pytest.mark.parametrize("grid", ["square", "hex", "gridless"])
async def test_helpers_come_along_and_nobody_ends_on_a_token_or_behind_a_wall(begin, grid):
    night = await begin(grid)
    helper = night.add(actors.hero("Wren"), 9, 6, owner="Alice")
    bystander = night.add(actors.monster("Orc"), 2, 2)
    night.world.add_wall(night.scene, (4, 0), (4, 6))
    gm, alice = await night.gm(), await night.player()
    await take_prisoner(night, gm, alice)
    assert await alice.api("move", "assist", helper, night.brand) is None
    assert await alice.walk(night.brand, (8, 9), (2, 9), (2, 1))
    await until(lambda: all(night.place(each)[1] < 4 for each in (night.bugbear, helper)))

    assert apart(night, night.brand, night.bugbear) < 1.5
    assert all(night.place(each)[0] <= 3 for each in (night.bugbear, helper))
    for pair in combinations([night.brand, night.bugbear, helper, bystander], 2):
        assert math.dist(*map(night.place, pair)) > 0.98
    assert (await gm.api("status", helper))["conditions"] == ["grappling"]
    await expect(gm.tray.get_by_role("group")).to_have_count(0)  # No question for the DM.


async def help_with_prisoner(night):
    """Bob's Wren helps Brand, and has her panel open."""
    wren = night.add(actors.hero("Wren"), 9, 6, owner="Bob")
    gm, alice, bob = await night.gm(canvas=False), await night.player(), await night.player("Bob")
    await take_prisoner(night, gm, alice)
    assert await bob.api("move", "assist", wren, night.brand) is None
    await bob.face(wren, night.bugbear)
    return gm, alice, bob


async def test_a_helper_who_is_still_on_her_way_can_tie_the_prisoner(night):
    _gm, alice, bob = await help_with_prisoner(night)
    slow = night.world.hold_reply(lambda write: "delivered" in str(write.data))
    assert await alice.walk(night.brand, (2, 5))
    await slow.sprung()
    await labelled(bob.panel, "Bind feet").click()
    await bob.api("open")
    await expect(bob.panel.locator("[aria-busy]")).to_have_count(0)
    slow.release()
    await expect(bob.panel.get_by_role("alert", include_hidden=True)).to_be_empty()
    await bob.shows(night.bugbear, "grabbed", "hobbled", "sleep")


async def test_a_click_that_another_players_move_overtakes_is_refused_aloud(night):
    _gm, alice, bob = await help_with_prisoner(night)
    await labelled(bob.panel, "Bind feet").hover()
    await bob.page.mouse.down()
    assert await alice.api("move", "bind", night.brand, night.bugbear) is None
    await bob.shows(night.bugbear, "bound", "grabbed", "sleep")
    await bob.page.wait_for_timeout(1000)  # Were the panel to be redrawn, it would be by now.
    await bob.page.mouse.up()
    await expect(bob.panel.get_by_role("alert")).to_contain_text("has just changed")
    await expect(labelled(bob.panel, "Bind hands")).to_have_count(0)


@pytest.mark.parametrize("grid", ["hex", "gridless"])
async def test_a_prisoner_goes_round_the_end_of_a_wall_on_any_grid(begin, grid):
    night = await begin(grid)
    night.world.add_wall(night.scene, (5, 0), (5, 6))
    gm, alice = await night.gm(), await night.player()
    await take_prisoner(night, gm, alice)
    await watch_moves(alice, night.bugbear)
    assert await alice.walk(night.brand, (7, 9), (2, 9), (2, 1))
    await until(lambda: night.place(night.bugbear)[1] < 3)
    await until(lambda: alice.run("() => walked.length"), 1)
    [path] = await alice.run("() => walked")
    assert [min(a[1], b[1]) > 6 for a, b in pairwise(path) if a[0] >= 4.5 > b[0]] == [True]
    assert 0.98 < math.dist(night.place(night.brand), night.place(night.bugbear)) < 1.5


async def test_a_prisoner_is_taken_upstairs_and_placed_by_the_walls_there(begin):
    night = await begin(generation=14)
    attic = night.world.add_level(night.scene, "Attic", 10, 20)
    night.world.add_wall(night.scene, (9, 0), (9, 11), levels=[attic])
    gm, alice = await night.gm(), await night.player()
    await take_prisoner(night, gm, alice)
    await alice.update(night.brand, {"level": attic, "elevation": 10})
    await until(lambda: night.world.get(night.bugbear)["level"], attic)
    assert (night.place(night.bugbear)[0], night.world.get(night.bugbear)["elevation"]) == (8, 10)


async def test_the_dm_is_asked_when_there_is_no_room_for_a_prisoner(night):
    for wall in pairwise([(1, 1), (2, 1), (2, 2), (1, 2), (1, 1)]):
        night.world.add_wall(night.scene, *wall)
    gm, alice = await night.gm(), await night.player()
    await take_prisoner(night, gm, alice)
    await gm.update(night.brand, {"x": 100, "y": 100})
    await gm.told("There is no room for Bugbear beside Brand.")
    await expect(gm.tray).to_contain_text("Brand holds Bugbear, who is out of reach.")
    assert night.place(night.bugbear) == (9, 5)


async def test_the_swallowed_travel_inside_and_come_out_beside(night):
    worm = actors.monster("Purple Worm", "15d8", 60, weapon=("Bite", "2d8"))
    worm["system"]["details"] = {"biography": "Swallow: a victim is swallowed whole on a 19 or 20."}
    worm = night.add(worm, 5, 4, width=3)
    gm = await night.gm()
    assert await gm.api("move", "seize", worm, night.brand) is None
    await until(lambda: night.place(night.brand), (6, 5))
    await until(gm.labels, ["swallowed"])
    await gm.drag(worm, 0, 0)
    await until(lambda: night.place(night.brand), (1, 1))
    await gm.picture("swallowed")
    await gm.update_actor(worm, {"system.hp.value": 0})
    await until(lambda: night.place(night.brand) in [(3, 1), (1, 3)])
    await expect(gm.tray).to_be_empty()


@pytest.mark.parametrize("grid", ["square", "gridless"])
async def test_two_who_are_swallowed_do_not_hide_each_other(begin, grid):
    night = await begin(grid)
    worm, victims = night.add(monsters.purple_worm(), 7, 6, width=3), (night.brand, night.bugbear)
    gm = await night.gm()
    for victim in victims:
        assert await gm.api("move", "seize", worm, victim) is None
    await until(gm.labels, ["swallowed"] * 2)
    await gm.drag(worm, 1, 1)
    await until(lambda: all(1 <= at <= 3 for each in victims for at in night.place(each)))
    assert apart(night, *victims) == 1
    await gm.picture("two-swallowed")


async def test_three_stirges_ride_along_each_in_a_space_of_its_own(night):
    stirges = [night.add(monsters.stirge(), 7, row) for row in (4, 5, 6)]
    gm, alice = await night.gm(), await night.player()
    for stirge in stirges:
        assert await gm.api("move", "seize", stirge, night.brand) is None
    await until(alice.labels, ["latched on"] * 3 + ["1", "2", "3"])
    assert await alice.drag(night.brand, 0, 0)
    await until(lambda: sorted(map(night.place, stirges)), [(0, 1), (1, 0), (1, 1)])
    await alice.picture("stirges")
    await expect(gm.tray).to_be_empty()


async def test_the_flung_land_where_the_dm_puts_them_and_undo_brings_them_back(night):
    night.choose(ruleset="condordm")
    ogre = night.add(actors.monster("Ogre", "4d8+1"), 8, 6)
    gm, alice = await night.gm(), await night.player()
    night.bridge.roll(15, 19, 12, 3, 2)
    assert await alice.api("move", "grab", night.brand, ogre) is None
    await expect(gm.tray).to_contain_text("Where does Brand land, flung by Ogre?")
    await alice.shows(night.brand, "prone")
    await gm.picture("flung")
    await expect(alice.tray).not_to_contain_text("Pick on the map")
    await gm.answer("Pick on the map")
    await gm.click_map(9, 5)
    await gm.told("There is no room on that spot.")
    await gm.click_map(4, 2)
    await until(lambda: night.place(night.brand), (4, 2))
    await gm.click("Undo “Brand: Grab → Ogre”")
    await until(lambda: (night.place(night.brand), night.hp(night.brand)), ((8, 5), 20))
