"""Plays a move once for each way that its dice can fall."""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from math import lcm

from msgspec.structs import replace

from engine import referee
from engine.core.action import Action
from engine.core.dice import Stakes
from engine.model.moves import Move
from engine.model.state import Fight
from engine.rulesets import RULESETS
from engine.stats.formula import Formula

FacePath = tuple[int, ...]


class OutOfTimeError(Exception):
    pass


class Walker:
    """Dice that answer each roll with one example of each outcome in turn."""

    def __init__(self, in_time: Callable[[], bool] = lambda: True) -> None:
        self._in_time = in_time
        self._examples: dict[Stakes, list[tuple[FacePath, int]]] = {}
        self._rolls = cache(_rolls)

    def check_time(self) -> None:
        if not self._in_time():
            raise OutOfTimeError

    def ends(
        self, fight: Fight, step: Callable[[Action], object]
    ) -> tuple[list[tuple[Fight, int]], int]:
        """Return each state that the step can leave with its weight, and the common denominator."""
        ends = [(action.fight, weight, out_of) for action, weight, out_of in self.walk(fight, step)]
        common = lcm(*[out_of for _, _, out_of in ends])
        return [(end, weight * common // out_of) for end, weight, out_of in ends], common

    def walk(
        self, fight: Fight, step: Callable[[Action], object], *, until_success: bool = False
    ) -> Iterator[tuple[Action, int, int]]:
        """Yield each way that the action can end, with its chance's numerator and denominator."""
        self._until_success = until_success
        self._untried: list[list[int]] = [[]]
        while self._untried:
            self.check_time()
            self._path = self._untried.pop()
            self._depth = 0
            self._weight = self._out_of = 1
            self._action = referee.begin(fight, self)
            step(self._action)
            yield self._action, self._weight, self._out_of

    def decide(self, stakes: Stakes, *rollers: str) -> FacePath:
        examples = self._examples.get(stakes) or self._group(stakes, len(rollers))
        if self._until_success and self._action.succeeded:
            return examples[0][0]
        if self._depth == len(self._path):
            self._untried += [[*self._path, other] for other in range(1, len(examples))]
            self._path.append(0)
        faces, weight = examples[self._path[self._depth]]
        self._depth += 1
        self._weight *= weight
        self._out_of *= stakes.sides ** len(rollers)
        return faces

    def damage(self, formula: Formula, roller: str) -> None:
        return None

    def _group(self, stakes: Stakes, dice: int) -> list[tuple[FacePath, int]]:
        grouped: dict[Hashable, tuple[FacePath, int]] = {}
        for faces, weight in self._rolls(stakes.sides, dice):
            outcome = stakes.outcome(faces)
            example, so_far = grouped.get(outcome, (faces, 0))
            grouped[outcome] = example, so_far + weight
        examples = self._examples[stakes] = list(grouped.values())
        return examples


def _rolls(sides: int, dice: int) -> list[tuple[FacePath, int]]:
    """Return one roll of each kind that `Stakes` can tell apart, with how many rolls are alike."""
    if dice != 2:
        return [(faces, 1) for faces in product(range(1, sides + 1), repeat=dice)]
    lower = sides - 1
    by_difference = [
        ((max(1, 1 + lead), max(1, 1 - lead)), lower - abs(lead))
        for lead in range(1 - lower, lower)
    ]
    return [*by_difference, ((sides, 1), lower), ((1, sides), lower), ((sides, sides), 1)]


def say_yes(action: Action) -> None:
    """Answer the waiting question, if any: a free attack is taken, and a death confirmed."""
    if action.fight.question():
        referee.answer(action, True)


def end_round(action: Action) -> None:
    while not referee.next_round(action):
        say_yes(action)


def unopposed(move: Move) -> Move:
    """Return the move with its target unaware, since the odds leave free attacks out."""
    return replace(move, ruling=replace(move.ruling, unaware=True))


def chance(fight: Fight, move: Move) -> Fraction | None:
    """Return the chance that the move succeeds, or None if it is closed or cannot fail."""
    if referee.refusal(fight, move) or not RULESETS[fight.ruleset].moves[move.name].can_fail:
        return None
    move = unopposed(move)
    ends = Walker().walk(fight, lambda action: referee.carry_out(action, move), until_success=True)
    return sum(
        (Fraction(weight, of) for action, weight, of in ends if action.succeeded), Fraction()
    )
