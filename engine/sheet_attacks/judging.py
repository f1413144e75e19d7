"""Counts a blow from a sheet, and says what the grapple changes about it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.action import Action
from engine.core.rolls import take_dms_modifiers
from engine.model.events import Outcome, Turn
from engine.model.sheet_blow import BlowAdjustment, CountedBlow, SheetBlow
from engine.sheet_attacks.adjustments import adjustments
from engine.sheet_attacks.counting import barred, count, entangled, is_free_attack


class Judgement(NamedTuple):
    changes: tuple[BlowAdjustment, ...]
    """One for each possible target and each possible result that the grapple changes."""
    afforded: bool
    """False if the attacker is in a grapple and had no attack left."""
    unread_roll: bool
    """Whether the roll has several possible results against some target."""
    needs_answer: bool
    """Whether somebody must pick one of the changes, or apply it."""
    is_free_attack: bool
    """Whether the blow answers the open question, and so has cost no attack."""


def judge(action: Action, blow: SheetBlow, aimed: Sequence[SheetBlow]) -> Judgement | None:
    """Count the blow, emit its events, and return the judgement, or None if it is forbidden.

    `aimed` has the blow once for each target that it may have had.
    """
    who, target = blow.move.who, blow.move.target
    if refusal := barred(action.fight, blow):
        action.events.append(Turn(blow.move, refusal.reason))
        action.emit("could_not_attack", who)
        return None
    if not blow.shot and (ruled := take_dms_modifiers(action, who)):
        action.emit("ruled", who)
        blow, *aimed = (replace(each, ruled=ruled[0].value) for each in (blow, *aimed))
    so_far = action[who].round
    if free := is_free_attack(action.fight, blow):  # A free attack is no part of a routine.
        action.update_round(who, struck=(CountedBlow(blow),))
    afforded = free or count(action, blow) or not entangled(action.fight, who)
    results = [adjustments(action.fight, each) for each in aimed if not barred(action.fight, each)]
    if free:
        action.update(who, round=so_far)
    changes = tuple(each for possible in results for each in possible if each.says)
    unread_roll = any(len(possible) > 1 for possible in results)
    unread = unread_roll or not target
    if not afforded:
        action.emit("overdrawn", who)
    if changes and unread:
        action.events.append(Outcome("unread", who, detail="roll" if target else "target"))
    elif changes:
        action.events += changes[0].says
        action.succeeded = changes[0].result.hit
    needs_answer = any(unread or each.has_effect for each in changes)
    return Judgement(changes, afforded, unread_roll, needs_answer, free)
