"""The moves that a plain hold opens: restrain, throw, take down, disarm and escape."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from engine.common import NO_HOLD
from engine.creature import HANDS
from engine.davidson.contest import held, hold_of, holder_wins, oppose, shed
from engine.events import DisarmRoll, Modifier
from engine.formula import Formula
from engine.moves import Move
from engine.play import Play
from engine.rolls import counting, deal_damage, roll_to_hit, strength_to_hit
from engine.ruleset import MoveRule
from engine.state import Fight, Hold

_NEEDS_BOTH_HANDS = "{who} needs both hands on {target}."


def _with_both_hands(fight: Fight, move: Move) -> Hold | None:
    hold = hold_of(fight, move.who, move.target)
    return hold if hold and hold.hands == HANDS else None


def _restrain_needs(fight: Fight, move: Move) -> str | None:
    hold = _with_both_hands(fight, move)
    if not hold:
        return _NEEDS_BOTH_HANDS
    if hold.restrained:
        return "{target} is already restrained."
    if hold.position == "pummelled":
        return "{who} cannot restrain while pummelling. Pin {target} again first."
    return None


def _restrain(play: Play, move: Move) -> None:
    if holder_wins(play, move):
        play.set_grip(replace(held(play.fight, move.who, move.target), restrained=True))
        play.tell("restrained", move.who, move.target)


def _throw_needs(fight: Fight, move: Move) -> str | None:
    if not _with_both_hands(fight, move):
        return _NEEDS_BOTH_HANDS
    if fight[move.target].creature.sizes_above(fight[move.who].creature.size) > 0:
        return "{target} is too large for {who} to throw."
    if fight.on_the_ground(move.target):
        return "{target} is wrestling on the ground."
    if fight[move.who].prone:
        return "{who} must stand up first."
    return None


def _throw(play: Play, move: Move) -> None:
    if not holder_wins(play, move, Modifier("throw", "D6", -4)):
        return
    thrown = move.target
    play.tell("thrown", move.who, thrown)
    play.end_grip(held(play.fight, move.who, thrown))
    play.break_grips([*play.fight.grips_on(thrown), *play[thrown].grips])
    play.disband(thrown)
    play.change(thrown, prone=True)
    play.note(thrown, thrown=True)
    deal_damage(play, move.who, thrown, [Formula(1, 2)])


def _take_down_needs(fight: Fight, move: Move) -> str | None:
    hold = _with_both_hands(fight, move)
    if not hold:
        return _NEEDS_BOTH_HANDS
    return "{target} is already down." if hold.on_ground else None


def _take_down(play: Play, move: Move) -> None:
    if holder_wins(play, move, Modifier("take down", "D7", -2)):
        play.raise_from_ground(play[move.target].grips)
        play.set_grip(replace(held(play.fight, move.who, move.target), position="taken_down"))
        play.change(move.who, prone=True)
        play.change(move.target, prone=True)
        play.tell("taken_down", move.who, move.target)


class _KeepsWeapon(Struct, frozen=True):
    highest_face: int
    sides: ClassVar[int] = 20

    def outcome(self, faces: tuple[int, ...]) -> bool:
        return faces[0] <= self.highest_face


def _disarm_needs(fight: Fight, move: Move) -> str | None:
    if not fight.grip(move.who, move.target):
        return NO_HOLD
    return None if fight[move.target].armed else "{target} has no weapon in hand."


def _leverage(hold: Hold) -> Modifier:
    if hold.position == "pinned":
        return Modifier("pinned", "D12", 6)
    if hold.on_ground:
        return Modifier("taken down", "D12", 4)
    return Modifier("restrained", "D12", 2 if hold.restrained else 0)


def _disarm(play: Play, move: Move) -> None:
    who, target = move.who, move.target
    victim = play[target].creature
    to_hit = [strength_to_hit(play, who)]
    to_keep = [
        Modifier("own Dexterity", "D12", -victim.dexterity_bonus),
        Modifier("holder's Dexterity", "D12", play[who].creature.dexterity_bonus),
    ]
    gets_leverage = to_hit if play.fight.options.disarm_bonus_on == "hit" else to_keep
    gets_leverage.append(_leverage(held(play.fight, who, target)))
    if not roll_to_hit(play, move, "disarm", play.fight.full_ac(target), to_hit).hit:
        play.tell("missed", who, target)
        return
    named, bonus = counting(to_keep)
    trial = _KeepsWeapon(victim.dexterity - bonus)
    faces = play.dice.decide(trial, target)
    kept = trial.outcome(faces)
    play.events.append(DisarmRoll(target, who, faces[0], named, victim.dexterity, kept))
    if not kept:
        play.succeeded = True
        play.change(target, dropped=play[target].dropped | {"weapon"})
    play.tell("kept_weapon" if kept else "disarmed", target, who)


def _escape_needs(fight: Fight, move: Move) -> str | None:
    return None if fight.grip(move.target, move.who) else "{target} has no hold on {who}."


def _escape_modifiers(play: Play, hold: Hold) -> list[Modifier]:
    strength = strength_to_hit(play, hold.target)
    if hold.position == "pinned":
        return [strength, Modifier("pinned", "D13", -4)]
    if hold.on_ground:
        return [strength, Modifier("taken down", "D13", -2)]
    dexterity = Modifier("Dexterity", "D13", play[hold.target].creature.dexterity_bonus)
    return [dexterity if not hold.restrained and dexterity.value > strength.value else strength]


def _escape(play: Play, move: Move) -> None:
    hold = held(play.fight, move.target, move.who)
    verdict = oppose(play, move, hold, _escape_modifiers(play, hold))
    play.succeeded = verdict in ("target", "target_twenty")
    if verdict == "target":
        shed(play, hold)
    elif not play.succeeded:
        play.tell("still_held", move.who, move.target)


RESTRAIN = MoveRule("D5", _restrain_needs, _restrain)
THROW = MoveRule("D6", _throw_needs, _throw)
TAKE_DOWN = MoveRule("D7", _take_down_needs, _take_down)
DISARM = MoveRule("D12", _disarm_needs, _disarm)
ESCAPE = MoveRule("D13", _escape_needs, _escape)
