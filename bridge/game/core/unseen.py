"""A monster's failed try at its ropes is not shown to players."""

from collections.abc import Iterable

from bridge.game.core.state import Group
from bridge.store.format import Entry
from engine import Event, Outcome, Turn


def _still_tied(events: Iterable[Event]) -> list[str]:
    return [each.who for each in events if isinstance(each, Outcome) and each.what == "still_tied"]


def failed_tries(group: Group, events: Iterable[Event]) -> tuple[str, ...]:
    return tuple(who for who in _still_tied(events) if not group[who].info.player_owned)


def public_events(entry: Entry) -> list[Event]:
    """Without each such try. When several move on one card, the others' moves stay."""
    moves: list[list[Event]] = [[]]
    for event in entry.events:
        if isinstance(event, Turn):
            moves.append([])
        moves[-1].append(event)
    shown = [move for move in moves if set(_still_tied(move)).isdisjoint(entry.unseen_tries)]
    return [event for move in shown for event in move]
