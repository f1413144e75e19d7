"""Converts between the protocol's orders and the engine's plans, and builds a `Situation`."""

from functools import partial

from bridge.game.state.committed import Group
from bridge.protocol.commands import Order, Overruling
from engine import N_, ROPES, Move, Plan, Reach, Refusal, Ruling, Situation

SAME_ACTOR = Refusal("B7", N_("{who} and {target} are tokens of one actor, and cannot wrestle."))
_PRONE_BY_HAND = Refusal("B8", N_("This prone icon was set by hand. Take it off on the token."))


def share_an_actor(group: Group, who: str, other: str) -> bool:
    return group[who].info.actor == group[other].info.actor


def _foundry_forbids(group: Group, move: Move) -> Refusal | None:
    if move.target and share_an_actor(group, move.who, move.target):
        return SAME_ACTOR
    by_others = group[move.who].info.set_by_others
    return _PRONE_BY_HAND if move.name == "stand" and "prone" in by_others else None


def situation_of(group: Group, reach: Reach) -> Situation:
    return Situation(
        reach,
        players={who for who, record in group.items() if record.info.is_player_character},
        subdues={who: record.switches.subdue for who, record in group.items()},
        aloft={who for who, record in group.items() if record.info.height > 0},
        forbids=partial(_foundry_forbids, group),
    )


def plan_of(order: Order, ruled: Overruling | None) -> Plan:
    ruling = (
        Ruling(ruled.forced, ruled.unaware, ruled.modifier, ruled.reason) if ruled else Ruling()
    )
    move = Move(
        order.move,
        order.who,
        order.target,
        hands=order.hands,
        part=order.rope or order.part.strip().casefold() or "body",
        item=order.item,
        intent=order.intent,
        ruling=ruling,
        subdue=order.subdue,
        holder=order.holder,
    )
    return Plan(move, order.helpers, order.drop, order.rise)


def order_of(plan: Plan) -> Order:
    move = plan.move
    return Order(
        move.name,
        move.who,
        move.target,
        item=move.item,
        intent=move.intent,
        helpers=plan.helpers,
        drop=plan.drop,
        subdue=move.subdue,
        rope=move.part if move.part in ROPES else None,  # type: ignore[arg-type]
        rise=plan.rise,
        holder=move.holder,
    )
