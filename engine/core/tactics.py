"""A ruleset's hints on good play, for forecasts and the adviser."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.model.grip import Grip
from engine.model.moves import Move, MoveName
from engine.model.state import Fight

Goal = Literal["restrained", "taken_down", "pinned", "unconscious", "dead", "bound", "free"]
Tactic = Literal["fight", "capture", "subdue", "escape", "rearm", "wrestle", "maul"]


class Moment(NamedTuple):
    """A state of a forecast in which the mover is to choose a move."""

    fight: Fight
    who: str
    target: str
    goal: Goal
    attacks_left: int


@dataclass(frozen=True)
class Tactics:
    towards: Callable[[Moment], Iterable[Move | None]] = lambda moment: [None]
    """Returns the moves that could be best in a forecast, in the order that breaks ties.

    None means to wait. Closed moves are skipped, and open ones must never form a cycle.
    """
    overcome: Callable[[Fight, str, str], tuple[MoveName, ...]] = lambda fight, who, foe: ()
    """Returns the moves that lead to tying a foe, the best first, or none if it cannot be done."""
    harms: tuple[MoveName, ...] = ()
    """The moves of a holder who means to hurt his foe, the best first."""
    simplify: Callable[[Fight, str, str], Fight] = lambda fight, mover, target: fight
    """Returns the fight, as the mover's turn ends, less details that cannot affect a forecast."""
    goes_its_own_way: Callable[[Fight, Grip], bool] = lambda fight, grip: False
    """Whether an untended grip is independent of the rest of the fight, and matters only for the
    conditions that it imposes. A forecast works such grips out one at a time."""
