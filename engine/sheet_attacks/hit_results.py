"""Works out whether a sheet's blow hits with the grapple's modifiers."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.rolls import ToHit, nonzero
from engine.model.sheet_blow import HitResult, SheetBlow
from engine.model.state import Fight
from engine.rulesets import RULESETS, blows, monsters

_PLAIN_FACE = 2


def _unknown_penalty(fight: Fight, blow: SheetBlow) -> int:
    target = blow.move.target
    return 0 if blow.knew_penalty else fight[target].creature.ac - fight.full_ac(target)


def to_hit(fight: Fight, blow: SheetBlow) -> int:
    """Return what the grapple adds to a roll, beyond what the sheet has counted."""
    bonus = blows.attack_bonus(RULESETS[fight.ruleset], fight, blow.move)
    return nonzero(bonus.modifiers)[1] + blow.ruled + _unknown_penalty(fight, blow)


def _margin(fight: Fight, blow: SheetBlow, more: int) -> int | None:
    """Return how far the total is above what it needed, or None if it was not read."""
    if blow.reached is None:
        return None
    ac = blow.ac
    if ac is None:
        ac = fight.full_ac(blow.move.target) + _unknown_penalty(fight, blow)
    return blow.reached + more - ac


def _hits(fight: Fight, blow: SheetBlow, face: int, more: int) -> bool | None:
    """B1: return whether the blow hits with this face and bonus, or None if a number is missing."""
    if (margin := _margin(fight, blow, more)) is None:
        return ToHit(face).outcome((face,)) if face in (1, 20) else None
    return ToHit(face - margin).outcome((face,))


def _either(known: bool | None) -> tuple[bool, ...]:
    return (True, False) if known is None else (known,)


def _with_face(fight: Fight, blow: SheetBlow, face: int) -> Iterator[HitResult]:
    more, reckoned = to_hit(fight, blow), _hits(fight, blow, face, 0)
    for was_hit in _either(reckoned if blow.hit is None else blow.hit):
        if not more or (more > 0) == was_hit or face in (1, 20):
            yield HitResult(face, was_hit, was_hit)
        else:
            # Where the system disagrees with our numbers, it knows of something that we do not.
            hit = _hits(fight, blow, face, more) if reckoned == was_hit else None
            yield from (HitResult(face, was_hit, each) for each in _either(hit))


def _by_face(fight: Fight, blow: SheetBlow) -> list[HitResult]:
    if blow.face is not None:
        return list(_with_face(fight, blow, blow.face))
    results = list(_with_face(fight, blow, _PLAIN_FACE))
    if (catching := monsters.catching_face(fight[blow.move.who].creature)) > _PLAIN_FACE:
        results += [replace(each, at_least=True) for each in _with_face(fight, blow, catching)]
    for hit in _either(blow.hit):
        results += _with_face(fight, blow, 20 if hit else 1)
    return results


def hit_results(fight: Fight, blow: SheetBlow) -> list[HitResult]:
    """Return each result that the roll may have had.

    An unread die is tried at each face that a rule names, and an unread total at N7's margin.
    """
    margin = _margin(fight, blow, to_hit(fight, blow))
    results = [replace(each, margin=margin) for each in _by_face(fight, blow)]
    catching = fight[blow.move.who].creature.clutch_margin
    if margin is None and catching is not None:
        results[1:1] = [replace(each, margin=catching, by_margin=True) for each in results[:1]]
    return results
