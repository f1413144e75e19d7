"""The moves of both rulesets: blows, gear, letting go and getting up."""

from engine.core.action import Action
from engine.core.rolls import deal_damage, roll_to_hit, strength_to_damage, strength_to_hit
from engine.core.ruleset import MoveRule
from engine.model.creature import HANDS
from engine.model.events import HitPurpose, Modifier
from engine.model.formula import Formula
from engine.model.moves import Item, Move, MoveName
from engine.model.state import Fight
from engine.model.text import N_

NO_FREE_HAND = N_("{who} has no free hand.")
NO_HOLD = N_("{who} has no hold on {target}.")
_NOT_IN_HAND: dict[Item, str] = {
    "weapon": N_("{who} has no weapon in hand."),
    "shield": N_("{who} has no shield in hand."),
}
_NOT_DROPPED: dict[Item, str] = {
    "weapon": N_("{who} has not dropped a weapon."),
    "shield": N_("{who} has not dropped a shield."),
}


def _blow(
    action: Action,
    move: Move,
    purpose: HitPurpose,
    damage: Formula,
    to_hit: list[Modifier],
    to_damage: list[Modifier],
) -> bool:
    who, target = move.who, move.target
    attack_bonus = action.ruleset.attack_bonus(action.fight, move)
    modifiers = [strength_to_hit(action, who), *to_hit, *attack_bonus.modifiers]
    roll = roll_to_hit(action, move, purpose, action.fight.full_ac(target), modifiers)
    if roll.hit:
        doubled = attack_bonus.fumbles_and_doubles and roll.roll.face == 20
        modifiers = [*to_damage, strength_to_damage(action, who)]
        deal_damage(
            action, who, target, [damage, *attack_bonus.extra_damage], modifiers, doubled=doubled
        )
    else:
        fumbled = attack_bonus.fumbles_and_doubles and roll.roll.face == 1
        action.emit("fumbled" if fumbled else "missed", who, target)
    return roll.hit


def swing(action: Action, move: Move, purpose: HitPurpose) -> bool:
    creature = action[move.who].creature
    assert creature.weapon is not None
    magic = [Modifier(N_("weapon"), "B1", creature.weapon_bonus)]
    return _blow(action, move, purpose, creature.weapon, magic, magic)


def throw_punch(action: Action, move: Move, *to_hit: Modifier) -> None:
    action.succeeded |= _blow(action, move, "punch", action[move.who].creature.punch, [*to_hit], [])


def _strike_needs(fight: Fight, move: Move) -> str | None:
    striker = fight[move.who]
    return (
        None if striker.armed or striker.has_natural_weapon else N_("{who} has no weapon in hand.")
    )


def _strike(action: Action, move: Move) -> None:
    action.succeeded = swing(action, move, "strike")


def _punch_needs(fight: Fight, move: Move) -> str | None:
    return (
        N_("{who} is gripping with both hands.")
        if fight[move.who].gripping_hands >= HANDS
        else None
    )


def _owns_item(fight: Fight, move: Move) -> bool:
    return fight[move.who].hands_for(move.item) > 0


def _drop_needs(fight: Fight, move: Move) -> str | None:
    return None if fight[move.who].holds_item(move.item) else _NOT_IN_HAND[move.item]


def _drop(action: Action, move: Move) -> None:
    action.update(move.who, dropped=action[move.who].dropped | {move.item})
    action.emit("dropped", move.who, detail=move.item)


def _pick_up_needs(fight: Fight, move: Move) -> str | None:
    wrestler = fight[move.who]
    if move.item not in wrestler.dropped:
        return _NOT_DROPPED[move.item]
    if fight.grips_on(move.who):
        return N_("{who} cannot pick anything up while held.")
    if wrestler.free_hands < wrestler.hands_for(move.item):
        return N_("{who} has too few hands free to pick that up.")
    return None


def _pick_up(action: Action, move: Move) -> None:
    action.update(move.who, dropped=action[move.who].dropped - {move.item})
    action.emit("picked_up", move.who, detail=move.item)


def _release_needs(fight: Fight, move: Move) -> str | None:
    if move.target:
        return None if fight.grip(move.who, move.target) else NO_HOLD
    return (
        None if fight[move.who].helping else N_("{who} is helping nobody. Name whom to let go of.")
    )


def _release(action: Action, move: Move) -> None:
    if grip := action.fight.grip(move.who, move.target):
        action.end_grip(grip)
        action.emit("released", move.who, move.target)
    else:
        action.leave_team(move.who)


def _stand_needs(fight: Fight, move: Move) -> str | None:
    if not fight[move.who].prone:
        return N_("{who} is not prone.")
    if "restrained" in fight.imposed_on(move.who):
        return N_("{who} is restrained.")
    if fight.on_the_ground(move.who):
        return N_("{who} is still wrestling on the ground.")
    return None


def _stand(action: Action, move: Move) -> None:
    action.update(move.who, prone=False)
    action.emit("stood", move.who)


BASIC_MOVES: dict[MoveName, MoveRule] = {
    "strike": MoveRule("B4", N_("Attack with a weapon."), _strike_needs, _strike),
    "punch": MoveRule(
        "B4", N_("Attack with a hand that is not gripping."), _punch_needs, throw_punch
    ),
    "release": MoveRule(
        "B4",
        N_("Let go. It costs no attack."),
        _release_needs,
        _release,
        free=True,
        aim="optional",
        can_fail=False,
    ),
    "stand": MoveRule(
        "B8",
        N_("Get up. It costs no attack."),
        _stand_needs,
        _stand,
        free=True,
        aim="none",
        can_fail=False,
    ),
    "drop": MoveRule(
        "B4",
        N_("Free the hand. It costs no attack."),
        _drop_needs,
        _drop,
        free=True,
        aim="none",
        can_fail=False,
        details=("item",),
        applies=_owns_item,
    ),
    "pick_up": MoveRule(
        "B4",
        N_("Take it up again. It costs an attack."),
        _pick_up_needs,
        _pick_up,
        aim="none",
        can_fail=False,
        details=("item",),
        applies=_owns_item,
    ),
}
