"""A blow that was rolled outside the engine, and what the grapple changes about it."""

from typing import Literal

from msgspec import Struct, field

from engine.model.events import Modifier, Outcome
from engine.model.moves import Move
from engine.stats.defences import BLUNT
from engine.stats.formula import Formula


class SheetBlow(Struct, frozen=True, omit_defaults=True):
    """What is known of one blow. None wherever its roll does not tell."""

    move: Move
    """A strike or a punch. Its target is empty if the roll named none."""
    dice: Formula | None = None
    plus: int = 0
    adds_strength: bool = True
    """False if the dice allow for it already."""
    indexes: tuple[int, ...] = field(default=(), name="places")
    """The places in the routine (N1) that it may fill."""
    shot: bool = False
    spare_weapon: bool = False
    """It is made with some other thing than the weapon that he is known to have in hand."""
    shared: bool = False
    """The attack that it belongs to may have been rolled against another target already."""
    face: int | None = None
    reached: int | None = None
    """The AC that it reaches, with nothing added for the grapple."""
    ac: int | None = None
    """The AC that it was rolled against, if that may differ from the target's."""
    knew_penalty: bool = True
    """Whether that AC was already the worse for the target's conditions."""
    hit: bool | None = None
    damage: int | None = None
    doubles: Literal["nothing", "dice", "all"] = "nothing"
    """What of its own damage a natural 20 doubles already."""
    ruled: int = 0
    """The DM's modifier that waited for this roll, which the sheet knows nothing of."""


class CountedBlow(Struct, frozen=True, omit_defaults=True):
    """A rolled blow that has been counted."""

    blow: SheetBlow
    index: int | None = field(default=None, name="place")


class HitResult(Struct, frozen=True):
    face: int
    was_hit: bool
    """As it was rolled."""
    hit: bool
    """With the grapple."""
    at_least: bool = False
    """The die was not read, and `face` is the lowest that takes the attacker's clutch."""
    margin: int | None = None
    """N7: how far the total is above what it needed, if that is known."""
    by_margin: bool = False
    """The total was not read, and `margin` is the lowest that takes the attacker's clutch."""


class BlowAdjustment(Struct, frozen=True, omit_defaults=True):
    """What the grapple changes about a blow, if it fell on this target in this way."""

    move: Move
    result: HitResult = field(name="verdict")
    says: tuple[Outcome, ...] = ()
    dice: tuple[Formula, ...] = ()
    to_damage: tuple[Modifier, ...] = ()
    doubled: bool = False
    catching: tuple[tuple[int, int], ...] = ()
    """If it takes a clutch, the place and die of each blow that has hit, its own last."""
    severing: int = 0
    """N7: the sheet's own damage, if that cuts off an arm."""
    damage_type: str = BLUNT

    @property
    def has_effect(self) -> bool:
        """If not, there is only something to say."""
        return bool(self.dice or self.to_damage or self.catching or self.severing)
