"""Keeps from players a monster's failed try at its ropes, and what hidden creatures do alone."""

from collections.abc import Iterable

from bridge.game.state.committed import Group
from bridge.store.format import Entry
from engine import Began, Event, HitRoll, HouseRule, Move, OpposedRoll, Outcome, Turn, still_tied


def failed_tries(group: Group, events: Iterable[Event]) -> tuple[str, ...]:
    """Return the monsters who tried their ropes in vain. A refusal counts, as it betrays a try."""
    return tuple(who for who in still_tied(events) if not group[who].info.player_owned)


def _creatures(event: Event | Move | str) -> set[str]:
    match event:
        case Turn(move, refused) if refused:
            return {move.who}
        case Began(move) | Turn(move):
            return _creatures(move)
        case HitRoll():
            return {event.roll.who, event.target}
        case OpposedRoll():
            return {event.holder.who, event.target.who}
        case Outcome("time_passed"):
            return set()
    return {getattr(event, end, "") for end in ("who", "target")} - {""}


def noticed_in(entry: Entry) -> set[str]:
    """Return the entry's visible creatures, and the hidden ones who interact with them."""
    seen = {who for who, role in entry.roles.items() if not role.hidden}
    meetings = [_creatures(entry.heading), *map(_creatures, entry.events)]
    return seen.union(*[each for each in meetings if each & seen])


def public_events(entry: Entry) -> list[Event]:
    """Return the events that players may see. A secret move on a shared card is cut out alone."""
    if not entry.unseen_tries and not any(role.hidden for role in entry.roles.values()):
        return entry.events
    noticed = noticed_in(entry)
    moves: list[list[Event]] = [[]]
    for event in entry.events:
        if isinstance(event, Turn):
            moves.append([])
        if not (creatures := _creatures(event)) or creatures & noticed:
            moves[-1].append(event)
    return [
        event
        for move in moves
        if set(still_tied(move)).isdisjoint(entry.unseen_tries)
        if not all(isinstance(each, HouseRule) for each in move)
        for event in move
    ]
