"""The bodies of the stored rows, as JSON. With the structs inside them, they are the format.

Their keys, tags, order and defaults are locked by tests/bridge/store/test_schema.py.
"""

from typing import Self

from msgspec import Struct

from bridge.protocol.commands import Taken
from bridge.protocol.deliveries import Write
from bridge.protocol.messages import Reply
from bridge.protocol.world import Clock, CoreStatus, Point, Settings, World
from bridge.sheets.model import Gear, WriteBack
from bridge.wording.cast import Role
from engine.editions import EditionName
from engine.events import Event
from engine.moves import Move
from engine.options import RulesetName
from engine.state import Wrestler

NO_COMBAT = ""


class Figure(Struct, frozen=True, omit_defaults=True):
    """What was last read from a token and its sheet, beside the creature's numbers."""

    name: str
    actor: str
    edition: EditionName
    write_back: WriteBack
    place: Point
    player_owned: bool = False
    hidden: bool = False
    clock: Clock | None = None
    set_by_others: tuple[CoreStatus, ...] = ()
    doubts: tuple[str, ...] = ()


class Record(Struct, frozen=True, omit_defaults=True):
    figure: Figure
    wrestler: Wrestler
    revision: int = 0
    rounds: dict[str, int] = {}
    """The highest round reached in each combat, and under NO_COMBAT outside them."""
    owes_round: bool = False
    """A round ended while a question waited."""
    dice_left: dict[str, list[int]] = {}
    """Typed faces that the waiting move has yet to use."""
    last_entry: int | None = None
    """The latest entry standing for him, if it can be undone."""


class Prior(Struct, frozen=True, omit_defaults=True):
    """The part of a record that undo puts back. The rest is Foundry's."""

    wrestler: Wrestler
    weapon: Gear = Gear()
    shield: Gear = Gear()
    set_by_others: tuple[CoreStatus, ...] = ()
    rounds: dict[str, int] = {}
    owes_round: bool = False
    dice_left: dict[str, list[int]] = {}
    last_entry: int | None = None

    @classmethod
    def of(cls, record: Record) -> Self:
        figure, gear = record.figure, record.figure.write_back
        return cls(
            record.wrestler, gear.weapon, gear.shield, figure.set_by_others,
            record.rounds, record.owes_round, record.dice_left, record.last_entry,
        )  # fmt: skip


class Entry(Struct, frozen=True, omit_defaults=True):
    """One thing that happened to a group of wrestlers."""

    number: int
    time: float
    heading: Move | str
    edition: EditionName
    roles: dict[str, Role]
    events: list[Event]
    notes: list[str]
    card_id: str
    """Empty if there was nothing to post."""
    before: dict[str, Prior]
    """Empty if it cannot be undone."""
    first_delivery: int
    undone: bool = False


class Parcel(Struct, frozen=True, omit_defaults=True):
    """A delivery, with what undo needs to reverse it."""

    number: int
    write: Write
    entry: int | None = None
    taken: Taken | None = None


class _Chore(Struct, frozen=True, tag_field="type"):
    """A question that the table asks, as against one that the rules ask."""


class Landing(_Chore, frozen=True, tag="landing"):
    entry: int
    thrower: str
    thrown: str


class WaitingDamage(_Chore, frozen=True, tag="damage"):
    entry: int
    target: str
    amount: int


class Dragged(_Chore, frozen=True, tag="dragged"):
    who: str
    places: dict[str, Point]
    """Where he and those linked to him stood before."""


class CombatOver(_Chore, frozen=True, tag="combat_over"):
    wrestlers: tuple[str, ...]


class NewRuleset(_Chore, frozen=True, tag="new_ruleset"):
    ruleset: RulesetName


class Diverged(_Chore, frozen=True, tag="diverged"):
    pass


Chore = Landing | WaitingDamage | Dragged | CombatOver | NewRuleset | Diverged


class Header(Struct, frozen=True):
    """A table's own row."""

    world: World
    settings: Settings = Settings()
    epoch: str = ""
    acknowledged: int = 0
    paused: tuple[str, ...] = ()
    """The prompts whose countdown the DM has stopped."""
    chores: dict[str, Chore] = {}
    chores_made: int = 0


ROW_TYPES = {
    "tables": Header,
    "records": Record,
    "entries": Entry,
    "deliveries": Parcel,
    "requests": Reply,
}
"""The body of each SQL table's rows. A correction's is a plain object of creature fields."""
