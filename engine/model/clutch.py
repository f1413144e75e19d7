"""N2: the grip of a beast that grabs by nature, and how its six kinds differ."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from engine.model.conditions import Condition
from engine.model.grip import Grip
from engine.model.text import N_
from engine.stats.creature import ClutchKind

ARM_TO_HIT = -1
SWALLOWED_TO_HIT = -4


@dataclass(frozen=True)
class ClutchRule:
    label: str
    room: Literal["always", "one", "each_blow", "each_victim"] = "one"
    roll: int = 1
    """The lowest die with which a hit takes the clutch."""
    smaller_victim: bool = False
    hurts_at_once: bool = False
    lasts: bool = True
    victims_to_hit: int = 0
    escapable: bool = True
    stops_blows: bool = False
    """Whether the creature makes no blow of a strike while it holds."""
    engulfs: bool = False
    on_the_map: Literal["anchors", "carries", "rides"] = "anchors"


CLUTCHES: dict[ClutchKind, ClutchRule] = {
    "hug": ClutchRule(N_("hug"), "always", hurts_at_once=True, lasts=False),
    "coils": ClutchRule(N_("coils"), hurts_at_once=True),
    "arms": ClutchRule(N_("arms"), "each_blow", victims_to_hit=ARM_TO_HIT),
    "latch": ClutchRule(N_("latched on"), escapable=False, stops_blows=True, on_the_map="rides"),
    "swallow": ClutchRule(
        N_("swallowed"),
        "each_victim",
        roll=20,
        smaller_victim=True,
        victims_to_hit=SWALLOWED_TO_HIT,
        escapable=False,
        engulfs=True,
        on_the_map="carries",
    ),
    "talons": ClutchRule(N_("talons"), roll=18, smaller_victim=True, on_the_map="carries"),
}


class Clutch(Grip, frozen=True):
    """A beast's grip. N5: it is not a hold, so a `Wrestler` stores the two separately."""

    kind: ClutchKind
    taken_this_round: bool = False

    PUBLIC: ClassVar = ("kind", "taken_this_round")

    @property
    def rule(self) -> ClutchRule:
        return CLUTCHES[self.kind]

    @property
    def hands_used(self) -> int:
        return 0

    def conditions(self) -> set[Condition]:
        return {"grabbed", "swallowed"} if self.rule.engulfs else {"grabbed"}

    def labels(self) -> list[str]:
        return [self.rule.label]
