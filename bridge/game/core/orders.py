"""Turns an order into the engine's move, with the refusals that only a live table has."""

import engine
from bridge.game.core.state import Group
from bridge.protocol.commands import Order
from engine import N_, Action, Move, Reach, Refusal, RefusedError, Ruling

SAME_ACTOR = Refusal("B7", N_("{who} and {target} are tokens of one actor, and cannot wrestle."))
_PRONE_BY_HAND = Refusal("B8", N_("This prone icon was set by hand. Take it off on the token."))


def share_an_actor(group: Group, who: str, other: str) -> bool:
    return group[who].info.actor == group[other].info.actor


def _foundry_forbids(group: Group, move: Move) -> Refusal | None:
    if move.target and share_an_actor(group, move.who, move.target):
        return SAME_ACTOR
    by_others = group[move.who].info.set_by_others
    return _PRONE_BY_HAND if move.name == "stand" and "prone" in by_others else None


def prepare(action: Action, group: Group, order: Order, reach: Reach, ruling: Ruling) -> Move:
    """Make the order's drops and assists, and return its own move. Raises RefusedError."""
    move = Move(
        order.move,
        order.who,
        order.target,
        hands=order.hands,
        part=order.part.strip().casefold() or "body",
        item=order.item,
        intent=order.intent,
        ruling=ruling,
        subdue=order.subdue,
    )
    move = engine.prepare(action, move, order.helpers, order.drop, reach)
    if refusal := _foundry_forbids(group, move):
        raise RefusedError(move, refusal)
    return move
