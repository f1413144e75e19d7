"""What holds in every game system: live values, counting once, guesses and odd values."""

import pytest

from bridge.sheets import paths_for, read_sheet
from bridge.sheets.types import Change, SheetContext
from tests.bridge.sheets import actors
from tests.bridge.sheets.actors import (
    changed,
    document,
    effect,
    has,
    ose_monster,
    ose_weapon,
    our_effect,
    with_live,
)

# What each system's running actor shows once our effect is on it.
PINNED = {
    "ose monster": {"ac.value": 9},
    "ose character": {"ac.value": 4, "ac.mod": -3},
    "fantastic-depths monster": {"ac.total": 9, "mod.ac": -4},
    "fantastic-depths character": {"ac.total": 4, "mod.ac": -3},
    "basicfantasyrpg monster": {"armorClass.value": 11},
    "basicfantasyrpg character": {"armorClass.value": 14},
    "dnd5e monster": {"attributes.ac.value": 13, "attributes.ac.bonus": -4},
    "dnd5e character": {"attributes.ac.value": 18, "attributes.ac.bonus": -2},
    "ars monster": {"armorClass.normal": 9, "mods.ac.value": "-4"},
    "ars character": {"armorClass.normal": 4, "mods.ac.value": -4},
    "adnd2e monster": {"attributes.ac.value": 9},
    "adnd2e character": {"attributes.ac.normal": 6},
}


@pytest.mark.parametrize("label", actors.SAMPLES)
def test_the_paths_cover_all_that_is_read(label):
    actor, system = actors.sample(label)
    assert read_sheet(actors.pruned(actor, system), system) == read_sheet(actor, system)


@pytest.mark.parametrize("version", [13, 14])
@pytest.mark.parametrize("label", PINNED)
def test_our_own_effect_is_taken_back_out(label, version):
    actor, system = actors.sample(label)
    free = read_sheet(actor, system)
    exported = changed(actor, effects=[our_effect(free.write_back.worse_ac, version)])
    running = with_live(exported, PINNED[label])
    assert set(running["live"]) <= set(paths_for(system).live)
    for pinned in read_sheet(exported, system), read_sheet(running, system):
        assert (pinned.stats, pinned.write_back) == (free.stats, free.write_back)


@pytest.mark.parametrize(
    ("label", "values", "live", "ac"),
    [
        ("ars monster", {"attributes.ac.value": 8}, {"armorClass.normal": 10}, 8),
        ("fantastic-depths monster", {}, {"ac.total": 4, "mod.upgradeAc": 4, "mod.ac": -4}, 4),
        ("dnd5e monster", {}, {"attributes.ac.value": 16, "attributes.ac.min": 16}, 17),
        ("dnd5e monster", {"attributes.ac.calc": "flat"}, {"attributes.ac.flat": 13}, 17),
    ],
)
def test_only_as_much_of_our_effect_as_got_in_is_taken_out(label, values, live, ac):
    actor, system = actors.sample(label)
    actor = changed(actor, values)
    ours = our_effect(read_sheet(actor, system).write_back.worse_ac)
    has(read_sheet(with_live(changed(actor, effects=[ours]), live), system), ac=ac)


def test_a_penalty_that_comes_with_prone_is_not_doubled():
    prone = effect({"system.ac.value": 1}, statuses=["prone"])
    actor = with_live(changed(actors.OSE_MONSTER, effects=[prone]), {"ac.value": 6})
    sheet = read_sheet(actor, "ose")
    has(sheet, ac=5, prone=True)
    assert sheet.write_back.worse_ac_when_prone[0] == Change("system.ac.value", 3)


def test_live_values_win_and_already_hold_their_effects():
    actor = changed(actors.OSE_CHARACTER, effects=[effect({"system.scores.str.value": 2})])
    has(read_sheet(actor, "ose"), strength=18, strength_hit=3)
    live = {"scores.str.value": 18, "scores.str.mod": 4, "ac.value": -2, "hp.value": 7}
    has(read_sheet(with_live(actor, live), "ose"), strength=18, strength_hit=4, ac=-2, hp=7)


def test_an_effects_mode_may_be_held_as_text():
    change = {"key": "system.mod.combat.dmg", "mode": "2", "value": "3"}
    actor = changed(actors.DEPTHS_MONSTER, effects=[effect({}) | {"changes": [change]}])
    has(read_sheet(actor, "fantastic-depths"), weapon="1d6+5")


def test_a_disabled_effect_does_nothing():
    haste = effect({"system.ac.value": -2}, name="Haste")
    has(read_sheet(changed(actors.OSE_MONSTER, effects=[haste]), "ose"), ac=3, hasted=True)
    off = haste | {"disabled": True}
    has(read_sheet(changed(actors.OSE_MONSTER, effects=[off]), "ose"), ac=5, hasted=False)


def test_the_token_supplies_statuses_and_width():
    context = SheetContext(statuses=("prone", "hasted"), token_width=3)
    has(read_sheet(actors.OSE_MONSTER, "ose", context), prone=True, hasted=True, size="huge")


@pytest.mark.parametrize(
    ("label", "statuses", "helpless"),
    [
        ("ose monster", ("sleep",), True),
        ("ose monster", ("paralysis",), True),
        ("fantastic-depths monster", ("stun",), True),
        ("dnd5e monster", ("petrified", "incapacitated"), True),
        ("adnd2e monster", ("sleeping",), True),
        ("dnd5e monster", ("unconscious", "incapacitated", "prone"), False),  # It may be ours.
        ("ose monster", ("restrain", "blind"), False),
    ],
)
def test_sleep_paralysis_stun_and_petrification_make_it_helpless(label, statuses, helpless):
    assert read_sheet(*actors.sample(label), SheetContext(statuses=statuses)).helpless is helpless


