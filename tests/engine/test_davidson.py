"""D1 to D15: Davidson's wrestling."""

import pytest

from engine.model.moves import Ruling
from tests.engine.ring import BUSY, SWORD, Ring, hold, move


@pytest.mark.parametrize(("a", "b", "wins"), [(8, 10, True), (7, 10, False), (1, 3, True)])
def test_d1_the_better_ac_wins_a_tie_changes_nothing_and_a_1_is_only_low(a, b, wins):
    ring = Ring(hold(), a={"thac0": 17, "strength": 13}).do("a restrain b", a=[a], b=[b])
    assert ring.grip().restrained is wins


def test_d2_the_holders_lone_20_wins_whoever_started_the_roll():
    strong = {"thac0": 1}
    assert Ring(hold(), b=strong).do("a restrain b", a=[20], b=[19]).grip().restrained
    assert Ring(hold(), b=strong).do("b escape a", a=[20], b=[19]).grips() == ["ab"]


def test_d2_the_targets_lone_20_ends_the_whole_hold_and_two_20s_are_compared():
    down = hold(position="taken_down", restrained=True)
    assert Ring(down, a={"thac0": 1}).do("a pin b", a=[19], b=[20]).grips() == []
    assert Ring(down, a={"thac0": 18}).do("a pin b", a=[20], b=[20]).grip().position == "pinned"


def test_d3_a_grab_ignores_armour_but_not_dexterity_or_magic():
    ring = Ring(a=BUSY, b={"ac": -1, "magic_ac": 3, "dexterity": 13})
    assert ring.do("a grab b", a=[13]).grips() == []
    assert ring.do("a grab b", a=[14, 14]).grip().hands == 2


def test_d3_the_second_hand_rolls_at_once_if_it_is_free_and_wanted():
    assert Ring().do(move("a grab b", hands=1), a=[10]).grip().hands == 1
    assert Ring(a=SWORD).do("a grab b", a=[10]).grip().hands == 1
    ring = Ring(a=BUSY).do("a grab b", a=[10, 9])
    assert ring.do("a grab b", a=[9]).grip().hands == 1
    assert ring.do("a grab b", a=[10]).refuses("a grab b") == "D3"


def test_d4_the_armed_strike_one_grabber_a_round_and_may_save_the_blow():
    ring = Ring(b=SWORD).do("a grab b", answer=False, a=[1])
    ring.do("c grab b", answer=True, b=[10, 3], c=[10, 10]).do("d grab b", d=[1])
    assert (ring["c"].hp, ring.grips()) == (17, ["cb"])
    assert "strike" in ring.open_to("b", "c")


def test_d4_the_hasted_strike_two_different_grabbers():
    ring = Ring(a=BUSY, b=SWORD | {"hasted": True}).do("a grab b", answer=True, b=[1], a=[1])
    assert not ring.do("a grab b", a=[1]).fight.question()
    ring.do("c grab b", answer=True, b=[1], c=[1])
    assert not ring.do("d grab b", d=[1]).fight.question()


def test_d4_the_free_attack_stops_the_grab_only_by_putting_the_grabber_out():
    ring = Ring(hold(hands=1), a={"hp": 5}, b=SWORD).do("a grab b", answer=True, b=[6, 2, 3])
    assert (ring["a"].hp, ring.grips()) == (0, [])


def test_d4_one_who_could_not_strike_gets_no_free_attack():
    restrained = Ring(hold("c", restrained=True), b=SWORD).do("a grab b", a=[1])
    helping = Ring(b=SWORD).do("b assist c").do("a grab b", a=[1])
    unaware = Ring(b=SWORD).do(move("a grab b", ruling=Ruling(unaware=True)), a=[1])
    assert [ring.fight.question() for ring in (restrained, helping, unaware)] == [None] * 3


@pytest.mark.parametrize("grip", [hold(hands=1), hold(restrained=True), hold(position="pummelled")])
def test_d5_restraining_needs_two_hands_not_yet_restraining_or_pummelling(grip):
    assert Ring(grip).refuses("a restrain b") == "D5"


def test_d6_a_throw_at_minus_4_floors_hurts_and_frees_the_target():
    ring = Ring(hold(), hold("b", "d"), hold("c"), a=BUSY | {"strength": 13}, e={})
    assert ring.do("e assist b").do("a throw b", a=[16], b=[10]).grips() == ["ab", "bd", "cb"]
    ring.do("a throw b", a=[17, 2], b=[10])
    assert (ring.grips(), ring.has("b"), ring.has("e"), ring["b"].hp) == ([], "prone", "", 18)


def test_d6_the_thrown_act_last_in_the_next_round_only():
    ring = Ring(hold()).do("a throw b", a=[20, 1], b=[1])
    assert not ring.fight.acts_last("b")
    assert [ring.next_round().fight.acts_last("b") for _ in range(2)] == [True, False]


def test_d6_a_throw_needs_a_standing_thrower_and_a_foe_no_larger_and_not_on_the_ground():
    rings = [
        Ring(hold(), a={"prone": True}),
        Ring(hold(), b={"size": "large"}),
        Ring(hold(), hold("b", "c", "taken_down")),
    ]
    assert {ring.refuses("a throw b") for ring in rings} == {"D6"}


def test_d7_a_takedown_at_minus_2_floors_both_and_lifts_the_targets_ground_holds():
    ring = Ring(hold("b", "c", "pinned", restrained=True), hold(), a=BUSY)
    assert ring.do("a take_down b", a=[12], b=[10]).has("a") == "grappling"
    assert ring.do("a take_down b", a=[13], b=[10]).has("a") == "grappling prone"
    assert ring.has("b") == "grabbed grappling prone taken_down"
    assert ring.has("c") == "grabbed prone restrained"


