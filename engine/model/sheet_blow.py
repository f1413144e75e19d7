"""A blow that was rolled outside the engine, and what the grapple changes about it."""

from typing import Literal

from msgspec import Struct, field

from engine.model.events import Modifier, Outcome
from engine.model.moves import Move
from engine.stats.defences import BLUNT
from engine.stats.formula import Formula


class SheetBlow(Struct, frozen=True, omit_defaults=True):
    """One attack roll from a sheet. A field is None if the roll does not show it."""

    move: Move
    """A strike or a punch. Its target is empty if the roll named none."""
    dice: Formula | None = None
    plus: int = 0
    adds_strength: bool = True
    """Whether to add Strength to the damage. False if the dice include it already."""
    indexes: tuple[int, ...] = field(default=(), name="places")
    """The indexes of the routine's blows (N1) that this roll may be."""
    shot: bool = False
    spare_weapon: bool = False
    """Whether the weapon is not the one that the attacker is known to have in hand."""
    shared: bool = False
    """Whether the same attack may have been rolled against another target already."""
    face: int | None = None
    reached: int | None = None
    """The AC that the roll reaches, with nothing added for the grapple."""
    ac: int | None = None
    """The AC that the sheet rolled against, if that may differ from the target's."""
    knew_penalty: bool = True
    """Whether `ac` already includes the penalty for the target's conditions."""
    hit: bool | None = None
    damage: int | None = None
    doubles: Literal["nothing", "dice", "all"] = "nothing"
    """The part of the damage that the sheet itself doubles on a natural 20."""
    ruled: int = 0
    """The DM's waiting modifier for this roll, which the sheet has not added."""


class CountedBlow(Struct, frozen=True, omit_defaults=True):
    """A sheet's blow that has been counted against the attacker's attacks."""

    blow: SheetBlow
    index: int | None = field(default=None, name="place")


class HitResult(Struct, frozen=True):
    face: int
    was_hit: bool
    """Whether the blow hit as the sheet rolled it."""
    hit: bool
    """Whether the blow hits with the grapple's modifiers."""
    at_least: bool = False
    """Whether the die is unknown, and `face` is the lowest that takes the attacker's clutch."""
    margin: int | None = None
    """N7: how far the total is above what it needed, if that is known."""
    by_margin: bool = False
    """Whether the total is unknown, and `margin` is the lowest that takes the attacker's clutch."""


class BlowAdjustment(Struct, frozen=True, omit_defaults=True):
    """The grapple's changes to a blow, for one target and one result of the roll."""

    move: Move
    result: HitResult = field(name="verdict")
    says: tuple[Outcome, ...] = ()
    dice: tuple[Formula, ...] = ()
    to_damage: tuple[Modifier, ...] = ()
    doubled: bool = False
    catching: tuple[tuple[int, int], ...] = ()
    """If the blow takes a clutch, the routine index and die of each hit, this one last."""
    severing: int = 0
    """N7: the sheet's own damage, if that cuts off an arm."""
    damage_type: str = BLUNT

    @property
    def has_effect(self) -> bool:
        """Whether the adjustment changes the fight, and is more than a remark."""
        return bool(self.dice or self.to_damage or self.catching or self.severing)
