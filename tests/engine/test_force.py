"""Force (F1 to F4), the weapon arm (C10) and N7, beyond what the bouts show."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

import engine
from engine import adjust, chance, followers, hindrance
from engine.model.sheet_blow import SheetBlow
from engine.sheet_attacks.adjustments import adjustments
from engine.sheet_attacks.counting import count
from tests.engine.ring import BUSY, SWORD, Ring, hold, lock, move

OCTOPUS = {"weapon": "1d3", "natural_weapon": True, "routine": ["1d3"] * 3, "clutch": "arms"}
FALLEN = {"hp": 0}


def test_f1_the_chance_is_that_of_an_opposed_roll():
    assert chance(Ring().fight, move("a shove b")) == Fraction(19, 40)


def test_f1_a_lone_twenty_sheds_one_thing_if_the_table_says_so():
    ring = Ring(hold(restrained=True), options={"defender_twenty": "step"})
    assert ring.do("a shove b", a=[19], b=[20]).told() == ["shed_restraint"]


def test_f1_a_lone_twenty_leaves_a_clutch_in_place():
    ring = Ring(a={"clutch": "coils"}).do("a seize b").do("a shove b", a=[19], b=[20])
    assert (ring.told(), ring.has("b")) == (["resisted"], "grabbed")


@pytest.mark.parametrize("attempt", ["c shove d", "c rescue b"])
def test_force_takes_the_intent_to_grapple(attempt):
    assert Ring(hold(), options={"intentions": True}).refuses(attempt) == "D22"


def test_f2_a_win_pulls_off_one_arm_and_a_lone_twenty_all():
    ring = Ring(a=OCTOPUS, c=BUSY).do("a seize b").do("a seize b").do("a seize b")
    assert len(ring.do("c rescue b", a=[5], c=[6])["a"].clutches) == 2
    assert ring.do("c rescue b", a=[19], c=[20]).has("b") == ""


def test_f2_the_holders_helpers_count():
    ring = Ring(hold()).do("d assist a")
    assert ring.do("c rescue b", a=[10], c=[13]).told() == ["still_held"]


def test_f2_nobody_rescues_from_his_own_hold_or_while_held():
    assert Ring(hold(hands=1)).refuses("a rescue b") == "F2"
    assert Ring(hold(), hold("d", "c")).refuses("c rescue b") == "F2"


def carrying(**creatures):
    return Ring(b=FALLEN, **creatures).do("a carry b")


def test_f4_the_carried_takes_a_hand_and_comes_along():
    ring = carrying()
    assert (ring["a"].free_hands, ring.has("a"), ring.has("b")) == (1, "", "")
    assert hindrance(ring.fight, "a") is None
    assert [each.who for each in followers(ring.fight, "a")] == ["b"]


def test_f4_it_costs_an_attack_only_in_a_combat():
    assert carrying()["a"].round.attacks_spent == 1
    ring = Ring(b=FALLEN)
    ring.fight = replace(ring.fight, in_combat=False)
    assert ring.do("a carry b")["a"].round.attacks_spent == 0


@pytest.mark.parametrize(
    "ring",
    [
        Ring(),
        Ring(b=FALLEN | {"size": "huge"}),
        Ring(a={"prone": True}, b=FALLEN),
        Ring(a=SWORD | {"shield": True}, b=FALLEN),
        Ring(hold("a", "c", hands=1), b=FALLEN),
        Ring(hold("c", "a"), b=FALLEN),
        Ring(b=FALLEN).do("c carry b"),
    ],
)
def test_f4_needs(ring):
    assert ring.refuses("a carry b") == "F4"


def befalls(who, **fields):
    def change(action):
        action.update(who, **fields)
        adjust.settle(action, action.fight)

    return lambda ring: ring.apply(change)


@pytest.mark.parametrize(
    "ending",
    [
        lambda ring: ring.do("a release b"),
        lambda ring: ring.do(move("c grab a", hands=1), c=[15]),
        lambda ring: ring.do("d seize a"),
        befalls("a", prone=True),
        befalls("a", unconscious=True),
        befalls("a", hp=0),
        befalls("b", hp=1),
    ],
)
def test_f4_ends(ending):
    ring = ending(carrying(d={"clutch": "coils"}))
    assert not ring["a"].carries
    assert "set_down" in ring.told()


def test_f4_a_carrier_who_is_flung_lets_go():
    ring = carrying(rules="condordm", a=BUSY, c={"size": "large"})
    assert not ring.do("a grab c", a=[15, 20, 20], c=[1, 1])["a"].carries


@pytest.mark.parametrize("part", ["weapon_arm", "sword arm", "weapon-hand", "sword  hand"])
def test_c10_the_weapon_arm_by_any_name_and_in_any_mode(part):
    ring = Ring(lock(part=part, mode="hurt"), rules="condordm", b=SWORD)
    assert ring.refuses("b strike c") == "C10"


def test_n7_a_blade_cuts_off_the_arm_on_its_wielder_first():
    ring = Ring(a=OCTOPUS | {"sever": 6}, b=SWORD, d=SWORD).do("a seize b").do("a seize c")
    assert [arm.target for arm in ring.do("b strike a", b=[15, 6])["a"].clutches] == ["c"]
    assert not ring.do("d strike a", d=[15, 6])["a"].clutches


@pytest.mark.parametrize(
    ("striker", "blow"),
    [
        (SWORD, move("b strike a", subdue=True)),
        (SWORD | {"natural_weapon": True}, "b strike a"),
        (SWORD | {"punch": "1d8"}, "b punch a"),
    ],
)
def test_n7_only_a_wound_from_a_weapon_in_hand_severs(striker, blow):
    ring = Ring(a=OCTOPUS | {"sever": 6}, b=striker).do("a seize b")
    assert ring.do(blow, b=[15, 8])["a"].clutches


def test_n7_a_hug_heeds_the_size():
    bear = OCTOPUS | {"routine": ["1d3"] * 2, "clutch": "hug", "clutch_size": "small"}
    assert "clutched" not in Ring(a=bear).do("a strike b", a=[15, 1, 15, 1]).told()


def from_the_sheet(ring, words, **known):
    """Count a blow that hit on a sheet, and return what each way that it fell would change."""
    blow = SheetBlow(move(words), indexes=(0,), hit=True, **known)
    return adjustments(ring.apply(count, blow).fight, blow)


@pytest.mark.parametrize(
    ("reached", "swallows"), [(13, [False]), (14, [True]), (None, [False, True])]
)
def test_n7_the_margin_counts_for_a_roll_on_the_sheet(reached, swallows):
    worm = SWORD | {"clutch": "swallow", "clutch_margin": 4, "clutch_size": "medium"}
    ring = Ring(a=worm)
    ways = from_the_sheet(ring, "a strike b", face=12, reached=reached)
    assert [bool(each.catching) for each in ways] == swallows
    ring.apply(engine.apply_adjustment, ways[-1])
    assert ("swallowed" in ring.has("b")) == swallows[-1]


@pytest.mark.parametrize(("damage", "arms_lost"), [(5, 0), (6, 1), (None, 1)])
def test_n7_a_blow_from_the_sheet_severs(damage, arms_lost):
    ring = Ring(a=OCTOPUS | {"sever": 6}, c=SWORD).do("a seize b")
    (way,) = from_the_sheet(ring, "c strike a", face=12, damage=damage)
    assert ring.apply(engine.apply_adjustment, way)["a"].severed == arms_lost


def test_p6_nobody_walks_off_with_one_whom_a_foe_grips():
    ring = Ring(hold(hands=1), hold("c", "b")).apply(adjust.impose, "b", "unconscious")
    assert hindrance(replace(ring.fight, party=frozenset("abc")), "a") is None
    contested = replace(ring.fight, party=frozenset("ab"))
    assert "Rescue first" in hindrance(contested, "a").reason
    assert followers(contested, "a") == []
