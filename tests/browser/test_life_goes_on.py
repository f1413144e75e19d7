"""Whatever happens around a grapple, map and engine agree afterwards on both its ends."""

import pytest
from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import ID, labelled, until

PINNED = ("grabbed", "pinned", "prone", "taken_down")


@pytest.fixture
async def gm(night):
    """Brand has the bugbear pinned."""
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear, "Pinned")
    return gm


async def agree(gm, token, *conditions):
    await gm.shows(token, *conditions)

    async def known_to_the_bridge():
        return (await gm.api("status", token))["conditions"]

    await until(known_to_the_bridge, sorted(conditions))


@pytest.mark.parametrize("victim", ["brand", "bugbear"])
async def test_an_arrow_kills_either_wrestler(night, gm, victim):
    await gm.update_actor(getattr(night, victim), {"system.hp.value": 0})
    await agree(gm, night.brand, "prone")
    await agree(gm, night.bugbear, "prone")
    await expect(gm.cards.last).to_contain_text("Brand no longer holds Bugbear.")


@pytest.mark.parametrize("status", ["sleep", "unconscious"])
async def test_a_holder_who_is_put_to_sleep_lets_go(night, gm, status):
    await gm.set_status(night.brand, status)
    await agree(gm, night.bugbear, "prone")
    await gm.shows(night.brand, "prone", status)
    await gm.set_status(night.brand, status, active=False)
    await gm.click("Stand")
    await agree(gm, night.brand)


@pytest.mark.parametrize("deleted", ["bugbear", "bugbear_actor"])
async def test_the_held_is_deleted(night, gm, deleted):
    await gm.delete(getattr(night, deleted))
    await agree(gm, night.brand, "prone")


@pytest.mark.parametrize("deleted", ["brand", "scene"])
async def test_a_linked_actor_keeps_no_icon_when_its_token_or_scene_is_deleted(night, gm, deleted):
    actor = f"Actor.{night.world.get(night.brand)['actorId']}"
    await gm.delete(getattr(night, deleted))
    await until(lambda: night.world.get(actor)["effects"], [])
    if deleted == "brand":
        await agree(gm, night.bugbear, "prone")


async def test_the_dm_takes_icons_off_by_hand(night, gm):
    await gm.set_status(night.bugbear, f"{ID}-pinned", active=False)
    await agree(gm, night.bugbear, "grabbed", "prone", "taken_down")
    await gm.set_status(night.bugbear, "prone", active=False)
    await agree(gm, night.bugbear, "grabbed")
    await gm.set_status(night.brand, f"{ID}-grappling", active=False)
    await agree(gm, night.bugbear)
    await agree(gm, night.brand, "prone")


async def test_a_player_cannot_take_our_icon_off(night, gm):
    alice = await night.player()
    await alice.set_status(night.brand, "prone", active=False)
    await alice.told("That icon follows the grapple.")
    actor = f"Actor.{night.world.get(night.brand)['actorId']}"
    effects = [f"{actor}.ActiveEffect.{each['_id']}" for each in night.world.get(actor)["effects"]]
    await alice.update(effects[0], {"disabled": True})
    assert len(await alice.notifications("warning")) == 2

    await alice.run("() => void (Hooks.call = () => true)")  # From her console, past the guards.
    for effect in effects:
        await alice.update(effect, {"disabled": True})
        await agree(gm, night.brand, "grappling", "prone")
    await agree(gm, night.bugbear, *PINNED)


async def test_a_prone_that_the_dm_set_is_neither_doubled_nor_removed(night):
    gm = await night.gm()
    await gm.set_status(night.bugbear, "prone")
    await night.set_hold(gm, night.brand, night.bugbear, "Pinned")
    await gm.shows(night.bugbear, *PINNED)
    await gm.click("Clear everything")
    await gm.shows(night.bugbear, "prone")
    await gm.shows(night.brand)


async def test_a_rewound_combat_does_not_repeat_pin_damage(night, gm):
    combat = await night.combat(gm)
    await gm.next_round(combat)
    await until(lambda: gm.api("move", "crush", night.brand, night.bugbear), None)
    for step in (gm.previous_round, gm.previous_round, gm.next_round, gm.next_round):
        await step(combat)
        refusal = await gm.api("move", "crush", night.brand, night.bugbear)
        assert refusal["message"] == "Brand has already crushed this round."
    assert night.hp(night.bugbear) == 11
    await gm.next_round(combat)
    await gm.click("Crush")
    await until(lambda: night.hp(night.bugbear), 8)


