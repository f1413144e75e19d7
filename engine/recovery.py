"""Getting up and gathering dropped gear once a fight is over, which takes no round."""

from engine.core.action import Action
from engine.model.moves import ITEMS, Move
from engine.model.state import Fight, Wrestler
from engine.rulesets.basic_moves import BASIC_MOVES


def may_need_recovery(wrestler: Wrestler) -> bool:
    """Whether the wrestler has dropped gear, or is prone for another reason than a fresh throw."""
    return bool(wrestler.dropped) or (wrestler.prone and not wrestler.round.thrown)


def is_at_ease(fight: Fight, who: str) -> bool:
    """Whether the wrestler is able to act, and is in no grip, team or question."""
    linked = fight[who].links() or any(who in each.links() for each in fight.wrestlers.values())
    return fight[who].resists and not linked


def recovery_moves(fight: Fight, who: str) -> list[Move]:
    """Return the moves by which a wrestler at ease would stand and pick up his gear."""
    moves = [Move("stand", who), *[Move("pick_up", who, item=item) for item in ITEMS]]
    possible = [move for move in moves if not BASIC_MOVES[move.name].needs(fight, move)]
    return possible if is_at_ease(fight, who) else []


def recover(action: Action, moves: list[Move]) -> None:
    """Make these `recovery_moves` at no cost, as far as there are hands for the gear."""
    for move in moves:
        if not (rule := BASIC_MOVES[move.name]).needs(action.fight, move):
            rule.does(action, move)