@pytest.mark.parametrize(("name", "helpless"), [("Petrified", True), ("Never Stunned", False)])
def test_a_condition_with_no_status_counts_by_its_name(name, helpless):
    condition = document(name, "condition", effects=[effect({}, name=name)])
    actor = changed(actors.DEPTHS_MONSTER, items=[condition])
    assert read_sheet(actor, "fantastic-depths").helpless is helpless


@pytest.mark.parametrize(("skill", "grappling"), [("Grappling", True), ("Grappling Hook", False)])
def test_a_character_needs_grappling_by_name(skill, grappling):
    actor = changed(actors.OSE_CHARACTER, items=[document(skill, "ability")])
    has(read_sheet(actor, "ose"), grappling=grappling)


@pytest.mark.parametrize(
    ("name", "dice", "size"),
    [
        ("Ogre", "4d8+1", "large"),
        ("Kobold Chief", "2d8", "small"),
        ("Hobgoblin", "1d8+1", "medium"),
        ("Vampire", "9d8", "medium"),
        ("Giant Rat", "1d4", "small"),
        ("Cave Thing", "1/2", "small"),
        ("Cave Thing", "8**", "large"),
    ],
)
def test_size_is_guessed_from_name_and_hit_dice(name, dice, size):
    has(read_sheet(ose_monster(name, dice), "ose"), size=size)


@pytest.mark.parametrize(
    ("weapons", "dice", "natural"),
    [
        ({"Claw": "1d4", "Bite": "2d8", "Breath Weapon": "9d8"}, "2d8", True),
        ({"Bite": "2d6", "Spear": "1d6"}, "1d6", False),
        ({"Boulder": "3d6", "Club": "2d8"}, "2d8", False),
        ({"Trample": "4d8", "Tusk": "2d4"}, "2d4", True),
        ({"Sword +2, Charm Person": "1d8"}, "1d8", False),
        ({"Touch": "0", "Feeler": ""}, None, False),
    ],
)
def test_a_monster_wrestles_with_its_ordinary_melee_blow(weapons, dice, natural):
    actor = ose_monster(weapons=[ose_weapon(*weapon) for weapon in weapons.items()])
    has(read_sheet(actor, "ose"), weapon=dice, natural_weapon=natural, attacks=1)


def test_a_shield_leaves_one_hand_for_a_weapon():
    shield = document("Shield", "armor", {"type": "shield", "equipped": True})
    great = ose_weapon("Great Axe", "1d10", tags=[{"value": "Two-handed"}])
    has(read_sheet(ose_monster(weapons=[great]), "ose"), two_handed=True)
    choice = read_sheet(ose_monster(weapons=[great, ose_weapon("Mace", "1d6"), shield]), "ose")
    has(choice, weapon="1d6", two_handed=False, shield=True)
    clash = read_sheet(ose_monster(weapons=[great, shield]), "ose")
    has(clash, weapon="1d10", two_handed=False, shield=True)
    assert "two hands" in clash.doubts[0]


def test_a_character_holds_only_what_is_equipped():
    actor = changed(actors.OSE_CHARACTER)
    actor["items"][2]["system"]["equipped"] = False
    has(read_sheet(actor, "ose"), weapon=None)


@pytest.mark.parametrize(
    ("written", "dice", "doubted"),
    [
        ("1d8 +2", "1d8+2", False),
        ("2-7", "1d6+1", False),
        (3, "3", False),
        ("id8", "1d8", True),
        ("By weapon + 2", "1d6+2", True),
        ("3d10 + 1d10", "4d10", True),
        ("3d10 + 1d4", "3d10", True),
        ("1d6*10", "10d6", True),
        ("@actor.hp.value", "1d6", True),
        (None, "1d6", True),
    ],
)
def test_odd_damage_is_a_flagged_guess(written, dice, doubted):
    sheet = read_sheet(ose_monster(weapons=[ose_weapon("Club", written)]), "ose")
    has(sheet, weapon=dice)
    assert ("weapon" in sheet.guessed, bool(sheet.doubts)) == (doubted, doubted)


@pytest.mark.parametrize(
    ("values", "field", "value"),
    [
        ({"hp.value": None}, "hp", 15),
        ({"hp.value": None, "hp.max": None}, "hp", 15),
        ({"hp.value": "12"}, "hp", 12),
        ({"ac.value": "5 [14]"}, "ac", 9),
        ({"ac.value": 500}, "ac", 9),
        ({"thac0.value": float("nan")}, "thac0", 17),
    ],
)
def test_an_odd_number_is_a_flagged_guess(values, field, value):
    sheet = read_sheet(changed(actors.OSE_MONSTER, values), "ose")
    assert sheet.stats[field] == value
    assert field in sheet.guessed
    assert len(sheet.doubts) == 1


def test_an_odd_bonus_is_left_out_with_a_doubt():
    sheet = read_sheet(changed(actors.OSE_CHARACTER, {"thac0.mod.melee": "1d4"}), "ose")
    has(sheet, thac0=17)
    assert '"1d4"' in sheet.doubts[0]


def test_a_blank_score_is_not_taken_for_a_feeble_one():
    sheet = read_sheet(changed(actors.OSE_CHARACTER, {"scores.str.value": 0}), "ose")
    has(sheet, strength=10, strength_hit=0)
    assert "strength" in sheet.guessed


def test_no_effect_is_put_on_an_ac_held_as_text():
    sheet = read_sheet(changed(actors.OSE_MONSTER, {"ac.value": "5"}), "ose")
    has(sheet, ac=5)
    assert sheet.write_back.worse_ac == ()
