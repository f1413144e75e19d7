"""Warnings of shots and spells in a grapple, and notes on modifiers for the DM to apply."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from engine.model.conditions import Condition
from engine.model.events import Outcome
from engine.model.moves import Move
from engine.model.sheet_blow import SheetBlow
from engine.model.state import Fight
from engine.model.text import N_
from engine.referee import situation_forbids
from engine.rulesets import RULESETS, monsters

Note = tuple[str, dict[str, Any]]
"""A template, and its numbers."""

_HITS_BACK = N_(
    "Strikes a holder, or a holder's helper, at {to_hit:+} to hit and for {dice} more damage."
)
_IS_HIT_BACK = N_("Is struck by the one held at {to_hit:+} to hit and for {dice} more damage.")
_HAMPERED = N_("Strikes and punches at {to_hit:+} to hit while so caught.")
_NO_ATTACK = N_("Cannot attack meanwhile.")
_NO_WEAPON = N_("The weapon arm is in a lock, which by our own rule stops strikes with a weapon.")


def shot_warning(fight: Fight, blow: SheetBlow) -> Outcome | None:
    who, target = blow.move.who, blow.move.target
    if not (blow.shot and target) or not (fight[target].helping or set(fight.foes(target)) - {who}):
        return None
    return Outcome("shot_into", who, target)


def spell_warning(fight: Fight, who: str) -> Outcome | None:
    conditions = fight.conditions(who)
    ropes = " ".join(sorted(conditions & {"bound", "gagged"}))
    hindered = ropes or ("grabbed" if "grabbed" in conditions else "")
    return Outcome("cast_hindered", who, detail=hindered) if hindered else None


def _hitting_back(fight: Fight, template: str, blows: list[Move]) -> Iterator[Note]:
    for blow in blows:
        bonus = RULESETS[fight.ruleset].attack_bonus(fight, blow)
        if bonus.extra_damage and not situation_forbids(fight, blow):
            dice = " + ".join(map(str, bonus.extra_damage))
            yield template, {"to_hit": sum(each.value for each in bonus.modifiers), "dice": dice}
            return


def attack_notes(fight: Fight, who: str, condition: Condition) -> Iterator[Note]:
    """Yield notes on what a wrestler's condition does to attacks in this fight."""
    # The round's declared intention is no part of the condition.
    fight = replace(fight, options=replace(fight.options, intentions=False))
    if condition == "grabbed":
        at_holders = [Move("strike", who, grip.holder) for grip in fight.grips_on(who)]
        yield from _hitting_back(fight, _HITS_BACK, at_holders)
        if penalty := monsters.victims_penalty(fight, who).value:
            yield _HAMPERED, {"to_hit": penalty}
    if condition == "grappling":
        leader = fight.leader_of(who)
        by_the_held = [Move("strike", grip.target, who) for grip in fight[leader].grips]
        yield from _hitting_back(fight, _IS_HIT_BACK, by_the_held)
    limits = RULESETS[fight.ruleset].limits
    if not (refused := limits(fight, Move("strike", who))):
        return
    if refused.rule == "C10" and condition == "grabbed":
        yield _NO_WEAPON, {}
    if refused.rule != "C10" and condition in ("grappling", "held"):
        yield _NO_ATTACK, {}
