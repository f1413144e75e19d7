"""Standing orders: a move that a holder makes every round without being asked."""

from typing import NamedTuple

from engine import referee
from engine.core.action import Action
from engine.model.events import Turn
from engine.model.moves import Move
from engine.model.state import Fight
from engine.orders.plans import NEVER_ROLLED, Table, spelt_out
from engine.rulesets import RULESETS


class StandingOrder(NamedTuple):
    label: str
    move: Move
    since: int
    """That of the hold, with which the order lapses."""


def standing_order(fight: Fight, who: str) -> StandingOrder | None:
    """What he could be told to keep doing, whether or not he has done it this round."""
    fresh = referee.begin(fight, NEVER_ROLLED)
    referee.fresh_round(fresh)
    for name, rule in RULESETS[fight.ruleset].moves.items():
        for grip in fight[who].grips if rule.standing else ():
            move = Move(name, who, grip.target)
            if not rule.needs(fresh.fight, move):
                return StandingOrder(rule.standing, move, grip.since)
    return None


def keep_up(action: Action, who: str, since: int, table: Table) -> None:
    """As the round ends, carry out the order for that hold if its move is still open."""
    order = standing_order(action.fight, who)
    if order and order.since == since and not referee.refusal(action.fight, order.move):
        move = spelt_out(action.fight, order.move, table)
        action.events.append(Turn(move))
        referee.carry_out(action, move)
