"""What a card looks like to each who reads it, and the settings page."""

import json
import re

from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import ID, labelled, until


def pictured(icon):
    return {"texture": {"src": f"modules/{ID}/icons/{icon}.svg"}}


async def test_a_card_shows_both_tokens_but_never_a_hidden_one_to_a_player(night):
    mira = night.add(actors.hero("Mira"), 4, 5, **pictured("grappling"))
    imp = night.add(actors.monster("Imp"), 5, 5, hidden=True, **pictured("choked"))
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, mira, imp)

    await expect(gm.cards.locator(".gb-headline")).to_have_text("Mira holds Imp.")
    await expect(gm.cards.locator(".gb-portrait img")).to_have_count(2)
    await expect(alice.cards.locator(".gb-headline")).to_have_text("Mira holds Someone unseen.")
    await expect(alice.cards.locator(".gb-portrait img")).to_have_count(1)
    await gm.picture("portraits")
    assert "choked.svg" not in json.dumps(night.world.data["messages"])


async def test_namesakes_are_numbered_as_they_were_placed_and_each_name_marks_its_token(night):
    second, third = (
        night.world.add_token(night.scene, night.bugbear_actor, col, 7, linked=False)
        for col in (9, 10)
    )
    gm = await night.gm()
    await night.set_hold(gm, third, second)
    headline = gm.cards.locator(".gb-headline")
    await expect(headline).to_have_text("Bugbear 3 holds Bugbear 2.")
    await expect(headline.get_by_text("Bugbear 2")).to_have_attribute("data-gb-token", second)

    await gm.face(third, night.brand, night.bugbear)
    await expect(gm.panel.locator("[name=leader] option")).to_have_text(["Bugbear 3", "Bugbear 1"])
    await gm.delete(night.bugbear)
    await night.set_hold(gm, third, second, "Pinned")
    await night.combat(gm, third, second)
    await expect(gm.tray).to_contain_text("Bugbear 3's turn")


async def test_a_token_has_a_number_only_once_players_can_see_a_namesake(night):
    gm = await night.gm()
    headline = gm.cards.last.locator(".gb-headline")
    await night.set_hold(gm, night.brand, night.bugbear)
    await gm.click("Release")
    await gm.update(night.bugbear, {"hidden": True})
    other = night.world.add_token(night.scene, night.bugbear_actor, 7, 5, linked=False)
    await night.set_hold(gm, night.brand, other)
    await expect(headline).to_have_text("Brand holds Bugbear.")
    await night.set_hold(gm, night.bugbear, night.brand)
    await expect(headline).to_have_text("Bugbear 2 holds Brand.")
    await gm.update(night.bugbear, {"hidden": False})
    await gm.face(night.brand, other)
    await gm.click("Release")
    await expect(headline).to_have_text("Brand lets go of Bugbear 3.")
    await expect(gm.panel).to_contain_text("Bugbear 2 holds Brand")


async def test_a_card_that_the_first_release_posted_is_still_drawn(night):
    gm = await night.gm()
    card = {"title": "Brand: Pin", "lines": [{"kind": "outcome", "text": "Bugbear is pinned."}]}
    flags = {ID: {"card": card, "resolved": None, "undone": False}}
    await gm.run("(flags) => ChatMessage.create({flags}).then(() => null)", flags)
    await expect(gm.cards).to_have_text("Brand: PinBugbear is pinned.")


async def test_the_dm_sets_a_monsters_tally_and_players_learn_only_that_it_is_subdued(night):
    gm, alice = await night.gm(), await night.player()
    await gm.face(night.bugbear)
    await gm.click("Sheet: Bugbear")
    sheet = gm.page.locator(".gb-sheet")
    await sheet.get_by_text("All other numbers").click()
    await sheet.get_by_label("Subdual damage").fill("4321")
    await labelled(sheet, "Save").click()
    await alice.shows(night.bugbear, "subdued")
    await expect(alice.cards.locator(".gb-headline")).to_have_text("Bugbear is subdued.")
    await gm.picture("tally")
    assert night.hp(night.bugbear) == 14
    assert not re.search(r"\b4321\b", json.dumps(night.world.data))


async def test_an_open_sheet_follows_the_fight_and_keeps_what_is_typed(night):
    gm = await night.gm()
    await gm.face(night.brand, night.bugbear)
    for _ in range(2):
        await gm.click("Sheet: Bugbear")
    sheet = gm.page.locator(".gb-sheet")
    await sheet.get_by_label("THAC0").fill("12")
    night.bridge.roll(19, 2)
    await gm.api("move", "punch", night.brand, night.bugbear, {"subdue": True})
    await expect(sheet.get_by_label("Subdual damage")).to_have_value("4")
    await expect(sheet.get_by_label("THAC0")).to_have_value("12")
    await gm.delete(night.bugbear)
    await expect(sheet.locator(".gb-alert").first).to_contain_text("token")


async def test_a_routine_and_a_clutch_given_to_one_token_are_played_by_its_twin(night):
    twin = night.world.add_token(night.scene, night.bugbear_actor, 7, 5, linked=False)
    gm = await night.gm()
    await gm.face(night.bugbear)
    await gm.click("Sheet: Bugbear 1")
    sheet = gm.page.locator(".gb-sheet")
    await sheet.get_by_text("All other numbers").click()
    await sheet.get_by_label("Routine").fill("2 x 1d4")
    await sheet.get_by_label("Clutch", exact=True).select_option("hug")
    await sheet.get_by_label("Clutch damage").fill("1d8")
    await labelled(sheet, "Save").click()
    await expect(sheet).to_contain_text("When its first two blows both hit, it hugs")
    night.bridge.roll(19, 1, 19, 2, 7)
    assert await gm.api("move", "strike", twin, night.brand) is None
    await until(lambda: night.hp(night.brand), 20 - 1 - 2 - 7)


async def test_the_settings_show_the_chosen_rulesets_options_and_a_slip_is_explained(night):
    gm = await night.gm()
    settings = await gm.open_settings()
    crush, hurt = (settings.get_by_label(f"{move} damage") for move in ("Crush", "Hurt"))
    await expect(crush).to_be_visible()
    await expect(hurt).to_be_hidden()
    await settings.get_by_label("Ruleset", exact=True).select_option("condordm")
    await expect(crush).to_be_hidden()
    await hurt.fill("a lot")
    await gm.picture("settings")
    await labelled(settings, "Save Changes").click()
    await expect(gm.tray).to_contain_text("Check the setting “Hurt damage”.")
    await expect(gm.light).to_have_text("Grapple: connected")

    await (await gm.open_settings()).get_by_label("Hurt damage").fill("2")
    await labelled(settings, "Save Changes").click()
    await expect(gm.tray).to_be_empty()
    await night.set_hold(gm, night.brand, night.bugbear, part="arm")
    night.bridge.roll(2)
    await gm.click("Hurt")
    await expect(gm.cards.last.locator(".gb-stamp")).to_have_text("House rule")
    await expect(gm.cards.last).to_contain_text("House rule: Hurt damage is 2.")
