"""An order from the panel: its drops and assists, then its move, as one action."""

from collections.abc import Iterable, Mapping

from bridge.protocol.commands import Act, Order
from bridge.protocol.messages import ProblemError
from bridge.protocol.world import Gap
from bridge.table import journal
from bridge.table.draft import Draft, Group
from engine import referee
from engine.dice import LiveDice
from engine.events import Began
from engine.moves import Move, MoveName, Refusal, RefusedError, Ruling
from engine.play import Play
from engine.state import FreeAttack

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


def _can_assist(play: Play, reach: Reach, helper: str, leader: str, foe: str = "") -> bool:
    """Six guards cannot all stand by their leader, so reaching his foe will do."""
    return reach.joins(helper, leader, foe, *play.fight.foes(leader))


def _rally(play: Play, order: Order, reach: Reach, ruling: Ruling) -> None:
    for helper in order.helpers:
        if order.move == "declare":
            referee.make(play, Move("declare", helper, intent=order.intent))
        if order.move not in _LED or helper in play.fight.helpers(order.who):
            continue
        for item in order.drop:
            if not play[helper].free_hands and play[helper].holds_item(item):
                referee.make(play, Move("drop", helper, item=item))
        in_reach = _can_assist(play, reach, helper, order.who, order.target)
        referee.make(play, Move("assist", helper, order.who, in_reach=in_reach, ruling=ruling))


def prepare(play: Play, group: Group, order: Order, reach: Reach, ruling: Ruling) -> Move:
    """Make the order's drops and assists, none of which rolls, and return its own open move."""
    _rally(play, order, reach, Ruling(forced=ruling.forced))
    for item in order.drop:
        if play[order.who].holds_item(item):
            referee.make(play, Move("drop", order.who, item=item))
    play.events = [event for event in play.events if not isinstance(event, Began)]
    in_reach = reach.joins(order.who, order.target)
    if order.move == "assist" and order.target:
        in_reach = _can_assist(play, reach, order.who, order.target)
    move = Move(
        order.move, order.who, order.target, order.hands, order.part.strip().casefold() or "body",
        order.item, order.intent, in_reach, ruling,
    )  # fmt: skip
    if refusal := referee.refusal(play.fight, move) or _foundry_forbids(group, move):
        raise RefusedError(move, refusal)
    return move


def share_an_actor(group: Group, who: str, other: str) -> bool:
    return group[who].figure.actor == group[other].figure.actor


def _foundry_forbids(group: Group, move: Move) -> Refusal | None:
    if move.target and share_an_actor(group, move.who, move.target):
        return SAME_ACTOR
    by_others = group[move.who].figure.set_by_others
    return _PRONE_BY_HAND if move.name == "stand" and "prone" in by_others else None


def check_fresh(draft: Draft, seen: Mapping[str, int], *wrestlers: str) -> None:
    for who in filter(None, wrestlers):
        if seen.get(who) != draft.table.revision_of(who):
            raise ProblemError("stale", "The grapple has just changed. Look again, then choose.")


def keep_spare_dice(draft: Draft, play: Play) -> None:
    if (waiting := play.fight.question()) and isinstance(play.dice, LiveDice):
        draft.change(waiting[0], dice_left=play.dice.spare())


def act(draft: Draft, command: Act, reach: Reach, *, for_dm: bool) -> None:
    order, ruled = command.order, command.overruling
    check_fresh(draft, command.seen, order.who, order.target)
    group = draft.group(order.who, order.target, *order.helpers)
    ruling = (
        Ruling(ruled.forced, ruled.unaware, ruled.modifier, ruled.reason) if ruled else Ruling()
    )
    typed_dice = ruled.dice if ruled else {}
    play = draft.play(group, typed_dice)
    try:
        move = prepare(play, group, order, reach, ruling)
    except RefusedError as error:
        cast = draft.cast(group, for_dm=for_dm)
        raise ProblemError("refused", cast.refusal(error.move, error.refusal)) from None
    referee.carry_out(play, move)
    asks_a_monster = (
        isinstance(play[order.who].waiting, FreeAttack)
        and not group[order.target].figure.player_owned
    )
    if asks_a_monster and draft.settings.monsters_answer:
        referee.answer(play, True)
    journal.enter(draft, group, play, move, notes=[TYPED_DICE] if any(typed_dice.values()) else [])
    keep_spare_dice(draft, play)
