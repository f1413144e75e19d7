"""The chance of one move, against every face of every die and against icepool."""

from fractions import Fraction
from random import Random

import icepool
import pytest

from engine import impose, referee
from engine.core.dice import LiveDice
from engine.odds import chance
from tests.engine.ring import SWORD, Ring, hold, lock, move

SKILLED = {"wrestling_skill": True, "strength": 13}
OGRE = {"size": "large", "ac": 5, "thac0": 15}


class AnotherDieError(Exception):
    """Its argument is the number of sides."""


class Faces(Random):
    def __init__(self, faces):
        self.faces = iter(faces)

    def randint(self, _low, sides):
        if face := next(self.faces, None):
            return face
        raise AnotherDieError(sides)


def brute_force(fight, attempt, worked, faces=()):
    """Live dice, damage and all, judged by what becomes of the fight, or else by a shove."""
    action = referee.begin(fight, LiveDice(Faces(faces)))
    try:
        referee.make_move(action, attempt)
        if action.fight.question():
            referee.answer(action, False)
    except AnotherDieError as another:
        (sides,) = another.args
        ends = [brute_force(fight, attempt, worked, (*faces, n + 1)) for n in range(sides)]
        return Fraction(sum(ends), sides)
    return int(worked(action.fight) if worked else action.events[-1].what == "shoved")


def hurt(fight):
    return fight["b"].hp < 20


def holding(fight):
    return fight.grip("a", "b") is not None


def now(condition, who="b"):
    return lambda fight: condition in fight.conditions(who)


def condordm(*grips, **creatures):
    return Ring(*grips, rules="condordm", **creatures)


def bound(ring):
    return ring.apply(impose, "b", "bound")


OCTOPUS = {"weapon": "1d2", "natural_weapon": True, "routine": ["1d2", "1d2"], "clutch": "arms"}
STEP = {"defender_twenty": "step"}
CASES = [
    (Ring(a=SKILLED, b=SWORD | {"magic_ac": 6}), "a grab b", holding),
    (Ring(hold(hands=1)).do("c assist a"), "a grab b", lambda fight: not fight["a"].free_hands),
    (Ring(hold(), a={"monk": True}, b=OGRE), "a restrain b", now("restrained")),
    (Ring(hold(), a={"mastery": "expert"}), "a throw b", now("prone")),
    (Ring(hold(), b=SKILLED), "a take_down b", now("taken_down")),
    (Ring(hold(position="pummelled"), b={"thac0": -9}), "a pin b", now("pinned")),
    (Ring(hold(position="pinned"), b={"ac": -2}), "a pummel b", hurt),
    (Ring(hold(restrained=True), b=SWORD), "a disarm b", lambda fight: not fight["b"].armed),
    (Ring(hold(), b={"dexterity": 16}), "b escape a", lambda fight: not holding(fight)),
    (
        Ring(hold(position="pinned"), options=STEP),
        "b escape a",
        lambda fight: "pinned" not in fight.conditions("b"),
    ),
    (Ring(hold("b", "a"), a=SWORD, b=OGRE), "a strike b", hurt),
    (Ring(hold(), b={"dexterity": 16}).do("c assist a"), "a shove b", None),
    (condordm(b=OGRE), "a shove b", None),
    (Ring(hold(), c=SKILLED), "c rescue b", lambda fight: not holding(fight)),
    (condordm(lock(), a=OGRE), "c rescue b", lambda fight: not holding(fight)),
    (Ring(b={"ac": -9}), "a punch b", hurt),
    (Ring(a=OCTOPUS), "a strike b", hurt),
    (Ring(hold(restrained=True)), "a bind b", now("bound")),
    (bound(Ring()), "b slip", lambda fight: not fight["b"].bound),
    (bound(condordm()), "b slip", lambda fight: not fight["b"].bound),
    (condordm(lock()), "a bind b", now("bound")),
    (condordm(a=OCTOPUS).do("a seize b"), "b escape a", lambda fight: not fight.clutches()),
    (condordm(b=OGRE), "a grab b", holding),
    (condordm(lock(), b=OGRE), "a hold b", holding),
    (condordm(lock(mode="choke", choke_count=2)), "a choke b", holding),
    (condordm(lock(), a={"strength": 25}), "a hurt b", holding),
    (condordm().do("a grab b", a=[10, 1]), "a hurt b", holding),
    (condordm(lock("c"), a=SWORD), "a strike b", hurt),
    (condordm(a={"thac0": 1}), "a punch b", hurt),
]


@pytest.mark.parametrize(("ring", "words", "worked"), CASES, ids=[case[1] for case in CASES])
def test_a_moves_chance_equals_brute_force(ring, words, worked):
    assert chance(ring.fight, move(words)) == brute_force(ring.fight, move(words), worked)


@pytest.mark.parametrize("rules", referee.RULESETS)
def test_brute_force_covers_every_move_that_can_fail(rules):
    covered = {move(words).name for ring, words, _ in CASES if ring.fight.ruleset == rules}
    moves = referee.RULESETS[rules].moves
    assert covered == {name for name, rule in moves.items() if rule.can_fail}


@pytest.mark.parametrize("lead", [-25, -18, -7, -1, 0, 1, 4, 19, 25])
@pytest.mark.parametrize(("name", "penalty"), [("restrain", 0), ("take_down", 2), ("throw", 4)])
def test_a_contest_equals_icepool(lead, name, penalty):
    def holder_wins(holder, target):
        return (
            holder == 20 if (holder == 20) != (target == 20) else holder + lead - penalty > target
        )

    expected = icepool.map(holder_wins, icepool.d20, icepool.d20).probability(True)
    assert chance(Ring(hold(), a={"thac0": 19 - lead}).fight, move(f"a {name} b")) == expected


def test_a_pummel_of_many_punches_is_one_less_the_chance_that_all_miss():
    ring = Ring(hold(position="pinned"), a={"attacks": 20, "hasted": True}, b={"ac": -20})
    assert chance(ring.fight, move("a pummel b")) == 1 - Fraction(19, 20) ** 41


@pytest.mark.parametrize("words", ["a throw b", "a crush b", "a release b", "c assist a"])
def test_a_move_that_is_closed_or_cannot_fail_has_no_chance(words):
    assert chance(Ring(hold(position="pinned")).fight, move(words)) is None