@pytest.mark.parametrize("position", ["taken_down", "pummelled"])
def test_d8_a_pin_needs_a_foe_who_is_down_and_ends_his_own_holds(position):
    ring = Ring(hold(position=position), hold("b", "c")).do("a pin b", a=[11], b=[10])
    assert (ring.has("b"), ring.grips()) == ("grabbed pinned prone taken_down", ["ab"])
    assert Ring(hold()).refuses("a pin b") == "D8"


def test_d9_crushing_is_free_once_a_round_and_shuts_out_pummelling():
    ring = Ring(hold(position="pinned"), a={"strength": 16}).do("a crush b")
    assert ring["b"].hp == 17
    assert (ring.refuses("a crush b"), ring.refuses("a pummel b")) == ("D9", "D10")
    assert ring.do("a restrain b", a=[1], b=[10]).next_round().do("a crush b")["b"].hp == 14


def test_d10_a_pummel_throws_one_more_punch_than_the_attacks_left_each_at_plus_4():
    ring = Ring(hold(position="pinned", restrained=True), a={"attacks": 2}, b={"ac": 0})
    ring.do("a pummel b", a=[11, 2, 10, 11, 1])
    assert (ring["b"].hp, ring.has("b")) == (17, "grabbed prone pummelled taken_down")
    assert ring.refuses("a pin b") == "B3"


def test_d10_the_punches_stop_when_the_target_is_out():
    assert Ring(hold(position="pinned"), b={"hp": 1}).do("a pummel b", a=[10, 1]).grips() == []


def test_d11_the_pinned_are_4_easier_for_all_to_hit_once_but_no_easier_to_grab():
    ring = Ring(hold(position="pinned"), hold("c", position="pummelled"), d=BUSY)
    assert ring.do("d punch b", d=[5]).do("d punch b", d=[6, 1])["b"].hp == 19
    assert not ring.do("d grab b", d=[9]).grip("d")


@pytest.mark.parametrize(
    ("grip", "bonus"),
    [
        (hold(hands=1), 0),
        (hold(restrained=True), 2),
        (hold(position="taken_down", restrained=True), 4),
        (hold(position="pummelled"), 4),
        (hold(position="pinned"), 6),
    ],
)
def test_d12_a_disarm_hits_and_the_weapon_falls_on_a_roll_above_dexterity(grip, bonus):
    ring = Ring(grip, a=BUSY | {"dexterity": 13}, b=SWORD | {"dexterity": 16})
    highest_safe = 16 + 2 - 1 - bonus
    assert ring.do("a disarm b", a=[10], b=[highest_safe])["b"].armed
    assert not ring.do("a disarm b", a=[10], b=[highest_safe + 1])["b"].armed
    assert ring["b"].hp == 20


def test_d12_a_20_is_only_a_number_on_the_roll_to_keep_the_weapon():
    assert Ring(hold(), b=SWORD | {"dexterity": 18}).do("a disarm b", a=[10], b=[20])["b"].armed


def test_d13_an_escape_sheds_the_pin_then_the_restraint_then_the_hold():
    ring = Ring(hold(position="pinned", restrained=True), b=BUSY)
    for tie, left in [
        (14, "grabbed prone restrained taken_down"),
        (12, "grabbed prone taken_down"),
        (12, "prone"),
    ]:
        before = ring.has("b")
        assert ring.do("b escape a", a=[10], b=[tie]).has("b") == before
        assert ring.do("b escape a", a=[10], b=[tie + 1]).has("b") == left


@pytest.mark.parametrize(("grip", "sheds"), [(hold(), True), (hold(restrained=True), False)])
def test_d13_dexterity_helps_only_against_a_plain_grab(grip, sheds):
    ring = Ring(grip, b={"dexterity": 18}).do("b escape a", a=[10], b=[8])
    assert (ring.told() != ["still_held"]) is sheds


@pytest.mark.parametrize("foe", ["a", "c"])
def test_d14_a_strike_at_a_holder_or_his_helper_has_plus_4_and_1d6_more(foe):
    ring = Ring(hold(), b=SWORD).do("c assist a")
    assert ring.do(f"b strike {foe}", b=[6, 8, 6])[foe].hp == 6


def test_d14_a_punch_gains_nothing():
    assert Ring(hold()).do("b punch a", b=[9])["a"].hp == 20


@pytest.mark.parametrize(
    ("grips", "moves"),
    [
        ([hold(position="pinned")], {"escape", "drop"}),
        ([hold(position="pummelled")], {"escape", "drop", "strike", "punch"}),
        ([hold(restrained=True)], {"escape", "drop", "grab"}),
        ([hold(position="pummelled"), hold("c", restrained=True)], {"escape", "drop"}),
    ],
)
def test_d15_every_hold_limits_what_the_held_may_do(grips, moves):
    assert Ring(*grips, b=SWORD).open_to("b", "a") == moves


def test_d15_the_restrained_may_restrain_back_but_not_throw_or_take_down():
    ring = Ring(hold(restrained=True), hold("b", "a"))
    assert ring.open_to("b", "a") == {"escape", "restrain", "release"}


def test_d15_the_pummelled_strike_at_minus_4_and_without_d14():
    ring = Ring(hold(position="pummelled"), b=BUSY | SWORD)
    assert ring.do("b strike a", b=[13]).do("b strike a", b=[14, 3])["a"].hp == 17
