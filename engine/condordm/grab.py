"""Getting a lock (C1, C2), and what a failed grappling check brings (C8)."""

from engine.common import NO_FREE_HAND
from engine.creature import Creature, Whiplash
from engine.events import Modifier
from engine.formula import Formula
from engine.moves import Move
from engine.play import Play
from engine.rolls import check, deal_damage, roll_to_hit, strength_to_hit
from engine.ruleset import MoveRule
from engine.state import Fight, Lock

_WHIPLASH_SIDES = {
    "basic": {"low": 4, "high": 6, "terrain": 4},
    "epic": {"low": 6, "high": 8, "terrain": 8},
}


def _whiplash_of(creature: Creature) -> Whiplash:
    if creature.whiplash:
        return creature.whiplash
    above_large = creature.sizes_above("large")
    return "none" if above_large < 0 else "basic" if above_large == 0 else "epic"


def _whiplash(play: Play, who: str, target: str) -> None:
    sides = _WHIPLASH_SIDES.get(_whiplash_of(play[target].creature))
    if not sides or play[target].unconscious:
        return
    dexterity = Modifier("Dexterity", "C8", play[who].creature.dexterity)
    if check(play, who, "whiplash", [dexterity, Modifier("whiplash", "C8", -4)]):
        return
    options = play.fight.options
    dice = [Formula(1, sides[options.whiplash_die])]
    if options.whiplash_terrain:
        dice.append(Formula(1, sides["terrain"]))
    play.change(who, prone=True)
    play.tell("flung", who, target)
    deal_damage(play, target, who, dice)


def hangs_on(play: Play, who: str, target: str, *extra: Modifier) -> bool:
    """The grappling check. One who fails it loses any lock, and may be flung."""
    strength = Modifier("Strength", "C1", play[who].creature.strength)
    if check(play, who, "grappling", [strength, Modifier("proficiency", "C1", 1), *extra]):
        return True
    play.change(who, grips=())
    play.tell("shaken_off", who, target)
    _whiplash(play, who, target)
    return False


def _needs(fight: Fight, move: Move) -> str | None:
    grappler = fight[move.who]
    if not (grappler.creature.grappling or fight.options.untrained_may_grapple):
        return "{who} lacks the Grappling proficiency."
    return NO_FREE_HAND if grappler.free_hands < 1 else None


def _grab(play: Play, move: Move) -> None:
    who, target = move.who, move.target
    modifiers = [Modifier("grapple", "C2", 2)]
    if play.fight.options.strength_to_hit:
        modifiers.append(strength_to_hit(play, who))
    if not roll_to_hit(play, move, "grab", play.fight.full_ac(target), modifiers).hit:
        play.tell("missed", who, target)
    elif hangs_on(play, who, target):
        play.succeeded = True
        play.set_grip(Lock(who, target, play.fight.next_since(), move.part, made_this_round=True))
        play.tell("locked", who, target, move.part)


GRAB = MoveRule("C2", _needs, _grab)
