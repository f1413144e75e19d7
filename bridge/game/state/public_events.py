"""What a card keeps from players: a monster's failed try at its ropes, and the doings of hidden
creatures that touch nobody who can be seen."""

from collections.abc import Iterable

from bridge.game.state.committed import Group
from bridge.store.format import Entry
from engine import Began, Event, HitRoll, HouseRule, Move, OpposedRoll, Outcome, Turn, still_tied


def failed_tries(group: Group, events: Iterable[Event]) -> tuple[str, ...]:
    """Monsters only. A refused try counts, since the reason may be that he has tried already."""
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
    """Those who can be seen, and the hidden who have to do with one of them on this card."""
    seen = {who for who, role in entry.roles.items() if not role.hidden}
    meetings = [_creatures(entry.heading), *map(_creatures, entry.events)]
    return seen.union(*[each for each in meetings if each & seen])


def public_events(entry: Entry) -> list[Event]:
    """When several move on one card, the others' moves stay."""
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
