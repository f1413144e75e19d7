"""Attacks from each game system's own sheet, as its chat messages tell of them."""

import copy

import pytest
from playwright.async_api import expect

from tests.bridge.sheets import actors as samples
from tests.browser import actors
from tests.browser.night import labelled, until
from tests.browser.standin.messages import Sheet
from tests.browser.test_sheets import LIVE
from tests.support import monsters


def fresh(sample, name, *items):
    actor = copy.deepcopy(sample) | {"_id": None, "name": name}
    actor["items"] = [
        item | {"_id": f"item{number:012}", "effects": []}
        for number, item in enumerate([*actor["items"], *items])
    ]
    return actor


async def attacks_left(gm, who):
    await gm.face(who)
    script = """async (who) => {
        const { ask } = await import("./modules/grapple-bridge/scripts/link/bridge-client.js");
        return (await ask({ type: "look", who })).attacks_left;
    }"""
    return await gm.run(script, who)


def last_card(seat):
    return seat.page.locator(".gb-chat").last


def spell():
    return actors.item("Sleep", "spell", {})


async def test_ose_a_miss_at_the_holder_becomes_a_hit_in_one_click_and_is_undone(begin):
    night = await begin(brand=actors.hero("Brand", actors.sword()))
    gm, second_tab, alice = await night.gm(), await night.gm(), await night.player()
    await night.set_hold(gm, night.bugbear, night.brand)

    await Sheet(night.world, alice, night.brand).ose("Sword", night.bugbear, 9, None)
    await expect(last_card(alice)).to_contain_text("With +4 for the grapple, the miss is a hit.")
    await alice.picture("sheet-attack-offer")
    night.bridge.roll(5, 3)
    await labelled(last_card(alice), "Apply").click()
    await until(lambda: night.hp(night.bugbear), 14 - (5 + 3 + 2))
    await expect(last_card(second_tab)).to_contain_text("Bugbear takes 10 damage.")
    await expect(labelled(last_card(alice), "Apply")).to_have_count(0)
    await gm.picture("sheet-attack-applied")
    assert night.card_count() == 3

    await gm.face(night.brand, night.bugbear)
    await gm.panel.get_by_role("button", name="Undo").click()
    await until(lambda: night.hp(night.bugbear), 14)
    assert await attacks_left(gm, night.brand) == 1


async def test_ose_an_attack_with_no_gm_there_counts_once_and_a_blind_one_stays_blind(begin):
    night = await begin(brand=actors.hero("Brand", actors.sword(), spell()))
    gm, alice, bob = await night.gm(), await night.player(), await night.player("Bob")
    await night.set_hold(gm, night.bugbear, night.brand)
    await gm.close()
    dm = night.user("Dungeon Master").removeprefix("User.")
    await Sheet(night.world, bob, night.brand).ose("Sword", night.bugbear, 19, 4)
    sheet = Sheet(night.world, alice, night.brand)
    await sheet.ose("Sword", night.bugbear, 19, 4, blind=True, whisper=[dm])

    gm = await night.gm()
    await expect(last_card(gm)).to_contain_text("The blow deals 1d6 more")
    await expect(last_card(gm)).not_to_contain_text("no attack left")
    await gm.close()
    gm = await night.gm()
    await sheet.ose_spell("Sleep")
    await expect(last_card(gm)).to_contain_text("Brand casts a spell while held.")
    await gm.picture("sheet-attack-blind")
    assert [message["whisper"] for message in night.world.data["messages"][3::2]] == [[dm], [dm]]
    assert night.card_count() == 6
    await expect(alice.cards).to_have_count(1)
    await expect(labelled(alice.tray, "Apply")).to_have_count(0)


