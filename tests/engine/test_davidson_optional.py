"""D16 to D22: Davidson's optional rules."""

import pytest

from engine.model.moves import Ruling
from tests.engine.ring import BUSY, SWORD, Ring, hold, move


def test_d16_two_attacks_grab_and_throw_in_one_round():
    ring = Ring(a={"attacks": 2}).do("a grab b", a=[10, 10])
    assert ring.do("a throw b", a=[15, 1], b=[10]).has("b") == "prone"


def test_d17_a_monk_adds_4_to_opposed_rolls_but_not_to_grabs():
    monk = {"monk": True}
    assert Ring(hold(), a=monk).do("a restrain b", a=[7], b=[10]).grip().restrained
    assert not Ring(hold(), b=monk).do("a restrain b", a=[14], b=[10]).grip().restrained
    assert Ring(a=monk).do("a grab b", a=[9]).grips() == []


def test_d18_one_strength_check_settles_the_skills_plus_4_for_the_fight():
    skilled = {"wrestling_skill": True}
    passed = Ring(a=skilled).do("a grab b", a=[10, 6, 6]).next_round()
    assert passed.do("a restrain b", a=[7], b=[10]).grip().restrained
    failed = Ring(a=skilled).do("a grab b", a=[11, 9]).next_round()
    assert failed.do("a grab b", a=[9]).grips() == []


def test_d18_a_defender_checks_before_his_first_opposed_roll():
    ring = Ring(hold(), b={"wrestling_skill": True}).do("a restrain b", a=[14], b=[10, 10])
    assert not ring.grip().restrained


@pytest.mark.parametrize(
    ("mastery", "bonus", "sides"),
    [("skilled", 2, 2), ("expert", 4, 4), ("master", 6, 8), ("grand_master", 8, 10)],
)
def test_d19_mastery_adds_to_grabs_and_gives_the_crush_a_die(mastery, bonus, sides):
    master = BUSY | {"mastery": mastery}
    assert Ring(a=master).do("a grab b", a=[10 - bonus, 9 - bonus]).grip().hands == 1
    crushed = Ring(hold(position="pinned"), a=master).do("a crush b", a=[sides])
    assert (crushed["b"].hp, crushed.events[-1].dice[0].sides) == (20 - sides, sides)


def test_d19_mastery_adds_nothing_to_a_disarm_or_a_blow():
    ring = Ring(hold(hands=1), a=BUSY | {"mastery": "master"}, b=SWORD)
    assert ring.do("a disarm b", a=[9]).told() == ring.do("a punch b", a=[9]).told() == ["missed"]


def test_d20_each_helper_adds_3_and_any_strength_bonus():
    ring = Ring(a=BUSY, c={"strength": 16}, d={"strength": 3}).do("c assist a").do("d assist a")
    assert ring.do("a grab b", a=[2, 2]).do("a take_down b", a=[4], b=[10]).has("a") == "grappling"
    ring.do("a take_down b", a=[5], b=[10])
    assert (ring.has("a"), ring.has("c")) == ("grappling prone", "grappling")


def test_d20_a_helper_only_helps_and_leaves_the_team_when_grabbed():
    ring = Ring(c=BUSY | SWORD | {"prone": True}).do("c assist a")
    assert ring.open_to("c", "b") == {"release", "drop", "stand"}
    assert ring.do("b grab c", b=[10, 1]).fight.helpers("a") == []


def test_d20_a_helper_must_be_free_and_a_leader_no_helper():
    ring = Ring(hold(), e={}, f=SWORD | {"shield": True}).do("c assist d")
    attempts = ["a assist e", "b assist e", "d assist e", "e assist c", "f assist e"]
    assert {ring.refuses(attempt) for attempt in attempts} == {"D20"}


def test_d20_the_first_helper_inherits_the_team_and_the_hold_in_its_place():
    ring = Ring(hold(position="pinned"), hold("e", "f"), a={"hp": 1}, e={}, f={})
    ring.do("d assist a").do("c assist a").do("f punch a", f=[10, 1])
    assert (ring.grips(), ring.fight.helpers("d")) == (["db", "ef"], ["c"])
    assert (ring.grip("d").position, ring.has("d")) == ("pinned", "grappling prone")


def test_d20_the_heir_takes_the_oldest_holds_that_he_has_hands_for():
    def inherited(*grips):
        ring = Ring(*grips, a={"hp": 1}, d=SWORD).do("d assist a")
        return ring.do("b punch a", b=[10, 1]).grips()

    assert inherited(hold("a", "c", hands=1), hold(hands=1)) == ["dc"]
    assert inherited(hold()) == []


@pytest.mark.parametrize(
    ("target", "room"),
    [({"size": "small"}, 4), ({}, 6), ({"size": "large"}, 8), ({"size": "huge"}, 12)],
)
def test_d21_size_limits_holders_and_helpers_together(target, room):
    helpers = {f"helper{number}": {} for number in range(room - 1)}
    ring = Ring(hold(hands=1), b=target, **helpers)
    for who in helpers:
        ring.do(f"{who} assist a")
    assert (ring.refuses("c assist a"), ring.refuses("c grab b")) == ("D20", "D3")
    assert "grab" in ring.open_to("a", "b")


def test_d21_a_grabbers_helpers_count_against_the_dms_own_limit():
    assert Ring(b={"max_wrestlers": 1}).do("c assist a").refuses("a grab b") == "D3"


def test_d22_undeclared_the_held_escape_holders_grapple_and_the_rest_do_other_things():
    ring = Ring(hold(hands=1), options={"intentions": True})
    assert ring.open_to("a", "b") == {"grab", "shove", "release", "declare"}
    assert ring.open_to("b", "a") == {"grab", "escape", "declare"}
    assert ring.open_to("b", "c") == {"declare"}
    assert ring.open_to("c", "a") == {"punch", "declare"}


def test_d22_an_intent_can_change_until_anyone_attacks_and_lasts_one_round():
    declare = move("a declare", intent="grapple")
    ring = Ring(options={"intentions": True}).do(declare).do("c punch d", c=[1])
    assert ring.refuses(declare) == "D22"
    ring.do(move("b declare", intent="escape", ruling=Ruling(forced=True)))
    assert "grab" in ring.open_to("a", "b")
    assert ring.next_round().refuses("a grab b") == "D22"
