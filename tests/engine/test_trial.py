"""Trials: what each tactic does, and that the sampled figures are those of the rules."""

from itertools import islice
from random import Random
from typing import get_args

import pytest

from engine import RULESETS, Tactic, TrialStats, fight_out, referee
from tests.engine.fights import random_fight
from tests.engine.ring import SWORD, Ring, hold, lock, wrestler

TOUGH = {"hp": 999}
GREATSWORD = wrestler(weapon="3d10").creature


def sides_of(us, them, tactic, theirs="fight"):
    return {"us": dict.fromkeys(us, tactic), "them": dict.fromkeys(them, theirs)}


def sample(fight, sides, runs=200, rounds=20):
    stats = TrialStats(fight, sides)
    for run in islice(fight_out(fight, sides, rounds, Random(1)), runs):
        stats.add(run)
    return stats


@pytest.fixture
def moves_of(monkeypatch):
    """The moves that are made, as "who move target"."""
    made, carry_out = [], referee.carry_out

    def record(action, move):
        if move.who.isalpha():  # An estimate's wrestlers are numbered.
            made.append(
                f"{move.who} {move.name} {move.target}".strip() + " gently" * bool(move.subdue)
            )
        carry_out(action, move)

    def run(ring, sides, rounds=1, runs=1):
        monkeypatch.setattr(referee, "carry_out", record)
        sample(ring.fight, sides, runs, rounds)
        return made

    return run


def test_a_duel_of_single_blows_comes_out_as_the_arithmetic_says():
    """Each round a hits on 11 in 20, b on 6 in 20, and either may go first."""
    fight = Ring(a={"hp": 1, "ac": 4, "punch": "3"}, b={"hp": 1, "punch": "3"}).fight
    stats, his, theirs = sample(fight, sides_of("a", "b", "fight"), 2000), 11 / 20, 6 / 20
    decided = 1 - (1 - his) * (1 - theirs)
    wins = his * (1 - theirs / 2) / decided
    for (value, margin), exact in [
        (stats.wins("us"), wins),
        (stats.out("b"), wins),
        (stats.damage("a"), 3 * (1 - wins)),
        (stats.rounds(), 1 / decided),
    ]:
        assert abs(value - exact) < margin < 0.1


def test_a_share_that_never_came_up_still_has_a_margin():
    value, margin = sample(Ring().fight, sides_of("a", "b", "escape", "escape"), 100).wins("us")
    assert (value, round(margin, 3)) == (0, 0.037)


def test_a_fight_that_outlasts_its_rounds_is_undecided():
    stats = sample(Ring(a=TOUGH, b=TOUGH).fight, sides_of("a", "b", "fight"), 5, rounds=3)
    assert (stats.wins(None).value, stats.rounds().value) == (1, 3)


def test_a_fighter_hits_his_holder_and_else_the_nearest_to_being_out(moves_of):
    ring = Ring(hold("c", "a"), a=SWORD, c=TOUGH)
    assert moves_of(ring, sides_of("ad", "cb", "fight", "escape")) == ["a strike c", "d punch b"]


def test_a_fighter_who_cannot_hit_escapes(moves_of):
    ring = Ring(hold("b", "a", position="pinned"), a=SWORD)
    assert moves_of(ring, sides_of("a", "b", "fight", "escape")) == ["a escape b"]


def test_one_who_acts_last_does_so_whichever_side_goes_first(moves_of):
    ring = Ring(lock("c", "a"), rules="condordm")
    made = moves_of(ring, {"us": {"a": "fight"}, "them": {"b": "fight", "c": "escape"}}, runs=10)
    assert [move[0] for move in made] == list("ba" * 10)


def test_to_rearm_is_to_let_go_and_take_up_the_weapon(moves_of):
    ring = (
        Ring(a=SWORD, b=TOUGH | {"attacks": 0}).do("a drop").do("a grab b", a=[15, 15]).next_round()
    )
    made = moves_of(ring, sides_of("a", "b", "rearm", "escape"), rounds=2)
    assert [move for move in made if move[0] == "a"] == ["a release b", "a pick_up", "a strike b"]


