"""The moves of both rulesets: blows, gear, letting go and getting up."""

from engine.creature import HANDS
from engine.events import HitPurpose, Modifier
from engine.formula import Formula
from engine.moves import Move, MoveName
from engine.play import Play
from engine.rolls import deal_damage, roll_to_hit, strength_to_damage, strength_to_hit
from engine.ruleset import MoveRule
from engine.state import Fight

NO_FREE_HAND = "{who} has no free hand."
NO_HOLD = "{who} has no hold on {target}."


def _blow(
    play: Play,
    move: Move,
    purpose: HitPurpose,
    damage: Formula,
    to_hit: list[Modifier],
    to_damage: list[Modifier],
) -> bool:
    who, target = move.who, move.target
    edge = play.ruleset.edge(play.fight, move)
    modifiers = [strength_to_hit(play, who), *to_hit, *edge.modifiers]
    roll = roll_to_hit(play, move, purpose, play.fight.full_ac(target), modifiers)
    if roll.hit:
        doubled = edge.fumbles_and_doubles and roll.roll.face == 20
        modifiers = [*to_damage, strength_to_damage(play, who)]
        deal_damage(play, who, target, [damage, *edge.extra_damage], modifiers, doubled=doubled)
    else:
        fumbled = edge.fumbles_and_doubles and roll.roll.face == 1
        play.tell("fumbled" if fumbled else "missed", who, target)
    return roll.hit


def swing(play: Play, move: Move, purpose: HitPurpose) -> bool:
    creature = play[move.who].creature
    assert creature.weapon is not None
    magic = [Modifier("weapon", "B1", creature.weapon_bonus)]
    return _blow(play, move, purpose, creature.weapon, magic, magic)


def throw_punch(play: Play, move: Move, *to_hit: Modifier) -> None:
    play.succeeded |= _blow(play, move, "punch", play[move.who].creature.punch, [*to_hit], [])


def _strike_needs(fight: Fight, move: Move) -> str | None:
    striker = fight[move.who]
    return None if striker.armed or striker.has_natural_weapon else "{who} has no weapon in hand."


def _strike(play: Play, move: Move) -> None:
    play.succeeded = swing(play, move, "strike")


def _punch_needs(fight: Fight, move: Move) -> str | None:
    return "{who} is gripping with both hands." if fight[move.who].gripping_hands >= HANDS else None


def _drop_needs(fight: Fight, move: Move) -> str | None:
    return None if fight[move.who].holds_item(move.item) else "{who} has no {item} in hand."


def _drop(play: Play, move: Move) -> None:
    play.change(move.who, dropped=play[move.who].dropped | {move.item})
    play.tell("dropped", move.who, detail=move.item)


def _pick_up_needs(fight: Fight, move: Move) -> str | None:
    wrestler = fight[move.who]
    if move.item not in wrestler.dropped:
        return "{who} has not dropped a {item}."
    if fight.grips_on(move.who):
        return "{who} cannot reach the {item} while held."
    if wrestler.free_hands < wrestler.hands_for(move.item):
        return "{who} has no hand free for the {item}."
    return None


def _pick_up(play: Play, move: Move) -> None:
    play.change(move.who, dropped=play[move.who].dropped - {move.item})
    play.tell("picked_up", move.who, detail=move.item)


def _release_needs(fight: Fight, move: Move) -> str | None:
    if move.target:
        return None if fight.grip(move.who, move.target) else NO_HOLD
    return None if fight[move.who].helping else "{who} is helping nobody. Name whom to let go of."


def _release(play: Play, move: Move) -> None:
    if grip := play.fight.grip(move.who, move.target):
        play.end_grip(grip)
        play.tell("released", move.who, move.target)
    else:
        play.leave_team(move.who)


def _stand_needs(fight: Fight, move: Move) -> str | None:
    if not fight[move.who].prone:
        return "{who} is not prone."
    if "restrained" in fight.imposed_on(move.who):
        return "{who} is restrained."
    if fight.on_the_ground(move.who):
        return "{who} is still wrestling on the ground."
    return None


def _stand(play: Play, move: Move) -> None:
    play.change(move.who, prone=False)
    play.tell("stood", move.who)


COMMON_MOVES: dict[MoveName, MoveRule] = {
    "strike": MoveRule("B4", _strike_needs, _strike),
    "punch": MoveRule("B4", _punch_needs, throw_punch),
    "release": MoveRule("B4", _release_needs, _release, free=True, aim="optional", can_fail=False),
    "stand": MoveRule("B8", _stand_needs, _stand, free=True, aim="none", can_fail=False),
    "drop": MoveRule("B4", _drop_needs, _drop, free=True, aim="none", can_fail=False),
    "pick_up": MoveRule("B4", _pick_up_needs, _pick_up, aim="none", can_fail=False),
}
