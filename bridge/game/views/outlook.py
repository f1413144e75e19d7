"""The DM's forecast chart."""

from fractions import Fraction
from functools import partial

from bridge.game.core.context import Context
from bridge.game.core.transaction import Transaction
from bridge.protocol.commands import Foresee
from bridge.protocol.messages import ProblemError
from bridge.protocol.views import Chance, Outlook
from bridge.translate import _
from engine import RULESETS, Fight, Goal, TooTangledError, forecast

FORECAST_ROUNDS = 8


def _chance(odds: Fraction) -> Chance:
    return Chance(str(odds), float(odds))


def _outlook(fight: Fight, who: str, target: str, goal: Goal | None) -> Outlook:
    goals = RULESETS[fight.ruleset].goals
    goal = goal if goal in goals else goals[0]
    try:
        ahead = forecast(fight, who, target, goal, FORECAST_ROUNDS)
    except TooTangledError:
        raise ProblemError("refused", _("This fight has too many futures to forecast.")) from None
    best = _(ahead.best_move.label) if ahead.best_move else ""
    return Outlook(goal, list(goals), [_chance(odds) for odds in ahead.chances], best)


def foresee(tx: Transaction, command: Foresee, context: Context) -> partial[Outlook]:
    who = command.who
    fight = tx.fight(tx.group(who, command.target))
    target = command.target or next(iter(fight.foes(who)), "")
    if target in ("", who):
        raise ProblemError("refused", _("A forecast needs a target."))
    return partial(_outlook, fight, who, target, command.goal)
