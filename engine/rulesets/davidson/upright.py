"""The moves that a plain hold opens: restrain, throw, take down, disarm, bind and escape."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from engine.core.action import Action
from engine.core.contest import nimbler, roll_opposed
from engine.core.rolls import deal_damage, nonzero, roll_to_hit, strength_to_hit, subdues
from engine.core.ruleset import MoveRule
from engine.model.events import DisarmRoll, Modifier
from engine.model.moves import Item, Move
from engine.model.state import Fight
from engine.model.text import N_
from engine.rulesets import monsters
from engine.rulesets.basic_moves import NO_HOLD, STAND_FIRST
from engine.rulesets.davidson import numbers
from engine.rulesets.davidson.contest import holder_wins, shed
from engine.rulesets.davidson.hold import Hold, hold_of, known_hold
from engine.rulesets.prisoners import KEPT_STILL, bind_rule, yields
from engine.stats.creature import HANDS
from engine.stats.formula import Formula

_NEEDS_BOTH_HANDS = N_("{who} needs both hands on {target}.")
_NOT_IN_HAND: dict[Item, str] = {
    "weapon": N_("{target} has no weapon in hand."),
    "shield": N_("{target} has no shield in hand."),
    "object": N_("{target} has no object in hand."),
}
TOO_LARGE_TO_THROW = N_("{target} is too large for {who} to throw.")


def _with_both_hands(fight: Fight, move: Move) -> Hold | None:
    hold = hold_of(fight, move.who, move.target)
    return hold if hold and hold.hands == HANDS else None


def _restrain_needs(fight: Fight, move: Move) -> str | None:
    hold = _with_both_hands(fight, move)
    if not hold:
        return _NEEDS_BOTH_HANDS
    if hold.restrained:
        return N_("{target} is already restrained.")
    if hold.position == "pummelled":
        return N_("{who} cannot restrain while pummelling. Pin {target} again first.")
    return None


def _restrain(action: Action, move: Move) -> None:
    if holder_wins(action, move):
        action.set_grip(replace(known_hold(action.fight, move.who, move.target), restrained=True))
        action.emit("restrained", move.who, move.target)


def _throw_needs(fight: Fight, move: Move) -> str | None:
    if not _with_both_hands(fight, move):
        return _NEEDS_BOTH_HANDS
    if (
        fight[move.target].creature.sizes_above(fight[move.who].creature.size)
        > fight.options.throw_sizes
    ):
        return TOO_LARGE_TO_THROW
    if fight.on_the_ground(move.target):
        return N_("{target} is wrestling on the ground.")
    if fight[move.who].prone:
        return STAND_FIRST
    return None


def _throw(action: Action, move: Move) -> None:
    if action[move.target].creature.sizes_above(action[move.who].creature.size) > 0:
        action.house_rule("throw_sizes")
    if not holder_wins(action, move, Modifier(N_("throw"), "D6", numbers.THROW_MODIFIER)):
        return
    thrown = move.target
    action.emit("thrown", move.who, thrown)
    action.end_grip(known_hold(action.fight, move.who, thrown))
    action.break_grips([*action.fight.all_grips_on(thrown), *action[thrown].all_grips])
    action.disband(thrown)
    action.update(thrown, prone=True)
    action.update_round(thrown, thrown=True)
    dice = Formula.parse(action.house_rule("throw_damage"))
    deal_damage(action, move.who, thrown, [dice], subdue=subdues(action.fight, move))


def _take_down_needs(fight: Fight, move: Move) -> str | None:
    hold = _with_both_hands(fight, move)
    if not hold:
        return _NEEDS_BOTH_HANDS
    return N_("{target} is already down.") if hold.on_ground else None


def _take_down(action: Action, move: Move) -> None:
    if holder_wins(action, move, Modifier(N_("take down"), "D7", numbers.TAKE_DOWN_MODIFIER)):
        action.raise_from_ground(action[move.target].grips)
        action.set_grip(
            replace(known_hold(action.fight, move.who, move.target), position="taken_down")
        )
        action.update(move.who, prone=True)
        action.update(move.target, prone=True)
        action.emit("taken_down", move.who, move.target)


class _KeepsItem(Struct, frozen=True):
    highest_face: int
    sides: ClassVar[int] = 20

    def outcome(self, faces: tuple[int, ...]) -> bool:
        return faces[0] <= self.highest_face


def _disarm_needs(fight: Fight, move: Move) -> str | None:
    if not fight.grip(move.who, move.target):
        return NO_HOLD
    return None if fight[move.target].holds_item(move.item) else _NOT_IN_HAND[move.item]


def _could_be_disarmed(fight: Fight, move: Move) -> bool:
    """Whether to list a disarm. A shield or object is listed only once there is a hold."""
    if move.item == "weapon":
        return not move.target or fight[move.target].armed
    return not _disarm_needs(fight, move)


def _leverage(hold: Hold) -> Modifier:
    if hold.position == "pinned":
        return Modifier(N_("pinned"), "D12", numbers.DISARM_PINNED)
    if hold.on_ground:
        return Modifier(N_("taken down"), "D12", numbers.DISARM_ON_GROUND)
    return Modifier(N_("restrained"), "D12", numbers.DISARM_RESTRAINED if hold.restrained else 0)


def _knocks_item_away(action: Action, move: Move) -> bool:
    who, target = move.who, move.target
    victim = action[target].creature
    to_hit = [strength_to_hit(action, who)]
    to_keep = [
        Modifier(N_("own Dexterity"), "D12", -victim.dexterity_bonus),
        Modifier(N_("holder's Dexterity"), "D12", action[who].creature.dexterity_bonus),
    ]
    gets_leverage = to_hit if action.fight.options.disarm_bonus_on == "hit" else to_keep
    gets_leverage.append(_leverage(known_hold(action.fight, who, target)))
    if not roll_to_hit(action, move, "disarm", action.fight.full_ac(target), to_hit).hit:
        action.emit("missed", who, target)
        return False
    named, bonus = nonzero(to_keep)
    stakes = _KeepsItem(victim.dexterity - bonus)
    faces = action.dice.decide(stakes, target)
    kept = stakes.outcome(faces)
    action.events.append(DisarmRoll(target, who, faces[0], named, victim.dexterity, kept))
    if kept:
        action.emit("kept_weapon", target, who, move.item)
    return not kept


def _disarm(action: Action, move: Move) -> None:
    if yields(action, move.target) or _knocks_item_away(action, move):
        action.succeeded = True
        action.update(move.target, dropped=action[move.target].dropped | {move.item})
        action.emit("disarmed", move.target, move.who, move.item)


def _escape_needs(fight: Fight, move: Move) -> str | None:
    return None if fight.grip(move.target, move.who) else monsters.escape_needs(fight, move)


def _escape_modifiers(action: Action, hold: Hold) -> list[Modifier]:
    strength = strength_to_hit(action, hold.target)
    if hold.position == "pinned":
        return [strength, Modifier(N_("pinned"), "D13", numbers.ESCAPE_PINNED)]
    if hold.on_ground:
        return [strength, Modifier(N_("taken down"), "D13", numbers.ESCAPE_ON_GROUND)]
    return [strength if hold.restrained else nimbler(action, hold.target, "D13")]


def _escape(action: Action, move: Move) -> None:
    hold = hold_of(action.fight, move.target, move.who)
    if not hold:
        monsters.escape(action, move)
        return
    verdict = roll_opposed(action, move, _escape_modifiers(action, hold), as_holder=False)
    action.succeeded = verdict in ("target", "target_twenty")
    outcome = shed(action, hold, verdict) if action.succeeded else "still_held"
    action.emit(outcome, move.who, move.target)


def _wins_to_bind(action: Action, move: Move) -> bool:
    """P2: return whether the binder succeeds. He rolls unless another keeps the prisoner still."""
    others = [grip for grip in action.fight.grips_on(move.target) if grip.holder != move.who]
    return any(KEPT_STILL & grip.conditions() for grip in others) or holder_wins(action, move)


BIND = bind_rule(_wins_to_bind)
RESTRAIN = MoveRule(
    "D5",
    N_("Opposed roll. The restrained cannot strike or punch."),
    _restrain_needs,
    _restrain,
    led=True,
)
THROW = MoveRule(
    "D6",
    N_(
        "Opposed roll at {THROW_MODIFIER}. The thrown take {throw_damage}, land prone and act last."
    ),
    _throw_needs,
    _throw,
    details=("subdue",),
    led=True,
)
TAKE_DOWN = MoveRule(
    "D7",
    N_("Opposed roll at {TAKE_DOWN_MODIFIER}. Both go to the ground, where a pin is open."),
    _take_down_needs,
    _take_down,
    led=True,
)
DISARM = MoveRule(
    "D12",
    N_("Roll to hit, and the foe must roll to keep hold of it."),
    _disarm_needs,
    _disarm,
    details=("item",),
    applies=_could_be_disarmed,
)
ESCAPE = MoveRule(
    "D13",
    N_("Opposed roll. A win sheds the pin, else the restraint, else the hold."),
    _escape_needs,
    _escape,
    led=True,
)
