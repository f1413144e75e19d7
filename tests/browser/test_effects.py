"""Our effects among game systems and modules that have their own ways with effects."""

import re

import pytest
from playwright.async_api import expect

from tests.bridge.sheets.actors import BASIC_MONSTER, FIFTH_MONSTER
from tests.browser import actors
from tests.browser.night import ID, labelled, until
from tests.browser.test_sheets import LIVE

ADD_EFFECT = """(uuid, data) => foundry.utils.fromUuidSync(uuid).actor
    .createEmbeddedDocuments("ActiveEffect", [data]).then(() => {})"""


def effects(night, token):
    return {each["name"]: each for each in night.world.actor(token)["effects"]}


async def test_dnd5e_6_takes_our_statuses_as_conditions_and_still_takes_other_effects(begin):
    monster = FIFTH_MONSTER | {"_id": None, "items": []}
    night = await begin(generation=14, system="dnd5e", bugbear=monster)
    gm = await night.gm()
    await gm.run(ADD_EFFECT, night.brand, {"name": "Bless"})
    await gm.set_status(night.bugbear, f"{ID}-bound")
    await until(lambda: bool(effects(night, night.bugbear)["Bound"]["system"]["changes"]))
    assert effects(night, night.bugbear)["Bound"]["system"]["type"] == f"{ID}-bound"

    # This one is of our own making, where the HUD made the last.
    await gm.face(night.bugbear)
    await gm.unfold("Set ropes by hand")
    await gm.panel.get_by_label("Gagged").check()
    await gm.panel.get_by_role("button", name="Set the ropes on").click()
    await gm.shows(night.bugbear, "bound", "gagged")
    assert effects(night, night.bugbear)["Gagged"]["system"]["type"] == f"{ID}-gagged"


async def test_an_effect_of_the_first_release_is_given_the_id_by_which_the_hud_finds_it(night):
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear)
    await gm.shows(night.brand, "grappling")
    await gm.close()
    stored = next(each for each in night.world.data["actors"] if each["name"] == "Brand")
    fixed, stored["effects"][0]["_id"] = stored["effects"][0]["_id"], "r" * 16

    gm = await night.gm()
    await until(lambda: [each["_id"] for each in effects(night, night.brand).values()], [fixed])
    await gm.set_status(night.brand, f"{ID}-grappling", active=False)
    await gm.shows(night.bugbear)


async def test_a_system_that_refuses_effects_gets_one_warning_and_its_holds_still_anchor(begin):
    night = await begin(system="pf2e", brand=actors.stranger("Brand"), bugbear=actors.stranger("B"))
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, night.bugbear, night.brand)
    await night.set_hold(gm, night.bugbear, night.brand, "Pinned")
    assert ["does not allow" in note for note in await gm.notifications("warning")] == [True]
    assert not await alice.drag(night.brand, 2, 2)


@pytest.mark.parametrize("generation", [13, 14])
async def test_our_statuses_return_to_a_list_that_is_replaced_after_ready(begin, generation):
    night = await begin(generation=generation)
    gm = await night.gm()
    await gm.select(night.bugbear)
    await gm.run("() => { CONFIG.statusEffects = [{id: 'dead', name: 'Dead'}]; }")
    await gm.open_hud(night.bugbear)
    assert f"{ID}-bound" in await gm.run("() => CONFIG.statusEffects.map(({id}) => id)")


async def test_hit_points_that_were_rolled_only_into_memory_survive_our_first_icon(begin):
    night = await begin(system="basicfantasyrpg")
    stalker = night.world.add_actor(BASIC_MONSTER | {"_id": None, "items": []})
    gm = await night.gm()
    token = night.world.add_token(night.scene, stalker, 7, 5)
    rolled = await gm.run(LIVE, token, "system.hitPoints")
    assert rolled != night.world.get(stalker)["system"]["hitPoints"]
    await night.set_hold(gm, night.brand, token)
    await gm.shows(token, "grabbed")
    assert await gm.run(LIVE, token, "system.hitPoints") == rolled


@pytest.mark.parametrize("generation", [13, 14])
async def test_a_form_that_saves_the_ac_that_it_shows_does_not_keep_our_penalty(begin, generation):
    night = await begin(generation=generation)
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, night.bugbear, night.brand, "Pinned")
    await until(lambda: alice.run(LIVE, night.brand, "system.ac.mod"), -4)
    await alice.update_actor(night.brand, {"system.ac.mod": -4, "system.details.class": "Thief"})
    stored = night.world.actor(night.brand)["system"]
    assert (stored["ac"]["mod"], stored["aac"]["mod"], stored["details"]["class"]) == (
        0,
        0,
        "Thief",
    )

    await alice.update_actor(night.brand, {"system.ac.mod": -3})
    await alice.told("You changed the AC of Brand while a grapple makes it worse")


async def test_foundrys_keys_work_while_our_hud_button_has_the_focus(night):
    gm = await night.gm()
    hud = await gm.open_hud(night.bugbear)
    await hud.get_by_role("button", name="Open the grapple panel").focus()
    await gm.page.keyboard.press("g")
    await expect(gm.panel).to_be_visible()


async def test_next_moves_under_a_card_scroll_nothing_but_the_chat_log(night):
    gm = await night.gm()
    # A collapsed sidebar lies beyond the edge of an interface that hides its overflow.
    await gm.page.add_style_tag(
        content="#interface { overflow: hidden } #sidebar { translate: 280px }"
    )
    await gm.set_status(night.bugbear, "sleep")
    await gm.api("move", "grab", night.brand, night.bugbear)
    await expect(gm.offers.get_by_role("button").first).to_be_attached()
    assert await gm.run("() => document.querySelector('#interface').scrollLeft") == 0


async def test_a_self_check_that_a_reload_cuts_short_leaves_nothing_behind(night):
    gm = await night.gm()
    before = {kind: night.world.snapshot()[kind] for kind in ("actors", "scenes", "messages")}
    trap = night.world.hold_reply(lambda write: write.type == "ChatMessage")
    await labelled(await gm.open_settings(), "Run the self-check").click()
    await trap.sprung()
    await gm.reload()
    await until(lambda: {kind: night.world.data[kind] for kind in before}, before)


async def test_the_self_check_makes_no_scene_that_would_become_the_active_one(night):
    gm = await night.gm()
    night.world.update(night.scene, {"active": False})
    await labelled(await gm.open_settings(), "Run the self-check").click()
    await expect(gm.page.locator(".gb-report")).to_have_value(re.compile("Activate a scene first"))
    heard = night.world.sent_to(night.user("Dungeon Master"))
    assert [each["action"] for each in heard if each.get("type") == "Scene"] == ["update"]
