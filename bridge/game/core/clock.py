"""Which combat and round a group of wrestlers is in."""

from bridge.game.core.state import Group
from bridge.protocol.world import Clock
from bridge.store.format import NO_COMBAT


def tracker_of(group: Group) -> Clock | None:
    """Linked wrestlers share one clock: a combat's, if any of them is in one that has begun."""
    clocks = [clock for each in group.values() if (clock := each.info.clock) and clock.round]
    return min(clocks, key=lambda clock: (clock.combat, -clock.round), default=None)


def round_of(group: Group) -> tuple[str, int]:
    """The group's combat, and the highest round that it has played in it."""
    tracker = tracker_of(group)
    combat, first = (tracker.combat, tracker.round) if tracker else (NO_COMBAT, 1)
    played = [record.rounds[combat] for record in group.values() if combat in record.rounds]
    return combat, max(played, default=first)


def needs_the_dm(group: Group) -> bool:
    """Outside a combat, or after a round's end was undone, no tracker will end this round."""
    tracker = tracker_of(group)
    return not tracker or round_of(group)[1] < tracker.round
