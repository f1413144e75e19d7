"""Getting a lock (C1, C2), and what a failed grappling check brings (C8)."""

from engine.core.action import Action
from engine.core.rolls import check, deal_damage, roll_to_hit, strength_to_hit
from engine.core.ruleset import MoveRule
from engine.model.creature import Creature, Whiplash
from engine.model.events import Modifier
from engine.model.formula import Formula
from engine.model.moves import Move
from engine.model.state import Fight, Lock
from engine.rulesets.basic_moves import NO_FREE_HAND

_WHIPLASH_SIDES = {
    "basic": {"low": 4, "high": 6, "terrain": 4},
    "epic": {"low": 6, "high": 8, "terrain": 8},
}


def _whiplash_of(creature: Creature) -> Whiplash:
    if creature.whiplash:
        return creature.whiplash
    above_large = creature.sizes_above("large")
    return "none" if above_large < 0 else "basic" if above_large == 0 else "epic"


def _whiplash(action: Action, who: str, target: str) -> None:
    sides = _WHIPLASH_SIDES.get(_whiplash_of(action[target].creature))
    if not sides or action[target].unconscious:
        return
    dexterity = Modifier("Dexterity", "C8", action[who].creature.dexterity)
    if check(action, who, "whiplash", [dexterity, Modifier("whiplash", "C8", -4)]):
        return
    options = action.fight.options
    dice = [Formula(1, sides[options.whiplash_die])]
    if options.whiplash_terrain:
        dice.append(Formula(1, sides["terrain"]))
    action.update(who, prone=True)
    action.emit("flung", who, target)
    deal_damage(action, target, who, dice)


def hangs_on(action: Action, who: str, target: str, *extra: Modifier) -> bool:
    """The grappling check. One who fails it loses any lock, and may be flung."""
    strength = Modifier("Strength", "C1", action[who].creature.strength)
    if check(action, who, "grappling", [strength, Modifier("proficiency", "C1", 1), *extra]):
        return True
    action.update(who, grips=())
    action.emit("shaken_off", who, target)
    _whiplash(action, who, target)
    return False


def _needs(fight: Fight, move: Move) -> str | None:
    grappler = fight[move.who]
    if not (grappler.creature.grappling or fight.options.untrained_may_grapple):
        return "{who} lacks the Grappling proficiency."
    return NO_FREE_HAND if grappler.free_hands < 1 else None


def _grab(action: Action, move: Move) -> None:
    who, target = move.who, move.target
    modifiers = [Modifier("grapple", "C2", 2)]
    if action.fight.options.strength_to_hit:
        modifiers.append(strength_to_hit(action, who))
    if not roll_to_hit(action, move, "grab", action.fight.full_ac(target), modifiers).hit:
        action.emit("missed", who, target)
    elif hangs_on(action, who, target):
        action.succeeded = True
        action.set_grip(
            Lock(who, target, action.fight.next_since(), move.part, made_this_round=True)
        )
        action.emit("locked", who, target, move.part)


GRAB = MoveRule("C2", _needs, _grab)
