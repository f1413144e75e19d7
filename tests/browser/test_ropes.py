"""Ropes in Foundry: tied, set by hand, pasted, restored, and on an actor with two tokens."""

import re

import pytest
from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import ID, labelled, until
from tests.browser.test_sheets import LIVE

BOUND, HOBBLED = f"{ID}-bound", f"{ID}-hobbled"


async def played_as(seat, token, *conditions):
    """Both the icons and the rules."""

    async def status():
        return (await seat.api("status", token))["conditions"]

    await until(status, sorted(conditions))
    await seat.shows(token, *conditions)


@pytest.mark.parametrize("status", ["sleep", "paralysis", "stun"])
async def test_a_helpless_guard_is_bound_and_gagged_in_two_clicks_and_no_dice(night, status):
    gm, alice = await night.gm(), await night.player()
    await gm.set_status(night.bugbear, status)
    await alice.face(night.brand, night.bugbear)
    night.bridge.roll(1)
    await alice.click("Bind hands")
    await alice.click("Gag")
    await alice.shows(night.bugbear, "bound", "gagged", status)
    assert night.bridge.unrolled() == [1]

    await gm.set_status(night.bugbear, status, active=False)
    await played_as(alice, night.bugbear, "bound", "gagged")


async def test_the_dm_sets_and_cuts_ropes_in_the_panel_and_undo_rearms_the_prisoner(begin):
    night = await begin(brand=actors.hero("Brand", actors.sword()))
    gm, alice = await night.gm(), await night.player()
    ropes = gm.panel.get_by_role("group", name="Ropes on Brand")

    def armed():
        return night.world.actor(night.brand)["items"][-1]["system"]["equipped"]

    await gm.face(night.bugbear, night.brand)
    await gm.unfold("Set ropes by hand")
    for rope in ("Bound", "Hobbled"):
        await ropes.get_by_label(rope).check()
    await gm.click("Set the ropes on Brand")
    await played_as(alice, night.brand, "bound", "hobbled")
    await until(armed, False)
    await gm.picture("ropes")

    await ropes.get_by_label("Hobbled").uncheck()
    await gm.click("Set the ropes on Brand")
    await played_as(alice, night.brand, "bound")
    await gm.face(night.brand)
    for left in (["bound", "hobbled"], []):
        await gm.click("Undo “The DM overrules”")
        await played_as(alice, night.brand, *left)
    await until(armed, True)
    await expect(ropes.get_by_label("Bound")).not_to_be_checked()


async def test_each_icon_says_what_it_forbids_and_that_the_rule_is_ours(night):
    gm, alice = await night.gm(), await night.player()
    await alice.face(night.brand)
    for name, forbids in {
        "Hobbled": "cannot walk",
        "Gagged": "cast a spell with words",
        "Bound": "cast a spell with gestures",
        "Subdued": "casts no spell",
    }.items():
        await gm.set_status(night.brand, f"{ID}-{name.lower()}")
        words = re.compile(rf"{forbids}.* This rule is Grapple Bridge.+s own\.")
        badge = alice.panel.locator(".gb-badges li", has_text=name)
        await expect(badge).to_have_attribute("title", words)
        effects = {each["name"]: each for each in night.world.actor(night.brand)["effects"]}
        assert words.search(effects[name]["description"])
    assert not await alice.drag(night.brand, 2, 2)


async def test_when_time_passes_a_player_makes_his_own_try(night):
    gm, alice = await night.gm(), await night.player()
    await gm.click("Time passes")
    await expect(gm.panel).to_contain_text("time changes nothing")
    await gm.set_status(night.brand, BOUND)
    await played_as(alice, night.brand, "bound")
    await alice.face(night.brand)
    await expect(labelled(alice.panel, "Slip the ropes")).to_be_visible()
    await expect(labelled(alice.panel, "Time passes")).to_be_hidden()
    await gm.click("Time passes")
    night.bridge.roll(1)
    await alice.answer("Try")
    await played_as(alice, night.brand)


async def test_a_restored_backup_brings_back_the_ropes_of_its_day(night):
    gm = await night.gm()
    await gm.set_status(night.bugbear, BOUND)
    await played_as(gm, night.bugbear, "bound")
    await until(night.delivered, 1)
    backup = night.world.snapshot()
    assert await gm.api("move", "untie", night.brand, night.bugbear) is None
    await played_as(gm, night.bugbear)
    await gm.close()
    night.world.restore(backup)

    gm = await night.gm()
    await gm.answer("Keep the holds")
    await expect(gm.tray).to_be_empty()
    await played_as(gm, night.bugbear, "bound")


@pytest.mark.parametrize("generation", [13, 14])
async def test_the_dm_ties_and_unties_with_the_huds_icons(begin, generation):
    night = await begin(generation=generation)
    gm, alice = await night.gm(), await night.player()
    await gm.set_status(night.bugbear, BOUND)
    await played_as(alice, night.bugbear, "bound")
    await until(lambda: alice.run(LIVE, night.bugbear, "system.ac.value"), 9)
    (effect,) = night.world.actor(night.bugbear)["effects"]
    assert "spell" in effect["description"]

    await gm.set_status(night.bugbear, BOUND)
    await gm.set_status(night.bugbear, BOUND, active=False)
    await played_as(alice, night.bugbear)
    await until(night.card_count, 2)


async def test_an_icon_that_the_rules_would_ignore_is_not_put_on(night):
    gm, alice = await night.gm(), await night.player()
    await gm.set_status(night.bugbear, f"{ID}-pinned")
    await gm.told("“Pinned” follows from a hold")
    await alice.set_status(night.brand, BOUND)
    await alice.told("Only the DM can put “Bound” on by hand")
    assert await gm.icons(night.bugbear) == await gm.icons(night.brand) == []


async def test_ropes_that_were_put_on_with_the_bridge_down_count_when_it_is_back(night):
    unpaired = await night.gm(paired=False)
    await unpaired.set_status(night.bugbear, HOBBLED)
    await unpaired.close()
    await played_as(await night.gm(), night.bugbear, "hobbled")


async def test_a_pasted_prisoner_keeps_his_ropes_and_loses_the_hold_on_the_original(night):
    cells = night.world.add_scene(name="Cells")
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear)
    await gm.set_status(night.bugbear, BOUND)
    await played_as(gm, night.bugbear, "bound", "grabbed")
    cards = night.card_count()
    copy = night.world.create("Token", night.world.get(night.bugbear), cells)
    await played_as(gm, copy, "bound")
    assert night.card_count() == cards


async def test_a_linked_prisoner_is_tied_on_every_scene_and_when_he_is_placed_again(night):
    cells, actor = night.world.add_scene(name="Cells"), night.world.get(night.brand)["actorId"]
    twin = night.world.add_token(cells, f"Actor.{actor}", 2, 2)
    gm, alice = await night.gm(), await night.player(scene=cells)
    await gm.set_status(night.brand, HOBBLED)
    await played_as(alice, twin, "hobbled")
    await until(night.card_count, 1)
    assert not await alice.drag(twin, 3, 2)

    for token in (night.brand, twin):
        night.world.delete(token)
        await until(lambda token=token: gm.api("status", token), {"conditions": [], "holding": []})
    again = night.world.add_token(cells, f"Actor.{actor}", 4, 4)
    await played_as(alice, again, "hobbled")
    await gm.set_status(again, HOBBLED, active=False)
    await played_as(alice, again)
