"""The moves on a foe who is down: pin, crush and pummel."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from engine.core.action import Action
from engine.core.rolls import deal_damage, fell, strength_to_damage, subdues
from engine.core.ruleset import MoveRule
from engine.model.events import Modifier
from engine.model.grip import Grip
from engine.model.moves import Move
from engine.model.state import Fight
from engine.model.text import N_
from engine.rulesets.blows import throw_punch
from engine.rulesets.davidson import numbers
from engine.rulesets.davidson.contest import holder_wins
from engine.rulesets.davidson.hold import Position, hold_of, known_hold
from engine.stats.formula import Formula

_NEEDS_A_PIN = N_("{who} must pin {target} first.")


def _position(fight: Fight, move: Move) -> Position | None:
    hold = hold_of(fight, move.who, move.target)
    return hold.position if hold else None


def _pin_needs(fight: Fight, move: Move) -> str | None:
    position = _position(fight, move)
    if position == "pinned":
        return N_("{target} is already pinned.")
    if position not in ("taken_down", "pummelled"):
        return N_("{who} must take {target} down first.")
    return None


def pin_down(action: Action, who: str, target: str) -> None:
    action.emit("pinned", who, target)
    action.break_grips(action[target].all_grips)


def _pin(action: Action, move: Move) -> None:
    if holder_wins(action, move):
        action.set_grip(replace(known_hold(action.fight, move.who, move.target), position="pinned"))
        pin_down(action, move.who, move.target)


def _crush_needs(fight: Fight, move: Move) -> str | None:
    this_round = fight[move.who].round
    if _position(fight, move) != "pinned":
        return _NEEDS_A_PIN
    if this_round.crushed:
        return N_("{who} has already crushed this round.")
    return N_("{who} has pummelled this round.") if this_round.pummelled else None


def _crush_dice(action: Action, who: str) -> Formula:
    """Return mastery's dice (D19), unless the table's own average more."""
    options = action.fight.options
    mastered = options.weapon_mastery and numbers.CRUSH_DAMAGE.get(action[who].creature.mastery)
    if mastered and mastered.average >= Formula.parse(options.crush_damage).average:
        return mastered
    return Formula.parse(action.house_rule("crush_damage"))


def _crush(action: Action, move: Move) -> None:
    action.update_round(move.who, crushed=True)
    dice = _crush_dice(action, move.who)
    strength, subdue = strength_to_damage(action, move.who), subdues(action.fight, move)
    deal_damage(action, move.who, move.target, [dice], [strength], subdue=subdue)


def _pummel_needs(fight: Fight, move: Move) -> str | None:
    if _position(fight, move) not in ("pinned", "pummelled"):
        return _NEEDS_A_PIN
    return N_("{who} has crushed this round.") if fight[move.who].round.crushed else None


def _pummel(action: Action, move: Move) -> None:
    hold = known_hold(action.fight, move.who, move.target)
    action.set_grip(replace(hold, position="pummelled", restrained=False))
    action.update_round(move.who, pummelled=True)
    action.emit("pummelling", move.who, move.target)
    # One for the attack that this move has cost, one for the off hand, and one for each left.
    before = action[move.target]
    for _ in range(2 + action.spend_all(move.who)):
        if not fell(before, action[move.target]):
            throw_punch(action, move, Modifier(N_("pummel"), "D10", numbers.PUMMEL_TO_HIT))


def after_overruled_grip(action: Action, grip: Grip) -> None:
    ends, conditions = (grip.holder, grip.target), grip.conditions()
    if "restrained" in conditions:
        action.emit("restrained", *ends)
    if grip.on_ground:
        action.raise_from_ground(action[grip.target].grips)
        action.emit("taken_down", *ends)
    if "pinned" in conditions:
        pin_down(action, *ends)
    if "pummelled" in conditions:
        action.emit("pummelling", *ends)


def reminders(fight: Fight, who: str, is_open: Callable[[Move], bool]) -> Iterator[str]:
    for grip in fight[who].grips:
        if is_open(Move("crush", who, grip.target)) and is_open(Move("pummel", who, grip.target)):
            yield N_("Pin damage is due: crush, or pummel in its place.")
        elif is_open(Move("crush", who, grip.target)):
            yield N_("Pin damage is due: crush.")


PIN = MoveRule(
    "D8", N_("Opposed roll. The pinned can only try to escape."), _pin_needs, _pin, led=True
)
CRUSH = MoveRule(
    "D9",
    N_("Once a round, with no roll to hit: {crush_damage} and Strength, or more with mastery."),
    _crush_needs,
    _crush,
    free=True,
    can_fail=False,
    details=("subdue",),
    repeat_label=N_("Keep crushing"),
)
PUMMEL = MoveRule(
    "D10",
    N_("Give up the pin for a flurry of punches at {PUMMEL_TO_HIT:+}."),
    _pummel_needs,
    _pummel,
    details=("subdue",),
)
