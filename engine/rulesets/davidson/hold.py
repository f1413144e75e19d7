"""Davidson's grip."""

from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from msgspec.structs import replace

from engine.model.conditions import CONDITIONS, Condition
from engine.model.fields import About
from engine.model.grip import Grip
from engine.model.state import Fight
from engine.model.text import N_
from engine.stats.creature import HANDS

Position = Literal["grabbed", "taken_down", "pinned", "pummelled"]

_POSITIONS = {position: CONDITIONS[position].label for position in get_args(Position)}
_ON_THE_MAP = {"taken_down": N_("taken down"), "pinned": N_("pinned"), "pummelled": N_("pummelled")}


class Hold(Grip, frozen=True, tag="hold"):
    """A grip with one hand or two, which can be taken to the ground."""

    hands: Annotated[int, About(N_("Hands"), choices={HANDS: N_("Two"), 1: N_("One")})] = 1
    position: Annotated[Position, About(N_("Position"), choices=_POSITIONS)] = "grabbed"
    restrained: Annotated[bool, About(CONDITIONS["restrained"].label)] = False

    PUBLIC: ClassVar = ("hands", "position", "restrained")

    @classmethod
    def from_details(cls, holder: str, target: str, **details: Any) -> Self:
        return super().from_details(holder, target, **{"hands": HANDS} | details)

    @property
    def hands_used(self) -> int:
        return self.hands

    @property
    def on_ground(self) -> bool:
        return self.position != "grabbed"

    def conditions(self) -> set[Condition]:
        imposed: set[Condition] = {"grabbed", self.position}
        if self.on_ground:
            imposed.add("taken_down")
        if self.restrained:
            imposed.add("restrained")
        return imposed

    def without(self, condition: Condition) -> Self | None:
        if condition == "grabbed" or condition not in self.conditions():
            return super().without(condition)
        if condition == "restrained":
            return replace(self, restrained=False)
        return replace(self, position="grabbed" if condition == "taken_down" else "taken_down")

    def labels(self) -> list[str]:
        labels = [N_("1 hand") if self.hands == 1 else N_("2 hands")]
        if self.on_ground:
            labels.append(_ON_THE_MAP[self.position])
        if self.restrained:
            labels.append(N_("restrained"))
        return labels


def hold_of(fight: Fight, holder: str, target: str) -> Hold | None:
    grip = fight.grip(holder, target)
    return grip if isinstance(grip, Hold) else None


def known_hold(fight: Fight, holder: str, target: str) -> Hold:
    """Return the hold that a move's needs have already found."""
    hold = hold_of(fight, holder, target)
    assert hold is not None
    return hold
