"""Rounds and the pause as a real table has them: slow writes, a bridge that is away, and sides."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import until


@pytest.fixture
async def gm(night):
    return await night.gm()


@pytest.fixture
async def pin(night, gm):
    """The bugbear crushes Brand for 1 as each round ends. Returns Brand's hit points."""
    await night.set_hold(gm, night.bugbear, night.brand, "Pinned")
    await gm.api("keepCrushing", [night.bugbear])
    return night.hp(night.brand)


async def test_quick_clicks_over_slow_writes_lose_no_round_and_the_start_adds_none(night, gm, pin):
    combat = await night.combat(gm)
    night.world.slow_writes(0.08)
    for _ in range(4):
        await gm.next_round(combat)
    await until(lambda: night.hp(night.brand), pin - 4)
    await gm.api("moves", night.bugbear)
    assert night.hp(night.brand) == pin - 4


async def test_a_combat_that_ends_while_the_bridge_is_away_loses_no_round(night, gm, pin):
    combat = await night.combat(gm)
    await gm.api("moves", night.bugbear)
    await night.bridge.kill()
    await gm.update(combat, {"round": 4})
    await gm.delete(combat)
    await until(lambda: night.world.setting("grapple-bridge.ended") is not None)
    await gm.reload()
    await night.bridge.start()
    await expect(gm.tray).to_contain_text("missed the ends of 3 rounds")
    await gm.picture("missed-rounds")
    await gm.answer("Play")
    await until(lambda: night.hp(night.brand), pin - 3)
    await expect(gm.tray).to_contain_text("holds still stand")


async def test_wrestlers_whom_the_tracker_does_not_list_follow_it(night, gm, pin):
    sides = [night.add(actors.monster(name), col, 1) for col, name in enumerate(("Us", "Them"))]
    await gm.next_round(await night.combat(gm, *sides))
    await until(lambda: night.hp(night.brand), pin - 1)


async def test_a_viewed_combat_gives_reminders_beside_an_active_one(night, gm, pin):
    await night.combat(gm, night.add(actors.monster("Sentry"), 1, 1))
    viewed = await gm.create_combat(night.bugbear, night.brand, active=False)
    await gm.start_combat(viewed)
    await expect(gm.tray.locator(".gb-due", has_text="Bugbear")).to_contain_text("turn")


async def test_typed_dice_reach_the_trackers_round_end(begin):
    night = await begin()
    night.choose(crush_damage="1d6")
    gm = await night.gm()
    await night.set_hold(gm, night.bugbear, night.brand, "Pinned")
    await gm.api("keepCrushing", [night.bugbear])
    combat, hp = await night.combat(gm), night.hp(night.brand)
    await gm.api("moves", night.bugbear)
    await gm.unfold("Dice from the table")
    box = gm.panel.locator(f'input[name="{night.bugbear}"]')
    await box.fill("5, 2")
    await gm.next_round(combat)
    await until(lambda: night.hp(night.brand), hp - 5)
    await gm.told("not called for: 2")
    await expect(box).to_have_value("")


async def test_a_pause_holds_the_countdown_and_the_players(begin):
    night = await begin()
    night.choose(countdown=2)
    gm, alice = await night.gm(), await night.player()
    night.world.pause()
    await until(lambda: gm.run("() => game.paused"))
    refusal = await alice.api("move", "punch", night.brand, night.bugbear)
    assert "The game is paused" in refusal["message"]

    night.bridge.roll(1, 1)
    await gm.face(night.brand, night.bugbear)
    await gm.panel.get_by_role("button", name="grab").first.click()
    await expect(gm.tray.get_by_role("timer")).to_contain_text("aused")
    await asyncio.sleep(2.5)
    await expect(gm.tray.locator("button[name=pause]")).to_have_count(0)
    await expect(gm.panel.locator(".gb-suggested", has_text="Next round")).to_have_count(0)
    await gm.picture("paused")
    assert night.card_count() == 0
    night.world.pause(paused=False)
    await until(night.card_count, 1)
