"""CondorDM's grip."""

import re
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec.structs import replace

from engine.model.conditions import Condition
from engine.model.fields import About
from engine.model.grip import Grip
from engine.model.state import Fight
from engine.model.text import N_

Mode = Literal["hold", "choke", "hurt"]

_MODES = {"hold": N_("Hold"), "choke": N_("Choke"), "hurt": N_("Hurt")}
_ON_THE_MAP = {"hold": N_("hold"), "choke": N_("choke"), "hurt": N_("hurt")}
_WEAPON_ARM = ("weapon arm", "sword arm", "weapon hand", "sword hand")


class Lock(Grip, frozen=True, tag="lock"):
    """A grip on one part of the body, to hold, choke or hurt."""

    part: Annotated[str, About(N_("Body part"))] = "body"
    mode: Annotated[Mode, About(N_("Mode"), choices=_MODES)] = "hold"
    made_this_round: bool = False
    choke_count: int = 0
    rounds_to_die: int | None = None
    """The DM's secret d4."""

    PUBLIC: ClassVar = ("part", "mode", "made_this_round", "choke_count")

    @classmethod
    def from_details(cls, holder: str, target: str, **details: Any) -> Self:
        return super().from_details(holder, target, made_this_round=True, **details)

    @property
    def delays_target(self) -> bool:
        """C9: whether the lock was made before this round, so that its target acts last."""
        return not self.made_this_round

    @property
    def has_knocked_out(self) -> bool:
        return self.rounds_to_die is not None

    @property
    def is_on_the_weapon_arm(self) -> bool:
        """C10: whether the locked part is the weapon arm, by any of its usual names."""
        return " ".join(re.split(r"[\s_-]+", self.part)) in _WEAPON_ARM

    def conditions(self) -> set[Condition]:
        if self.mode == "hurt":
            return {"grabbed"}
        return {"grabbed", "held" if self.mode == "hold" else "choked"}

    def in_mode(self, mode: Mode) -> Self:
        """Return the lock in that mode, with the choke's count and d4 reset."""
        return replace(self, mode=mode, choke_count=0, rounds_to_die=None)

    def without(self, condition: Condition) -> Self | None:
        if condition == "unconscious":
            return self.in_mode(self.mode)
        if condition == "choked" and self.mode == "choke":
            return self.in_mode("hold")
        return super().without(condition)

    def labels(self) -> list[str]:
        return ["{part}", N_("choke {choke_count}") if self.choke_count else _ON_THE_MAP[self.mode]]


def lock_of(fight: Fight, who: str) -> Lock | None:
    return next((grip for grip in fight[who].grips if isinstance(grip, Lock)), None)
