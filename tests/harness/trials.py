"""A trial, and the same moves played one by one with nothing to choose."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path
from random import Random
from unittest.mock import patch

from bridge.bouts.file import read_bout
from engine import Action, Fight, LiveDice, Move, Sides, Tactic, TrialStats, fight_out, referee
from engine.odds.trial import _Melee
from engine.odds.walk import say_yes

_BOUT = Path(__file__).parents[2] / "docs" / "examples" / "take-an-ogre-alive.toml"
_RUNS = 10
_PLANS: tuple[Tactic, ...] = ("capture", "fight")


def _trial(fight: Fight, line_ups: list[Sides]) -> None:
    for sides in line_ups:
        stats = TrialStats(fight, sides)
        for run in islice(fight_out(fight, sides, 20, Random(1)), _RUNS):
            stats.add(run)


def _play(moves: list[tuple[Fight, Move]]) -> None:
    dice = LiveDice(Random(1))
    for fight, move in moves:
        action = referee.begin(fight, dice)
        referee.make_move(action, move)
        say_yes(action)


def trial_and_play() -> tuple[Callable[[], None], Callable[[], None]]:
    """Both make the same moves. Only the trial also ends rounds, and keeps a tally."""
    bout = read_bout(_BOUT)
    party, foes = bout.sides().values()
    line_ups: list[Sides] = [{"party": dict.fromkeys(party, plan), "foes": foes} for plan in _PLANS]
    moves: list[tuple[Fight, Move]] = []
    play = _Melee._play

    def record(melee: _Melee, action: Action, move: Move) -> None:
        moves.append((action.fight, move))
        play(melee, action, move)

    with patch.object(_Melee, "_play", record):
        _trial(bout.opening, line_ups)
    return lambda: _trial(bout.opening, line_ups), lambda: _play(moves)
