"""B9: what the map has to do with wrestling."""

from collections.abc import Iterable

from engine.model.conditions import CONDITIONS
from engine.model.events import Event, Outcome
from engine.model.state import Fight

_SIZES_TO_CARRY = 2


def within_reach(squares: float | None) -> bool:
    """`squares` is the empty space between two creatures, or None through a wall."""
    return squares is not None and squares < 1


class Reach:
    """Who can reach whom, from the gap between each pair."""

    def __init__(self, gaps: Iterable[tuple[tuple[str, str], float]]) -> None:
        self._near = {frozenset(pair) for pair, squares in gaps if within_reach(squares)}

    def joins(self, who: str, *others: str) -> bool:
        """Whether he can reach any of the others."""
        return any(frozenset((who, other)) in self._near for other in others)


def can_reach_team(fight: Fight, reach: Reach, helper: str, leader: str, foe: str = "") -> bool:
    """Six guards cannot all stand by their leader, so reaching his foe will do."""
    return reach.joins(helper, leader, foe, *fight.foes(leader))


def carries_holders(fight: Fight, who: str) -> bool:
    """Whether he is too large to be kept in place by any who hold him."""
    sizes = [fight[grip.holder].creature.size for grip in fight.all_grips_on(who)]
    above = fight[who].creature.sizes_above
    return bool(sizes) and all(above(size) >= _SIZES_TO_CARRY for size in sizes)


def anchored(fight: Fight, who: str) -> bool:
    """Whether he cannot walk away. A helper stays only with a leader who is in a hold."""
    helping = fight[who].helping
    end = helping.leader if helping else who
    conditions = fight.conditions(who)
    if not fight[end].all_grips and (not fight.all_grips_on(end) or carries_holders(fight, who)):
        conditions -= {"grabbed", "grappling"}
    return any(CONDITIONS[condition].anchors for condition in conditions)


def landings(events: Iterable[Event]) -> list[tuple[str, str]]:
    """D6: each thrower, and the one for whom he now picks a spot."""
    outcomes = [event for event in events if isinstance(event, Outcome)]
    return [(each.who, each.target) for each in outcomes if each.what == "thrown"]
