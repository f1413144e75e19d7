"""How a ruleset is played well: all that forecasts and the adviser know of its moves."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.model.grip import Grip
from engine.model.moves import Move, MoveName
from engine.model.state import Fight

Goal = Literal["restrained", "taken_down", "pinned", "unconscious", "dead", "bound", "free"]
Tactic = Literal["fight", "capture", "subdue", "escape", "rearm", "wrestle", "maul"]


class Moment(NamedTuple):
    """In a forecast, a moment of the mover's turn."""

    fight: Fight
    who: str
    target: str
    goal: Goal
    attacks_left: int


@dataclass(frozen=True)
class Tactics:
    towards: Callable[[Moment], Iterable[Move | None]] = lambda moment: [None]
    """In a forecast, all the moves that could be best, in the order that breaks ties.

    None is to wait. Closed moves are skipped, and no run of open ones may lead in a circle.
    """
    overcome: Callable[[Fight, str, str], tuple[MoveName, ...]] = lambda fight, who, foe: ()
    """The moves that bring a foe nearer to being tied, the best first. Empty if he cannot start."""
    harms: tuple[MoveName, ...] = ()
    """The moves of a holder who means to hurt his foe, the best first."""
    simplify: Callable[[Fight, str, str], Fight] = lambda fight, mover, target: fight
    """As the mover's turn ends: the fight without what can no longer change a forecast."""
    goes_its_own_way: Callable[[Fight, Grip], bool] = lambda fight, grip: False
    """Whether a grip that nobody tends lasts or ends whatever else happens, and matters only
    for the conditions that it gives. A forecast works such grips out one at a time."""
