"""The chance to reach a goal by each coming round, under best play.

States hold no round number, so the same few recur. Each is walked once into a graph, and each
further round of the deadline is one pass of integer arithmetic over that graph.
"""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import partial
from math import gcd, lcm
from typing import NamedTuple, get_args

from msgspec.structs import replace

from engine import referee
from engine.core.action import Action
from engine.core.ruleset import Goal
from engine.model.moves import Item, Move
from engine.model.state import Fight, linked
from engine.odds.walk import Walker, unopposed
from engine.rulesets import RULESETS

GOALS: tuple[Goal, ...] = get_args(Goal)
MAX_ROUNDS = 50

_MAX_WALKED = 150_000
_REACHED = 0  # The node of every state in which the goal holds.


class TooTangledError(Exception):
    """The fight has more possible futures than can be walked in a few seconds."""


class Forecast(NamedTuple):
    chances: list[Fraction]
    best_move: Move | None
    """For the last deadline. None if it is best to wait, or nothing helps."""


class _Choice(NamedTuple):
    move: Move | None
    out_of: int
    leads_to: list[tuple[int, int]]
    """So many ways to each node."""


class _Node(NamedTuple):
    """The best of its choices; or, with none, the round `next_round` with one round less to go."""

    choices: list[_Choice]
    grain: int = 1
    """A common denominator of all that can happen from here to the round's end."""
    next_round: int | None = None


_Phase = Callable[[Fight], _Node]


def _make(move: Move, action: Action) -> None:
    referee.carry_out(action, move)
    if action.fight.question():
        referee.answer(action, True)  # A death is confirmed.


def _end_round(action: Action) -> None:
    while not referee.next_round(action):
        referee.answer(action, True)


class _Graph:
    """Nodes are numbered after those that they lead to within a round."""

    def __init__(self, fight: Fight, who: str, target: str, goal: Goal) -> None:
        self._who, self._target, self._goal = who, target, goal
        self._walker = Walker()
        self._walked = 0
        self._moves = list(self._useful_moves(fight))
        self._parity_matters = any(
            fight[each].creature.attacks_in_two_rounds % 2 for each in (who, target)
        )
        self._known: dict[Hashable, int] = {}
        self._rounds: list[Fight] = []
        self.nodes = [_Node([])]
        self.round_starts: list[int] = []
        self.root = self._node(self._movers_turn, fight)
        for start in self._rounds:  # Grows as it is read.
            self.round_starts.append(self._node(self._movers_turn, start))

    def _useful_moves(self, fight: Fight) -> Iterator[Move | None]:
        """In the order that breaks ties; None is to wait."""
        who = self._who
        yield from map(unopposed, RULESETS[fight.ruleset].forecast_moves(who, self._target))
        yield None
        yield from (Move("drop", who, item=item) for item in get_args(Item))
        yield Move("stand", who)
        yield Move("declare", who, intent="grapple")
        held = [grip.target for grip in fight[who].grips]
        yield from (Move("release", who, each) for each in dict.fromkeys([self._target, *held, ""]))

    def _node(self, phase: _Phase, fight: Fight) -> int:
        key = (phase, self._parity_matters and fight.even_round, *fight.wrestlers.values())
        key += (fight.attacks_begun,)
        if (number := self._known.get(key)) is None:
            if self._goal in fight.conditions(self._target):
                number = _REACHED
            else:
                self.nodes.append(phase(fight))
                number = len(self.nodes) - 1
            self._known[key] = number
        return number

    def _choice(
        self,
        fight: Fight,
        step: Callable[[Action], None],
        then: _Phase,
        move: Move | None = None,
    ) -> _Choice:
        ends = []
        for action, ways, out_of in self._walker.walk(fight, step):
            ends.append((action.fight, ways, out_of))
            self._walked += 1
            if self._walked > _MAX_WALKED:
                raise TooTangledError
        common = lcm(*[out_of for _, _, out_of in ends])
        leads_to: dict[int, int] = {}
        for end, ways, out_of in ends:
            node = self._node(then, end)
            leads_to[node] = leads_to.get(node, 0) + ways * common // out_of
        shared = gcd(*leads_to.values())
        return _Choice(move, common // shared, [(n // shared, to) for to, n in leads_to.items()])

    def _best_of(self, choices: list[_Choice]) -> _Node:
        grains = [c.out_of * self.nodes[node].grain for c in choices for _, node in c.leads_to]
        return _Node(choices, lcm(*grains))

    def _wait(self, action: Action) -> None:
        """End the mover's turn, and forget how it went, so that more states are alike."""
        action.spend_all(self._who)
        action.mark_round(self._target, thrown=False)

    def _movers_turn(self, fight: Fight) -> _Node:
        choices = []
        for move in self._moves:
            if move is None:
                choices.append(self._choice(fight, self._wait, self._targets_turn))
            elif move.intent != fight[self._who].round.intent and not referee.refusal(fight, move):
                choices.append(self._choice(fight, partial(_make, move), self._movers_turn, move))
        return self._best_of(choices)

    def _targets_turn(self, fight: Fight) -> _Node:
        holders = [grip.holder for grip in fight.grips_on(self._target)]
        if holders:
            escape = Move("escape", self._target, self._who if self._who in holders else holders[0])
            if not referee.refusal(fight, escape):
                struggle = self._choice(fight, partial(_make, escape), self._targets_turn)
                return self._best_of([struggle])
        return self._best_of([self._choice(fight, _end_round, self._new_round)])

    def _new_round(self, fight: Fight) -> _Node:
        self._rounds.append(fight)
        return _Node([], next_round=len(self._rounds) - 1)


def _worth(choice: _Choice, values: list[int]) -> int:
    total = 0
    for ways, node in choice.leads_to:
        total += ways * values[node]
    return total // choice.out_of


def _essentials(fight: Fight, who: str, target: str) -> Fight:
    """The fight without the differences that cannot change a forecast."""
    involved = linked({name: each.links() for name, each in fight.wrestlers.items()}, [who, target])
    # Prone changes no roll and only the mover stands or throws, so the rest may as well be down.
    wrestlers = {name: replace(fight[name], prone=True) for name in involved} | {who: fight[who]}
    begun = fight.options.intentions and fight.any_attack_spent()
    return replace(fight, wrestlers=wrestlers, attacks_begun=begun)


def forecast(fight: Fight, who: str, target: str, goal: Goal, rounds: int) -> Forecast:
    """`who` acts first and plays his best; `target` only tries to escape; nobody is damaged."""
    graph = _Graph(_essentials(fight, who, target), who, target, goal)
    grain = lcm(*[node.grain for node in graph.nodes])
    certain = 1  # Each value is a chance out of this, so that every division is exact.
    values = [0] * len(graph.nodes)
    chances = []
    for _ in range(rounds):
        certain *= grain
        later = [values[start] * grain for start in graph.round_starts]
        values = [certain]
        for node in graph.nodes[1:]:
            if node.next_round is None:
                values.append(max([_worth(choice, values) for choice in node.choices]))
            else:
                values.append(later[node.next_round])
        chances.append(Fraction(values[graph.root], certain))
    choices = graph.nodes[graph.root].choices if chances[-1] else []
    best = max(choices, key=lambda choice: _worth(choice, values), default=None)
    return Forecast(chances, best.move if best else None)
