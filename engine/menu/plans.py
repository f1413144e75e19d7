"""A plan is one click: the small free steps that a move needs, and then the move."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from engine import referee
from engine.core.action import Action
from engine.core.dice import LiveDice
from engine.core.rolls import subdues
from engine.model.events import Began
from engine.model.moves import Item, Move, Refusal, RefusedError, Ruling
from engine.model.state import Fight
from engine.placement import Reach, can_reach_team, drop_strays_before
from engine.rulesets import RULESETS

NEVER_ROLLED = LiveDice(Random())


class Plan(Struct, frozen=True, omit_defaults=True):
    move: Move
    helpers: tuple[str, ...] = ()
    """They assist first."""
    drop: tuple[Item, ...] = ()
    """Dropped first: by the mover, and by each helper who needs a hand."""
    rise: bool = False
    """The mover first lets go of the target and stands up."""


@dataclass(frozen=True)
class Situation:
    """What a live table knows beside the fight."""

    reach: Reach
    party: Collection[str] = ()
    """The players' creatures. All others count as one side."""
    subdues: Mapping[str, bool | None] = field(default_factory=dict)
    """Each creature's Subdue switch."""
    forbids: Callable[[Move], Refusal | None] = lambda move: None

    def same_side(self, who: str, other: str) -> bool:
        return (who in self.party) == (other in self.party)


def spelt_out(fight: Fight, move: Move, situation: Situation) -> Move:
    """With `subdue` settled: by the move, else by the mover's switch, else by the option."""
    rule = RULESETS[fight.ruleset].moves.get(move.name)
    if not rule or "subdue" not in rule.details:
        return replace(move, subdue=None)
    wish = situation.subdues.get(move.who) if move.subdue is None else move.subdue
    return replace(move, subdue=subdues(fight, replace(move, subdue=wish)))


def takes_helpers(fight: Fight, move: Move) -> bool:
    rule = RULESETS[fight.ruleset].moves.get(move.name)
    return bool(rule and (rule.led or move.name == "declare"))


def _check(fight: Fight, move: Move, situation: Situation) -> None:
    refusal = referee.refusal(fight, move)
    if not refusal or refusal.forceable:
        refusal = situation.forbids(move) or refusal
    if refusal:
        raise RefusedError(move, refusal)


def _step(action: Action, move: Move, situation: Situation) -> None:
    _check(action.fight, move, situation)
    referee.carry_out(action, move)


def _rally(action: Action, plan: Plan, helper: str, situation: Situation) -> None:
    move = plan.move
    if move.name == "declare":
        _step(action, Move("declare", helper, intent=move.intent), situation)
    elif helper not in action.fight.helpers(move.who):
        for item in plan.drop:
            if not action[helper].free_hands and action[helper].holds_item(item):
                _step(action, Move("drop", helper, item=item), situation)
        near = can_reach_team(action.fight, situation.reach, helper, move.who, move.target)
        ruling = Ruling(forced=move.ruling.forced)
        _step(action, Move("assist", helper, move.who, in_reach=near, ruling=ruling), situation)


def prepare(action: Action, plan: Plan, situation: Situation) -> Move:
    """Make the plan's steps, none of which rolls, and return its move, open to be played.

    Raises RefusedError.
    """
    move, earlier = spelt_out(action.fight, plan.move, situation), len(action.events)
    who, target = move.who, move.target
    in_reach = situation.reach.joins(who, target) or target in action.fight.foes(who)
    drop_strays_before(action, situation.reach, move)
    for helper in plan.helpers if takes_helpers(action.fight, move) else ():
        _rally(action, plan, helper, situation)
    if plan.rise:
        _step(action, Move("release", who, target), situation)
        _step(action, Move("stand", who), situation)
    for item in plan.drop:
        if action[who].holds_item(item):
            _step(action, Move("drop", who, item=item), situation)
    action.events[earlier:] = [e for e in action.events[earlier:] if not isinstance(e, Began)]
    if move.name == "assist" and target:
        in_reach = can_reach_team(action.fight, situation.reach, who, target)
    move = replace(move, in_reach=in_reach)
    _check(action.fight, move, situation)
    return move


def attempt(fight: Fight, plan: Plan, situation: Situation) -> tuple[Fight, Move] | RefusedError:
    """The fight after the plan's steps, and its move; or why it is closed."""
    action = referee.begin(fight, NEVER_ROLLED)
    try:
        move = prepare(action, plan, situation)
    except RefusedError as error:
        return error
    return action.fight, move