async def test_a_choke_begun_outside_combat_runs_on_into_one_and_a_rewind_adds_nothing(night):
    night.choose(ruleset="condordm")
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear, part="neck")
    await gm.click("Choke")
    await until(gm.labels, ["neck, choke 1"])
    combat = await night.combat(gm)
    await expect(gm.tray).to_contain_text("A grip check is due")
    night.bridge.roll(3, 3)
    await gm.next_round(combat)
    await until(gm.labels, ["neck, choke 2"])
    for step in (gm.previous_round, gm.next_round):
        await step(combat)
        await gm.api("moves", night.brand)
    assert night.bridge.unrolled() == [3]


@pytest.mark.parametrize(
    ("answer", "left"), [("Keep the holds", PINNED), ("Let everyone go", ("prone",))]
)
async def test_when_combat_ends_the_dm_is_asked_whether_holds_stay(night, gm, answer, left):
    combat = await night.combat(gm)
    await expect(labelled(gm.panel, "Next round")).to_have_count(0)
    await gm.delete(combat)
    await gm.answer(answer)
    await expect(labelled(gm.tray, answer)).to_have_count(0)
    await expect(labelled(gm.tray, "For everyone")).to_have_count(0 if left is PINNED else 2)
    await agree(gm, night.bugbear, *left)
    await expect(labelled(gm.panel, "Next round")).to_be_visible()


async def test_a_skill_check_lapses_when_combat_ends(begin):
    night = await begin(brand=actors.hero("Brand", actors.item("Wrestling", "ability", {})))
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear)
    combat = await night.combat(gm)
    checks = gm.cards.get_by_text("wrestling skill check")
    night.bridge.roll(5, 2, 19, 2, 19, 5, 2, 19)
    await until(lambda: gm.api("move", "restrain", night.brand, night.bugbear), None)
    await gm.next_round(combat)
    await gm.click("Restrain")
    await until(night.card_count, 3)
    await expect(checks).to_have_count(1)
    await gm.delete(combat)
    await gm.answer("Keep the holds")
    await gm.click("Restrain")
    await expect(checks).to_have_count(2)


async def test_a_week_later_the_world_opens_with_a_note_of_who_holds_whom(night, gm):
    await gm.close()
    await night.bridge.kill()
    await night.bridge.start()
    gm = await night.gm()
    await expect(gm.tray).to_contain_text("Brand still holds Bugbear (2 hands, pinned).")
    await agree(gm, night.bugbear, *PINNED)
    await gm.picture("still-holds")
    await gm.click("Clear everything")
    await expect(gm.tray).to_be_empty()


async def test_with_the_bridge_down_the_dm_clears_the_icons_and_the_bridge_follows(night, gm):
    alice = await night.player()
    await night.bridge.kill()
    await expect(gm.panel).to_contain_text("Grapple Bridge is not running")
    await gm.click("Clear everything")
    await alice.shows(night.brand)
    await until(alice.lines, [])
    assert await alice.drag(night.brand, 3, 3)
    await night.bridge.start()
    await agree(gm, night.bugbear)
    await agree(gm, night.brand)


async def test_two_tokens_of_one_actor_share_icons_and_cannot_wrestle_each_other(night, gm):
    actor = f"Actor.{night.world.get(night.brand)['actorId']}"
    double = night.world.add_token(night.scene, actor, 8, 6)
    refusal = await gm.api("move", "grab", double, night.brand)
    assert "tokens of one actor" in refusal["message"]
    await gm.shows(double, "grappling", "prone")


async def test_undoing_a_kill_takes_off_the_skull_and_brings_back_the_pin(night, gm):
    await gm.update_actor(night.bugbear, {"system.hp.value": 1})
    combat = await night.combat(gm)
    await gm.click("Crush")
    await until(lambda: night.hp(night.bugbear), 0)
    await gm.set_status(night.bugbear, "dead")
    combatant = f"{combat}.Combatant.{night.world.get(combat)['combatants'][1]['_id']}"
    await gm.update(combatant, {"defeated": True})
    await gm.click("Undo “Brand: Crush → Bugbear”")
    await until(lambda: night.world.get(combatant)["defeated"], expected=False)
    await agree(gm, night.bugbear, *PINNED)


async def test_rounds_come_from_the_active_encounter_and_follow_it_back(night, gm):
    old = await night.combat(gm)
    await gm.update(old, {"active": False})
    tonight = await night.combat(gm)
    await gm.click("Crush")
    await until(lambda: night.hp(night.bugbear), 11)
    await gm.next_round(tonight)
    await expect(gm.tray).to_contain_text("Pin damage is due")
    await gm.previous_round(tonight)
    await expect(gm.tray).not_to_contain_text("Pin damage is due")
