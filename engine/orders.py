"""An order is one click: the drops and assists that a move needs, and then the move."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine import referee
from engine.core.action import Action
from engine.model.events import Began
from engine.model.moves import Item, Move, RefusedError, Ruling
from engine.placement import Reach, can_reach_team


def _rally(action: Action, move: Move, helper: str, drop: Sequence[Item], reach: Reach) -> None:
    if move.name == "declare":
        referee.make_move(action, Move("declare", helper, intent=move.intent))
    rule = action.ruleset.moves.get(move.name)
    if not rule or not rule.led or helper in action.fight.helpers(move.who):
        return
    for item in drop:
        if not action[helper].free_hands and action[helper].holds_item(item):
            referee.make_move(action, Move("drop", helper, item=item))
    in_reach = can_reach_team(action.fight, reach, helper, move.who, move.target)
    ruling = Ruling(forced=move.ruling.forced)
    referee.make_move(action, Move("assist", helper, move.who, in_reach=in_reach, ruling=ruling))


def prepare(
    action: Action, move: Move, helpers: Sequence[str], drop: Sequence[Item], reach: Reach
) -> Move:
    """Make the drops and assists, none of which rolls, and return the move, open to be played.

    Raises RefusedError.
    """
    for helper in helpers:
        _rally(action, move, helper, drop, reach)
    for item in drop:
        if action[move.who].holds_item(item):
            referee.make_move(action, Move("drop", move.who, item=item))
    action.events = [event for event in action.events if not isinstance(event, Began)]
    in_reach = reach.joins(move.who, move.target)
    if move.name == "assist" and move.target:
        in_reach = can_reach_team(action.fight, reach, move.who, move.target)
    move = replace(move, in_reach=in_reach)
    if refusal := referee.refusal(action.fight, move):
        raise RefusedError(move, refusal)
    return move
