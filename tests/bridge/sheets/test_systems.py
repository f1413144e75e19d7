"""What each game system's reader reads, and where it writes."""

import pytest

from bridge.sheets import paths_for, read_sheet
from bridge.sheets.types import Bar, Change, Equipping, Gear, HitPoints, Paths, SheetContext
from tests.bridge.sheets import actors
from tests.bridge.sheets.actors import changed, document, effect, has, with_live

ASCENDING = SheetContext(settings={"ascendingAC": True})


class TestOse:
    def test_a_monster(self):
        sheet = read_sheet(actors.OSE_MONSTER, "ose")
        has(sheet, thac0=16, ac=5, grab_ac=9, hp=14, weapon="2d4", natural_weapon=False)
        has(sheet, strength=14, dexterity=11, strength_hit=0, strength_damage=0, grappling=True)
        assert {"strength", "dexterity", "size"} <= set(sheet.guessed)
        assert sheet.doubts == ()
        assert sheet.write_back.hit_points == HitPoints("system.hp.value", floor=0)
        assert sheet.write_back.weapon == Gear()

    @pytest.mark.parametrize("context", [SheetContext(), ASCENDING])
    def test_plate_plus_two_and_a_ring_give_grab_ac_six(self, context):
        sheet = read_sheet(actors.OSE_CHARACTER, "ose", context)
        has(sheet, grab_ac=6, magic_ac=3, ac=0, thac0=17, strength_hit=2, grappling=False)
        assert sheet.sources["grab_ac"] == "unarmoured 9, Dexterity +0, Plate Mail +2, AC tweak +1"
        assert sheet.write_back.weapon == Gear("Sword +1", ("Sword +1",))
        assert sheet.write_back.equipping == Equipping("system.equipped")

    def test_a_worn_ring_that_the_sheet_ignores_is_a_doubt(self):
        actor = changed(actors.OSE_CHARACTER, {"ac.mod": 0, "aac.mod": 0})
        sheet = read_sheet(actor, "ose")
        has(sheet, grab_ac=6, ac=1)
        assert "Ring of Protection +1" in sheet.doubts[0]
        actor["items"][1]["system"]["equipped"] = False
        has(read_sheet(actor, "ose"), grab_ac=7)

    def test_a_ring_entered_as_a_shield_takes_no_hand(self):
        values = {"type": "shield", "equipped": True, "ac.value": 1}
        ring = document("Ring of Protection +1", "armor", values)
        actor = changed(actors.OSE_CHARACTER, {"ac.mod": 0, "aac.mod": 0}, items=[ring])
        has(read_sheet(actor, "ose"), grab_ac=6, ac=0, shield=False)

    def test_the_worlds_own_scale_is_the_one_read(self):
        actor = changed(actors.OSE_MONSTER, {"aac.value": 17, "thac0.bba": 5})
        has(read_sheet(actor, "ose", ASCENDING), ac=2, thac0=14)

    @pytest.mark.parametrize(
        ("actor", "changes"),
        [
            (actors.OSE_MONSTER, {Change("system.ac.value", 4), Change("system.aac.value", -4)}),
            (actors.OSE_CHARACTER, {Change("system.ac.mod", -4), Change("system.aac.mod", -4)}),
        ],
    )
    @pytest.mark.parametrize("context", [SheetContext(), ASCENDING])
    def test_both_scales_are_worsened(self, actor, context, changes):
        write_back = read_sheet(actor, "ose", context).write_back
        assert set(write_back.worse_ac) == set(write_back.worse_ac_when_prone) == changes

    def test_the_melee_tweak_counts_but_strength_is_not_folded_in(self):
        actor = changed(actors.OSE_CHARACTER, {"thac0.mod.melee": 2})
        has(read_sheet(actor, "ose"), thac0=15, weapon="1d8+2", weapon_bonus=1, strength_hit=2)

    def test_a_development_build_is_the_same_system(self):
        assert paths_for("ose-dev") == paths_for("ose")
        assert read_sheet(actors.OSE_MONSTER, "ose-dev") == read_sheet(actors.OSE_MONSTER, "ose")