async def test_ose_a_python_with_no_target_is_asked_whom_it_bit(begin):
    night = await begin(bugbear=monsters.python())
    night.add(actors.hero("Wren"), 10, 5)
    night.add(actors.hero("Far"), 14, 5)
    gm = await night.gm()
    await Sheet(night.world, gm, night.bugbear).ose("Bite", None, 15, 2)
    await expect(gm.tray.get_by_role("button")).to_have_text(["Brand", "Wren", "None of these"])
    await gm.picture("sheet-attack-whom")
    night.bridge.roll(3, 4)
    await labelled(last_card(gm), "Brand").click()
    await gm.shows(night.brand, "grabbed")
    await until(lambda: night.hp(night.brand), 13)


async def test_fantastic_depths_a_pinned_attack_is_void_and_a_shot_warns_the_dm(begin):
    sword = samples.document("Spatha", "weapon", {"damageRoll": "1d8", "canMelee": True})
    hero = fresh(samples.DEPTHS_CHARACTER, "Brand", sword, spell())
    night = await begin(
        brand=hero, bugbear=fresh(samples.DEPTHS_MONSTER, "Brute"), system="fantastic-depths"
    )
    archer = night.add(hero | {"name": "Wren"}, 3, 5, owner="Alice")
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, night.bugbear, night.brand, "Pinned")
    brand = Sheet(night.world, alice, night.brand)

    await brand.fantastic_depths("Spatha", {night.bugbear: True}, 18)
    await expect(last_card(alice)).to_contain_text("Brand is pinned")
    await expect(last_card(alice)).to_contain_text("could not attack")
    await Sheet(night.world, alice, archer).fantastic_depths(
        "Spatha", {night.bugbear: True}, 18, "missile"
    )
    await expect(last_card(gm)).to_contain_text("Wren shoots at Brute, who is in a grapple.")
    await brand.fantastic_depths_shown("Sleep")
    await brand.fantastic_depths("Sleep", {}, None)
    await expect(last_card(gm)).to_contain_text("casts a spell while held")
    await gm.picture("sheet-attack-warnings")
    await expect(alice.cards).to_have_count(2)

    await night.set_hold(gm, night.bugbear, night.brand, "Pummelled")
    thac0, ac = 17, 5
    await gm.update_actor(night.bugbear, {"system.ac.total": ac})
    await brand.fantastic_depths("Spatha", {night.bugbear: True}, thac0 - ac + 3)
    await expect(last_card(alice)).to_contain_text("With -4 for the grapple, the hit is a miss.")
    await expect(gm.cards.filter(has_text="casts a spell")).to_have_count(1)


@pytest.mark.parametrize("version", [5, 6])
async def test_dnd5e_a_twenty_on_the_held_adds_only_what_a_critical_leaves_out(begin, version):
    hero = fresh(samples.FIFTH_CHARACTER, "Brand", spell())
    drake = fresh(samples.FIFTH_MONSTER, "Drake")
    night = await begin(
        brand=hero, bugbear=drake, system="dnd5e", generation={5: 13, 6: 14}[version]
    )
    night.choose(ruleset="condordm")
    wren = night.add(hero | {"name": "Wren"}, 10, 5, owner="Alice")
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, night.bugbear, night.brand, part="arm")
    sheet = Sheet(night.world, alice, wren)

    await sheet.dnd5e(version, "Longsword", {night.brand: 15}, [12], 6)
    await sheet.dnd5e(version, "Longsword", {night.brand: 15}, [1, 20], 6)
    await labelled(alice.tray, "Apply").click()
    await expect(last_card(alice)).to_contain_text("Brand takes 3 damage.")
    assert night.card_count() == 4
    assert await attacks_left(gm, wren) == 0
    await Sheet(night.world, alice, night.brand).dnd5e(version, "Sleep", {}, [])
    await expect(last_card(gm)).to_contain_text("Brand casts a spell while held.")


