"""The bodies of the stored rows, as JSON. With the structs inside them, they are the format.

Their keys, tags, order and defaults are locked by tests/bridge/store/test_schema.py.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct, field
from msgspec.structs import astuple

from bridge.inputs.creature_fields import Stats
from bridge.protocol.commands import Taken
from bridge.protocol.deliveries import Write
from bridge.protocol.messages import Problem
from bridge.protocol.world import Clock, CoreStatus, Disposition, Point, Settings, World
from bridge.sheets.types import Gear, Rider, WriteBack
from bridge.text.audience import Visibility
from engine import BlowAdjustment, EditionName, Event, Move, Plan, RulesetName, SheetBlow, Wrestler

NO_COMBAT = ""


class TokenInfo(Struct, frozen=True, omit_defaults=True):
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
    hp_is_blank: bool = False
    base_actor: str = ""
    token_name: str = ""
    """The token's own name. `name` may add a number to it, to tell namesakes apart."""
    ground: float = 0
    riders: tuple[Rider, ...] = ()
    attack_name: str = ""
    disposition: Disposition = "neutral"
    is_monster: bool = False
    """Whether the sheet is a monster's and not a character's, whoever owns the token."""

    @property
    def is_player_character(self) -> bool:
        return self.player_owned and not self.is_monster

    @property
    def height(self) -> float:
        """Return how far the token is above the base of its level."""
        return self.place.elevation - self.ground

    @property
    def in_party(self) -> bool:
        """Whether the token is on the players' side: by its disposition, or else by its owner."""
        return {"friendly": True, "hostile": False}.get(self.disposition, self.player_owned)

    @property
    def suffix(self) -> str:
        return self.name.removeprefix(self.token_name or self.name)


class Switches(Struct, frozen=True, omit_defaults=True):
    """A token's switches in the panel. They belong to no move, so Undo leaves them."""

    subdue: bool | None = None
    keeps_up: int | None = None
    """The number of the grip for which the token has a repeat order."""


class TokenRecord(Struct, frozen=True, omit_defaults=True):
    info: TokenInfo = field(name="figure")
    wrestler: Wrestler
    revision: int = 0
    rounds: dict[str, int] = {}
    """The highest round reached in each combat, and under NO_COMBAT outside them."""
    round_end_deferred: bool = field(default=False, name="owes_round")
    """Whether the round's end is waiting for the answer to a question."""
    dice_left: dict[str, list[int]] = {}
    """Typed faces that the waiting move has yet to use."""
    last_entry: int | None = None
    """The wrestler's latest entry that is still in force, if it can be undone."""
    outdated: tuple[CoreStatus, ...] = ()
    """Statuses from a blow that was undone. They are ignored until they have come off."""
    switches: Switches = Switches()
    sealed_at: int = 0
    """Undo cannot restore the wrestler from this entry, or from any before it."""
    doubts_told: tuple[str, ...] = ()


class UndoSnapshot(Struct, frozen=True, omit_defaults=True):
    """The part of a record that undo puts back. The rest is Foundry's."""

    wrestler: Wrestler
    weapon: Gear = Gear()
    shield: Gear = Gear()
    set_by_others: tuple[CoreStatus, ...] = ()
    rounds: dict[str, int] = {}
    round_end_deferred: bool = field(default=False, name="owes_round")
    dice_left: dict[str, list[int]] = {}
    last_entry: int | None = None
    object: Gear = Gear()


