"""Statistics of a trial's runs, each with its margin of error."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from engine.model.state import Fight
from engine.odds.trial import Run, Sides

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    margin: float
    """The 95% margin of error."""


class TrialStats:
    def __init__(self, start: Fight, sides: Sides) -> None:
        self.runs = 0
        self._start, self._sides = start, sides
        self._seen: defaultdict[Hashable, Counter[int]] = defaultdict(Counter)
        """For each amount that is measured, how many runs gave each value."""
        self._times = Counter[Hashable]()

    def add(self, run: Run) -> None:
        self.runs += 1
        self._times["won", run.winner] += 1
        losers = [who for name, side in self._sides.items() if name != run.winner for who in side]
        self._times["won a prisoner", run.winner] += not all(run.end[who].out for who in losers)
        self._seen["rounds"][run.rounds] += 1
        for name, side in self._sides.items():
            self._seen["cost", name][
                sum(self._start[who].hp - run.end[who].hp for who in side)
            ] += 1
            self._times["lost one", name] += any(
                run.end[who].out and not self._start[who].out for who in side
            )
        for who, each in run.end.wrestlers.items():
            self._seen["damage", who][self._start[who].hp - each.hp] += 1
            if not each.resists:
                self._times["out" if each.out else "captured", who] += 1

    def wins(self, side: str | None) -> Estimate:
        """Return the share of runs that a side wins, or for None the share that are undecided."""
        return self._share(("won", side))

    def wins_a_prisoner(self, side: str) -> Estimate:
        return self._share(("won a prisoner", side))

    def captured(self, who: str) -> Estimate:
        return self._share(("captured", who))

    def out(self, who: str) -> Estimate:
        return self._share(("out", who))

    def damage(self, who: str) -> Estimate:
        return self._mean(("damage", who))

    def cost(self, side: str) -> Estimate:
        """Return the hit points that the side loses in all."""
        return self._mean(("cost", side))

    def loses_someone(self, side: str) -> Estimate:
        return self._share(("lost one", side))

    def rounds(self) -> Estimate:
        return self._mean("rounds")

    def _share(self, what: Hashable) -> Estimate:
        """Return a share. Its margin is to the far end of Wilson's interval, so 0 has one too."""
        share, doubt = self._times[what] / self.runs, _Z**2 / self.runs
        centre = (share + doubt / 2) / (1 + doubt)
        half = sqrt(doubt * share * (1 - share) + doubt**2 / 4) / (1 + doubt)
        return Estimate(share, abs(centre - share) + half)

    def _mean(self, what: Hashable) -> Estimate:
        seen = self._seen[what].items()
        mean = sum(value * times for value, times in seen) / self.runs
        squares = sum((value - mean) ** 2 * times for value, times in seen)
        return Estimate(mean, _Z * sqrt(squares / max(1, self.runs - 1) / self.runs))
