"""What all rulesets' grips have in common. Each ruleset has a subclass, with its own tag."""

from typing import Any, ClassVar, Self

from msgspec import Struct

from engine.model.conditions import Condition
from engine.model.text import N_


class Grip(Struct, frozen=True, omit_defaults=True):
    """One wrestler's grasp of another. The DM or a bout may set the fields that have an `About`."""

    holder: str
    target: str
    since: int
    """A rising number, which orders grips and helpers by age."""

    PUBLIC: ClassVar[tuple[str, ...]] = ()
    """The fields that players' browsers may have. A new field is secret until it is listed."""

    @classmethod
    def from_details(cls, holder: str, target: str, **details: Any) -> Self:
        return cls(holder, target, 0, **details)

    def public(self) -> Self:
        shown = {name: getattr(self, name) for name in self.PUBLIC}
        return type(self)(self.holder, self.target, self.since, **shown)

    @property
    def hands_used(self) -> int:
        return 1

    @property
    def on_ground(self) -> bool:
        return False

    @property
    def delays_target(self) -> bool:
        """Whether the grip makes its target act last this round."""
        return False

    @property
    def has_knocked_out(self) -> bool:
        """Whether the grip has left its target unconscious."""
        return False

    def conditions(self) -> set[Condition]:
        """Return the conditions that the grip imposes on its target."""
        return {"grabbed"}

    def without(self, condition: Condition) -> Self | None:
        """Return the grip loosened so as not to impose the condition, or None if it must end."""
        return None if condition in self.conditions() else self

    def labels(self) -> list[str]:
        """Return the labels of the grip's line on the map, as templates over its public fields."""
        return []


class Carry(Grip, frozen=True):
    """F4: the carrying of a creature that is out. Rules for holds and clutches do not apply."""

    def conditions(self) -> set[Condition]:
        return set()

    def labels(self) -> list[str]:
        return [N_("carried")]