class Entry(Struct, frozen=True, omit_defaults=True):
    """One thing that happened to a group of wrestlers."""

    number: int
    time: Annotated[float, Meta(ge=0, lt=3e10)]  # Every system can make a date of these.
    heading: Move | str
    edition: EditionName
    roles: dict[str, Visibility]
    events: list[Event]
    notes: list[str]
    card_id: str
    """Empty if there was nothing to post."""
    before: dict[str, UndoSnapshot]
    """Each wrestler's snapshot. Empty if the entry cannot be undone."""
    undone: bool = False
    first_of_step: int = field(default=0, name="leader")
    """The first entry of its undo step, if this is a later one."""
    rest_of_step: tuple[int, ...] = field(default=(), name="followers")
    """The later entries of its undo step, if this is the first."""
    seen_by: tuple[str, ...] | None = None
    """If its card is private, the users beside the GMs who may see it."""
    unseen_tries: tuple[str, ...] = ()
    """The monsters who failed to slip their ropes, which players are not told."""
    lapsed: tuple["Landing | DeathDue | Recovery", ...] = ()
    """The prompts that the entry closed, which its Undo opens again."""
    doubts: dict[str, tuple[str, ...]] = {}
    """For the DM alone: the doubts about each wrestler's sheet that no earlier card has told."""
    riders: dict[str, tuple[Rider, ...]] = {}
    """For the DM alone: the riders of each monster that attacks in the entry."""


class StoredDelivery(Struct, frozen=True, omit_defaults=True):
    """A delivery, with what undo needs to reverse it."""

    number: int
    write: Write
    entry: int | None = None
    taken: Taken | None = None
    shared: tuple[str, ...] | None = None


class _StoredPrompt(Struct, frozen=True, tag_field="type"):
    """A prompt that comes from play at the table, and not from a rule."""


class Landing(_StoredPrompt, frozen=True, tag="landing"):
    entry: int
    thrower: str
    thrown: str
    flung: bool = False
    origin: Point | None = None
    """Where the thrower stood."""
    start: Point | None = None
    """Where the thrown stood."""
    shoved: bool = False
    round: tuple[str, int] | None = None
    """The combat and round in which it was asked."""


class WaitingDamage(_StoredPrompt, frozen=True, tag="damage"):
    entry: int
    target: str
    amount: int


class DeathDue(_StoredPrompt, frozen=True, tag="death_due"):
    entry: int
    who: str
    target: str


class Recovery(_StoredPrompt, frozen=True, tag="recovery"):
    wrestlers: tuple[str, ...]


class Dragged(_StoredPrompt, frozen=True, tag="dragged"):
    who: str
    places: dict[str, Point]
    """Where `who` and his group stood before. Empty if no drag has parted them."""
    out_of_reach: tuple[tuple[str, str], ...] = field(default=(), name="stretched")
    """The holder and target of each hold that is out of reach."""
    entry: int | None = None
    """The entry that made a hold out of reach, if one did."""


class Transformed(_StoredPrompt, frozen=True, tag="transformed"):
    who: str
    shape: str
    """The token's `transformations.shape` before the change."""


class Vanished(_StoredPrompt, frozen=True, tag="vanished"):
    who: str


class CombatOver(_StoredPrompt, frozen=True, tag="combat_over"):
    wrestlers: tuple[str, ...]


class RopeTry(_StoredPrompt, frozen=True, tag="rope_try"):
    entry: int
    """The entry in which time passed."""
    who: str


class NewRuleset(_StoredPrompt, frozen=True, tag="new_ruleset"):
    ruleset: RulesetName


class SteppedBack(_StoredPrompt, frozen=True, tag="stepped_back"):
    entry: int
    """The round's end that could be taken back."""
    clock: Clock


class MissedRounds(_StoredPrompt, frozen=True, tag="missed_rounds"):
    clock: Clock
    """The round that the tracker has reached."""
    wrestlers: tuple[str, ...]
    over: bool = False
    """Whether the combat has ended."""


class BadOption(_StoredPrompt, frozen=True, tag="bad_option"):
    option: str
    cause: str


class Diverged(_StoredPrompt, frozen=True, tag="diverged"):
    mended: bool = False


class OldModule(_StoredPrompt, frozen=True, tag="old_module"):
    pass


