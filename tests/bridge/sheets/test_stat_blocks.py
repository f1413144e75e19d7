"""What a stat block says is played, or else it is named to the DM or doubted."""

import pytest

from bridge.sheets import read_sheet
from bridge.sheets.types import Rider, SheetContext
from tests.bridge.sheets import actors
from tests.bridge.sheets.actors import changed, document, effect, fifth_weapon, has, pruned
from tests.support import monsters
from tests.support.monsters import ability, blow, monster


def read(actor, system="ose", **context):
    """Only what the module would send of it."""
    return read_sheet(pruned(actor, system), system, SheetContext(**context))


def ose(*items, text="", name="Beast"):
    return read(monster(name, *items, text=text))


def fifth(*items, values=None, effects=()):
    bare = actors.FIFTH_MONSTER | {"items": []}
    return read(changed(bare, values, items=items, effects=effects), "dnd5e")


@pytest.mark.parametrize(
    ("text", "margin", "size"),
    [
        ("On a 20, or 4 or more than it needs, it swallows a man-sized victim.", 4, "medium"),
        ("A hit by four or more swallows one who is halfling-sized (or smaller).", 4, "small"),
        ("On a natural 19 it swallows anything up to the size of a horse.", None, "large"),
        ("It swallows on a 20. A victim larger than a man is too big for that.", None, "medium"),
        ("It swallows on a 20. With 8 or more damage the victim has what he needs.", None, None),
        ("This man-sized toad swallows its prey on a natural 20.", None, None),
    ],
)
def test_a_swallow_has_its_margin_and_its_largest_victim(text, margin, size):
    sheet = ose(blow("Bite", "2d8"), ability("Swallow", f"{text} It does 3d6 damage per round."))
    has(sheet, clutch="swallow", clutch_margin=margin, clutch_size=size)
    assert sheet.doubts == ()


def test_coils_that_need_a_margin_do_not_catch_on_any_hit():
    text = "If it hits by 5 or more, it coils around the victim for 1d6 damage each round."
    has(ose(blow("Bite", "1d4"), ability("Coils", text)), clutch_margin=5, clutch_roll=20)


@pytest.mark.parametrize(
    ("name", "text", "sever"),
    [
        ("Severing tentacles", "That takes a blade and 6 or more damage.", 6),
        ("Arms", "A blow of 10 points of damage cuts off a tentacle.", 10),
        ("Ink", "It has several sacs, and each does 2 damage.", None),
    ],
)
def test_an_arm_is_severed_by_the_blow_that_its_text_names(name, text, sever):
    has(ose(*monsters.octopus()["items"][:3], ability(name, text)), clutch="arms", sever=sever)


@pytest.mark.parametrize(
    "text",
    [
        "Anyone who swallows its spores takes 1d6 damage each round.",
        "On a hit the victim must grab hold of his foe, or take 1d6 damage.",
        "A bitten victim is soon unable to swallow, and takes 1d4 damage a round.",
        "If a character clings to the creature, he takes 1d4 automatic damage.",
    ],
)
def test_what_the_victim_does_is_no_clutch(text):
    has(ose(blow("Bite", "1d6"), ability("Peril", text)), clutch=None)


@pytest.mark.parametrize(
    "name", ["Claw (2)", "Two Claws", "Claw 2x", "Claw (2 attacks)", "Claw (2/1)", "Claw (2/round)"]
)
def test_a_count_in_a_name_is_the_routine(name):
    has(ose(blow(name, "1d4")), routine=["1d4", "1d4"], attacks=1)


@pytest.mark.parametrize("name", ["Diving Claw", "Bite (charge)", "or Tail", "Rear Claws (rake)"])
def test_a_blow_that_is_made_in_place_of_another_is_not_added(name):
    sheet = ose(blow("Bite", "1d6"), blow(name, "2d6"))
    has(sheet, weapon="1d6", routine=None)
    assert "routine" in sheet.guessed


def test_an_only_attack_that_is_passed_over_for_its_name_is_a_doubt():
    assert "Acid Jet is no melee blow" in ose(blow("Acid Jet", "2d6")).doubts[0]


@pytest.mark.parametrize(
    ("note", "doubted"),
    [
        ("1d4 + constriction", True),
        ("It snaps at him, dealing [[/r 1d4]] damage.", True),
        ("1d10 + poison", False),
        ("Its venom deals 2d6 damage if he fails a save.", False),
        ("It deals 1d4 damage per round.", False),
    ],
)
def test_a_weapon_whose_text_has_other_dice_is_a_doubt(note, doubted):
    sheet = ose(blow("Bite", "1d10", note=note))
    has(sheet, weapon="1d10")
    assert ["1d10 as its damage but 1d4" in each for each in sheet.doubts] == [True] * doubted
    assert ("weapon" in sheet.guessed) == doubted


