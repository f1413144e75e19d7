"""Strikes and punches, with what holds and clutches add to them."""

from collections.abc import Sequence

from engine.core.action import Action
from engine.core.rolls import (
    deal_damage,
    fell,
    roll_to_hit,
    strength_to_damage,
    strength_to_hit,
    subdues,
)
from engine.core.ruleset import AttackBonus, MoveRule, Ruleset
from engine.model.events import HitPurpose, HitRoll, Modifier
from engine.model.moves import Move
from engine.model.state import Fight
from engine.model.text import N_
from engine.rulesets import monsters
from engine.stats.creature import HANDS
from engine.stats.defences import damage_type
from engine.stats.formula import Formula


def attack_bonus(ruleset: Ruleset, fight: Fight, blow: Move) -> AttackBonus:
    """Return all that holds, clutches and subduing add to a blow."""
    bonus = ruleset.attack_bonus(fight, blow)
    modifiers = (*bonus.modifiers, monsters.victims_penalty(fight, blow.who))
    if blow.name == "strike" and subdues(fight, blow):
        modifiers += (Modifier(N_("subduing"), "P1", -fight.options.subdue_penalty),)
    return AttackBonus(modifiers, bonus.extra_damage, bonus.fumbles_and_doubles)


def _blow(
    action: Action,
    move: Move,
    purpose: HitPurpose,
    damage: Formula,
    to_hit: Sequence[Modifier],
    to_damage: Sequence[Modifier] = (),
    *,
    with_extra_damage: bool = True,
) -> HitRoll:
    who, target = move.who, move.target
    bonus = attack_bonus(action.ruleset, action.fight, move)
    modifiers = [strength_to_hit(action, who), *to_hit, *bonus.modifiers]
    roll = roll_to_hit(action, move, purpose, action.fight.full_ac(target), modifiers)
    if roll.hit:
        deal_damage(
            action,
            who,
            target,
            [damage, *bonus.extra_damage] if with_extra_damage else [damage],
            [*to_damage, strength_to_damage(action, who)],
            doubled=bonus.fumbles_and_doubles and roll.roll.face == 20,
            subdue=subdues(action.fight, move),
            kind=damage_type(action[who].creature, "punch" if purpose == "punch" else damage),
        )
    else:
        fumbled = bonus.fumbles_and_doubles and roll.roll.face == 1
        action.emit("fumbled" if fumbled else "missed", who, target)
    return roll


def swing(
    action: Action, move: Move, purpose: HitPurpose, dice: Formula, *, first_hit: bool = True
) -> HitRoll:
    """Roll one blow with a weapon, in hand or natural, and deal its damage."""
    if subdues(action.fight, move):
        action.house_rule("subdue_penalty")
    magic = [Modifier(N_("weapon"), "B1", action[move.who].creature.weapon_bonus)]
    hit_points = action[move.target].hp
    roll = _blow(action, move, purpose, dice, magic, magic, with_extra_damage=first_hit)
    if roll.hit:
        monsters.sever(action, move, hit_points - action[move.target].hp)
    return roll


def throw_punch(action: Action, move: Move, *to_hit: Modifier) -> None:
    roll = _blow(action, move, "punch", action[move.who].creature.punch, to_hit)
    action.succeeded |= roll.hit


def _strike_needs(fight: Fight, move: Move) -> str | None:
    striker = fight[move.who]
    if not (striker.armed or striker.has_natural_weapon):
        return N_("{who} has no weapon in hand.")
    return None if monsters.blows_left(striker) else N_("{who} is holding on, with no blow left.")


def _strike(action: Action, move: Move) -> None:
    who, target = move.who, move.target
    before = action[target]
    hits: dict[int, int] = {}
    for blow, dice in monsters.blows_left(action[who]):
        roll = swing(action, move, "strike", dice, first_hit=not hits)
        if not roll.hit:
            continue
        action.succeeded = True
        hits[blow] = roll.roll.face
        caught = monsters.catches(action.fight, move, hits, blow, roll.roll.reached - roll.ac)
        if caught and not fell(before, action[target]):
            monsters.take_clutch(action, move)
        if fell(before, action[target]) or action.fight.swallower_of(target):
            return
        if any(clutch.rule.stops_blows for clutch in action[who].clutches):
            return


def _punch_needs(fight: Fight, move: Move) -> str | None:
    both = fight[move.who].gripping_hands >= HANDS
    return N_("{who} is gripping with both hands.") if both else None


STRIKE = MoveRule(
    "B4",
    N_("Attack with a weapon."),
    _strike_needs,
    _strike,
    details=("subdue",),
    applies=lambda fight, move: fight[move.who].creature.weapon is not None,
)
PUNCH = MoveRule(
    "B4",
    N_("Attack with a hand that is not gripping."),
    _punch_needs,
    throw_punch,
    details=("subdue",),
)
