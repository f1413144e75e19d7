"""Moves, the DM's rulings on them, and refusals."""

from typing import Literal, get_args

from msgspec import Struct

from engine.model.text import N_

MoveName = Literal[
    "grab", "restrain", "throw", "take_down", "pin", "crush", "pummel", "disarm", "escape",
    "assist", "declare", "hold", "choke", "hurt",
    "strike", "punch", "drop", "pick_up", "release", "stand",
    "bind", "slip", "untie", "seize", "shove", "rescue", "carry",
]  # fmt: skip
HELPERS_MOVES: tuple[MoveName, ...] = ("drop", "release", "declare", "stand", "bind", "untie")
"""D20: the moves that a helper can make and still be helping."""
Item = Literal["weapon", "shield", "object"]
ITEMS: tuple[Item, ...] = get_args(Item)
Intent = Literal["grapple", "escape", "other"]

_LABELS: dict[str, str] = {
    "grab": N_("Grab"),
    "restrain": N_("Restrain"),
    "throw": N_("Throw"),
    "take_down": N_("Take down"),
    "pin": N_("Pin"),
    "crush": N_("Crush"),
    "pummel": N_("Pummel"),
    "disarm": N_("Disarm"),
    "escape": N_("Escape"),
    "assist": N_("Assist"),
    "declare": N_("Declare"),
    "hold": N_("Hold"),
    "choke": N_("Choke"),
    "hurt": N_("Hurt"),
    "strike": N_("Strike"),
    "punch": N_("Punch"),
    "release": N_("Release"),
    "stand": N_("Stand"),
    "drop weapon": N_("Drop weapon"),
    "drop shield": N_("Drop shield"),
    "pick_up weapon": N_("Pick up weapon"),
    "pick_up shield": N_("Pick up shield"),
    "drop object": N_("Drop object"),
    "pick_up object": N_("Pick up object"),
    "bind": N_("Bind hands"),
    "bind feet": N_("Bind feet"),
    "bind mouth": N_("Gag"),
    "slip": N_("Slip the ropes"),
    "untie": N_("Untie"),
    "seize": N_("Seize"),
    "shove": N_("Shove"),
    "rescue": N_("Rescue"),
    "carry": N_("Carry"),
    "disarm shield": N_("Knock shield away"),
    "disarm object": N_("Knock object away"),
    "strike subdue": N_("Strike to subdue"),
    "punch subdue": N_("Punch to subdue"),
    "crush subdue": N_("Crush to subdue"),
    "pummel subdue": N_("Pummel to subdue"),
    "throw subdue": N_("Throw to subdue"),
    "hurt subdue": N_("Hurt to subdue"),
    "declare grapple": N_("Declare grapple"),
    "declare escape": N_("Declare escape"),
    "declare other": N_("Declare other"),
}

PARTS = {
    "neck": N_("neck"),
    "body": N_("body"),
    "arm": N_("arm"),
    "weapon_arm": N_("weapon arm"),
    "leg": N_("leg"),
    "tail": N_("tail"),
    "head": N_("head"),
    "wing": N_("wing"),
    "tentacle": N_("tentacle"),
}
"""The labels of the body parts that every language names. People may type any other."""


class Ruling(Struct, frozen=True, omit_defaults=True):
    """The DM's ruling on one move."""

    forced: bool = False
    """Whether the move ignores reach and the count of attacks."""
    unaware: bool = False
    """Whether the target gets no free attack."""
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
    subdue: bool | None = None
    """P1: whether the damage subdues. None leaves it to the option `unarmed_subdues`."""
    holder: str = ""
    """F2: whose grip a rescue is to break. Empty for the oldest."""

    @property
    def label(self) -> str:
        if self.name == "release" and not self.target:
            return N_("Stop helping")
        details = (self.item, self.intent, self.part, self.subdue and "subdue")
        forms = [f"{self.name} {detail}" for detail in details]
        return next(_LABELS[form] for form in [*forms, self.name] if form in _LABELS)


class Refusal(Struct, frozen=True):
    rule: str
    reason: str
    """A sentence in which {who} and {target} stand for those of the move."""
    forceable: bool = False
    """Whether `Ruling.forced` would overrule the refusal."""


class RefusedError(Exception):
    """B7: a move was refused. It rolled nothing, cost nothing and changed nothing."""

    def __init__(self, move: Move, refusal: Refusal) -> None:
        super().__init__(refusal.reason)
        self.move = move
        self.refusal = refusal
