"""The DM's forecast chart."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.game.views.viewpoint import Viewpoint
from bridge.protocol.commands import Foresee
from bridge.protocol.messages import ProblemError
from bridge.protocol.views import Chance, Outlook, Result
from bridge.text import odds as wording
from bridge.translate import _
from engine import N_, RULESETS, Fight, Goal, RefusedError, forecast, offers, sensible_goals

FORECAST_ROUNDS = 8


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


def _with_helpers(view: Viewpoint, command: Foresee, target: str) -> Fight:
    """Return the fight with the selected helpers on the team, as a click would put them."""
    fight = view.fight
    if command.helpers and RULESETS[fight.ruleset].teams(fight.options):
        for offer in offers(fight, view.situation, command.who, target, command.helpers):
            if offer.plan.helpers and not isinstance(offer.outcome, RefusedError):
                joined = {who: offer.outcome[0][who] for who in offer.plan.helpers}
                if all(each.helping for each in joined.values()):
                    return replace(fight, wrestlers=fight.wrestlers | joined)
    return fight


def foresee(tx: Transaction, command: Foresee, context: Context) -> partial[Result]:
    who = command.who
    view = Viewpoint(tx, context, who, command.target, *command.helpers)
    target = command.target or next(iter(view.fight.foes(who)), "")
    if target in ("", who):
        raise ProblemError("refused", _("A forecast needs a target."))
    for each in (who, target):
        if view.fight[each].out:
            over = N_("{who} is out of the fight, so there is nothing to forecast.")
            raise ProblemError("refused", view.audience.say(over, each))
    fight = _with_helpers(view, command, target)
    goals = sensible_goals(fight, view.situation, who, target)
    if not goals and command.goal:
        goals = [command.goal]
    if not goals:
        aimless = N_("{who} has no goal to wrestle {target} for, so there is nothing to forecast.")
        raise ProblemError("refused", view.audience.say(aimless, who, target))
    goal = command.goal if command.goal in goals else goals[0]
    assumes = [wording.assumption(view.audience, goal, who, target)]
    if idle := [each for each in command.helpers if each not in fight.helpers(who)]:
        names = ", ".join(map(view.audience.name, idle))
        assumes.append(_("It counts no help from {names}.").format(names=names))
    return partial(_outlook, fight, who, target, goal, goals, " ".join(assumes))