class SheetAttack(_StoredPrompt, frozen=True, tag="sheet_attack"):
    entry: int
    adjustments: tuple[BlowAdjustment, ...] = field(name="amendments")
    """One for each possible target and each possible result of the roll."""
    unread_roll: bool = False
    """Whether the roll has several possible results for some target."""
    for_owner: bool = False
    """Whether the attacker's player may answer too."""
    round: tuple[str, int] | None = None
    """The combat and round in which it was asked."""


StoredPrompt = (
    BadOption
    | SheetAttack
    | Landing
    | WaitingDamage
    | Dragged
    | Transformed
    | Vanished
    | Recovery
    | CombatOver
    | RopeTry
    | NewRuleset
    | SteppedBack
    | MissedRounds
    | Diverged
    | DeathDue
    | OldModule
)


class AllowedGap(Struct, frozen=True):
    """A hold that the DM allows out of reach, for as long as both ends stay where they are."""

    ends: tuple[str, str]
    places: tuple[Point, Point]


class Queue(Struct, frozen=True):
    """The rest of an "Each of them" that a question has interrupted."""

    entry: int
    plans: tuple[Plan, ...]
    near: tuple[tuple[str, str], ...]
    """The pairs that were within reach when it began."""


class RecentRoll(Struct, frozen=True):
    """An attack from a sheet, with what is needed to take it back."""

    who: str
    time: float
    rounds: dict[str, int]
    """The attacker's rounds when the roll was made."""
    entries: tuple[int, ...]
    counted: tuple[SheetBlow, ...]


class WorldHeader(Struct, frozen=True):
    """A world's own row."""

    world: World
    settings: Settings = Settings()
    epoch: str = ""
    acknowledged: int = 0
    paused: tuple[str, ...] = ()
    """The prompts whose countdown the DM has stopped."""
    prompts: dict[str, StoredPrompt] = field(default_factory=dict, name="chores")
    prompts_made: int = field(default=0, name="chores_made")
    move_together: tuple[tuple[str, str], ...] = field(default=(), name="in_tow")
    """The holds whose two ends the DM wants moved together, unasked."""
    allowed_gaps: tuple[AllowedGap, ...] = field(default=(), name="leeways")
    queues: dict[str, Queue] = {}
    """Each queue, by the wrestler whose move waits for an answer."""
    trackers: dict[str, int] = {}
    """Each combat's round, as last reported."""
    deferred_entry: int = field(default=0, name="held_up")
    """The entry of the round's end in which a question made some wrestlers wait."""
    mended: bool = False
    """Whether damaged rows have been dropped, of which the DM has yet to be told."""
    told_to_update: str = ""
    """The last release of the bridge that has told the DM to update the module."""
    rolls: dict[str, RecentRoll] = {}
    """The sheets' recent attack rolls, by chat message."""


class StoredReply(Struct, frozen=True, tag="reply"):
    """How a request that changes something was first answered."""

    id: str
    result: None = None
    problem: Problem | None = None


class Changes(Struct):
    """What one request has changed."""

    header: WorldHeader | None = None
    records: dict[str, TokenRecord | None] = {}
    """Each changed record, or None for a deleted one."""
    corrections: dict[str, Stats] = {}
    entries: dict[int, Entry] = {}
    deliveries: dict[int, StoredDelivery] = {}
    replies: dict[str, StoredReply] = {}

    def __bool__(self) -> bool:
        return any(astuple(self))

    def by_table(self) -> dict[str, dict[Any, Any]]:
        return {
            "records": self.records,
            "corrections": self.corrections,
            "entries": self.entries,
            "deliveries": self.deliveries,
            "requests": self.replies,
        }


ROW_TYPES = {
    "tables": WorldHeader,
    "records": TokenRecord,
    "entries": Entry,
    "deliveries": StoredDelivery,
    "requests": StoredReply,
}
"""The body of each SQL table's rows. A correction's is a plain object of creature fields."""
