"""Routines, clutches, bodies and sizes, read from the words of stat blocks."""

import pytest

from bridge.sheets import read_sheet
from tests.bridge.sheets import actors
from tests.bridge.sheets.actors import changed, document, effect, fifth_weapon, has, pruned
from tests.support import monsters
from tests.support.monsters import ability, blow, monster

CLAWS_AND_BITE = (blow("Bite", "1d8"), blow("Claw", "1d4", 2))


def ose(*items, name="Beast", **more):
    return read_sheet(monster(name, *items, **more), "ose")


def basic(text, **weapons):
    items = [document(name, "weapon", {"damage.value": dice}) for name, dice in weapons.items()]
    actor = changed(actors.BASIC_MONSTER, {"biography": text}) | {"items": items}
    return read_sheet(pruned(actor, "basicfantasyrpg"), "basicfantasyrpg")


def depths(values, *items):
    actor = changed(actors.DEPTHS_MONSTER, values) | {"items": list(items), "effects": []}
    return read_sheet(pruned(actor, "fantastic-depths"), "fantastic-depths")


def fifth(*items, **values):
    actor = changed(actors.FIFTH_MONSTER, values) | {"items": list(items)}
    return read_sheet(pruned(actor, "dnd5e"), "dnd5e")


def feat(name, text, **more):
    return document(name, "feat", {"description.value": text} | more)


@pytest.mark.parametrize(
    ("make", "size", "routine", "clutch"),
    [
        (monsters.owl_bear, "large", ["1d8"] * 3, ("hug", "2d8", None)),
        (monsters.python, "large", None, ("coils", "2d4", None)),
        (monsters.octopus, "large", ["1d3"] * 8 + ["1d6"], ("arms", "1d3", None)),
        (monsters.stirge, "small", None, ("latch", "1d3", None)),
        (monsters.purple_worm, "gargantuan", ["2d8", "1d8"], ("swallow", "3d6", 20)),
    ],
)
def test_the_classic_grabbers_need_no_correction(make, size, routine, clutch):
    sheet = read_sheet(pruned(make(), "ose"), "ose")
    has(sheet, size=size, routine=routine, natural_weapon=True, holdable=True)
    has(sheet, **dict(zip(("clutch", "clutch_damage", "clutch_roll"), clutch, strict=True)))
    assert sheet.doubts == ()
    assert "clutch" in sheet.guessed
    assert "routine" not in sheet.guessed


