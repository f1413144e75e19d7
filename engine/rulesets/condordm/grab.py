"""Getting a lock (C1, C2), and what a failed grappling check brings (C8)."""

from engine.core.action import Action
from engine.core.rolls import check, deal_damage, roll_to_hit, strength_to_hit, take_dms_modifiers
from engine.core.ruleset import MoveRule
from engine.model.events import Modifier
from engine.model.moves import Move
from engine.model.state import Fight
from engine.model.text import N_
from engine.rulesets.basic_moves import NO_FREE_HAND
from engine.rulesets.condordm import numbers
from engine.rulesets.condordm.lock import Lock
from engine.rulesets.prisoners import at_leisure, yields
from engine.stats.creature import Creature, Whiplash
from engine.stats.formula import Formula

UNTRAINED = N_("{who} lacks the Grappling proficiency.")


def _whiplash_of(creature: Creature) -> Whiplash:
    if creature.whiplash:
        return creature.whiplash
    above_large = creature.sizes_above("large")
    return "none" if above_large < 0 else "basic" if above_large == 0 else "epic"


def _whiplash(action: Action, who: str, target: str) -> None:
    sides = numbers.WHIPLASH.get(_whiplash_of(action[target].creature))
    if not sides or not action[target].resists:
        return
    dexterity = Modifier(N_("Dexterity"), "C8", action[who].creature.dexterity)
    if check(
        action, who, "whiplash", [dexterity, Modifier(N_("whiplash"), "C8", numbers.WHIPLASH_CHECK)]
    ):
        return
    options = action.fight.options
    dice = [Formula(1, sides[options.whiplash_die])]
    if options.whiplash_terrain:
        dice.append(Formula(1, sides["terrain"]))
    action.update(who, prone=True)
    action.emit("flung", who, target)
    action.break_grips(action[who].carries)  # F4
    deal_damage(action, target, who, dice)


def hangs_on(action: Action, who: str, target: str, move: Move | None = None) -> bool:
    """Make the grappling check, and return whether it passed. Failure ends a lock and may fling."""
    strength = Modifier(N_("Strength"), "C1", action[who].creature.strength)
    proficiency = Modifier(N_("proficiency"), "C1", numbers.PROFICIENCY_BONUS)
    ruled = take_dms_modifiers(action, who, move)
    if check(action, who, "grappling", [strength, proficiency, *ruled]):
        return True
    action.update(who, grips=())
    action.emit("shaken_off" if action[target].resists else "lost_grip", who, target)
    _whiplash(action, who, target)
    return False


def is_trained(fight: Fight, who: str) -> bool:
    return fight[who].creature.grappling or fight.options.untrained_may_grapple


def _needs(fight: Fight, move: Move) -> str | None:
    if not is_trained(fight, move.who):
        return UNTRAINED
    return NO_FREE_HAND if fight[move.who].free_hands < 1 else None


def _locks_on(action: Action, move: Move) -> bool:
    who, target = move.who, move.target
    modifiers = [Modifier(N_("grapple"), "C2", numbers.GRAB_TO_HIT)]
    if action.fight.options.strength_to_hit:
        modifiers.append(strength_to_hit(action, who))
    if roll_to_hit(action, move, "grab", action.fight.full_ac(target), modifiers).hit:
        return hangs_on(action, who, target)
    action.emit("missed", who, target)
    return False


def _grab(action: Action, move: Move) -> None:
    who, target = move.who, move.target
    if yields(action, target) or _locks_on(action, move):
        action.succeeded = True
        since = action.fight.next_since()
        action.set_grip(Lock(who, target, since, move.part, made_this_round=True))
        action.emit("locked", who, target, move.part)


GRAB = MoveRule(
    "C2",
    N_("Roll to get a grip. It needs a free hand."),
    _needs,
    _grab,
    details=("part",),
    free_if=at_leisure,
)
