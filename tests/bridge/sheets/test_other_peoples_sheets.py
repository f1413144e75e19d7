"""Sheets as other people keep them: translated, older, newer, and with odd names."""

import json
from pathlib import Path

import pytest

from bridge.inputs.readers import InputError
from bridge.sheets import read_export, read_sheet
from bridge.sheets.types import Change, Gear
from tests.bridge.sheets import actors
from tests.bridge.sheets.actors import (
    changed,
    document,
    effect,
    has,
    ose_monster,
    ose_weapon,
    our_effect,
    pruned,
    with_live,
)

EXPORTS = Path(__file__).parent / "exports"
EXPECTED = json.loads((EXPORTS / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("file", [file for file in EXPECTED if "refused" in EXPECTED[file]])
def test_an_export_that_would_be_misread_is_refused_with_the_cure(file):
    with pytest.raises(InputError, match=r"older release .* Import it into a world"):
        read_export(EXPORTS / file)
    dropped_on_the_page = read_sheet(json.loads((EXPORTS / file).read_bytes()), "dnd5e")
    assert any("older release" in doubt for doubt in dropped_on_the_page.doubts)


@pytest.mark.parametrize("file", [file for file in EXPECTED if "refused" not in EXPECTED[file]])
def test_an_export_reads_as_its_owner_would(file):
    sheet = read_export(EXPORTS / file)
    has(sheet, **EXPECTED[file].get("right", {}))
    assert EXPECTED[file].get("doubt", "") in " ".join(sheet.doubts).lower()


def test_an_export_from_before_foundry_10_is_read():
    has(read_export(EXPORTS / "ose-pre-v10-export.json"), hp=20, thac0=17, weapon="1d8")


def babele(original):
    return {"flags": {"babele": {"originalName": original}}}


@pytest.mark.parametrize(
    ("weapon", "natural", "doubted"),
    [
        (ose_weapon("Streitaxt", "1d6"), False, False),
        (ose_weapon("Épée courte", "1d6"), False, False),
        (ose_weapon("Biss", "1d6"), True, False),
        (ose_weapon("Topór", "1d6") | babele("Hand Axe"), False, False),
        (ose_weapon("Topór", "1d6") | {"img": "icons/weapons/axes/axe.webp"}, False, False),
        (ose_weapon("Topór", "1d6"), True, True),
        (ose_weapon("Beak (or 2 hull)", "1d6"), True, False),
        (ose_weapon("Blades", "1d6"), True, False),
    ],
)
def test_only_a_name_that_nothing_explains_is_a_doubt(weapon, natural, doubted):
    sheet = read_sheet(pruned(ose_monster(weapons=[weapon]), "ose"), "ose")
    has(sheet, weapon="1d6", natural_weapon=natural)
    assert bool(sheet.doubts) == doubted


def test_a_translated_monster_keeps_its_size():
    for actor in ose_monster("Oger"), ose_monster("Ogr") | babele("Ogre"):
        has(read_sheet(pruned(actor, "ose"), "ose"), size="large")


def test_extra_attack_is_known_by_its_identifier():
    items = [document("Zusätzlicher Angriff", "feat", {"identifier": "extra-attack"})]
    has(read_sheet(actors.FIFTH_CHARACTER | {"items": items}, "dnd5e"), attacks=2)


def test_or_by_the_class_that_gives_it():
    items = [document("Barbare", "class", {"identifier": "barbarian", "levels": 5})]
    has(read_sheet(actors.FIFTH_CHARACTER | {"items": items}, "dnd5e"), attacks=2)


def test_an_unarmed_strike_is_known_by_its_picture():
    fist = actors.fifth_weapon("Atak bez broni", "simpleM", 4)
    fist["img"] = "icons/skills/melee/unarmed-punch-fist.webp"
    actor = pruned(actors.FIFTH_CHARACTER | {"items": [fist]}, "dnd5e")
    has(read_sheet(actor, "dnd5e"), weapon=None, punch="1d4")


def test_a_translated_multiattack_and_a_typed_immunity_are_read():
    text = {"description.value": "Er greift zweimal mit dem Biss an."}
    items = [actors.fifth_weapon("Biss", "natural", 6), document("Mehrfachangriff", "feat", text)]
    actor = changed(actors.FIFTH_MONSTER, {"traits.ci.custom": "Grappled"}) | {"items": items}
    has(read_sheet(pruned(actor, "dnd5e"), "dnd5e"), routine=["1d6", "1d6"], holdable=False)


@pytest.mark.parametrize(
    ("name", "weapon"),
    [("Rock fist", "2d6"), ("Special bite", "2d6"), ("Tail spray", None), ("Thrown barb", None)],
)
def test_the_last_word_of_a_name_says_whether_it_is_a_blow(name, weapon):
    has(read_sheet(ose_monster(weapons=[ose_weapon(name, "2k6")]), "ose"), weapon=weapon)


def test_a_routine_that_leaves_a_blow_out_for_its_name_is_a_guess():
    actor = ose_monster(weapons=[ose_weapon("Bite", "1d4"), ose_weapon("Ram", "2d6")])
    assert "routine" in read_sheet(actor, "ose").guessed


@pytest.mark.parametrize("tag", ["two handed", "2-handed", "Zweihändig", "À deux mains"])
def test_a_typed_tag_makes_a_weapon_two_handed(tag):
    items = [ose_weapon("Flamberge", "1d10", equipped=True, tags=[{"value": tag}])]
    has(read_sheet(actors.OSE_CHARACTER | {"items": items}, "ose"), two_handed=True)


@pytest.mark.parametrize(
    ("system", "values"),
    [
        ("ose", {"type": "light", "ac.value": 5}),
        ("fantastic-depths", {"ac": 5}),
        ("basicfantasyrpg", {"armorClass.value": 15}),
        ("adnd2e", {"baseAc": 6}),
    ],
)
def test_bracers_that_are_worn_as_armour_are_magic(system, values):
    for name, magic in (("Bracers of Defense", 4), ("Leather bracers", 0)):
        items = [document(name, "armor", values | {"equipped": True})]
        actor = changed(actors.SAMPLES[f"{system} character"], {"ac.mod": 0, "aac.mod": 0})
        has(read_sheet(pruned(actor | {"items": items}, system), system), magic_ac=magic)


BOW = ose_weapon("Long Bow", "1d6", melee=False, missile=True, equipped=True)
TORCH = document("Torch", "item", {"equipped": True})
SWORD = ose_weapon("Sword", "1d8", equipped=True)
SHIELD = document("Shield", "armor", {"type": "shield", "equipped": True})


@pytest.mark.parametrize(
    ("items", "carrying", "gear"),
    [
        ([BOW], 1, Gear("Long Bow", ("Long Bow",))),
        ([SWORD, TORCH], 1, Gear("Torch", ("Torch",))),
        ([SWORD, BOW], 0, Gear()),
        ([SWORD, SHIELD, TORCH], 0, Gear()),
        ([changed(BOW, {"equipped": False}), changed(TORCH, {"equipped": False})], 0, Gear()),
    ],
)
def test_a_bow_or_a_light_takes_a_hand_that_is_free(items, carrying, gear):
    sheet = read_sheet(actors.OSE_CHARACTER | {"items": items}, "ose")
    assert (sheet.stats["carrying"], sheet.write_back.object) == (carrying, gear)


class TestDnd5eVersion6:
    def actor(self, base=actors.FIFTH_MONSTER, **ac):
        stored = {"calcs": ["unarmored", "armored"], "formulas": [], "flat": None, "override": None}
        return pruned(changed(base, {"attributes.ac": stored | ac}), "dnd5e")

    def test_the_best_way_to_reckon_ac_that_goes_with_its_armour_counts(self):
        has(read_sheet(self.actor(), "dnd5e"), ac=11)
        has(read_sheet(self.actor(calcs=["unarmored", "mage"]), "dnd5e"), ac=14)
        has(read_sheet(self.actor(actors.FIFTH_CHARACTER), "dnd5e"), ac=22, grab_ac=15)
        has(read_sheet(self.actor(calcs=["armored"], flat=13), "dnd5e"), ac=13)

    def test_a_formula_of_its_own_is_a_doubt(self):
        assert "ac" in read_sheet(self.actor(formulas=[{"formula": "17"}]), "dnd5e").guessed

    def test_a_flat_ac_takes_the_penalty_once(self):
        actor = self.actor(override=15)
        worse = read_sheet(actor, "dnd5e").write_back.worse_ac
        assert worse == (Change("system.attributes.ac.override", -4),)
        live = {f"attributes.ac.{key}": 11 for key in ("override", "value")}
        pinned = with_live(changed(actor, effects=[our_effect(worse, 14)]), live)
        has(read_sheet(pinned, "dnd5e"), ac=15)

    def test_an_ac_that_an_effect_fixes_is_read_with_a_word(self):
        change = {"key": "system.attributes.ac.override", "type": "override", "value": 18}
        fixing = effect({}, version=14) | {"system": {"changes": [change]}}
        sheet = read_sheet(changed(self.actor(), effects=[fixing]), "dnd5e")
        assert (sheet.stats["ac"], "An effect fixes" in sheet.doubts[0]) == (18, True)

    def test_the_attack_bonus_counts_once_from_either_key(self):
        old_style = effect({"system.bonuses.mwak.attack": 1})
        actor = changed(self.actor(), {"rolls.attack.mwak.bonus": "2"}, effects=[old_style])
        running = with_live(actor, {"rolls.attack.mwak.bonus": "2 + 1", "bonuses.mwak.attack": "3"})
        for each in actor, running:
            has(read_sheet(each, "dnd5e"), attack_bonus=6)
