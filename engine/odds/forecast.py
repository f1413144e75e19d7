"""The chance to reach a goal by each coming round, under best play.

The same few states recur, so each is walked once into a graph. Each further round of the deadline
is then one pass of integer arithmetic over that graph, for each state of the mob.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from math import lcm
from operator import mul
from typing import NamedTuple, get_args

from msgspec.structs import replace

from engine.core.tactics import Goal
from engine.model.moves import Move
from engine.model.state import Fight, linked
from engine.odds.graph import Aim, Ends, Graph
from engine.odds.mob import Effect, Mob, Stages
from engine.odds.walk import OutOfTimeError, Walker
from engine.rulesets import RULESETS

GOALS: tuple[Goal, ...] = get_args(Goal)
MAX_ROUNDS = 50

_TIME_FOR_WALKING = 0.7  # The rest is kept for the arithmetic.


class Forecast(NamedTuple):
    chances: list[Fraction]
    """The chance by each round. There are fewer than were asked for if time ran out."""
    best_move: Move | None
    """The best move for the last deadline, or None if it is best to wait or nothing helps."""


def _blend(weighted: list[tuple[list[int], int]]) -> list[int]:
    """Return the sum of the lists, each times its weight."""
    lists, weights = zip(*weighted, strict=True)
    if len(lists) == 1:
        return [value * weights[0] for value in lists[0]]
    return [sum(map(mul, values, weights)) for values in zip(*lists, strict=True)]


class _Futures:
    """All that can happen in the first `rounds` rounds."""

    def __init__(self, fight: Fight, aim: Aim, walker: Walker) -> None:
        self.rounds = 0
        self._aim, self._walker = aim, walker
        self._mob = Mob(fight, aim, walker)
        self._ends = Ends(self._mob.rest)
        self._first_met: dict[Stages, int] = {self._mob.start: 0}
        """The first round after which each state of the mob is possible."""
        self._effects = {self._mob.start: self._mob.effect(self._mob.start)}
        self._graphs: dict[Effect, Graph] = {}
        self._starts: dict[Effect, list[int]] = {}
        """For each graph, the start node of each end state that has been walked."""

    def walk_a_round(self) -> None:
        ends = self._ends.fights.copy()
        for effect in dict.fromkeys(self._effects.values()):
            if effect not in self._graphs:
                self._graphs[effect], self._starts[effect] = (
                    Graph(self._aim, self._walker, self._ends),
                    [],
                )
            starts = self._starts[effect]
            for end in ends[len(starts) :]:
                starts.append(self._graphs[effect].start(self._mob.around(end, effect)))
        for mob in [mob for mob, met in self._first_met.items() if met == self.rounds]:
            for later in self._next(mob):
                if later not in self._first_met:
                    self._walker.check_time()
                    self._first_met[later] = self.rounds + 1
                    self._effects[later] = self._mob.effect(later)
        self.rounds += 1

    def _next(self, mob: Stages) -> dict[Stages, int]:
        if self._aim.goal in self._effects[mob]:
            return {mob: self._mob.grain}
        return self._mob.next(mob)

    def deadlines(self, in_time: Callable[[], bool]) -> Iterator[tuple[Fraction, Move | None]]:
        """Yield the chance and the best move, with one round to go, then two, and so on.

        The first is finished even if it is late, or all the walking would be for nothing.
        """
        grain = lcm(*[graph.grain for graph in self._graphs.values()])
        reached = {
            effect: [
                int(self._aim.is_reached(self._mob.around(end, effect)))
                for end in self._ends.fights
            ]
            for effect in set(self._effects.values())
        }
        worth = {mob: reached[effect] for mob, effect in self._effects.items()}
        certain = 1  # Each value is a chance out of this, so that every division is exact.
        for to_go in range(1, self.rounds + 1):
            certain *= grain * self._mob.grain
            later, worth = worth, {}
            for mob, met in reversed(self._first_met.items()):
                if met + to_go > self.rounds:
                    continue
                if not in_time() and to_go > 1:
                    return
                effect, weights = self._effects[mob], self._next(mob)
                graph, starts = self._graphs[effect], self._starts[effect]
                ends = _blend([(later[each], grain * weights[each]) for each in weights])
                values = graph.values(certain, ends)
                # The ends that were not walked come too late to matter.
                worth[mob] = [values[node] for node in starts] + [0] * (len(ends) - len(starts))
            present = starts[0]  # The loop ended with the present mob.
            yield Fraction(values[present], certain), graph.best_move(present, values)


def _involved(fight: Fight, who: str, target: str) -> Fight:
    names = linked({name: each.links() for name, each in fight.wrestlers.items()}, [who, target])
    return replace(
        fight,
        wrestlers={name: fight[name] for name in names},
        attacks_begun=fight.any_attack_spent(),
        stamp=fight.next_since(),
        in_combat=True,  # A forecast counts rounds, so every move has its cost.
    )


def forecast(
    fight: Fight,
    who: str,
    target: str,
    goal: Goal,
    rounds: int,
    time_used: Callable[[], float] = lambda: 0,
) -> Forecast:
    """Return the chance that `who` reaches the goal by each round, and his best move.

    `who` acts first and plays his best, `target` only tries to escape, and nobody is damaged. With
    the goal `free`, `who` escapes and nobody else moves. `time_used` returns the share of the time
    limit that has gone.
    """
    mover, held = (target, who) if goal == "free" else (who, target)
    aim = Aim(mover, held, goal, RULESETS[fight.ruleset])
    walker = Walker(lambda: time_used() < _TIME_FOR_WALKING)
    try:
        futures = _Futures(_involved(fight, who, target), aim, walker)
    except OutOfTimeError:
        return Forecast([], None)
    with suppress(OutOfTimeError):
        while futures.rounds < rounds:
            futures.walk_a_round()
    ahead = Forecast([], None)
    for chance, best_move in futures.deadlines(lambda: time_used() < 1):
        ahead = Forecast([*ahead.chances, chance], best_move)
    return ahead