class TestFantasticDepths:
    def read(self, actor, **context):
        return read_sheet(actor, "fantastic-depths", SheetContext(**context))

    def test_a_monster_has_its_hide_and_its_bonuses(self):
        sheet = self.read(actors.DEPTHS_MONSTER)
        has(sheet, thac0=14, ac=5, grab_ac=9, size="large", weapon="1d6+2", strength=16)
        has(sheet, dexterity=11, strength_hit=0, strength_damage=0)
        assert sheet.write_back.hit_points == HitPoints("system.hp.value")
        assert sheet.write_back.worse_ac == (Change("system.mod.ac", -4),)
        assert sheet.write_back.weapon == Gear("Club", ("Club",))

    def test_plate_plus_two_and_a_ring_give_grab_ac_six(self):
        sheet = self.read(actors.DEPTHS_CHARACTER)
        has(sheet, grab_ac=6, ac=0, thac0=17, strength_hit=2, weapon="1d8", weapon_bonus=1)

    def test_a_ring_that_is_not_worn_does_nothing(self):
        actor = changed(actors.DEPTHS_CHARACTER)
        actor["items"][1]["system"]["equipped"] = False
        has(self.read(actor), grab_ac=7, ac=1)

    @pytest.mark.parametrize(("dice", "thac0"), [("0.5", 20), ("3+1", 16), ("12", 9), ("40", 1)])
    def test_a_blank_thac0_follows_from_hit_dice(self, dice, thac0):
        actor = changed(actors.DEPTHS_MONSTER, {"thac0.value": None, "hp.hd": dice})
        has(self.read(actor | {"effects": []}), thac0=thac0)

    def test_hit_points_with_no_maximum_are_the_average(self):
        sheet = self.read(changed(actors.DEPTHS_MONSTER, {"hp.max": None, "hp.value": 5}))
        has(sheet, hp=19)
        assert "hp" in sheet.guessed

    def test_a_monsters_scores_give_modifiers_only_if_the_world_says_so(self):
        actor = changed(actors.DEPTHS_MONSTER, {"abilities.str.value": 18})
        has(self.read(actor), strength=18, strength_hit=0)
        has(self.read(actor, settings={"monsterAbilityScores": "withmod"}), strength_hit=3)

    def test_training(self):
        items = [
            document("Wrestling", "skill"),
            document("Wrestling", "mastery", {"weaponType": "wr", "level": "grandMaster"}),
            document("Sword", "mastery", {"weaponType": "handheld", "level": "skilled"}),
            document("Multiple Attacks", "specialAbility"),
            document("Hasted", "condition", effects=[effect({}, statuses=["hasted"])]),
        ]
        values = {"details.classKey": "MY", "details.level": "24"}
        sheet = self.read(changed(actors.DEPTHS_CHARACTER, values, items=items))
        has(sheet, wrestling_skill=True, mastery="grand_master", monk=True)
        has(sheet, attacks=3, hasted=True)

    def test_a_halfling_left_at_the_default_size_is_small(self):
        actor = changed(actors.DEPTHS_CHARACTER, {"details.class": "Halfling"})
        has(self.read(actor), size="small")


class TestBasicFantasy:
    def test_a_monsters_attack_and_blank_hit_points_come_from_hit_dice(self):
        sheet = read_sheet(actors.BASIC_MONSTER, "basicfantasyrpg")
        has(sheet, attack_bonus=9, hp=46, ac=15, grab_ac=11, natural_weapon=True)
        assert "hp" in sheet.guessed
        assert sheet.write_back.hit_points == HitPoints(
            "system.hitPoints.value", unrolled_path="system.hitPoints.max"
        )
        assert sheet.write_back.worse_ac == (Change("system.armorClass.value", -4),)

    def test_what_a_character_carries_is_guessed_to_be_in_use(self):
        sheet = read_sheet(actors.BASIC_CHARACTER, "basicfantasyrpg")
        has(sheet, attack_bonus=2, ac=18, grab_ac=14, size="small", weapon="1d6", shield=True)
        assert {"grab_ac", "weapon", "shield"} <= set(sheet.guessed)
        assert sheet.write_back.equipping is None
        assert sheet.write_back.weapon == sheet.write_back.shield == Gear()


