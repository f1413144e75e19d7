"""A trial: two sides fight it out with real dice, each creature by its tactic."""

from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from engine import referee
from engine.core.action import Action
from engine.core.dice import LiveDice
from engine.core.ruleset import attacks_left
from engine.core.tactics import Tactic
from engine.model.moves import Move
from engine.model.state import Fight
from engine.odds.walk import end_round, say_yes

Sides = Mapping[str, Mapping[str, Tactic]]
"""Two sides by name, each with its creatures' tactics."""


class Run(NamedTuple):
    winner: str | None
    rounds: int
    end: Fight


class _TeamTurn:
    def __init__(self, action: Action, team: list[str], foes: Mapping[str, Tactic]) -> None:
        self.team, self._action, self._foes = team, action, foes

    @property
    def fight(self) -> Fight:
        return self._action.fight

    def foes(self) -> list[str]:
        wrestlers = self._action.fight.wrestlers
        return [who for who in self._foes if wrestlers[who].resists]

    def can_attack(self, who: str) -> bool:
        action = self._action
        return bool(attacks_left(action.ruleset, action.fight, who) and self.foes())

    def play(self, move: Move) -> bool:
        if referee.refusal(self._action.fight, move):
            return False
        referee.carry_out(self._action, move)
        say_yes(self._action)
        return True


def _teams(fight: Fight, side: Mapping[str, Tactic]) -> dict[Tactic, list[str]]:
    teams: dict[Tactic, list[str]] = {}
    for who, tactic in side.items():
        if fight.wrestlers[who].resists:
            teams.setdefault(tactic, []).append(who)
    return teams


def _play_round(action: Action, first: Mapping[str, Tactic], second: Mapping[str, Tactic]) -> None:
    tactics, order = action.ruleset.tactics, ((first, second), (second, first))
    for side, foes in order:
        for tactic, team in _teams(action.fight, side).items():
            tactics.before_round(_TeamTurn(action, team, foes), tactic)
    late: list[tuple[Tactic, _TeamTurn]] = []
    for side, foes in order:
        for tactic, team in _teams(action.fight, side).items():
            if last := [who for who in team if action.fight.acts_last(who)]:
                late.append((tactic, _TeamTurn(action, last, foes)))
            tactics.plays[tactic](_TeamTurn(action, [who for who in team if who not in last], foes))
    for tactic, turn in late:
        tactics.plays[tactic](turn)


def _undefeated(fight: Fight, sides: Sides) -> list[str]:
    return [name for name, side in sides.items() if any(fight[who].resists for who in side)]


def fight_out(
    fight: Fight,
    sides: Sides,
    rounds: int,
    random: Random,
    in_time: Callable[[], bool] = lambda: True,
) -> Iterator[Run]:
    """Run after run from where the fight stands, for as long as there is time.

    Each lasts until a side has nobody who resists, or for so many rounds.
    """
    fight, order = replace(fight, in_combat=True), list(sides.values())
    while in_time():
        action, fought = referee.begin(fight, LiveDice(random)), 0
        say_yes(action)
        while len(undefeated := _undefeated(action.fight, sides)) > 1 and fought < rounds:
            if not in_time():
                return
            fought += 1
            _play_round(action, *(order if random.getrandbits(1) else reversed(order)))
            if len(_undefeated(action.fight, sides)) > 1:
                end_round(action)
        yield Run(undefeated[0] if len(undefeated) == 1 else None, fought, action.fight)
