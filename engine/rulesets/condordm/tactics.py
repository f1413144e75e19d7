"""Playing CondorDM's grappling well, for forecasts and the adviser."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.tactics import Moment, Tactics
from engine.model.grip import Grip
from engine.model.moves import Move, MoveName
from engine.model.state import Fight
from engine.rulesets import tactics
from engine.rulesets.condordm.choke import NECK
from engine.rulesets.condordm.grab import is_trained
from engine.rulesets.condordm.lock import lock_of


def _towards(moment: Moment) -> Iterator[Move | None]:
    fight, who, target, goal, _ = moment
    if goal == "bound":
        yield Move("bind", who, target)
    if fight[who].grips:
        yield from (Move("choke", who, target), Move("hold", who, target))
    else:
        yield Move("grab", who, target, part=NECK)
    yield None
    yield from tactics.free_moves(fight, who)


def _simplify(fight: Fight, mover: str, target: str) -> Fight:
    """Return the fight without the mover's gear, or whiplash's damage and prone."""
    wrestlers = {
        who: replace(each, prone=True, creature=replace(each.creature, whiplash="none"))
        if each.creature.whiplash != "none" or not each.prone
        else each
        for who, each in fight.wrestlers.items()
    }
    wrestlers[mover] = tactics.empty_handed(wrestlers[mover])
    return replace(fight, wrestlers=wrestlers, attacks_begun=False)


def _goes_its_own_way(fight: Fight, grip: Grip) -> bool:
    """Whether a lock is independent. A choke that may end its victim's own lock is not (C4)."""
    return "choked" not in grip.conditions() or not fight[grip.target].grips


def _overcome(fight: Fight, who: str, foe: str) -> tuple[MoveName, ...]:
    """Return the next move towards the ropes. A choke goes on, as it knocks out before it kills."""
    if not is_trained(fight, who) and not fight.grip(who, foe):
        return ()
    lock = lock_of(fight, who)
    if not lock or lock.target != foe:
        return ("grab",)
    return ("choke",) if lock.choke_count else ("hold",)


TACTICS = Tactics(_towards, _overcome, ("choke", "hurt"), _simplify, _goes_its_own_way)
