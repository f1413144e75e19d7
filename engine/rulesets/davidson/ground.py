"""The moves on a foe who is down: pin, crush and pummel."""

from msgspec.structs import replace

from engine.core.action import Action
from engine.core.rolls import deal_damage, strength_to_damage
from engine.core.ruleset import MoveRule
from engine.model.creature import Mastery
from engine.model.events import Modifier
from engine.model.formula import Formula
from engine.model.moves import Move
from engine.model.state import Fight, Position
from engine.rulesets.basic_moves import throw_punch
from engine.rulesets.davidson.contest import held, hold_of, holder_wins

_NEEDS_A_PIN = "{who} must pin {target} first."
_CRUSH: dict[Mastery, Formula] = {
    "basic": Formula(0, 1, 1),
    "skilled": Formula(1, 2),
    "expert": Formula(1, 4),
    "master": Formula(1, 8),
    "grand_master": Formula(1, 10),
}


def _position(fight: Fight, move: Move) -> Position | None:
    hold = hold_of(fight, move.who, move.target)
    return hold.position if hold else None


def _pin_needs(fight: Fight, move: Move) -> str | None:
    position = _position(fight, move)
    if position == "pinned":
        return "{target} is already pinned."
    if position not in ("taken_down", "pummelled"):
        return "{who} must take {target} down first."
    return None


def _pin(action: Action, move: Move) -> None:
    if holder_wins(action, move):
        action.set_grip(replace(held(action.fight, move.who, move.target), position="pinned"))
        action.emit("pinned", move.who, move.target)
        action.break_grips(action[move.target].grips)


def _crush_needs(fight: Fight, move: Move) -> str | None:
    this_round = fight[move.who].round
    if _position(fight, move) != "pinned":
        return _NEEDS_A_PIN
    if this_round.crushed:
        return "{who} has already crushed this round."
    return "{who} has pummelled this round." if this_round.pummelled else None


def _crush(action: Action, move: Move) -> None:
    mastery = action[move.who].creature.mastery if action.fight.options.weapon_mastery else "basic"
    action.mark_round(move.who, crushed=True)
    deal_damage(
        action, move.who, move.target, [_CRUSH[mastery]], [strength_to_damage(action, move.who)]
    )


def _pummel_needs(fight: Fight, move: Move) -> str | None:
    if _position(fight, move) not in ("pinned", "pummelled"):
        return _NEEDS_A_PIN
    return "{who} has crushed this round." if fight[move.who].round.crushed else None


def _pummel(action: Action, move: Move) -> None:
    hold = held(action.fight, move.who, move.target)
    action.set_grip(replace(hold, position="pummelled", restrained=False))
    action.mark_round(move.who, pummelled=True)
    action.emit("pummelling", move.who, move.target)
    # One for the attack that this move has cost, one for the off hand, and one for each left.
    for _ in range(2 + action.spend_all(move.who)):
        if not action[move.target].out:
            throw_punch(action, move, Modifier("pummel", "D10", 4))


PIN = MoveRule("D8", _pin_needs, _pin)
CRUSH = MoveRule("D9", _crush_needs, _crush, free=True, can_fail=False)
PUMMEL = MoveRule("D10", _pummel_needs, _pummel)
