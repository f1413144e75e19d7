"""All that can happen within one round of a forecast, each state walked once."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from math import gcd, lcm
from typing import NamedTuple

from msgspec.structs import replace

from engine import referee
from engine.core.action import Action
from engine.core.ruleset import Ruleset, attacks_left
from engine.core.tactics import Goal, Moment, Tactics
from engine.model.conditions import LASTING
from engine.model.moves import Move
from engine.model.state import Fight
from engine.odds.walk import Walker, end_round, say_yes, unopposed
from engine.rulesets.tactics import escapes

REACHED = 0
"""The node of every state in which the goal holds."""


@dataclass(frozen=True)
class Aim:
    """What a forecast asks. With the goal `free` nobody moves but the held, and he only escapes."""

    mover: str
    held: str
    goal: Goal
    ruleset: Ruleset

    @property
    def tactics(self) -> Tactics:
        return self.ruleset.tactics

    def is_reached(self, fight: Fight) -> bool:
        if self.goal == "free":
            return not (fight[self.held].out or fight.imposed_on(self.held))
        if self.goal in LASTING:
            return bool(getattr(fight[self.held], self.goal))
        return self.goal in fight.imposed_on(self.held)


class Branch(NamedTuple):
    move: Move | None
    out_of: int
    leads_to: list[tuple[int, int]]
    """The weight and the node of each outcome. The weights add up to `out_of`."""

    def worth(self, values: list[int]) -> int:
        total = 0
        for weight, node in self.leads_to:
            total += weight * values[node]
        return total // self.out_of


class _Node(NamedTuple):
    """A choice among branches; or, with none, the end state whose index is `end`."""

    branches: list[Branch]
    grain: int = 1
    """The common denominator of all chances from here to the round's end."""
    end: int = 0


_Phase = Callable[[Fight], int]


def _key(fight: Fight) -> Hashable:
    return fight.even_round, fight.attacks_begun, *fight.wrestlers.values()


def _make(move: Move, action: Action) -> None:
    referee.carry_out(action, move)
    say_yes(action)


class Ends:
    """The states between rounds, the first of which is the present. They hold no round number."""

    def __init__(self, present: Fight) -> None:
        self.fights = [present]
        self._numbers: dict[Hashable, int] = {_key(present): 0}
        creatures = [each.creature for each in present.wrestlers.values()]
        self._parity_matters = any(each.attacks_in_two_rounds % 2 for each in creatures)  # B3

    def own_cast(self, fight: Fight) -> Fight:
        """Return the fight without the mob's stand-ins."""
        return replace(fight, wrestlers={who: fight[who] for who in self.fights[0].wrestlers})

    def number(self, fight: Fight) -> int:
        if not self._parity_matters:
            fight = replace(fight, even_round=self.fights[0].even_round)
        number = self._numbers.setdefault(_key(fight), len(self.fights))
        if number == len(self.fights):
            self.fights.append(fight)
        return number


class Graph:
    """The states within a round. Each node is numbered after those that it leads to."""

    def __init__(self, aim: Aim, walker: Walker, ends: Ends) -> None:
        self._aim, self._walker, self._ends = aim, walker, ends
        self._known: dict[Hashable, int] = {}
        self._nodes = [_Node([])]

    def start(self, fight: Fight) -> int:
        """Return the node for a round that begins in this state."""
        return self._node(self._wait if self._aim.goal == "free" else self._movers_turn, fight)

    @property
    def grain(self) -> int:
        return lcm(*[node.grain for node in self._nodes])

    def values(self, certain: int, ends: list[int]) -> list[int]:
        """Return each node's chance of the goal, out of `certain`, given each end state's."""
        values = [certain]
        for branches, _, end in self._nodes[1:]:
            best = 0 if branches else ends[end]
            for branch in branches:
                if (worth := branch.worth(values)) > best:
                    best = worth
            values.append(best)
        return values

    def best_move(self, node: int, values: list[int]) -> Move | None:
        best = max(self._nodes[node].branches, key=lambda each: each.worth(values), default=None)
        return best.move if best and values[node] else None

    def _node(self, phase: _Phase, fight: Fight) -> int:
        key = (phase, _key(fight))
        if (node := self._known.get(key)) is None:
            node = self._known[key] = REACHED if self._aim.is_reached(fight) else phase(fight)
        return node

    def _add(self, node: _Node) -> int:
        self._nodes.append(node)
        return len(self._nodes) - 1

    def _branch(
        self, fight: Fight, step: Callable[[Action], None], then: _Phase, move: Move | None = None
    ) -> Branch:
        ends, out_of = self._walker.ends(fight, step)
        leads_to: dict[int, int] = {}
        for end, weight in ends:
            node = then(end)
            leads_to[node] = leads_to.get(node, 0) + weight
        shared = gcd(*leads_to.values())
        return Branch(move, out_of // shared, [(n // shared, to) for to, n in leads_to.items()])

    def _best_of(self, *branches: Branch) -> int:
        if len(branches) == 1 and branches[0].out_of == 1 and not branches[0].move:
            return branches[0].leads_to[0][1]
        grains = [b.out_of * self._nodes[node].grain for b in branches for _, node in b.leads_to]
        return self._add(_Node(list(branches), lcm(*grains)))

    def _movers_turn(self, fight: Fight) -> int:
        aim, again = self._aim, partial(self._node, self._movers_turn)
        if fight.question():
            return self._best_of(self._branch(fight, say_yes, again))
        branches = []
        attacks = attacks_left(aim.ruleset, fight, aim.mover)
        for move in aim.tactics.towards(Moment(fight, aim.mover, aim.held, aim.goal, attacks)):
            if move is None:
                branches.append(Branch(None, 1, [(1, self._wait(fight))]))
            elif not referee.refusal(fight, move):
                branches.append(self._branch(fight, partial(_make, unopposed(move)), again, move))
        return self._best_of(*branches)

    def _wait(self, fight: Fight) -> int:
        """End the mover's turn, and forget how it went, so that more states are alike."""
        aim = self._aim
        if attacks_left(aim.ruleset, fight, aim.mover):
            action = referee.begin(fight, self._walker)
            action.spend_all(aim.mover)
            fight = action.fight
        return self._node(self._struggle, aim.tactics.simplify(fight, aim.mover, aim.held))

    def _struggle(self, fight: Fight) -> int:
        aim, again = self._aim, partial(self._node, self._struggle)
        if fight.question():
            return self._best_of(self._branch(fight, say_yes, again))
        for escape in escapes(fight, aim.held, aim.mover):
            if not referee.refusal(fight, escape):
                shown = escape if aim.goal == "free" else None
                return self._best_of(self._branch(fight, partial(_make, escape), again, shown))
        return self._best_of(self._branch(self._ends.own_cast(fight), end_round, self._end))

    def _end(self, fight: Fight) -> int:
        end = self._ends.number(fight)
        if end not in self._known:
            self._known[end] = self._add(_Node([], end=end))
        return self._known[end]
