"""Standing orders: a move that a holder makes every round without being asked."""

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
    """That of the hold, with which the order lapses."""


def repeat_order(fight: Fight, who: str) -> RepeatOrder | None:
    """What he could be told to keep doing, whether or not he has done it this round."""
    fresh = referee.begin(fight, NEVER_ROLLED)
    referee.fresh_round(fresh)
    for name, rule in RULESETS[fight.ruleset].moves.items():
        for grip in fight[who].grips if rule.repeat_label else ():
            move = Move(name, who, grip.target)
            if not rule.needs(fresh.fight, move):
                return RepeatOrder(rule.repeat_label, move, grip.since)
    return None


def keep_up(action: Action, who: str, grip_number: int, situation: Situation) -> None:
    """As the round ends, carry out the order for that hold if its move is still open."""
    order = repeat_order(action.fight, who)
    if order and order.grip_number == grip_number and not referee.refusal(action.fight, order.move):
        move = spelt_out(action.fight, order.move, situation)
        action.events.append(Turn(move))
        referee.carry_out(action, move)
