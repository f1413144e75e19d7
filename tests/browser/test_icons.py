"""Icons that come and go by no GM's hand, and hit points among effects and systems' own hooks."""

import copy

import pytest
from playwright.async_api import expect

from tests.bridge.sheets import actors as samples
from tests.browser import actors
from tests.browser.night import ID, until
from tests.browser.test_ropes import BOUND, played_as
from tests.browser.test_sheet_attacks import fresh
from tests.browser.test_sheets import LIVE

PINNED = ("grabbed", "pinned", "prone", "taken_down")


async def pin(night, gm, who, target):
    await night.set_hold(gm, who, target, "Pinned")
    await gm.shows(target, *PINNED)


async def undo(gm, who):
    await gm.face(who)
    await gm.panel.get_by_role("button", name="Undo").click()


async def choke_to_death(night, gm):
    """Brand chokes the bugbear, who keeps his hit points."""
    await night.set_hold(gm, night.brand, night.bugbear, part="neck")
    combat = await night.combat(gm)
    await gm.api("move", "choke", night.brand, night.bugbear)
    for _ in range(3):
        await gm.next_round(combat)
        night.bridge.roll(1, 1)
        assert await gm.api("move", "choke", night.brand, night.bugbear) is None
    await gm.answer("Confirm the death")
    await until(lambda: has(gm, night.bugbear, "dead"))
    return combat


async def has(seat, token, icon):
    return icon in await seat.conditions(token)


async def test_an_import_frees_nobody_and_ties_nobody_with_or_without_a_gm_there(night):
    gm, alice = await night.gm(), await night.player()
    free = copy.deepcopy(night.world.actor(night.brand))
    await pin(night, gm, night.bugbear, night.brand)
    await alice.import_actor(night.brand, free)
    await played_as(alice, night.brand, *PINNED)

    await gm.close()
    await alice.import_actor(night.brand, free)
    assert not await alice.drag(night.brand, 2, 2)
    gm = await night.gm()
    await played_as(alice, night.brand, *PINNED)
    assert night.card_count() == 1

    await gm.set_status(night.brand, BOUND)
    await played_as(alice, night.brand, "bound", *PINNED)
    tied = copy.deepcopy(night.world.actor(night.brand))
    for _ in range(2):
        await undo(gm, night.brand)
        await until(lambda: has(gm, night.brand, "bound"), False)
    await played_as(alice, night.brand)
    stranger = night.add(actors.hero("Wren"), 2, 2, owner="Alice")
    for token in night.brand, stranger:
        await alice.import_actor(token, tied)
        await played_as(alice, token)
    assert night.card_count() == 2


async def test_copies_lose_the_icons_of_a_hold_whenever_they_were_made(night):
    gm = await night.gm()
    await pin(night, gm, night.brand, night.bugbear)
    scene = await gm.duplicate_scene(night.scene)
    await until(lambda: night.world.actor(night.bugbear.replace(night.scene, scene))["effects"], [])
    await gm.close()
    double = night.world.create("Actor", night.world.actor(night.brand))
    pasted = night.world.create("Token", night.world.get(night.bugbear), scene)
    gm = await night.gm()
    await until(
        lambda: night.world.get(double)["effects"] + night.world.actor(pasted)["effects"], []
    )
    await played_as(gm, night.bugbear, *PINNED)


async def test_an_unlinked_token_inherits_no_icons_from_a_linked_one(night):
    chief = night.world.add_token(night.scene, night.bugbear_actor, 7, 5, linked=True)
    gm = await night.gm()
    await gm.set_status(chief, BOUND)
    await until(night.card_count, 1)
    await night.set_hold(gm, night.brand, chief, "Pinned")
    await played_as(gm, chief, "bound", *PINNED)
    await played_as(gm, night.bugbear)
    assert await gm.run(LIVE, night.bugbear, "system.ac.value") == 5


async def test_icons_that_a_gm_takes_off_with_no_bridge_are_a_ruling_after_a_reload(night):
    gm = await night.gm()
    await night.set_hold(gm, night.bugbear, night.brand)
    await gm.shows(night.brand, "grabbed")
    await gm.close()
    helper, alice = await night.gm("Ash", paired=False), await night.player()
    await helper.set_status(night.brand, f"{ID}-grabbed", active=False)
    await until(lambda: alice.drag(night.brand, 8, 6))
    await helper.close()
    gm = await night.gm()
    await played_as(gm, night.bugbear)
    await expect(gm.cards.last).to_contain_text("The DM overrules")


async def test_the_choked_are_defeated_in_the_tracker_until_the_dm_takes_the_skull_off(night):
    night.choose(ruleset="condordm")
    gm = await night.gm()
    combat = await choke_to_death(night, gm)

    def defeated():
        return [each["defeated"] for each in night.world.get(combat)["combatants"]]

    await until(defeated, [False, True])
    await gm.set_status(night.bugbear, "dead", active=False)
    await until(defeated, [False, False])
    assert not await has(gm, night.bugbear, "dead")


@pytest.fixture
async def depths(begin):
    hero, brute = fresh(samples.DEPTHS_CHARACTER, "Brand"), fresh(samples.DEPTHS_MONSTER, "Brute")
    return await begin(brand=hero, bugbear=brute, system="fantastic-depths")


async def test_a_skull_that_the_game_system_takes_off_comes_back(depths):
    depths.choose(ruleset="condordm")
    gm = await depths.gm()
    await choke_to_death(depths, gm)
    await gm.update_actor(depths.bugbear, {"system.hp.value": 3})
    await until(lambda: depths.world.actor(depths.bugbear)["system"]["combat"]["isDead"], False)
    await gm.settle()
    await until(lambda: has(gm, depths.bugbear, "dead"))
    await expect(gm.cards.last).not_to_contain_text("The DM overrules")


async def test_undoing_a_kill_does_not_race_the_game_system_for_its_skull(depths):
    gm = await depths.gm()
    await gm.update_actor(depths.bugbear, {"system.hp.value": 1})
    depths.bridge.roll(20, 2)
    await gm.api("move", "punch", depths.brand, depths.bugbear)
    await gm.shows(depths.bugbear, "dead")
    depths.world.slow_writes(0.08)
    await undo(gm, depths.brand)
    await until(lambda: depths.hp(depths.bugbear), 1)
    await gm.shows(depths.bugbear)
    await until(lambda: depths.world.in_flight, 0)
    assert await gm.notifications("error") == []


async def test_damage_and_undo_change_the_hit_points_that_an_effect_has_raised(night):
    effect = night.world.add_effect(night.bugbear, {"system.hp.value": 5})
    gm = await night.gm()

    async def punch():
        night.bridge.roll(20, 1)
        await gm.api("move", "punch", night.brand, night.bugbear)

    await punch()
    await until(lambda: gm.run(LIVE, night.bugbear, "system.hp.value"), 19 - 3)
    await undo(gm, night.brand)
    await until(lambda: gm.run(LIVE, night.bugbear, "system.hp.value"), 19)

    night.world.update(effect, {"changes": [{"key": "system.hp.value", "mode": 5, "value": "9"}]})
    await until(lambda: gm.run(LIVE, night.bugbear, "system.hp.value"), 9)
    await punch()
    await gm.told("keeps the hit points of Bugbear at 9, where the card makes them 6")
