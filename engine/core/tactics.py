"""How a ruleset is played well: all that forecasts and trials know of its moves."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from engine.model.grip import Grip
from engine.model.moves import Move
from engine.model.state import Fight

Goal = Literal["restrained", "taken_down", "pinned", "unconscious", "dead", "bound", "free"]
Tactic = Literal["fight", "capture", "escape", "rearm"]


class TeamTurn(Protocol):
    """In a trial, the turn of those on one side who share a tactic."""

    team: list[str]

    @property
    def fight(self) -> Fight: ...

    def foes(self) -> list[str]:
        """Those of the other side who still resist."""

    def can_attack(self, who: str) -> bool:
        """Whether he has an attack left, and anyone left to spend it on."""

    def play(self, move: Move) -> bool:
        """Make the move, if the rules allow it."""


class Moment(NamedTuple):
    """In a forecast, a moment of the mover's turn."""

    fight: Fight
    who: str
    target: str
    goal: Goal
    attacks_left: int


@dataclass(frozen=True)
class Tactics:
    towards: Callable[[Moment], Iterable[Move | None]]
    """All the moves that could be best, in the order that breaks ties.

    None is to wait. Closed moves are skipped, and no run of open ones may lead in a circle.
    """
    escapes: Callable[[Fight, str, str], Iterable[Move]]
    """What one who is held tries, given the foe whom he wants rid of first."""
    plays: Mapping[Tactic, Callable[[TeamTurn], None]]
    """For each tactic, what plays a team's turn in a trial."""
    simplify: Callable[[Fight, str, str], Fight] = lambda fight, mover, target: fight
    """As the mover's turn ends: the fight without what can no longer change a forecast."""
    goes_its_own_way: Callable[[Fight, Grip], bool] = lambda fight, grip: False
    """Whether a grip that nobody tends lasts or ends whatever else happens, and matters only
    for the conditions that it gives. A forecast works such grips out one at a time."""
    before_round: Callable[[TeamTurn, Tactic], None] = lambda turn, tactic: None
    """What a team does in a trial before anyone's turn."""
