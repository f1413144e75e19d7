"""An order from the panel: its drops and assists, then its move, as one action."""

from collections.abc import Iterable, Mapping

from bridge.game.core import history
from bridge.game.core.transaction import Group, Transaction
from bridge.protocol.commands import Act, Order
from bridge.protocol.messages import ProblemError
from bridge.protocol.world import Gap
from engine import (
    Action,
    Began,
    FreeAttack,
    LiveDice,
    Move,
    MoveName,
    Refusal,
    RefusedError,
    Ruling,
    referee,
)

TYPED_DICE = "The DM typed in dice from the table."

_LED: frozenset[MoveName] = frozenset({"grab", "restrain", "throw", "take_down", "pin", "escape"})
"""The moves that helpers add to."""

SAME_ACTOR = Refusal("B7", "{who} and {target} are tokens of one actor, and cannot wrestle.")
_PRONE_BY_HAND = Refusal("B8", "This prone icon was set by hand. Take it off on the token.")


def within_reach(squares: float | None) -> bool:
    return squares is not None and squares < 1


class Reach:
    def __init__(self, gaps: Iterable[Gap]) -> None:
        self._near = {frozenset(gap.between) for gap in gaps if within_reach(gap.squares)}

    def joins(self, who: str, *others: str) -> bool:
        """Whether he can reach any of the others."""
        return any(frozenset((who, other)) in self._near for other in others)


def _can_assist(action: Action, reach: Reach, helper: str, leader: str, foe: str = "") -> bool:
    """Six guards cannot all stand by their leader, so reaching his foe will do."""
    return reach.joins(helper, leader, foe, *action.fight.foes(leader))


def _rally(action: Action, order: Order, reach: Reach, ruling: Ruling) -> None:
    for helper in order.helpers:
        if order.move == "declare":
            referee.make(action, Move("declare", helper, intent=order.intent))
        if order.move not in _LED or helper in action.fight.helpers(order.who):
            continue
        for item in order.drop:
            if not action[helper].free_hands and action[helper].holds_item(item):
                referee.make(action, Move("drop", helper, item=item))
        in_reach = _can_assist(action, reach, helper, order.who, order.target)
        referee.make(action, Move("assist", helper, order.who, in_reach=in_reach, ruling=ruling))


def prepare(action: Action, group: Group, order: Order, reach: Reach, ruling: Ruling) -> Move:
    """Make the order's drops and assists, none of which rolls, and return its own open move."""
    _rally(action, order, reach, Ruling(forced=ruling.forced))
    for item in order.drop:
        if action[order.who].holds_item(item):
            referee.make(action, Move("drop", order.who, item=item))
    action.events = [event for event in action.events if not isinstance(event, Began)]
    in_reach = reach.joins(order.who, order.target)
    if order.move == "assist" and order.target:
        in_reach = _can_assist(action, reach, order.who, order.target)
    move = Move(
        order.move, order.who, order.target, order.hands, order.part.strip().casefold() or "body",
        order.item, order.intent, in_reach, ruling,
    )  # fmt: skip
    if refusal := referee.refusal(action.fight, move) or _foundry_forbids(group, move):
        raise RefusedError(move, refusal)
    return move


def share_an_actor(group: Group, who: str, other: str) -> bool:
    return group[who].info.actor == group[other].info.actor


def _foundry_forbids(group: Group, move: Move) -> Refusal | None:
    if move.target and share_an_actor(group, move.who, move.target):
        return SAME_ACTOR
    by_others = group[move.who].info.set_by_others
    return _PRONE_BY_HAND if move.name == "stand" and "prone" in by_others else None


def check_fresh(tx: Transaction, seen: Mapping[str, int], *wrestlers: str) -> None:
    for who in filter(None, wrestlers):
        if seen.get(who) != tx.state.revision_of(who):
            raise ProblemError("stale", "The grapple has just changed. Look again, then choose.")


def keep_spare_dice(tx: Transaction, action: Action) -> None:
    if (waiting := action.fight.question()) and isinstance(action.dice, LiveDice):
        tx.change(waiting[0], dice_left=action.dice.spare())


def act(tx: Transaction, command: Act, reach: Reach, *, for_dm: bool) -> None:
    order, ruled = command.order, command.overruling
    check_fresh(tx, command.seen, order.who, order.target)
    group = tx.group(order.who, order.target, *order.helpers)
    ruling = (
        Ruling(ruled.forced, ruled.unaware, ruled.modifier, ruled.reason) if ruled else Ruling()
    )
    typed_dice = ruled.dice if ruled else {}
    action = tx.action(group, typed_dice)
    try:
        move = prepare(action, group, order, reach, ruling)
    except RefusedError as error:
        audience = tx.audience(group, for_dm=for_dm)
        raise ProblemError("refused", audience.refusal(error.move, error.refusal)) from None
    referee.carry_out(action, move)
    asks_a_monster = (
        isinstance(action[order.who].waiting, FreeAttack)
        and not group[order.target].info.player_owned
    )
    if asks_a_monster and tx.settings.monsters_answer:
        referee.answer(action, True)
    history.enter(tx, group, action, move, notes=[TYPED_DICE] if any(typed_dice.values()) else [])
    keep_spare_dice(tx, action)