@pytest.mark.parametrize(
    ("name", "text", "clutch", "dice", "roll"),
    [
        ("Gulp", "On a natural 19 or 20 it swallows. 2d6 damage per round.", "swallow", "2d6", 19),
        ("Dive", "On a roll of 17 or more the victim is carried away.", "talons", None, 17),
        ("Swoop", "On a roll of 19 it grasps a man and carries him off.", "talons", None, 19),
        ("Acid", "It sticks to the victim, for 1d6+1 damage each round.", "latch", "1d6+1", None),
        ("Lockjaw", "Once it bites it hangs on, for 2-8 points per round.", "latch", "2d4", None),
        ("Hug", "Those it catches take 2d6 damage each round.", "coils", "2d6", None),
        ("Rake", "If both claws hit, it latches on and tears for 2d4 more.", "hug", "2d4", None),
        ("Throttle", "On a hit it grabs its prey, for 1d3 damage each round.", "arms", "1d3", None),
        ("Umarmung", "Treffen beide Pranken, 2W8 Schaden.", "hug", "2d8", None),
        ("Teeth", "It locks its jaws, for 1d6 damage per round.", "latch", "1d6", None),
        ("Fronds", "A hit entangles the target, for 1d4 damage a round.", "coils", "1d4", None),
        ("Drown", "On a hit it gets a grip on its prey: 1d6 damage.", "coils", "1d6", None),
        ("Clutch", "Once grabbed, a foe takes 1d6 damage each round.", "arms", "1d6", None),
        ("Suckers", "The victim is stuck, and is bitten next round.", "arms", "1d8", None),
        ("Thirst", "It sucks blood for 1d6 automatic damage.", "latch", "1d6", None),
        ("Grip", "It does not let go, and does 1-6 damage every round.", "latch", "1d6", None),
        ("Face", "It clings to its prey, for 1d4 damage each round.", "latch", "1d4", None),
        ("Drop", "It envelops a victim, for 1d6 damage per round.", "coils", "1d6", None),
        ("Enfold", "The victim takes 1d6 damage, and dies in 1d4+1 rounds.", "coils", "1d6", None),
        ("Maw", "On a roll of 20 it gulps down a man: 2d6 damage a round.", "swallow", "2d6", 20),
        ("Stoop", "On a roll of 18 or more it flies off with its prey.", "talons", None, 18),
    ],
)
def test_a_clutch_is_known_by_its_kind_of_words(name, text, clutch, dice, roll):
    sheet = ose(*CLAWS_AND_BITE, ability(name, text))
    has(sheet, clutch=clutch, clutch_damage=dice, clutch_roll=roll)
    first = "1d8" if clutch in ("swallow", "latch", "coils") and name != "Hug" else "1d4"
    assert sheet.stats["routine"][0] == first


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Cling", "Walks on walls and ceilings."),
        ("Blood scent", "Smells blood from 300' away."),
        ("Carrying capacity", "Can carry 3,000 coins."),
        ("Load", "It is capable of carrying off a whole cow."),
        ("Slavers", "Captives are bound and carried off."),
        ("Hold person", "Once a day, as the spell."),
        ("Seep", "Can squeeze through small cracks."),
        ("Squeeze", "Coils around a ship, for 1d10 hull damage."),
        ("Webs", "A victim is stuck in its web for 2d4 turns."),
        ("Grasping", "Its spines prick any hand that takes it for a stone."),
        ("Energy drain", "A hit drains one level."),
        ("Gaze", "The victim is held, as by a hold person spell."),
        ("Fumes", "The gas envelops its victims, for 1d4 damage each round."),
        ("Engulf", "A pack can knock a victim over."),
        ("Bulk", "It needs 1d4 rounds to pass a constriction such as a doorway."),
        ("Gizzard", "Holds 2d6 swallowed treasures."),
    ],
)
def test_words_that_only_sound_like_a_grab_give_none(name, text):
    has(ose(*CLAWS_AND_BITE, ability(name, text)), clutch=None)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It likes to seize its prey.", "no clutch could be read"),
        ("It may envelop an enemy.", "no clutch could be read"),
        ("After a bite it does automatic damage each round.", "no clutch could be read"),
        ("A hit means that it attaches to the victim.", "No dice were found"),
        ("A good hit swallows a man, for 1d6 damage a round.", "The roll that takes"),
        ("On a roll of 18 or more it hugs for 2d4 damage.", "The roll that takes"),
        ("If both claws hit, it carries off its prey.", "The roll that takes"),
    ],
)
def test_a_grab_that_cannot_be_read_is_a_doubt(text, words):
    assert words in ose(*CLAWS_AND_BITE, text=text).doubts[0]


def test_a_huge_target_is_no_hug():
    assert ose(*CLAWS_AND_BITE, text="It knocks a huge target over.").doubts == ()


def test_a_blow_that_only_catches_does_the_least_damage():
    sheet = ose(blow("Bite", "2d8"), blow("Sucker (grab)", "0", note="Bitten next round."))
    has(sheet, routine=["1", "2d8"], clutch="arms", clutch_damage="2d8", weapon="2d8")


def test_an_attack_with_no_dice_is_not_dropped_in_silence():
    sheet = ose(blow("1Bite + special", "2d6"), blow("Touch", "energy drain (1 level)"))
    has(sheet, weapon="2d6", routine=None)
    assert "taken as none" in sheet.doubts[0]


def test_one_colour_of_attacks_is_one_routine():
    sheet = ose(blow("Claw", "1d3", 2), blow("Sword", "1d8", pattern="yellow"))
    has(sheet, weapon="1d8", routine=None)
    has(ose(*CLAWS_AND_BITE, blow("Breath", "6d6")), routine=["1d8", "1d4", "1d4"])


@pytest.mark.parametrize("counter", [1, 2])
def test_a_count_in_a_name_needs_no_counter(counter):
    has(ose(blow("2 Claws", "1d4", counter), blow("Bite", "1d8")), routine=["1d4", "1d4", "1d8"])


def test_a_routine_past_the_limit_is_cut_with_a_word():
    sheet = ose(blow("Bite", "1d4", 10**6))
    assert (len(sheet.stats["routine"]), "more than 20" in sheet.doubts[0]) == (20, True)


@pytest.mark.parametrize(
    ("line", "routine"),
    [
        ("2 claws/1 bite or breath/1 tail", ["1d4", "1d4", "2d6", "1d6"]),
        ("2 claws/1 bite or 1 tail", ["1d4", "1d4", "2d6"]),
        ("3 bites + poison", ["2d6"] * 3),
        ("1 bite or 1 claw", None),
    ],
)
def test_a_stat_blocks_line_gives_the_routine(line, routine):
    sheet = basic(f"<p>No. of Attacks: {line}</p>", Claw="1d4", Bite="2d6", Tail="1d6")
    has(sheet, routine=routine)


