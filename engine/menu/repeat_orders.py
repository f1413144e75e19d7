"""Repeat orders: a move that a holder makes every round without being asked."""

from typing import NamedTuple

from engine import referee
from engine.core.action import Action
from engine.menu.plans import NEVER_ROLLED, Situation, spelt_out
from engine.model.events import Turn
from engine.model.moves import Move
from engine.model.state import Fight
from engine.rulesets import RULESETS


class RepeatOrder(NamedTuple):
    label: str
    move: Move
    grip_number: int
    """The `since` of the grip. The order ends with that grip."""


def repeat_order(fight: Fight, who: str) -> RepeatOrder | None:
    """Return the repeat order open to a holder, whether or not he has made its move this round."""
    fresh = referee.begin(fight, NEVER_ROLLED)
    referee.fresh_round(fresh)
    for name, rule in RULESETS[fight.ruleset].moves.items():
        for grip in fight[who].grips if rule.repeat_label else ():
            move = Move(name, who, grip.target)
            if not rule.needs(fresh.fight, move):
                return RepeatOrder(rule.repeat_label, move, grip.since)
    return None


def keep_up(action: Action, who: str, grip_number: int, situation: Situation) -> None:
    """Carry out a grip's repeat order as the round ends, if its move is still open."""
    order = repeat_order(action.fight, who)
    if order and order.grip_number == grip_number and not referee.refusal(action.fight, order.move):
        move = spelt_out(action.fight, order.move, situation)
        action.events.append(Turn(move))
        referee.carry_out(action, move)
