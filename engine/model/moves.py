"""What a wrestler tries, and why he may not."""

from typing import Literal

from msgspec import Struct

MoveName = Literal[
    "grab", "restrain", "throw", "take_down", "pin", "crush", "pummel", "disarm", "escape",
    "assist", "declare", "hold", "choke", "hurt",
    "strike", "punch", "drop", "pick_up", "release", "stand",
]  # fmt: skip
Item = Literal["weapon", "shield"]
Intent = Literal["grapple", "escape", "other"]


class Ruling(Struct, frozen=True, omit_defaults=True):
    """The DM's word on one move."""

    forced: bool = False
    """Reach and the attack count refuse nothing."""
    unaware: bool = False
    """The target gets no free attack."""
    modifier: int = 0
    """Added to the mover's hit rolls and opposed rolls, or to the check that keeps his lock."""
    reason: str = ""


class Move(Struct, frozen=True, omit_defaults=True):
    name: MoveName
    who: str
    target: str = ""
    hands: int = 2
    part: str = "body"
    item: Item = "weapon"
    intent: Intent | None = None
    in_reach: bool = True
    ruling: Ruling = Ruling()


class Refusal(Struct, frozen=True):
    rule: str
    reason: str
    """A sentence in which {who}, {target} and {item} stand for those of the move."""


class RefusedError(Exception):
    """B7: the move rolled nothing, cost nothing and changed nothing."""

    def __init__(self, move: Move, refusal: Refusal) -> None:
        super().__init__(refusal.reason)
        self.move = move
        self.refusal = refusal