def test_a_weapon_that_is_the_clutch_gives_its_dice_and_is_no_blow():
    sheet = basic("", **{"2 Claws": "1d4", "1 Bite": "1d6", "Hug": "2d8"})
    has(sheet, routine=["1d4", "1d4", "1d6"], clutch="hug", clutch_damage="2d8", weapon="1d6")


@pytest.mark.parametrize(
    ("attacks", "routine"),
    [("3/6", ["1d4", "1d4", "2d8"]), ("5", ["1d4", "1d4", "2d8", "1d6", "1d2"]), ("1", None)],
)
def test_a_number_of_attacks_is_shared_out(attacks, routine):
    blows = {"Claw": "1d4", "Bite": "2d8", "Tail": "1d6", "Wing": "1d2"}.items()
    items = [document(n, "weapon", {"damageRoll": dice, "natural": True}) for n, dice in blows]
    has(depths({"details.attacks": attacks}, *items), routine=routine)


def test_the_other_old_school_systems_have_routines_too():
    has(read_sheet(actors.ARS_MONSTER, "ars"), routine=["1d3", "1d3", "2d4"])
    has(read_sheet(actors.SECOND_MONSTER, "adnd2e"), routine=["1d4", "1d4", "1d8"])


class TestFifthEdition:
    BITE = fifth_weapon("Bite", "natural", 10)
    CLAW = fifth_weapon("Claw", "natural", 6)

    @pytest.mark.parametrize(
        ("text", "routine"),
        [
            ("It makes three attacks: one with its bite and two with its claws.", "10 6 6"),
            ("It makes 2 [[/item .Claw]] attacks. It can replace one with a Bite.", "6 6"),
            ("It makes two melee attacks.", "10 10"),
            ("It makes two Claw attacks, or it makes three Ember Ray attacks.", "6 6"),
            ("It makes two Claw attacks, or three Claw attacks if it used Hurry.", "6 6"),
        ],
    )
    def test_multiattack_is_the_routine(self, text, routine):
        sheet = fifth(self.BITE, self.CLAW, feat("Multiattack", text))
        has(sheet, routine=[f"1d{sides}" for sides in routine.split()])

    def test_a_weapon_in_each_hand_is_a_blow(self):
        arms = fifth_weapon("Longsword", "martialM", 8), fifth_weapon("Dagger", "simpleM", 4)
        both = feat("Multiattack", "It makes one Longsword attack and one Dagger attack.")
        has(fifth(*arms, both), routine=["1d8", "1d4"])

    def test_the_blow_that_grapples_comes_first(self):
        text = "The target is &amp;Reference[grappled apply=false] (escape DC 12)."
        claw = changed(self.CLAW, {"description.value": text})
        sheet = fifth(self.BITE, claw, feat("Multiattack", "One bite and two claw attacks."))
        has(sheet, clutch="arms", clutch_damage=None, routine=["1d6", "1d6", "1d10"])

    def test_a_squeeze_goes_on_only_if_it_is_said_to(self):
        text = "Its prey is grappled (escape DC 12), and takes 3d4 damage"
        lasting = fifth(self.BITE, feat("Constrict", f"{text} at the start of each turn."))
        has(lasting, clutch="coils", clutch_damage="3d4")
        once = fifth(self.BITE, feat("Constrict", text))
        has(once, clutch="coils", clutch_damage=None, routine=["3d4-4"], strength_damage=4)
        assert lasting.doubts == once.doubts == ()

    def test_only_its_set_phrases_are_holds(self):
        drain = feat("Blood Drain", "A creature that touches it takes 2d6 damage.")
        has(fifth(self.BITE, drain), clutch=None)
        has(fifth(changed(self.BITE, {"description.value": "It attaches to him."})), clutch="latch")

    def test_an_effect_says_so_in_any_language(self):
        grappled = effect({}, statuses=["grappled"], transfer=False)
        talons = fifth_weapon("Szpony", "natural", 6, identifier="talons") | {"effects": [grappled]}
        has(fifth(talons), clutch="talons", clutch_roll=1)

    def test_linked_damage_is_looked_up_in_its_activity(self):
        text = "Who is swallowed takes [[/damage activity=b2]] damage at the start of each turn."
        parts = {
            key: {"_id": key, "damage": {"parts": [{"number": number, "denomination": 6}]}}
            for key, number in (("a1", 1), ("b2", 5))
        }
        has(fifth(self.BITE, feat("Swallow", text, activities=parts)), clutch_damage="5d6")

    def test_its_own_fields_are_no_guess(self):
        sheet = fifth(**{"traits.ci.value": ["grappled"], "details.type.value": "undead"})
        has(sheet, holdable=False, chokeable=False)
        assert not {"holdable", "chokeable"} & set(sheet.guessed)


