"""Playing Davidson's wrestling well, for forecasts and the adviser."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.tactics import Moment, Tactics
from engine.model.moves import Move, MoveName
from engine.model.state import Fight, ThisRound
from engine.rulesets import tactics
from engine.rulesets.davidson import teams
from engine.rulesets.davidson.hold import Hold, hold_of
from engine.stats.creature import HANDS


def _is_tangled(fight: Fight, who: str, target: str) -> bool:
    """Whether the fight has more than this one plain hold. If not, no throw or release can help."""
    for name, each in fight.wrestlers.items():
        if each.clutches or (each.helping and each.helping.leader != who):
            return True
        for grip in each.grips:
            if (name, grip.target) != (who, target) or "pummelled" in grip.conditions():
                return True
    return False


def _next_rungs(hold: Hold | None) -> Iterator[MoveName]:
    if hold and hold.on_ground:
        yield "pin"
    if not hold or hold.hands < HANDS:
        yield "grab"
        return
    if not hold.on_ground:
        yield "take_down"
    if not hold.restrained:
        yield "restrain"


def _towards(moment: Moment) -> Iterator[Move | None]:
    fight, who, target, goal, attacks_left = moment
    tangled = _is_tangled(fight, who, target)
    if not (attacks_left or tangled):
        yield None
        return
    if goal == "bound":
        yield Move("bind", who, target)
    yield from (Move(name, who, target) for name in _next_rungs(hold_of(fight, who, target)))
    if tangled:
        yield from (Move("escape", who, target), Move("throw", who, target))
    yield None
    yield from (move for move in tactics.free_moves(fight, who) if tangled or move.name == "drop")
    if tangled:
        yield Move("stand", who)
    if fight.options.intentions and fight[who].round.intent != "grapple":
        yield Move("declare", who, intent="grapple")


def _simplify(fight: Fight, mover: str, target: str) -> Fight:
    """Return the fight without the mover's gear, and without prone unless it bars his throw."""
    wrestlers = {
        who: replace(each, prone=False, round=ThisRound(each.round.attacks_spent))
        for who, each in fight.wrestlers.items()
    }
    if fight[mover].prone and _is_tangled(fight, mover, target):
        wrestlers[mover] = replace(wrestlers[mover], prone=True)
    wrestlers[mover] = tactics.empty_handed(wrestlers[mover])
    return replace(fight, wrestlers=wrestlers, attacks_begun=False)


def _overcome(fight: Fight, who: str, foe: str) -> tuple[MoveName, ...]:
    """Return the next moves towards the ropes: restraint is quickest, or on the ground a pin."""
    if not (hold := hold_of(fight, who, foe)):
        return () if teams.too_crowded(fight, foe, 1 + len(fight.helpers(who))) else ("grab",)
    if hold.hands < HANDS:
        return ("grab",)
    return ("pin", "restrain") if hold.on_ground else ("restrain", "take_down")


TACTICS = Tactics(_towards, _overcome, ("crush", "pummel", "pin", "take_down"), _simplify)
