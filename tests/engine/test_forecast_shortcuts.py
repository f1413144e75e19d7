"""A forecast leaves out moves, forgets details and takes a mob apart. No answer may change."""

from fractions import Fraction
from functools import cache, partial

import pytest
from msgspec.structs import replace

from engine import RULESETS, referee
from engine.model.moves import Move
from engine.odds import forecast
from engine.odds.walk import Walker, end_round, unopposed
from tests.engine.fights import random_fight
from tests.engine.ring import Ring, lock

WRESTLING = ("grab", "restrain", "throw", "take_down", "pin", "escape", "hold", "choke", "hurt")


def brute_force(start, who, target, goal, rounds):
    """Tries every move that the manual allows, in every state, with the whole fight in it."""
    walker, held = Walker(), who if goal == "free" else target
    moves = [Move(name, who, target, part="neck") for name in WRESTLING]
    moves += [Move("bind", who, target)] * (goal == "bound")
    moves += [Move("drop", who, item=item) for item in ("weapon", "shield", "object")]
    moves += [Move("release", who, other) for other in (*start.wrestlers, "")]
    moves += [Move("stand", who), Move("declare", who, intent="grapple")]

    def make(move, action):
        referee.carry_out(action, unopposed(move))
        if action.fight.question():
            referee.answer(action, True)

    def pack(fight):
        return fight.even_round, *fight.wrestlers.items()

    def mean(fight, step, phase, to_go):
        ends, out_of = walker.ends(fight, step)
        return sum(Fraction(ways, out_of) * best(pack(end), phase, to_go) for end, ways in ends)

    @cache
    def best(packed, phase, to_go):
        fight = replace(start, even_round=packed[0], wrestlers=dict(packed[1:]))
        is_free = not (fight.all_grips_on(held) or fight[held].out)
        if is_free if goal == "free" else goal in fight.conditions(held):
            return 1
        if not to_go:
            return 0
        if phase == "move" and goal != "free":
            tries = [m for m in moves if m.intent != fight[who].round.intent]
            tries = [m for m in tries if not referee.refusal(fight, m)]
            worths = [mean(fight, partial(make, move), "move", to_go) for move in tries]
            return max([best(packed, "escape", to_go), *worths])
        holders = [grip.holder for grip in fight.all_grips_on(held)]
        escapes = [Move("escape", held, each) for each in (who, *holders)]
        escapes = [move for move in escapes if not referee.refusal(fight, move)]
        if not escapes:
            return mean(fight, end_round, "move", to_go - 1)
        chosen = escapes if goal == "free" else escapes[:1]
        return max(mean(fight, partial(make, move), "escape", to_go) for move in chosen)

    return [best(pack(start), "move", to_go) for to_go in range(1, rounds + 1)]


def check(fight, goal, rounds):
    pair = ("b", "a") if goal == "free" else ("a", "b")
    assert forecast(fight, *pair, goal, rounds).chances == brute_force(fight, *pair, goal, rounds)


@pytest.mark.parametrize("cast", ["ab", "abcd"])
@pytest.mark.parametrize("rules", RULESETS)
def test_forecasts_of_random_fights_equal_brute_force(rules, cast):
    goals = RULESETS[rules].goals
    for seed in range(20):
        check(random_fight(seed, rules, cast), goals[seed % len(goals)], 3)


@pytest.mark.parametrize("goal", RULESETS["condordm"].goals)
def test_a_forecast_with_a_mixed_mob_equals_brute_force(goal):
    ring = Ring(
        lock("c", mode="hurt"),
        lock("d", mode="choke", choke_count=1),
        lock("e"),
        rules="condordm",
        options={"choke_rounds": 2},
        a={"strength": 6, "attacks": 2},
        b={"ac": 2},
        e={"strength": 16},
    )
    check(ring.fight, goal, 4)