class TestFifthEdition:
    def test_a_monster(self):
        sheet = read_sheet(actors.FIFTH_MONSTER, "dnd5e")
        has(sheet, attack_bonus=3, strength_hit=4, ac=17, grab_ac=11, size="large", attacks=1)
        has(sheet, weapon="1d10", natural_weapon=True)
        assert sheet.write_back.weapon.in_hand is None

    def test_a_fighting_style_is_not_magic(self):
        sheet = read_sheet(actors.FIFTH_CHARACTER, "dnd5e")
        has(sheet, ac=22, magic_ac=2, grab_ac=15, attack_bonus=3, attacks=2, weapon="1d8")
        assert sheet.temporary_hp == 5
        assert sheet.write_back.hit_points == HitPoints(
            "system.attributes.hp.value",
            "system.attributes.hp.temp",
            floor=0,
            maximum_path="system.attributes.hp.effectiveMax",
        )
        assert sheet.write_back.weapon == Gear("Longsword", ("Longsword", "Longbow"))
        assert sheet.write_back.shield == Gear("Shield", ("Shield",))
        assert sheet.write_back.worse_ac == (Change("system.attributes.ac.bonus", -4),)

    def test_a_ring_needs_its_attunement(self):
        actor = changed(actors.FIFTH_CHARACTER)
        actor["items"][4]["system"]["attuned"] = False
        has(read_sheet(actor, "dnd5e"), ac=21, grab_ac=14)

    def test_flat_ac_ignores_bonuses_so_the_flat_number_is_worsened(self):
        actor = changed(actors.FIFTH_MONSTER, {"attributes.ac.calc": "flat"})
        write_back = read_sheet(actor, "dnd5e").write_back
        assert write_back.worse_ac == (Change("system.attributes.ac.flat", -4),)

    def test_an_unknown_way_to_reckon_ac_is_flat(self):
        actor = changed(actors.FIFTH_MONSTER, {"attributes.ac.calc": "mage + 2"})
        has(read_sheet(actor, "dnd5e"), ac=17)

    def test_a_monk(self):
        formula = {"enabled": True, "formula": "@scale.monk.die + @mod"}
        items = [
            document("Monk", "class", {"identifier": "monk", "levels": 5}),
            actors.fifth_weapon(
                "Unarmed Strike", "simpleM", None, **{"damage.base.custom": formula}
            ),
        ]
        values = {"attributes.ac.calc": "unarmoredMonk", "abilities.wis.value": 14}
        sheet = read_sheet(changed(actors.FIFTH_CHARACTER, values) | {"items": items}, "dnd5e")
        has(sheet, monk=True, ac=15, grab_ac=13, punch="1d6", weapon=None)

    def test_a_custom_formula_is_a_doubt_only_in_an_export(self):
        actor = changed(actors.FIFTH_MONSTER, {"attributes.ac.calc": "custom"})
        assert "ac" in read_sheet(actor, "dnd5e").guessed
        assert read_sheet(with_live(actor, {"attributes.ac.value": 14}), "dnd5e").doubts == ()


class TestArs:
    def test_a_monster_is_read_from_its_stat_block(self):
        sheet = read_sheet(actors.ARS_MONSTER, "ars")
        has(sheet, thac0=15, ac=5, grab_ac=10, size="large", strength=18, strength_hit=0)
        has(sheet, weapon="2d4", natural_weapon=True, attacks=1)

    def test_a_character(self):
        sheet = read_sheet(actors.ARS_CHARACTER, "ars")
        has(sheet, strength="18/76", strength_hit=2, strength_damage=4, dexterity=16, thac0=14)
        has(sheet, ac=0, grab_ac=6, attacks="3/2", grappling=True, shield=True, weapon_bonus=2)
        write_back = sheet.write_back
        assert write_back.hit_points == HitPoints("system.attributes.hp.value", floor=-10)
        assert write_back.equipping == Equipping("system.location.state", "equipped", "carried")
        assert write_back.worse_ac == (Change("system.mods.ac.value", -4),)
        assert write_back.worse_ac_when_prone == ()

    def test_a_ring_adds_nothing_to_magic_armour(self):
        plate = actors.ars_gear("Plate Mail +2", "armor", 3, plus=2)
        has(read_sheet(changed(actors.ARS_CHARACTER, items=[plate]), "ars"), ac=-3, grab_ac=5)

    def test_a_monster_not_yet_rolled_is_not_taken_for_dead(self):
        actor = changed(actors.ARS_MONSTER, {"attributes.hp": {"value": 0, "max": 0}})
        sheet = read_sheet(actor, "ars")
        has(sheet, hp=25)
        assert "hp" in sheet.guessed


