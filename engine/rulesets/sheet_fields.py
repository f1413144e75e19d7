"""The refusals that rest on a creature's field, which the DM can overrule by changing it."""

from engine.model.moves import Move, Refusal
from engine.model.state import Fight
from engine.rulesets import force, monsters
from engine.rulesets.condordm import choke
from engine.rulesets.condordm.grab import UNTRAINED
from engine.rulesets.davidson import grab, teams, upright

_FIELDS = {
    monsters.CANNOT_BE_HELD: "holdable",
    choke.NECK_TOO_LARGE: "chokeable",
    choke.CANNOT_BE_CHOKED: "chokeable",
    UNTRAINED: "grappling",
    grab.NO_ROOM: "max_wrestlers",
    teams.NO_ROOM_TO_HELP: "max_wrestlers",
    upright.TOO_LARGE_TO_THROW: "size",
    force.TOO_LARGE_TO_SHOVE: "size",
    force.TOO_LARGE_TO_CARRY: "size",
}


def field_behind(fight: Fight, move: Move, refusal: Refusal) -> tuple[str, str] | None:
    """Return the id of the creature and the name of the field behind a refusal, if any."""
    if not (field := _FIELDS.get(refusal.reason)):
        return None
    if refusal.reason == UNTRAINED:
        return move.who, field
    if refusal.reason == teams.NO_ROOM_TO_HELP:
        return fight[move.target].grips[0].target, field
    return move.target or fight[move.who].grips[0].target, field
