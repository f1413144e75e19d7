"""The base game's rolls: to hit (B1), checks (B2) and damage (B5)."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec import Struct

from engine.core.action import Action
from engine.model.events import D20, Check, CheckPurpose, Damage, Die, HitPurpose, HitRoll, Modifier
from engine.model.moves import Move
from engine.model.state import Fight, Wrestler
from engine.model.text import N_
from engine.stats.defences import BLUNT, defended
from engine.stats.formula import Formula

DMS_MODIFIER = N_("DM's modifier")
"""The label of a DM's modifier that has no reason. A reason is never translated."""


class ToHit(Struct, frozen=True):
    needed: int
    sides: ClassVar[int] = 20

    def outcome(self, faces: tuple[int, ...]) -> bool:
        (face,) = faces
        return face == 20 or (face != 1 and face >= self.needed)


class _AtOrUnder(Struct, frozen=True):
    number: int
    sides: ClassVar[int] = 20

    def outcome(self, faces: tuple[int, ...]) -> bool:
        (face,) = faces
        return face != 20 and face <= self.number


def nonzero(modifiers: Iterable[Modifier]) -> tuple[tuple[Modifier, ...], int]:
    """Return the modifiers that are not zero, and their sum."""
    kept, total = [], 0
    for modifier in modifiers:
        if modifier.value:
            kept.append(modifier)
            total += modifier.value
    return tuple(kept), total


def strength_to_hit(action: Action, who: str) -> Modifier:
    return Modifier(N_("Strength"), "B1", action[who].creature.strength_hit)


def strength_to_damage(action: Action, who: str) -> Modifier:
    return Modifier(N_("Strength"), "B5", action[who].creature.strength_damage)


def waiting_modifier(wrestler: Wrestler) -> Modifier:
    return Modifier(wrestler.modifier_reason or DMS_MODIFIER, "DM", wrestler.modifier)


def take_dms_modifiers(action: Action, who: str, move: Move | None = None) -> list[Modifier]:
    """Return the DM's modifiers for a roll: the move's, and the waiting one, which is used up."""
    modifiers = []
    if move and move.ruling.modifier:
        modifiers.append(Modifier(move.ruling.reason or DMS_MODIFIER, "DM", move.ruling.modifier))
    if action[who].modifier:
        modifiers.append(waiting_modifier(action[who]))
        action.update(who, modifier=0, modifier_reason="")
    return modifiers


def roll_to_hit(
    action: Action, move: Move, purpose: HitPurpose, ac: int, modifiers: Iterable[Modifier]
) -> HitRoll:
    named, bonus = nonzero([*modifiers, *take_dms_modifiers(action, move.who, move)])
    bonus += action[move.who].creature.attack_bonus
    stakes = ToHit(ac - bonus)
    faces = action.dice.decide(stakes, move.who)
    d20 = D20(move.who, faces[0], named, faces[0] + bonus)
    roll = HitRoll(purpose, d20, move.target, ac, stakes.outcome(faces))
    action.events.append(roll)
    return roll


def check(action: Action, who: str, purpose: CheckPurpose, parts: Iterable[Modifier]) -> bool:
    named, number = nonzero(parts)
    stakes = _AtOrUnder(number)
    faces = action.dice.decide(stakes, who)
    passed = stakes.outcome(faces)
    action.events.append(Check(purpose, who, faces[0], named, passed))
    return passed


def deal_damage(
    action: Action,
    who: str,
    target: str,
    formulas: Iterable[Formula],
    modifiers: Iterable[Modifier] = (),
    *,
    doubled: bool = False,
    subdue: bool = False,
    kind: str = BLUNT,
) -> None:
    dice: list[Die] = []
    flat = 0
    for formula in formulas:
        faces = action.dice.damage(formula, who)
        if faces is None:
            return
        dice += [Die(formula.sides, face) for face in faces]
        flat += formula.bonus
    named, bonus = nonzero([Modifier(N_("base"), "B5", flat), *modifiers])
    amount = max(1, sum(die.face for die in dice) + bonus) * (2 if doubled else 1)
    victim = action[target]
    amount, defence = defended(victim.creature, kind, amount)
    action.events.append(Damage(who, target, tuple(dice), named, doubled, amount, subdue, defence))
    if subdue:
        action.update(target, subdual=victim.subdual + amount)
    else:
        action.update(target, hp=victim.hp - amount)
    if fell(victim, action[target]):
        action.emit("out" if action[target].out else "subdued", target)
        action.settle()


def fell(before: Wrestler, now: Wrestler) -> bool:
    """P1: whether a wrestler is out or newly subdued, which stops a series of blows."""
    return now.out or (now.subdued and not before.subdued)


def subdues(fight: Fight, move: Move) -> bool:
    """P1: whether the damage of a move that may subdue goes on the tally."""
    if move.subdue is None:
        return fight.options.unarmed_subdues and move.name != "strike"
    return move.subdue