def test_a_pinner_who_just_fights_keeps_crushing_unless_his_sword_does_more(moves_of):
    pin = hold(position="pinned")
    ring = Ring(pin, hold("c", "d", "pinned"), a={"strength": 16}, b=SWORD | TOUGH, d=TOUGH)
    ring.apply(
        lambda action: action.update("c", creature=GREATSWORD, dropped=frozenset({"weapon"}))
    )
    sides = {"us": {"a": "rearm", "c": "rearm"}, "them": {"b": "escape", "d": "escape"}}
    ring.apply(lambda action: [action.spend(who) for who in "bd"])
    assert moves_of(ring, sides) == ["a crush b", "c release d", "c pick_up"]


def test_to_subdue_is_to_fight_with_no_blow_that_wounds():
    fight = Ring(a=SWORD, b=SWORD | {"hp": 9}).fight
    fought, subdued = (sample(fight, sides_of("a", "b", each)) for each in ("fight", "subdue"))
    assert 0.5 < subdued.captured("b").value == fought.out("b").value
    assert subdued.damage("b").value == 0


def test_wrestlers_join_the_one_who_has_a_hold_before_he_rolls(moves_of):
    ring = Ring(hold(), c=SWORD | {"shield": True}, b=TOUGH | {"attacks": 0})
    made = moves_of(ring, sides_of("ac", "b", "wrestle", "escape"))
    assert list(dict.fromkeys(made))[:3] == ["c drop", "c assist a", "a restrain b"]


def test_a_team_never_outgrows_its_foe():
    ring = Ring(b={"max_wrestlers": 2, "hp": 999})
    assert sample(ring.fight, sides_of("acd", "b", "capture", "escape"), 20).wins("us").value == 1


@pytest.mark.parametrize(
    ("rules", "grip"), [("davidson", hold(restrained=True)), ("condordm", lock())]
)
def test_a_friend_of_the_holder_ties_the_knot_with_no_roll(moves_of, rules, grip):
    ring = Ring(grip, rules=rules, b={"attacks": 0}, c={"grappling": False})
    assert moves_of(ring, sides_of("ac", "b", "capture"))[-1] == "c bind b"


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("foe", [{"holdable": False}, {"hp": 2}])
def test_a_captor_keeps_his_sword_to_subdue_what_is_not_worth_wrestling(moves_of, rules, foe):
    ring = Ring(rules=rules, a=SWORD, b=foe)
    assert moves_of(ring, sides_of("a", "b", "capture", "escape")) == ["a strike b gently"]


def test_a_lone_captor_does_not_drop_his_sword_to_grab_a_swordsman(moves_of):
    ring = Ring(a=SWORD, b=SWORD | {"hp": 12})
    assert moves_of(ring, sides_of("a", "b", "capture", "escape")) == ["a strike b gently"]


@pytest.mark.parametrize("options", [{}, {"intentions": True}, {"teams": False}])
@pytest.mark.parametrize("rules", RULESETS)
def test_wrestlers_take_every_foe_alive_and_unhurt(rules, options):
    strong = SWORD | {"thac0": 12, "strength": 17, "shield": True, "hp": 999}
    ring = Ring(rules=rules, options=options, a=strong, c=strong, e=strong, b=SWORD, d=SWORD)
    stats = sample(ring.fight, sides_of("ace", "bd", "wrestle"), 30)
    assert [(stats.captured(who).value, stats.damage(who).value) for who in "bd"] == [(1, 0)] * 2
    assert stats.wins_a_prisoner("us").value == 1


@pytest.mark.parametrize("rules", RULESETS)
def test_any_fight_can_be_fought_out_by_any_tactics(rules):
    tactics = get_args(Tactic)
    for seed in range(60):
        random = Random(seed)
        sides = {side: {who: random.choice(tactics) for who in side} for side in ("ac", "bd")}
        for run in islice(fight_out(random_fight(seed, rules), sides, 10, random), 2):
            standing = [side for side in sides if any(run.end[who].resists for who in side)]
            assert run.winner == (standing[0] if len(standing) == 1 else None)
            assert run.rounds == 10 or len(standing) < 2
