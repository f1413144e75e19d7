"""The base game's rolls: to hit (B1), checks (B2) and damage (B5)."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec import Struct

from engine.events import D20, Check, CheckPurpose, Damage, Die, HitPurpose, HitRoll, Modifier
from engine.formula import Formula
from engine.moves import Move
from engine.play import Play


class _ToHit(Struct, frozen=True):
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


def counting(modifiers: Iterable[Modifier]) -> tuple[tuple[Modifier, ...], int]:
    """The modifiers that are not zero, and their sum."""
    kept = tuple([modifier for modifier in modifiers if modifier.value])
    return kept, sum([modifier.value for modifier in kept])


def strength_to_hit(play: Play, who: str) -> Modifier:
    return Modifier("Strength", "B1", play[who].creature.strength_hit)


def strength_to_damage(play: Play, who: str) -> Modifier:
    return Modifier("Strength", "B5", play[who].creature.strength_damage)


def dms_modifier(move: Move) -> Modifier:
    return Modifier(move.ruling.reason or "DM's modifier", "DM", move.ruling.modifier)


def roll_to_hit(
    play: Play, move: Move, purpose: HitPurpose, ac: int, modifiers: Iterable[Modifier]
) -> HitRoll:
    named, bonus = counting([*modifiers, dms_modifier(move)])
    bonus += play[move.who].creature.attack_bonus
    trial = _ToHit(ac - bonus)
    faces = play.dice.decide(trial, move.who)
    d20 = D20(move.who, faces[0], named, faces[0] + bonus)
    roll = HitRoll(purpose, d20, move.target, ac, trial.outcome(faces))
    play.events.append(roll)
    return roll


def check(play: Play, who: str, purpose: CheckPurpose, parts: Iterable[Modifier]) -> bool:
    named, number = counting(parts)
    trial = _AtOrUnder(number)
    faces = play.dice.decide(trial, who)
    passed = trial.outcome(faces)
    play.events.append(Check(purpose, who, faces[0], named, passed))
    return passed


def deal_damage(
    play: Play,
    who: str,
    target: str,
    formulas: Iterable[Formula],
    modifiers: Iterable[Modifier] = (),
    *,
    doubled: bool = False,
) -> None:
    dice: list[Die] = []
    flat = 0
    for formula in formulas:
        faces = play.dice.damage(formula, who)
        if faces is None:
            return
        dice += [Die(formula.sides, face) for face in faces]
        flat += formula.bonus
    named, bonus = counting([Modifier("base", "B5", flat), *modifiers])
    amount = max(1, sum(die.face for die in dice) + bonus) * (2 if doubled else 1)
    play.events.append(Damage(who, target, tuple(dice), named, doubled, amount))
    play.change(target, hp=play[target].hp - amount)
    if play[target].out:
        play.tell("out", target)
        play.settle()
