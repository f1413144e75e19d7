"""Our own rules of force, under every ruleset: shove (F1), rescue (F2) and carry (F4)."""

from msgspec.structs import replace

from engine.core.action import Action
from engine.core.contest import nimbler, roll_opposed
from engine.core.rolls import strength_to_hit
from engine.core.ruleset import MoveRule
from engine.model.clutch import Clutch
from engine.model.grip import Carry, Grip
from engine.model.moves import Move, MoveName
from engine.model.state import Fight
from engine.model.text import N_
from engine.rulesets import monsters
from engine.rulesets.basic_moves import NO_FREE_HAND, STAND_FIRST
from engine.rulesets.prisoners import yields

_SIZES_LARGER = 1
_GET_FREE_FIRST = N_("{who} is held, and must get free first.")
_LET_GO_FIRST = N_("{who} must let go first.")
TOO_LARGE_TO_SHOVE = N_("{target} is too large for {who} to shove.")
TOO_LARGE_TO_CARRY = N_("{target} is too large for {who} to carry.")


def _is_too_large(fight: Fight, move: Move) -> bool:
    return fight[move.target].creature.sizes_above(fight[move.who].creature.size) > _SIZES_LARGER


def _shove_needs(fight: Fight, move: Move) -> str | None:
    if fight.all_grips_on(move.who):
        return _GET_FREE_FIRST
    if fight[move.who].prone:
        return STAND_FIRST
    if set(fight.foes(move.who)) - {move.target}:
        return _LET_GO_FIRST
    if set(fight.foes(move.target)) - {move.who}:
        return N_("{target} is wrestling with someone else.")
    return TOO_LARGE_TO_SHOVE if _is_too_large(fight, move) else None


def _could_be_shoved(fight: Fight, move: Move) -> bool:
    """Whether to list a shove: where its needs are met, but not between two of the party."""
    if not move.target or fight[move.target].out or _shove_needs(fight, move):
        return False
    return bool(fight.foes(move.who)) or not {move.who, move.target} <= fight.party


def _wins_the_shove(action: Action, move: Move) -> bool:
    strength, footwork = strength_to_hit(action, move.who), nimbler(action, move.target, "F1")
    verdict = roll_opposed(action, move, [strength], as_holder=True, resisting=footwork)
    if verdict == "target_twenty" and (hold := action.fight.grip(move.who, move.target)):
        action.emit(action.ruleset.shed(action, hold, verdict), move.target, move.who)
    elif verdict != "holder":
        action.emit("resisted", move.target, move.who)
    return verdict == "holder"


def _shove(action: Action, move: Move) -> None:
    if yields(action, move.target) or _wins_the_shove(action, move):
        action.succeeded = True
        hauls = move.target in action.fight.foes(move.who)
        action.emit("shoved", move.who, move.target, "hauled" if hauls else "")


def breakable_grips(fight: Fight, rescuer: str, victim: str) -> list[Grip]:
    """Return the grips on the victim that a rescue could break: holds, then clutches."""
    escapable = [clutch for clutch in fight.clutches_on(victim) if clutch.rule.escapable]
    return [grip for grip in (*fight.grips_on(victim), *escapable) if grip.holder != rescuer]


def grip_to_break(fight: Fight, rescue: Move) -> Grip | None:
    grips = breakable_grips(fight, rescue.who, rescue.target)
    return next((grip for grip in grips if rescue.holder in ("", grip.holder)), None)


def _rescue_needs(fight: Fight, move: Move) -> str | None:
    if fight.all_grips_on(move.who):
        return _GET_FREE_FIRST
    if grip_to_break(fight, move):
        return NO_FREE_HAND if fight[move.who].free_hands < 1 else None
    others = {grip.holder for grip in fight.all_grips_on(move.target)} - {move.who}
    if move.holder and move.holder not in others:
        return N_("The holder must be a third creature that has a grip on {target}.")
    if others:
        return N_("What has latched on to {target} cannot be pulled off.")
    return N_("Nobody else has a grip on {target}.")


def _rescue(action: Action, move: Move) -> None:
    grip = grip_to_break(action.fight, move)
    assert grip is not None
    tug, strength = replace(move, target=grip.holder), strength_to_hit(action, move.who)
    verdict = roll_opposed(action, tug, [strength], as_holder=False)
    action.succeeded = verdict in ("target", "target_twenty")
    if action.succeeded:
        shed = monsters.shed if isinstance(grip, Clutch) else action.ruleset.shed
        action.emit("rescued", grip.target, grip.holder, shed(action, grip, verdict))
    else:
        action.emit("still_held", grip.target, grip.holder)


def _cannot_be_carried(fight: Fight, move: Move) -> str | None:
    if not fight[move.target].out:
        return N_("{target} is not out of the fight. Grab, and then drag.")
    if any(carry.target == move.target for carry in fight.carries()):
        return N_("{target} is already being carried.")
    return TOO_LARGE_TO_CARRY if _is_too_large(fight, move) else None


def _carry_needs(fight: Fight, move: Move) -> str | None:
    if reason := _cannot_be_carried(fight, move):
        return reason
    if fight.foes(move.who):
        return _GET_FREE_FIRST if fight.all_grips_on(move.who) else _LET_GO_FIRST
    if fight[move.who].prone:
        return STAND_FIRST
    return NO_FREE_HAND if fight[move.who].free_hands < 1 else None


def _carry(action: Action, move: Move) -> None:
    carry = Carry(move.who, move.target, action.fight.next_since())
    action.update(move.who, carries=(*action[move.who].carries, carry))
    action.emit("taken_up", move.who, move.target)


FORCE_MOVES: dict[MoveName, MoveRule] = {
    "shove": MoveRule(
        "F1",
        N_("Opposed roll. Move the foe one space, or haul one whom you grip."),
        _shove_needs,
        _shove,
        led=True,
        applies=_could_be_shoved,
    ),
    "rescue": MoveRule(
        "F2",
        N_("Your own opposed roll against the holder. A win counts as an escape."),
        _rescue_needs,
        _rescue,
        details=("holder",),
        led=True,
        applies=lambda fight, move: bool(breakable_grips(fight, move.who, move.target)),
    ),
    "carry": MoveRule(
        "F4",
        N_("Take one who has fallen along with you. It takes a hand, and no roll."),
        _carry_needs,
        _carry,
        can_fail=False,
        reaches_the_fallen=True,
        free_if=lambda fight, move: not fight.in_combat,
        applies=lambda fight, move: bool(move.target) and not _cannot_be_carried(fight, move),
    ),
}
