"""Forecasts, against models of the two games built on icepool and none of the engine's code."""

from fractions import Fraction
from functools import cache
from itertools import count
from math import prod
from unittest.mock import patch

import icepool
import pytest
from icepool import d4, d20
from msgspec.structs import replace

from engine.odds import forecast
from engine.odds.graph import Graph
from engine.odds.mob import Mob
from tests.engine.ring import SWORD, Ring, hold, lock

FREE = (0, "grabbed", False)


@cache
def contest(lead):
    def verdict(holder, target):
        if (holder == 20) != (target == 20):
            return "holder" if holder == 20 else "twenty"
        return "holder" if holder + lead > target else "target" if holder + lead < target else "tie"

    return icepool.map(verdict, d20, d20)


def mean(die, value):
    return sum(die.probability(outcome) * value(outcome) for outcome in die.outcomes())


def holders_tries(state, lead):
    lands = d20.map(lambda face: face == 20 or (face != 1 and face + lead >= 10))
    hands, position, restrained = state

    def opposed(penalty, won):
        ends = {"holder": won, "twenty": FREE}
        return contest(lead - penalty).map(lambda verdict: ends.get(verdict, state), star=False)

    if hands < 2:
        gained = lands.if_else(1 if hands else lands.if_else(2, 1), 0)
        yield gained.map(lambda more: (hands + more, position, restrained))
        return
    if not restrained:
        yield opposed(0, (2, position, True))
    if position == "grabbed":
        yield opposed(2, (2, "taken_down", restrained))
    else:
        yield opposed(0, (2, "pinned", restrained))


def escape(state, lead):
    hands, position, restrained = state
    shed = (hands, position, False) if restrained else FREE
    if position == "pinned":
        shed = (hands, "taken_down", restrained)
    ends = {"target": shed, "twenty": FREE}
    penalty = {"grabbed": 0, "taken_down": 2, "pinned": 4}[position]
    return contest(lead + penalty).map(lambda verdict: ends.get(verdict, state), star=False)


def davidson_model(lead, attacks, escapes, goal):
    """The best chance from a hold (hands, position, restrained), by backward induction."""

    @cache
    def best(state, rounds, tries=attacks, struggles=escapes):
        if state[1] == goal or (goal == "restrained" and state[2]):
            return 1
        if not rounds:
            return 0
        if tries:
            dice = holders_tries(state, lead)
            return max(mean(die, lambda to: best(to, rounds, tries - 1)) for die in dice)
        if struggles and state != FREE:
            return mean(escape(state, lead), lambda to: best(to, rounds, 0, struggles - 1))
        return best(state, rounds - 1)

    return best


@pytest.mark.parametrize("goal", ["pinned", "taken_down", "restrained"])
@pytest.mark.parametrize(("lead", "attacks", "escapes"), [(0, 1, 1), (5, 2, 1), (-3, 1, 3)])
def test_a_davidson_forecast_equals_icepool(goal, lead, attacks, escapes):
    ring = Ring(a={"thac0": 19 - lead, "attacks": attacks}, b={"attacks": escapes})
    best = davidson_model(lead, attacks, escapes, goal)
    assert forecast(ring.fight, "a", "b", goal, 8).chances == [best(FREE, n + 1) for n in range(8)]


@pytest.mark.parametrize("goal", ["unconscious", "dead"])
@pytest.mark.parametrize(("strength", "ac"), [(10, 9), (18, 2)])
def test_a_condordm_forecast_equals_icepool(goal, strength, ac):
    hits, keeps, done = d20 + 2 >= 19 - ac, d20 <= strength + 1, 99

    asleep = 10

    def a_round(count):
        """Rounds of choking so far, counted from `asleep` once he is; below zero, those left."""
        if count == done:
            return done
        if count == 0:
            return (hits & keeps).if_else(1, 0)
        if count == asleep:  # B10: a new lock on him needs no dice.
            return asleep + 1
        if count == asleep + 2:
            return keeps.if_else(-d4, asleep)
        passed_out = done if goal == "unconscious" else -d4
        return keeps.if_else(
            {2: passed_out, -1: done}.get(count, count + 1), 0 if 0 < count < asleep else asleep
        )

    chain = [icepool.Die([0]).map(a_round, repeat=n + 1).probability(done) for n in range(9)]
    ring = Ring(rules="condordm", a={"strength": strength}, b={"ac": ac})
    assert forecast(ring.fight, "a", "b", goal, 9).chances == chain


def test_two_equal_wrestlers_give_the_manuals_figures():
    ahead = forecast(Ring(hold()).fight, "a", "b", "pinned", 2)
    assert (ahead.chances, ahead.best_move.name) == ([0, Fraction(28861, 256000)], "take_down")


def test_a_condition_that_the_target_has_now_counts():
    ahead = forecast(Ring(hold("c", position="pinned")).fight, "a", "b", "pinned", 2)
    assert ahead == ([1, 1], None)


