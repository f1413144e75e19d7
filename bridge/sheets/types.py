"""What passes between the module, the sheet readers and the table."""

from typing import Any, Literal

from msgspec import Struct

from bridge.inputs.creature_fields import Stats
from engine import EditionName


class Paths(Struct, frozen=True):
    """What the module copies from an actor. Paths are dotted and start at the document."""

    stored: tuple[str, ...] = ()
    """Paths in the actor's source data."""
    live: tuple[str, ...] = ()
    """Paths in the running actor. Each must end at a number, a text or a truth value."""
    item_types: tuple[str, ...] = ()
    item_stored: tuple[str, ...] = ()
    item_live: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    """Keys of the game system's own world settings."""
    item_needless: dict[str, tuple[str, ...]] = {}
    """The paths of `item_stored` that need not be sent, by the type of the actor."""
    unsaved: tuple[str, ...] = ()
    """Numbers that the system may keep only in memory. They are saved before an effect is added."""


class Bar(Struct, frozen=True):
    """The first bar of a token: all that an unknown system tells of hit points."""

    path: str
    value: float | None = None


class SheetContext(Struct, frozen=True):
    """What is known of an actor from outside its own data. An export has none of it."""

    settings: dict[str, Any] = {}
    statuses: tuple[str, ...] = ()
    token_width: float | None = None
    bar: Bar | None = None
    edition: EditionName = "classic"
    """The DM's choice, for a system that has no reader."""


class Change(Struct, frozen=True):
    """An active effect adds `value` to the actor's `key`."""

    key: str
    value: int


class HitPoints(Struct, frozen=True):
    """Where damage is written."""

    path: str
    temporary_path: str | None = None
    floor: int | None = None
    """The lowest that the system lets hit points fall."""
    unrolled_path: str | None = None
    """The path of a maximum that may never have been rolled. The first damage writes it too."""
    maximum_path: str | None = None
    """The path of the maximum for healing, if that is not the `max` beside `path`."""


class Gear(Struct, frozen=True):
    """Items of one kind that the sheet marks as equipped."""

    in_hand: str | None = None
    """The id of the item that was read as in hand, or None if there is nothing to unequip."""
    equipped: tuple[str, ...] = ()


class Equipping(Struct, frozen=True):
    """How an item is marked as equipped or not."""

    path: str
    on: bool | str = True
    off: bool | str = False


class WriteBack(Struct, frozen=True, omit_defaults=True):
    """How results reach this actor. None or empty wherever the system has no known place."""

    hit_points: HitPoints | None = None
    equipping: Equipping | None = None
    weapon: Gear = Gear()
    shield: Gear = Gear()
    object: Gear = Gear()
    worse_ac: tuple[Change, ...] = ()
    """The changes that worsen by 4 the AC that the system's own attacks roll against."""
    worse_ac_when_prone: tuple[Change, ...] = ()
    """The same, less whatever the system already gives for being prone."""


class Arm(Struct, frozen=True):
    """One of the attacks on a sheet, in hand or not."""

    id: str
    name: str
    dice: str
    plus: int
    use: Literal["held", "natural", "bare_hand", "shot"]


class Rider(Struct, frozen=True, array_like=True):
    """The text of an ability or attack, for the DM to play whatever our rules do not."""

    name: str
    text: str


class ParsedSheet(Struct, frozen=True):
    """An actor as the bridge understands it."""

    system: str
    edition: EditionName
    stats: Stats
    """The complete, valid fields on the edition's scale, without our own AC effect."""
    sources: dict[str, str]
    """For each field, where its value came from, in words for the DM."""
    guessed: tuple[str, ...]
    doubts: tuple[str, ...]
    """Odd or missing values that the DM should look at, a sentence each."""
    helpless: bool
    """Whether it is asleep, paralysed, stunned or petrified. Unconscious is reported apart."""
    temporary_hp: int
    hp_is_blank: bool
    """Whether the sheet has no hit points to take damage off, so that the DM may give them."""
    fixed: tuple[str, ...]
    """Fields that a corrected score must not change, as the other numbers already allow for it."""
    write_back: WriteBack
    arms: tuple[Arm, ...] = ()
    routine_names: tuple[str, ...] = ()
    """The name of the attack that makes each blow of the routine."""
    riders: tuple[Rider, ...] = ()
    attack_name: str = ""
    """What a beast takes hold with, such as "Bite". Empty for one that uses its hands."""
    is_character: bool = False
