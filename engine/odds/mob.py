"""The mob of a forecast: onlookers who only hang on to the held, independently of each other.

Walked together, their outcomes would multiply. So each is walked alone, and the rest of the fight
sees only the conditions that they impose. Onlookers with the same chances are interchangeable.
"""

from collections import Counter
from collections.abc import Hashable
from math import lcm
from typing import NamedTuple

from msgspec.structs import replace

from engine import referee
from engine.model.conditions import LASTING, Condition
from engine.model.state import Fight, Wrestler
from engine.odds.graph import Aim
from engine.odds.walk import Walker, end_round

Stages = tuple[int, ...]
"""The state of a mob: each onlooker's stage, sorted."""
Effect = frozenset[Condition]


class _Stage(NamedTuple):
    effect: Effect
    """The conditions that the onlooker imposes on the held."""
    out_of: int
    leads_to: tuple[tuple[int, int], ...]
    """The weight and the index of each stage that can follow a round later."""


def _onlookers(fight: Fight, aim: Aim) -> list[str]:
    linked_to = {other for each in fight.wrestlers.values() for other in each.links()}
    return [
        who
        for who, each in fight.wrestlers.items()
        if who not in (aim.held, *linked_to)
        and (who != aim.mover or aim.goal == "free")
        and each.links() == [aim.held]
        and each.grips
        and aim.tactics.goes_its_own_way(fight, each.grips[0])
    ]


class Mob:
    def __init__(self, fight: Fight, aim: Aim, walker: Walker) -> None:
        self._aim, self._walker = aim, walker
        self._stages: list[_Stage] = []
        self._first_stages: dict[tuple[_Stage, ...], int] = {}
        self._examples: dict[Effect, Wrestler] = {}
        self._next: dict[Stages, dict[Stages, int]] = {(): {(): 1}}
        onlookers = _onlookers(fight, aim)
        self.start: Stages = tuple(sorted(self._stage_of(fight, who) for who in onlookers))
        self._out_of = lcm(*[stage.out_of for stage in self._stages])
        self.grain: int = self._out_of ** len(onlookers)
        """The denominator of the weights that `next` returns."""
        rest = {who: each for who, each in fight.wrestlers.items() if who not in onlookers}
        rest.setdefault(aim.mover, replace(fight[aim.mover], grips=()))
        self.rest = replace(fight, wrestlers=rest)
        """The fight without the onlookers."""

    def effect(self, stages: Stages) -> Effect:
        return Effect().union(*[self._stages[stage].effect for stage in stages])

    def next(self, stages: Stages) -> dict[Stages, int]:
        """Return the weight of each state of the mob one round later."""
        if stages not in self._next:
            last, weights = self._stages[stages[-1]], Counter[Stages]()
            for others, others_weight in self.next(stages[:-1]).items():
                self._walker.check_time()
                for weight, stage in last.leads_to:
                    share = weight * self._out_of // last.out_of
                    weights[tuple(sorted((*others, stage)))] += others_weight * share
            self._next[stages] = weights
        return self._next[stages]

    def around(self, rest: Fight, effect: Effect) -> Fight:
        """Return the rest of the fight, with stand-ins who impose just those conditions."""
        if not effect:
            return rest
        wrestlers = rest.wrestlers.copy()
        for number, (given, example) in enumerate(self._examples.items()):
            if example.grips and given <= effect:
                name = f"\0{number}"  # No real creature has such an id.
                wrestlers[name] = replace(example, grips=(replace(example.grips[0], holder=name),))
        action = referee.begin(replace(rest, wrestlers=wrestlers), self._walker)
        for condition in effect.intersection(LASTING):
            action.set_condition(self._aim.held, condition, True)
            action.settle()
        return action.fight

    def _stage_of(self, fight: Fight, who: str) -> int:
        """Walk one onlooker through all his rounds, alone with the held. Return his first stage."""
        aim = self._aim
        alone = {who: fight[who], aim.held: Wrestler(fight[aim.held].creature, fight[aim.held].hp)}
        first = aim.tactics.simplify(replace(fight, wrestlers=alone), who, aim.held)
        not_his_doing = first[aim.held].lasting_conditions()
        numbers: dict[Hashable, int] = {}
        pairs: list[tuple[Fight, Effect, bool]] = []

        def number(pair: Fight) -> int:
            effect = Effect(pair.conditions(aim.held)).difference(not_his_doing)
            is_over = not pair[who].grips or aim.goal in effect
            key = effect if is_over else (pair[who], effect)
            if key not in numbers:
                numbers[key] = len(pairs)
                pairs.append((pair, effect, is_over))
            return numbers[key]

        number(first)
        stages = []
        for pair, effect, is_over in pairs:  # Grows as it is read.
            self._examples.setdefault(effect, pair[who])
            ends, out_of = ([(pair, 1)], 1) if is_over else self._walker.ends(pair, end_round)
            stages.append(
                _Stage(effect, out_of, tuple((weight, number(end)) for end, weight in ends))
            )
        return self._keep(tuple(stages))

    def _keep(self, stages: tuple[_Stage, ...]) -> int:
        if stages not in self._first_stages:
            first = self._first_stages[stages] = len(self._stages)
            for stage in stages:
                leads_to = tuple((weight, first + to) for weight, to in stage.leads_to)
                self._stages.append(stage._replace(leads_to=leads_to))
        return self._first_stages[stages]