def test_a_goal_out_of_reach_has_no_best_move():
    assert forecast(Ring().fight, "a", "b", "dead", 2) == ([0, 0], None)


@pytest.mark.parametrize(
    ("ring", "first"),
    [
        (Ring(a=SWORD | {"two_handed": True}), "drop"),
        (Ring(hold("a", "c")), "release"),
        (Ring(options={"intentions": True}), "declare"),
    ],
)
def test_the_free_moves_that_open_a_grab_cost_nothing(ring, first):
    ahead = forecast(ring.fight, "a", "b", "pinned", 4)
    assert ahead.chances == forecast(Ring().fight, "a", "b", "pinned", 4).chances
    assert ahead.best_move.name == first


def test_free_attacks_and_damage_are_left_out():
    armed = Ring(a={"hp": 1}, b=SWORD | {"hp": 1})
    assert forecast(armed.fight, "a", "b", "pinned", 4) == forecast(
        Ring().fight, "a", "b", "pinned", 4
    )


def test_a_second_attack_in_even_rounds_comes_in_the_right_round():
    ring = Ring(hold(), a={"attacks": "3/2"})
    assert forecast(ring.fight, "a", "b", "pinned", 1).chances == [0]
    both = Fraction(31, 80) * Fraction(19, 40)
    assert forecast(ring.next_round().fight, "a", "b", "pinned", 1).chances == [both]


def test_anothers_choke_goes_on_by_its_checks_at_the_rounds_end():
    ring = Ring(lock("c", mode="choke", choke_count=2), rules="condordm")
    assert forecast(ring.fight, "a", "b", "unconscious", 1).chances == [Fraction(11, 20)]


def test_a_davidson_forecast_of_the_ropes_equals_icepool():
    """He restrains and then binds, or binds one who is restrained already."""
    win = contest(0).probability("holder")
    keeps = win + contest(0).probability("tie")
    assert forecast(Ring(hold(restrained=True)).fight, "a", "b", "bound", 1).chances == [win]
    ahead = forecast(Ring(hold()).fight, "a", "b", "bound", 2)
    assert (ahead.chances, ahead.best_move.name) == ([0, win * keeps * win], "restrain")


def test_to_get_free_he_must_shed_every_layer():
    sheds, twenty = (contest(0).probability(verdict) for verdict in ("target", "twenty"))
    ahead = forecast(Ring(hold(restrained=True)).fight, "b", "a", "free", 2)
    second = sheds * (sheds + twenty) + (1 - sheds - twenty) * twenty
    assert (ahead.chances, ahead.best_move.name) == ([twenty, twenty + second], "escape")


def test_he_is_free_of_a_mob_once_every_lock_has_failed_its_check():
    strengths = dict(zip("acdefghi", range(9, 17), strict=True))
    mob = {who: {"strength": strength} for who, strength in strengths.items()}
    ring = Ring(*[lock(who) for who in mob], rules="condordm", **mob)
    kept = [Fraction(strength + 1, 20) for strength in strengths.values()]
    expected = [prod(1 - each**rounds for each in kept) for rounds in (1, 2, 3)]
    assert forecast(ring.fight, "b", "a", "free", 3).chances == expected


def test_one_who_is_choked_to_death_has_not_got_free():
    ring = Ring(lock(mode="choke", choke_count=3, rounds_to_die=1), rules="condordm")
    assert forecast(ring.fight, "b", "a", "free", 2).chances == [Fraction(9, 20)] * 2


def test_outside_a_combat_a_forecast_still_counts_attacks():
    ring = Ring(hold("c"))
    ring.apply(lambda action: action.update("b", unconscious=True))
    ahead = forecast(replace(ring.fight, in_combat=False), "a", "b", "pinned", 3)
    assert ahead.chances == [0, 0, 1]


def test_when_time_runs_out_the_rounds_that_it_gives_are_still_exact():
    chokers = [lock(who, mode="choke") for who in "cd"]
    fight = Ring(*chokers, rules="condordm").fight
    whole, lengths = forecast(fight, "a", "b", "dead", 8).chances, set()
    for patience in (1, 30, 100, 200, 400, 800, 10**6):
        looks = count()
        part = forecast(fight, "a", "b", "dead", 8, lambda: next(looks) / patience).chances  # noqa: B023
        assert part == whole[: len(part)]
        lengths.add(len(part))
    assert {0, 8} < lengths


@pytest.mark.parametrize(("kind", "name"), [(Mob, "effect"), (Graph, "values")])
def test_the_clock_is_read_before_each_state_of_a_mob_so_that_work_stops_at_once(kind, name):
    chokers = [lock(who, mode="choke") for who in "cd"]
    fight, done = Ring(*chokers, rules="condordm").fight, []
    with patch.object(kind, name, autospec=True, side_effect=getattr(kind, name)) as work:
        forecast(fight, "a", "b", "dead", 4, lambda: done.append(work.call_count) or 0)
    assert work.call_count > 10
    assert set(done) >= set(range(work.call_count))
