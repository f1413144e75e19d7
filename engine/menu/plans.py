"""A plan is one click: the small free steps that a move needs, and then the move."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from engine import referee
from engine.core.action import Action
from engine.core.dice import LiveDice
from engine.core.rolls import subdues
from engine.core.tactics import Tactic
from engine.model.events import Began
from engine.model.moves import ITEMS, Item, Move, Refusal, RefusedError, Ruling
from engine.model.state import Fight, Wrestler
from engine.placement import Reach, can_reach_team, drags, drop_strays_before, is_borne
from engine.rulesets import RULESETS
from engine.rulesets.basic_moves import NO_FREE_HAND

NEVER_ROLLED = LiveDice(Random())

_LEAST_NEEDED_FIRST: tuple[Item, ...] = ("object", "shield", "weapon")


class Plan(Struct, frozen=True, omit_defaults=True):
    move: Move
    helpers: tuple[str, ...] = ()
    """The wrestlers who assist before the move."""
    drop: tuple[Item, ...] = ()
    """The items dropped before the move: by the mover, and by each helper who needs a hand."""
    rise: bool = False
    """Whether the mover first lets go of the target and stands up."""


@dataclass(frozen=True)
class Situation:
    """What a live table knows beside the fight."""

    reach: Reach
    players: Collection[str] = ()
    """The players' characters, whichever side they are on."""
    subdues: Mapping[str, bool | None] = field(default_factory=dict)
    """Each creature's Subdue switch."""
    forbids: Callable[[Move], Refusal | None] = lambda move: None
    secret: Collection[str] = ()
    """The creatures whose numbers the asker may not know."""
    aloft: Collection[str] = ()
    """The creatures that are above the ground."""
    outnumbers: Mapping[str, float] = field(default_factory=dict)
    """How many of each creature's side there are to each foe, as far as that is known."""
    tactics: Mapping[str, Tactic] = field(default_factory=dict)
    """In a trial, each creature's tactic."""


def spelt_out(fight: Fight, move: Move, situation: Situation) -> Move:
    """Return the move with `subdue` set: by itself, else by the mover's switch or the option."""
    rule = RULESETS[fight.ruleset].moves.get(move.name)
    if not rule or "subdue" not in rule.details:
        return replace(move, subdue=None)
    wish = situation.subdues.get(move.who) if move.subdue is None else move.subdue
    return replace(move, subdue=subdues(fight, replace(move, subdue=wish)))


def takes_helpers(fight: Fight, move: Move) -> bool:
    rule = RULESETS[fight.ruleset].moves.get(move.name)
    return bool(rule and (rule.led or move.name == "declare"))


def _least_needed(wrestler: Wrestler) -> list[Item]:
    """Return the item to drop for a free hand, or none if a hand is free already."""
    in_the_way = () if wrestler.free_hands > 0 else _LEAST_NEEDED_FIRST
    return [item for item in in_the_way if wrestler.holds_item(item)][:1]


def made_ready(fight: Fight, plan: Plan, helpers: Sequence[str] = ()) -> Plan:
    """Return the plan with the helpers whom it can use, and drops of any gear in its way."""
    move, mover = plan.move, fight[plan.move.who]
    if not (rule := RULESETS[fight.ruleset].moves.get(move.name)):
        return plan
    drop: list[Item] = []
    if "hands" in rule.details and fight[move.target].resists:
        drop = mover.items_in_hand()
    elif mover.free_hands < 1 and rule.needs(fight, move) == NO_FREE_HAND:
        drop = _least_needed(mover)
    team = tuple(helpers) if rule.led else ()
    drop += [item for who in team for item in _least_needed(fight[who])]
    if not (team or drop):
        return plan
    return replace(plan, helpers=team, drop=tuple(item for item in ITEMS if item in drop))


def drags_once_risen(fight: Fight, who: str, target: str) -> bool:
    """P6: whether a prone holder could drag an unresisting target after standing up."""
    grip = fight.grip(who, target)
    if not grip or fight[target].resists or not fight[who].prone:
        return False
    risen = referee.begin(fight, NEVER_ROLLED)
    risen.raise_from_ground([grip])
    risen.update(who, prone=False)
    return drags(risen.fight, who)


def would_fall(fight: Fight, situation: Situation, who: str) -> bool:
    """Whether a wrestler is carried through the air, and so would fall on getting free."""
    return who in situation.aloft and any(is_borne(fight, who, each) for each in fight.foes(who))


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
        for item in sorted(plan.drop, key=_LEAST_NEEDED_FIRST.index):
            if not action[helper].free_hands and action[helper].holds_item(item):
                _step(action, Move("drop", helper, item=item), situation)
        near = can_reach_team(action.fight, situation.reach, helper, move.who, move.target)
        ruling = Ruling(forced=move.ruling.forced)
        _step(action, Move("assist", helper, move.who, in_reach=near, ruling=ruling), situation)


def prepare(action: Action, plan: Plan, situation: Situation) -> Move:
    """Play the plan's steps, none of which rolls, and return its move, checked but not played.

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
    """Return the fight after the plan's steps, with its move; or the error that refuses it."""
    action = referee.begin(fight, NEVER_ROLLED)
    try:
        move = prepare(action, plan, situation)
    except RefusedError as error:
        return error
    return action.fight, move
