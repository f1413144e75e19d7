"""Decides whether a sheet's blow concerns a grapple, is allowed, and costs an attack."""

from msgspec.structs import replace

from engine.core.action import Action
from engine.core.ruleset import attacks_left
from engine.model.conditions import CONDITIONS
from engine.model.moves import Refusal
from engine.model.sheet_blow import CountedBlow, SheetBlow
from engine.model.state import Fight
from engine.model.text import N_
from engine.referee import QUESTION_WAITS, situation_forbids
from engine.rulesets import RULESETS, blows, monsters

_ANSWER_FIRST = Refusal(
    "B7", N_("{who} has a question to answer first. This roll is no answer to it.")
)


def _awaited(fight: Fight, who: str) -> bool:
    waiting = fight.question()
    return waiting is not None and who in (waiting[0], waiting[1].subject)


def entangled(fight: Fight, who: str) -> bool:
    """Whether a wrestler is in a grapple, is about to be, or is a prisoner."""
    conditions = fight.conditions(who)
    return _awaited(fight, who) or not all(CONDITIONS[each].base_game for each in conditions)


def is_free_attack(fight: Fight, blow: SheetBlow) -> bool:
    """D4: whether the blow is the free attack that the open question offers."""
    if not (waiting := fight.question()):
        return False
    (asker, question), move = waiting, blow.move
    is_asked = question.ASKS_SUBJECT and question.subject == move.who
    aims = ("", asker, *question.other_aims(fight, asker))
    return is_asked and not blow.shot and move.target in aims


def barred(fight: Fight, blow: SheetBlow) -> Refusal | None:
    """Return a refusal if the grapple forbids the blow. Reach is left to the game system."""
    move = blow.move
    waiting = fight.question()
    if waiting and _awaited(fight, move.who) and not is_free_attack(fight, blow):
        is_asked = waiting[1].ASKS_SUBJECT and waiting[1].subject == move.who
        return _ANSWER_FIRST if is_asked else QUESTION_WAITS
    if refused := situation_forbids(fight, move):
        return refused
    rule = blows.PUNCH if blow.spare_weapon else RULESETS[fight.ruleset].moves[move.name]
    reason = entangled(fight, move.who) and rule.needs(fight, move)
    return Refusal(rule.id, reason) if reason else None


def _is_a_repeat(series: tuple[CountedBlow, ...], blow: SheetBlow) -> bool:
    """Whether the blow is the last one again, at one more target."""
    if not (series and blow.shared) or series[-1].blow.indexes != blow.indexes:
        return False
    same_blow = [each for each in series if each.index == series[-1].index]
    return all(each.blow.move.target != blow.move.target for each in same_blow)


def count(action: Action, blow: SheetBlow) -> bool:
    """B3 and N1: count a blow, and return whether the attacker could afford it.

    The blow costs an attack unless it continues a routine that has begun.
    """
    who = blow.move.who
    action.leave_team(who)  # D20
    series = action[who].round.struck
    left = [index for index, _ in monsters.blows_left(action[who]) if index in blow.indexes]
    used = {each.index for each in series}
    unused = [index for index in left if index not in used]
    afforded = True
    if _is_a_repeat(series, blow):
        index = series[-1].index
    elif unused and used - {None}:
        index = unused[0]
    else:
        afforded = attacks_left(action.ruleset, action.fight, who) > 0
        action.spend(who)
        series, index = (), next(iter(left), None)
    action.update_round(who, struck=(*series, CountedBlow(blow, index)))
    return afforded


def uncount(action: Action, blow: SheetBlow) -> None:
    """Take back a counted blow, and its attack if no other blow of that attack is left."""
    who = blow.move.who
    so_far = action[who].round
    counted = next((each for each in so_far.struck if replace(each.blow, ruled=0) == blow), None)
    rest = tuple(each for each in so_far.struck if each is not counted)
    refund = so_far.attacks_spent > 0 and not (counted and rest)
    action.update_round(who, struck=rest, attacks_spent=so_far.attacks_spent - refund)