@pytest.mark.parametrize(
    ("version", "key", "ac"),
    [(5, "flat", {"calc": "flat", "flat": 15}), (6, "override", {"calcs": [], "override": 15})],
)
async def test_dnd5e_a_flat_ac_takes_the_pins_penalty_and_the_roll_is_not_changed_again(
    begin, version, key, ac
):
    drake = fresh(samples.FIFTH_MONSTER, "Drake") | {"effects": []}
    drake["system"]["attributes"]["ac"] = ac
    hero = fresh(samples.FIFTH_CHARACTER, "Brand")
    night = await begin(brand=hero, bugbear=drake, system="dnd5e", generation=version + 8)
    wren = night.add(hero | {"name": "Wren"}, 10, 5)
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear, "Pinned")
    await until(lambda: gm.run(LIVE, night.bugbear, f"system.attributes.ac.{key}"), 11)

    attacks = await attacks_left(gm, wren)
    await Sheet(night.world, gm, wren).dnd5e(version, "Longsword", {night.bugbear: 11}, [4], 6)
    await until(lambda: attacks_left(gm, wren), attacks - 1)
    await expect(gm.cards).to_have_count(1)


async def test_ose_an_offer_outlasts_reloads_and_two_targets_are_one_attack(begin):
    night = await begin(brand=actors.hero("Brand", actors.sword()))
    orc = night.add(actors.monster("Orc"), 7, 5)
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, night.bugbear, night.brand)
    await alice.target(orc, night.bugbear)
    for target in orc, night.bugbear:
        await Sheet(night.world, alice, night.brand).ose("Sword", target, 19, 4)
    await expect(labelled(last_card(alice), "Apply")).to_be_visible()
    await alice.close()
    await gm.close()

    alice = await night.player()
    await labelled(last_card(alice), "Apply").click()
    await expect(alice.tray).to_contain_text("Your answer, “Apply”, is kept.")
    night.bridge.roll(2)
    await night.gm()
    await until(lambda: night.hp(night.bugbear), 12)
    await expect(last_card(alice)).not_to_contain_text("no attack left")
    await expect(alice.cards).to_have_count(2)


async def test_basic_fantasy_names_no_target_so_the_player_is_asked(begin):
    night = await begin(
        brand=fresh(samples.BASIC_CHARACTER, "Brand"),
        bugbear=fresh(samples.BASIC_MONSTER, "Stalker"),
        system="basicfantasyrpg",
    )
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, night.bugbear, night.brand)
    await Sheet(night.world, alice, night.brand).basic_fantasy("Shortsword", 17, 2)
    night.bridge.roll(4)
    await labelled(alice.tray, "Stalker").click()
    await expect(last_card(alice)).to_contain_text("Stalker takes 4 damage.")


async def test_adnd2e_is_followed_until_the_setting_is_off(begin):
    night = await begin(
        brand=fresh(samples.SECOND_CHARACTER, "Brand"),
        bugbear=fresh(samples.SECOND_MONSTER, "Howler"),
        system="adnd2e",
    )
    night.choose(sheet_attacks=False)
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear)
    sheet = Sheet(night.world, gm, night.bugbear)
    await sheet.adnd2e("Bite", 19, hit=True)
    assert await attacks_left(gm, night.bugbear) == 1

    await gm.run("() => game.settings.set('grapple-bridge', 'sheet_attacks', true).then(() => {})")
    await sheet.adnd2e("Bite", 19, hit=True)
    await expect(gm.tray.get_by_role("button")).to_have_text(["Brand", "None of these"])
    assert night.card_count() == 4


async def test_an_adnd2e_martial_arts_blow_uses_up_an_attack(begin):
    night = await begin(
        brand=fresh(samples.SECOND_CHARACTER, "Brand"),
        bugbear=fresh(samples.SECOND_MONSTER, "Howler"),
        system="adnd2e",
    )
    gm = await night.gm()
    await night.set_hold(gm, night.bugbear, night.brand)
    before = await attacks_left(gm, night.brand)
    sheet = Sheet(night.world, gm, night.brand)
    await sheet.adnd2e("Crane Style", 19, hit=True, card="martial-arts-attack")
    assert await attacks_left(gm, night.brand) == before - 1
