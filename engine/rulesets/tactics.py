"""The pieces that every ruleset's forecast uses."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.model.moves import Move
from engine.model.state import Fight, Wrestler


def empty_handed(wrestler: Wrestler) -> Wrestler:
    items = wrestler.items_in_hand()
    return replace(wrestler, dropped=wrestler.dropped.union(items)) if items else wrestler


def free_moves(fight: Fight, who: str) -> Iterator[Move]:
    """Yield the moves that free a wrestler's hands."""
    mover = fight[who]
    yield from (Move("drop", who, item=item) for item in mover.items_in_hand()[:1])
    held = dict.fromkeys(grip.target for grip in mover.all_grips)
    yield from (Move("release", who, each) for each in held)
    if mover.helping:
        yield Move("release", who)


def escapes(fight: Fight, who: str, first: str) -> list[Move]:
    """Return an escape from each of a wrestler's holders, beginning with `first`."""
    holders = dict.fromkeys(grip.holder for grip in fight.all_grips_on(who))
    return [Move("escape", who, each) for each in sorted(holders, key=lambda each: each != first)]
