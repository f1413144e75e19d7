"""The DM's trial: one side tries each way to deal with the other, to find the best."""

from collections.abc import Callable, Collection, Iterable
from itertools import islice
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.tactics import Tactic
from engine.model.state import Fight
from engine.odds.trial import Sides, fight_out
from engine.odds.trial_stats import TrialStats

WAYS: tuple[Tactic, ...] = ("wrestle", "subdue", "rearm")
ENOUGH_RUNS = 2500
"""The number of runs at which no share has a margin of more than 2 points."""
TRIAL_ROUNDS = 20

_AS_GOOD = 0.01


def lined_up(fight: Fight, party: Iterable[str], foes: Iterable[str]) -> Fight:
    """Return the fight with this party, and everyone else on the side that their links show.

    A wrestler who was not named opposes those with whom he struggles, and joins any other link.
    """
    in_party = dict.fromkeys(party, True) | dict.fromkeys(foes, False)
    while len(in_party) < len(fight.wrestlers):
        for who, each in fight.wrestlers.items():
            for other in each.links():
                helps = each.helping is not None and each.helping.leader == other
                allied = helps or (fight.same_side(who, other) and not fight[other].resists)
                for known, joins in ((who, other), (other, who)):
                    if known in in_party:
                        in_party.setdefault(joins, in_party[known] == allied)
    return replace(fight, party=frozenset(who for who in in_party if in_party[who]))


def sides_of(fight: Fight, way: Tactic) -> Sides:
    """Return the sides of a trial: the party with this tactic, and its foes with `maul`."""
    return {
        "party": {who: way for who in fight.wrestlers if who in fight.party},
        "foes": {who: "maul" for who in fight.wrestlers if who not in fight.party},
    }


class Comparison(NamedTuple):
    ways: dict[Tactic, TrialStats]
    runs: int
    """The number of runs of each way."""

    def best_way(self) -> Tactic | None:
        """Return the way likeliest to take a prisoner (of two, the cheaper), or None."""
        chances = {way: stats.wins_a_prisoner("party").value for way, stats in self.ways.items()}
        enough = max(chances.values()) - _AS_GOOD
        good = [way for way, chance in chances.items() if chance and chance >= enough]
        return min(good, key=lambda way: self.ways[way].cost("party").value, default=None)


def compare(
    fight: Fight,
    in_time: Callable[[], bool] = lambda: True,
    players: Collection[str] = (),
    runs: int = ENOUGH_RUNS,
) -> Comparison:
    """Run a trial of each way by turns, so that all have as many runs when time is up."""
    line_ups = [sides_of(fight, way) for way in WAYS]
    all_stats = [TrialStats(fight, sides) for sides in line_ups]
    fights = [
        fight_out(fight, each, TRIAL_ROUNDS, Random(0), in_time, players) for each in line_ups
    ]
    for one_of_each in islice(zip(*fights, strict=False), runs):
        for stats, run in zip(all_stats, one_of_each, strict=True):
            stats.add(run)
    return Comparison(dict(zip(WAYS, all_stats, strict=True)), all_stats[0].runs)