def test_every_ability_and_attack_with_a_text_is_a_rider():
    sting = actors.ose_weapon("Sting", "1d4", save="death")
    dive = ability("Dive", "Its <b>first</b> attack is at +[[/r 2]] &amp; so on.")
    assert ose(blow("Bite", "1d6"), sting, dive, text="It nests in caves.").riders == (
        Rider("Sting", "Save: death"),
        Rider("Dive", "Its first attack is at +2 & so on."),
    )
    assert ose(blow("Bite", "1d6"), text="Its bite numbs.").riders[0].text == "Its bite numbs."
    assert ose(blow("Bite", "1d6")).riders == ()


def test_a_saving_throw_or_a_bare_hit_is_no_rider():
    save = document("Magic Wand", "specialAbility", {"category": "save", "description": "Roll."})
    assert read(changed(actors.DEPTHS_MONSTER, items=[save]), "fantastic-depths").riders == ()
    hit = "<p>[[/attack extended]]. [[/damage extended]].%s</p>"
    bite, claw = (
        fifth_weapon(name, "natural", 6, **{"description.value": hit % more})
        for name, more in (("Bite", ""), ("Claw", " He falls &amp;Reference[prone apply=false]."))
    )
    assert fifth(bite, claw).riders == (Rider("Claw", "He falls prone."),)


@pytest.mark.parametrize(
    ("values", "settings", "dice"),
    [
        ({}, {}, "1d8"),
        ({"config.ignoreBonusDamage": True}, {}, "1d8-2"),
        ({}, {"ignoreAttackBonusOnDamageRoll": True}, "1d8-2"),
    ],
)
def test_ose_may_leave_a_weapons_bonus_out_of_damage(values, settings, dice):
    actor = actors.ose_monster(weapons=[actors.ose_weapon("Sword", "1d8", bonus=2)])
    has(read(changed(actor, values), settings=settings), weapon=dice, weapon_bonus=2)


def test_carried_gear_that_is_taken_as_in_use_is_a_doubt():
    (doubt,) = read(actors.BASIC_CHARACTER, "basicfantasyrpg").doubts
    assert doubt.endswith("taken to be: Shield, Leather Armor +1.")


def test_an_ac_that_an_effect_fixes_leaves_the_penalty_to_our_card():
    fixing = effect({}) | {"changes": [{"key": "system.ac.value", "mode": 5, "value": "2"}]}
    assert read(changed(actors.OSE_MONSTER, effects=[fixing])).write_back.worse_ac == ()


class TestFifthEdition:
    def test_finesse_and_a_general_bonus_count(self):
        rapier = fifth_weapon("Rapier", "martialM", 8, properties=["fin"])
        nimble = {"abilities.str.value": 8, "abilities.dex.value": 16, "bonuses.mwak.damage": "+2"}
        has(fifth(rapier, values=nimble), weapon="1d8+2", weapon_bonus=4, strength_hit=-1)
        has(fifth(rapier), weapon="1d8", weapon_bonus=0)

    def test_extra_dice_are_a_doubt_and_a_rider(self):
        fire = {"a": {"type": "attack", "damage": {"parts": [{"number": 2, "denomination": 6}]}}}
        sheet = fifth(fifth_weapon("Bite", "natural", 10, activities=fire))
        assert sheet.riders == (Rider("Bite +2d6", sheet.doubts[0]),)

    def test_defences_come_from_its_traits_and_its_effects(self):
        traits = {"traits.di": {"value": ["poison", "slashing"], "bypasses": ["mgc", "sil"]}}
        rage = effect({"system.traits.dr.value": "bludgeoning"})
        sheet = fifth(values=traits | {"traits.dv.custom": "Holy water"}, effects=[rage])
        immune = ["immune poison", "immune slashing unless magical silvered"]
        has(sheet, defences=[*immune, "resistant bludgeoning"])
        assert "defence against: Holy water" in sheet.doubts[0]

    def test_each_attack_has_its_type_of_damage(self):
        sword = {"damage.base.types": ["slashing"], "properties": ["mgc"]}
        sheet = fifth(
            fifth_weapon("Bite", "natural", 4, **{"damage.base.types": ["piercing"]}),
            fifth_weapon("Longsword", "martialM", 8, **sword),
        )
        has(sheet, damage_types=["1d8 slashing magical", "1d4 piercing"])