@pytest.mark.parametrize(
    ("name", "text", "holdable", "chokeable"),
    [
        ("Cave Thing", "Incorporeal hunters of the dark.", False, False),
        ("Ooze, Blue", "", False, False),
        ("Swarm of Moths", "", False, False),
        ("Elemental, Fire (Lesser)", "", False, False),
        ("Elemental, Earth", "", True, False),
        ("Skeleton", "", True, False),
        ("Zombie Ogre", "", True, False),
        ("Wraith King", "", False, False),
        ("Barrow Lord", "These are undead kings.", True, False),
        ("Shadow Hound", "It is not incorporeal, and hates undead.", True, None),
        ("Bat, Giant Vampire", "Its victims become undead.", True, None),
    ],
)
def test_what_has_no_body_or_no_breath_is_known(name, text, holdable, chokeable):
    sheet = ose(name=name, text=text)
    has(sheet, holdable=holdable, chokeable=chokeable)
    assert {"holdable", "chokeable", "clutch"} <= set(sheet.guessed)


@pytest.mark.parametrize(
    ("name", "text", "holdable", "chokeable"),
    [
        ("Slick", "It cannot be grappled.", False, False),
        ("Tireless", "It doesn't need to eat, sleep or breathe.", True, False),
        ("Unholy", "As with all undead, it is immune to sleep.", True, False),
        ("Undead Control", "It commands skeletons.", True, None),
        ("Fumes", "Creatures that do not breathe are safe.", True, None),
    ],
)
def test_an_ability_can_tell_of_its_body(name, text, holdable, chokeable):
    has(ose(ability(name, text)), holdable=holdable, chokeable=chokeable)


def test_a_monster_in_another_language_is_a_doubt_and_its_picture_counts():
    actor = monster("Maź", text="Pełza po ścianach lochów, rozpuszczając metal oraz skórę ofiar.")
    sheet = read_sheet(pruned(actor, "ose"), "ose")
    assert (sheet.stats["holdable"], "not in English" in sheet.doubts[0]) == (True, True)
    pictured = pruned(actor | {"img": "tokens/Grey_Ooze-2.webp"}, "ose")
    has(read_sheet(pictured, "ose"), holdable=False, chokeable=False)


def test_a_borrowed_picture_does_not_overrule_english_text():
    actor = monster("Thief", text="A cutpurse of the docks.") | {"img": "tokens/shadow.webp"}
    has(read_sheet(actor, "ose"), holdable=True)


def test_a_bugbear_flings():
    has(ose(name="Bugbear Chief"), size="medium", whiplash="basic")


@pytest.mark.parametrize(
    ("text", "hit_dice", "size"),
    [
        ("It is about 1 foot long.", 1, "tiny"),
        ("Brutes, 8&ndash;10&rsquo; tall.", 2, "large"),
        ("It stands 3-1/2 feet tall.", 3, "small"),
        ("Its breath is a cone 90 feet long. It is 6' tall.", 9, "medium"),
        ("It is 5 feet tall at the shoulder.", 4, "large"),
        ("Sie ist 30 cm lang.", 1, "tiny"),
        ("A beetle the size of a small horse.", 3, "large"),
        ("A man-sized horror.", 18, "medium"),
        ("An undead king.", 18, "medium"),
        ("It can swallow man-sized prey.", 18, "huge"),
        ("Barely six inches long.", 1, "tiny"),
        ("A foot-long pest.", 1, "tiny"),
        ("It stands 5'6\" tall.", 10, "medium"),
        ("Er ist 2,5 m groß.", 3, "large"),
        ("Roughly the size of a man.", 14, "medium"),
        ("Size: Huge", 2, "huge"),
        ("These are small, spiteful things.", 2, "small"),
        ("A fiend like a winged woman.", 8, "medium"),
        ("A towering humanoid.", 8, "large"),
        ("A 10' cube of glass.", 4, "large"),
        ("It lives in burrows 30' long, and can leap 20 feet high.", 2, "medium"),
    ],
)
def test_its_own_text_gives_its_size(text, hit_dice, size):
    has(ose(text=text, hit_dice=hit_dice), size=size)


def test_a_stored_large_that_is_far_too_small_is_a_doubt():
    sheet = depths({"hp.hd": "36"})
    has(sheet, size="gargantuan")
    assert "says large" in sheet.doubts[0]
