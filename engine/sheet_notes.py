"""Explains a creature's clutch fields, and finds fields that contradict each other."""

from collections.abc import Mapping
from typing import Any

from engine.model.clutch import CLUTCHES, ClutchRule
from engine.model.text import N_
from engine.rulesets.monsters import HUGGING_BLOWS
from engine.stats.creature import ClutchKind
from engine.stats.formula import Formula

_CLUTCH_MEANS: dict[ClutchKind, str] = {
    "hug": N_("When its first two blows both hit, it hugs and lets go."),
    "coils": N_("A hit takes hold of one victim, who may try to escape."),
    "arms": N_("Each arm that hits holds on, and gives the victim {penalty} to hit."),
    "latch": N_("A hit fastens it on one victim, who cannot shake it off."),
    "swallow": N_("A high roll swallows a smaller victim, who strikes at {penalty} from inside."),
    "talons": N_("A high roll carries off one smaller victim, who may try to escape."),
}
_BY_MARGIN = N_("A hit that beats what it needed by this much catches too.")
_SEVERS = N_("One blow of a weapon in hand that deals this much cuts off an arm that holds.")


def _when_it_hurts(rule: ClutchRule) -> str:
    if not rule.lasts:
        return N_("{dice} at once.")
    if rule.hurts_at_once:
        return N_("{dice} at once, and at the end of each later round.")
    if rule.room == "each_blow":
        return N_("{dice} for each arm, at the end of each later round.")
    return N_("{dice} at the end of each later round.")


def clutch_notes(
    kind: ClutchKind | None, damage: Formula | None, roll: int | None
) -> dict[str, tuple[str, dict[str, Any]]]:
    """N2 and N3: return a template and its numbers for each of a creature's clutch fields."""
    if not kind:
        return {}
    rule = CLUTCHES[kind]
    hurts = _when_it_hurts(rule) if damage else N_("The clutch does no damage.")
    notes: dict[str, tuple[str, dict[str, Any]]] = {
        "clutch": (_CLUTCH_MEANS[kind], {"penalty": rule.victims_to_hit}),
        "clutch_damage": (hurts, {"dice": damage}),
        "clutch_margin": (_BY_MARGIN, {}),
        "sever": (_SEVERS, {}),
    }
    if rule.lasts:
        least = roll or rule.roll
        needs = N_("A hit with {roll} or more on the die.") if least > 1 else N_("Any hit will do.")
        notes["clutch_roll"] = (needs, {"roll": least})
    return notes


def contradiction(stats: Mapping[str, Any], given: Mapping[str, Any]) -> str | None:
    """N2 and B4: return why the newly `given` fields do not fit a creature's whole `stats`."""
    if stats["clutch"] and not CLUTCHES[stats["clutch"]].lasts:
        if given.get("clutch_roll"):
            return N_("A hug takes no clutch roll: it needs two blows that both hit.")
        if given.keys() & {"clutch", "routine"} and len(stats["routine"] or ()) < HUGGING_BLOWS:
            return N_('A hug needs a routine of two blows or more, such as "2 x 1d6".')
    if given.get("two_handed") and stats["natural_weapon"]:
        return N_("A natural weapon takes no hands, so it cannot be two-handed.")
    return None
