"""The DM's forecast chart."""

from collections.abc import Callable
from functools import partial

from bridge.game.core.context import Context
from bridge.game.core.transaction import Transaction
from bridge.protocol.commands import Foresee
from bridge.protocol.messages import ProblemError
from bridge.protocol.views import Chance, Outlook, Result
from bridge.text import odds as wording
from bridge.translate import _
from engine import RULESETS, Fight, Goal, forecast

FORECAST_ROUNDS = 8

_NAMED_BY_1_0 = ("restrained", "taken_down", "pinned", "unconscious", "dead")


def _goals(fight: Fight, command: Foresee, target: str) -> list[Goal]:
    """The usual one first: for one who is held and has no hold on his target, to get free."""
    who = command.who
    named = (*_NAMED_BY_1_0, command.goal)
    goals = [goal for goal in RULESETS[fight.ruleset].goals if command.any_goal or goal in named]
    if not fight.all_grips_on(who):
        return [goal for goal in goals if goal != "free" or goal == command.goal]
    return goals if fight.grip(who, target) else sorted(goals, key=lambda goal: goal != "free")


def _outlook(
    fight: Fight,
    who: str,
    target: str,
    goal: Goal,
    goals: list[Goal],
    assumes: str,
    time_used: Callable[[], float],
) -> Result:
    chances, move = forecast(fight, who, target, goal, FORECAST_ROUNDS, time_used)
    if not chances:
        raise ProblemError("refused", _("This fight has too many futures to forecast."))
    return Outlook(
        goal,
        goals,
        by_round=[Chance(str(odds), float(odds)) for odds in chances],
        best_move=_(move.label) if move else "",
        goal_labels=list(map(wording.goal_label, goals)),
        assumes=assumes,
        cut_short=wording.cut_short(len(chances)) if len(chances) < FORECAST_ROUNDS else "",
    )


def foresee(tx: Transaction, command: Foresee, context: Context) -> partial[Result]:
    who = command.who
    group = tx.group(who, command.target)
    fight = tx.fight(group)
    target = command.target or next(iter(fight.foes(who)), "")
    if target in ("", who):
        raise ProblemError("refused", _("A forecast needs a target."))
    goals = _goals(fight, command, target)
    goal = command.goal if command.goal in goals else goals[0]
    assumes = wording.assumption(tx.audience(group, for_dm=True), goal, who, target)
    return partial(_outlook, fight, who, target, goal, goals, assumes)