class TestAdnd2e:
    def test_a_creature(self):
        sheet = read_sheet(actors.SECOND_MONSTER, "adnd2e")
        has(sheet, thac0=15, ac=5, grab_ac=10, size="large", weapon="1d8", natural_weapon=True)
        assert sheet.write_back.worse_ac == (Change("system.attributes.ac.value", 4),)
        assert sheet.write_back.worse_ac_when_prone == (Change("system.attributes.ac.value", 2),)

    def test_a_creature_that_fights_as_a_fighter(self):
        actor = changed(actors.SECOND_MONSTER, {"attributes.thac0.asFighterLevel": 9})
        has(read_sheet(actor, "adnd2e"), thac0=12)

    def test_an_exported_character_is_worked_out_from_its_items(self):
        sheet = read_sheet(actors.SECOND_CHARACTER, "adnd2e")
        has(sheet, strength="18/00", strength_damage=6, dexterity=16, thac0=14, attacks="3/2")
        has(sheet, ac=2, grab_ac=7, grappling=True, weapon="1d10", two_handed=True)
        assert sheet.temporary_hp == 3
        assert sheet.write_back.hit_points.temporary_path == "system.attributes.hp.temp"
        assert sheet.write_back.worse_ac == (Change("system.attributes.ac.normal", 4),)

    def test_strength_is_taken_out_of_the_live_thac0_and_race_is_not_added_again(self):
        live = {
            "attributes.thac0.melee": 10,
            "abilities.str.mods.hitProb": 3,
            "abilities.dex.score": 16,
        }
        sheet = read_sheet(with_live(actors.SECOND_CHARACTER, live), "adnd2e")
        has(sheet, thac0=13, strength_hit=3, dexterity=16)
        assert "thac0" not in sheet.guessed


class TestPractice:
    def test_its_fields_are_those_of_a_bout_file(self):
        sheet = read_sheet(actors.PRACTICE, "grapple-bridge")
        has(sheet, name="Brand", thac0=17, hp=20, strength_hit=2, grab_ac=8, shield=True)
        assert sheet.guessed == sheet.doubts == ()
        assert sheet.write_back.hit_points == HitPoints("system.hp")
        assert sheet.write_back.equipping is None


class TestUnknownSystem:
    def test_hit_points_go_through_the_bar_and_the_dm_is_asked_for_the_rest(self):
        context = SheetContext(bar=Bar("system.vigour.now", 12), edition="d20")
        sheet = read_sheet({"name": "Ogre", "type": "npc"}, "homebrew", context)
        has(sheet, hp=12, attack_bonus=0, ac=10, grab_ac=10, size="large")
        assert sheet.write_back.hit_points == HitPoints("system.vigour.now")
        assert sheet.write_back.worse_ac == ()
        assert "hp" not in sheet.guessed
        assert "Type this creature's" in sheet.doubts[0]
        assert paths_for("homebrew") == Paths()

    def test_with_no_bar_nothing_is_written(self):
        sheet = read_sheet({}, "homebrew")
        assert "hp" in sheet.guessed
        assert sheet.write_back.hit_points is None


def test_damage_to_a_fantastic_depths_monster_with_no_stored_maximum_writes_one():
    stored = changed(actors.DEPTHS_MONSTER, {"hp.max": None})
    running = with_live(stored, {"hp.value": 19, "hp.max": 19})
    for actor in (stored, running):
        place = read_sheet(actor, "fantastic-depths").write_back.hit_points
        assert place.unrolled_path == "system.hp.max"
    assert not read_sheet(
        actors.DEPTHS_MONSTER, "fantastic-depths"
    ).write_back.hit_points.unrolled_path


def test_an_export_from_an_ascending_ose_world_counts_its_ring():
    sheet = read_sheet(changed(actors.OSE_CHARACTER, {"ac.mod": 0}), "ose")
    has(sheet, grab_ac=6, ac=0)


def test_an_ose_export_whose_two_acs_disagree_is_flagged():
    sheet = read_sheet(changed(actors.OSE_MONSTER, {"aac.value": 16}), "ose")
    assert (sheet.stats["ac"], "ac" in sheet.guessed) == (5, True)


def test_an_ars_character_with_no_weapon_is_unarmed():
    has(read_sheet(document("Monk", "character"), "ars"), weapon=None)


@pytest.mark.parametrize("name", ["Holy Avenger of Power", "Rock Pick", "Punch dagger"])
def test_a_characters_equipped_weapon_counts_whatever_its_name(name):
    weapon = actors.ose_weapon(name, "1d8", equipped=True)
    has(read_sheet(actors.OSE_CHARACTER | {"items": [weapon]}, "ose"), weapon="1d8", punch="1d2")


@pytest.mark.parametrize(
    ("written", "dice"), [("7-14", "1d8+6"), ("4-10", "2d4+2"), ("3-6", "1d4+2"), ("3-18", "3d6")]
)
def test_a_damage_range_becomes_real_dice(written, dice):
    monster = actors.ose_monster(weapons=[actors.ose_weapon("Bite", written)])
    has(read_sheet(monster, "ose"), weapon=dice)
