"""Which combat and round a group of wrestlers is in."""

from math import inf

from bridge.game.state.committed import Group
from bridge.protocol.world import Clock
from bridge.store.format import NO_COMBAT


def tracker_of(group: Group, *, idle: bool = False) -> Clock | None:
    """Return the clock of the group's combat, chosen from the active ones or the `idle` ones."""
    clocks = [each.info.clock for each in group.values()]
    begun = [clock for clock in clocks if clock and clock.round and clock.idle == idle]
    return min(begun, key=lambda clock: (clock.combat, -clock.round), default=None)


def played_in(group: Group, combat: str, default: int) -> int:
    """Return the highest round that any of the group has reached in that combat."""
    return max((e.rounds[combat] for e in group.values() if combat in e.rounds), default=default)


def is_behind(group: Group, clock: Clock) -> bool:
    return played_in(group, clock.combat, 0) < clock.round


def round_of(group: Group) -> tuple[str, int]:
    """Return the group's combat, and its round in it."""
    tracker = tracker_of(group)
    combat, first = (tracker.combat, tracker.round) if tracker else (NO_COMBAT, 1)
    return combat, played_in(group, combat, first)


def rounds_since(group: Group, then: tuple[str, int] | None) -> float:
    """Return how many rounds have ended since that `round_of`, or infinity in another combat."""
    combat, played = round_of(group)
    return 0 if not then else max(0, played - then[1]) if combat == then[0] else inf


def rounds_now(group: Group) -> dict[str, int]:
    """Return the group's round by combat: its own, and any idle one that could end the round."""
    rounds = dict([round_of(group)])
    if idle := tracker_of(group, idle=True):
        rounds[idle.combat] = played_in(group, idle.combat, idle.round)
    return rounds


def lags(group: Group) -> bool:
    """Return whether their tracker, active or not, is in a later round than they are."""
    tracker = tracker_of(group) or tracker_of(group, idle=True)
    return bool(tracker and played_in(group, tracker.combat, tracker.round) < tracker.round)


def needs_the_dm(group: Group) -> bool:
    """Whether only the DM can end the group's round: outside a combat, or after an undone end."""
    tracker = tracker_of(group)
    return not tracker or round_of(group)[1] < tracker.round
