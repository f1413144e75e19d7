"""Where one who is thrown (D6), flung (C8) or shoved (F1) may be put down on the map."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, Protocol

from engine.model.events import Event, Outcome
from engine.model.state import Fight
from engine.model.text import N_
from engine.placement import Follower, followers, within_reach

Displacement = Literal["thrown", "flung", "shoved"]

_NO_ROOM = N_("There is no room on that spot. Pick a free one on the map.")
_NOT_BESIDE = N_("Pick a spot next to where the thrower or the thrown stood, with no wall between.")
_NOT_ONE_SPACE = N_("Pick a spot one space from where the foe stands, with no wall between.")
_NEARER = N_("Without a grip, a shove cannot bring the foe nearer. Pick another spot.")


class Displaced(NamedTuple):
    who: str
    by: str
    how: Displacement


class Measured(Protocol):
    """The measurements of a picked spot. The protocol's `Spot` describes each field."""

    @property
    def free(self) -> bool | None: ...
    @property
    def on_owner(self) -> bool: ...
    @property
    def squares(self) -> float | None: ...
    @property
    def squares_before(self) -> float | None: ...
    @property
    def steps(self) -> float | None: ...


def displaced(events: Iterable[Event]) -> Iterator[Displaced]:
    """Yield each wrestler whom these events have thrown, flung or shoved."""
    for event in events:
        match event:
            case Outcome("thrown" | "shoved" as how, by, who) | Outcome("flung" as how, who, by):
                yield Displaced(who, by, how)


def _is_hauled(fight: Fight, moved: Displaced) -> bool:
    return moved.how == "shoved" and moved.by in fight.foes(moved.who)


def why_not_there(fight: Fight, moved: Displaced, spot: Measured) -> str | None:
    """Return why a displaced wrestler cannot land on a spot, or None if he can."""
    hauled = _is_hauled(fight, moved)
    if spot.free is False and not (hauled and spot.on_owner):
        return _NO_ROOM
    # Rounding admits a square's diagonal, and the same distance on a map with no grid.
    one_space = spot.steps is not None and round(spot.steps) == 1
    if moved.how == "thrown":
        return None if one_space or within_reach(spot.squares) else _NOT_BESIDE
    if moved.how == "flung":
        return None
    if not one_space:
        return _NOT_ONE_SPACE
    now, before = spot.squares, spot.squares_before
    nearer = now is not None and before is not None and now < before
    return _NEARER if nearer and not hauled else None


def landing_followers(fight: Fight, moved: Displaced, spot: Measured) -> list[Follower]:
    """Return the followers of a displaced wrestler. A hauler's team makes way or keeps in reach."""
    if not _is_hauled(fight, moved):
        return followers(fight, moved.who)
    team = (moved.by, *fight.helpers(moved.by))
    return [
        each._replace(manner="dragged") if each.who in team and not spot.on_owner else each
        for each in followers(fight, moved.who, everyone=True)
    ]
