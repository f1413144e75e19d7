"""Counts the d20s that some moves may ask of their movers, before any die is rolled."""

from collections import Counter
from collections.abc import Sequence

from engine import referee
from engine.core.dice import Stakes
from engine.menu.plans import Plan, Situation
from engine.model.state import Fight
from engine.stats.formula import Formula
from engine.turns import play_in_turn


class _LongestWay:
    """Dice that make a move roll the most: the mover hits and fails checks, and nobody falls."""

    def __init__(self, movers: set[str]) -> None:
        self._movers = movers
        self.d20s = Counter[str]()

    def decide(self, stakes: Stakes, *rollers: str) -> tuple[int, ...]:
        self.d20s.update(self._movers.intersection(rollers) if stakes.sides == 20 else ())
        return tuple(stakes.sides if roller in self._movers else 1 for roller in rollers)

    def damage(self, formula: Formula, roller: str) -> None:
        return None


def d20s_wanted(fight: Fight, plans: Sequence[Plan], situation: Situation) -> dict[str, int]:
    """Return the most d20s that each mover may roll. No secret number changes the count."""
    dice = _LongestWay({plan.move.who for plan in plans})
    play_in_turn(referee.begin(fight, dice), plans, situation, unasked=fight.wrestlers)
    return dict(dice.d20s)
