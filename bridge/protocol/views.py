"""What the bridge shows: the state of the map, and the answers to questions."""

from typing import Any, Literal

from msgspec import Struct

from bridge.protocol.commands import Order, SwitchName
from bridge.protocol.world import Bookmark, Footing, Point
from bridge.sheets.types import Change, HitPoints
from bridge.text.cards import Card
from engine import Condition, Goal, RulesetName


class Tie(Struct, frozen=True):
    target: str
    label: str


class Standing(Struct, frozen=True):
    """A wrestler as every browser may see him."""

    revision: int
    busy: bool
    """Whether the bridge keeps any state for the token, and so wants reports of its changes."""
    conditions: list[Condition]
    holds: list[Tie]
    anchored: bool
    reminders: list[str]
    footing: Footing
    anchored_by: Condition | None
    """The icon that the DM can take off to free the token while the bridge is down."""
    on_walking: str
    """What to tell a player who moves the token: why it cannot walk, or that it is slowed."""
    suffix: str
    """What is added to the token's name to tell it from its namesakes, such as " 3"."""


class Effect(Struct, frozen=True):
    condition: Condition
    description: str
    changes: tuple[Change, ...]


class Option(Struct, frozen=True):
    choice: str
    label: str
    needs_spot: bool = False
    rolls: bool = False
    """Whether the option may roll dice, so that the DM's overruling is sent with it."""


class Countdown(Struct, frozen=True):
    seconds_left: float
    paused: bool
    game_paused: bool = False
    """Whether the countdown is stopped until the game is resumed."""


class Prompt(Struct, frozen=True):
    id: str
    text: str
    options: list[Option]
    owner: str = ""
    """The token whose owner may answer, beside the DM."""
    about: str = ""
    """The token that a spot is picked for."""
    default: str = ""
    """The choice that a countdown takes."""
    countdown: Countdown | None = None
    origin: Point | None = None
    """Where the owner stood when he threw. A spot is measured from there."""
    card: str = ""
    """The card under which the prompt is shown."""
    involves: tuple[str, ...] = ()
    """More tokens to send with the answer."""


class Wait(Struct, frozen=True):
    """A note that names who is being asked, for users who cannot answer the prompt."""

    prompt: str
    text: str


class RoundDue(Struct, frozen=True):
    """A player is waiting for `next_round`, which takes this `who` and his revision as `seen`."""

    text: str
    who: str
    revision: int


class _Result(Struct, frozen=True, tag_field="type"):
    pass


class Chance(Struct, frozen=True):
    exactly: str
    value: float


class Choice(Struct, frozen=True):
    label: str
    """Unique within a menu."""
    hint: str
    order: Order
    closed: str
    """Why the move is closed, or empty if it is open."""
    rule: str
    suggested: bool
    """Whether the mover's tactic advises this move. Such choices come first, best first."""
    forceable: bool = False
    """Whether `Overruling.forced` would open this closed move."""
    gives_up: bool = False
    """Whether the move lets go of something, so that it must not get the focus by default."""
    fold: str = ""
    """Choices with the same `fold` are forms of one move, shown as one. The first is the best."""
    names_part: bool = False
    """Whether the client must fill in the order's `part`."""
    each: tuple[Order, ...] = ()
    """Orders to send with `act_each` in place of `order`, if there are any."""
    likeliest: bool = False
    """Whether `each` has every mover's own likeliest move, and not one move for all."""
    chance: Chance | None = None
    """Only in an Overview. A Menu's odds are asked for with `odds`."""


class Switch(Struct, frozen=True):
    name: SwitchName
    label: str
    hint: str
    on: bool


class FormField(Struct, frozen=True):
    name: str
    label: str
    default: bool | int | str
    choices: list[tuple[int | str, str]]
    """Each value and its label; empty for a tick box or free text."""


class HoldRow(Struct, frozen=True):
    holder: str
    target: str
    text: str
    one_arm: str = ""
    """If several arms hold, the label of a button that ends one of them."""


class Badge(Struct, frozen=True):
    condition: Condition
    description: str
    label: str = ""
    """To be shown in place of the condition's name, if not empty."""


class WaitingRuling(Struct, frozen=True):
    """The rulings that `set_ruling` has left waiting for a token."""

    modifier: int
    reason: str
    unaware: bool
    text: str
    """The rulings in words. Empty if none waits."""


class Wrestling(Struct, frozen=True):
    uuid: str
    name: str
    badges: list[Badge]
    doubts: tuple[str, ...]
    """Odd values on the sheet. For the DM alone."""
    ruling: WaitingRuling | None = None
    """Null if a player asks about a monster."""


class Undoable(Struct, frozen=True):
    entry: int
    title: str


class Menu(_Result, frozen=True, tag="menu"):
    ruleset: RulesetName
    who: Wrestling
    target: Wrestling | None
    helpers: list[str]
    seen: dict[str, int]
    attacks_left: int
    holds: list[HoldRow]
    reminders: list[str]
    choices: list[Choice]
    parts: list[str]
    """Body parts to offer with a grab, if the ruleset asks for one."""
    shows_odds: bool
    undo: Undoable | None
    next_round: bool
    """Whether the DM must end this round himself."""
    part_labels: dict[str, str]
    hold_fields: list[FormField]
    """The fields of `set_hold` that this ruleset reads."""
    dm_rolls: bool
    """Whether any of this ruleset's dice are rolled by "dm"."""
    switches: list[Switch]
    each: bool
    """Whether the choices are for several wrestlers who move separately."""
    teams: bool
    """Whether this table plays with teams."""
    names: dict[str, str]
    """The name of each selected token."""
    has_forecast: bool = False
    """Whether any goal of `foresee` makes sense for the mover."""


class NextMoves(Struct, frozen=True):
    who: Wrestling
    choices: list[Choice]


class Scuffle(Struct, frozen=True):
    """A hold, a clutch or a prisoner."""

    text: str
    ends: list[NextMoves]
    """The holder and the held, or the prisoner alone."""


class Overview(_Result, frozen=True, tag="overview"):
    scuffles: list[Scuffle]
    all_monsters: Choice | None
    """The likeliest move of each of these wrestlers whom no player owns."""
    seen: dict[str, int]
    undo: Undoable | None
    next_round: str
    """A wrestler whose round the DM must end himself, if there is one."""
    parts: list[str]
    part_labels: dict[str, str]


class Remark(_Result, frozen=True, tag="remark"):
    """A note for the sender of a command that was carried out."""

    text: str


class Chances(_Result, frozen=True, tag="chances"):
    by_label: dict[str, Chance]


class Outlook(_Result, frozen=True, tag="outlook"):
    goal: Goal
    goals: list[Goal]
    by_round: list[Chance]
    best_move: str
    goal_labels: list[str]
    """One for each of `goals`."""
    assumes: str
    cut_short: str
    """A note that time ran out and `by_round` has only the first rounds. Otherwise empty."""


class Sampled(Struct, frozen=True):
    value: float
    margin: float
    """The true figure is within this of the value, 95 times in 100."""


class Fate(Struct, frozen=True):
    uuid: str
    name: str
    in_party: bool
    captured: Sampled
    out: Sampled
    damage: Sampled


class PlanReport(Struct, frozen=True):
    """How the party fares by one tactic, as shares of the runs and as means."""

    label: str
    runs: int
    wins: Sampled
    wins_a_prisoner: Sampled
    """The share of runs won with a prisoner. These count in `wins` too."""
    loses: Sampled
    rounds: Sampled
    fates: list[Fate]


class TrialReport(_Result, frozen=True, tag="trial_report"):
    plans: list[PlanReport]
    assumes: str
    summary: str = ""
    """The best way to a prisoner, its chance and its cost."""
    sharper: float | None = None
    """The `seconds` with which to ask again for smaller margins, if that is worth doing."""


class BoutFile(_Result, frozen=True, tag="bout_file"):
    text: str


class SheetRow(Struct, frozen=True):
    field: str
    value: Any
    source: str
    guessed: bool
    corrected: Literal["token", "actor", ""]
    editable: bool
    choices: list[str]
    label: str = ""
    text: str = ""
    """The value as it is typed."""
    choice_labels: list[str] = []
    meaning: str = ""
    """What the value does in play."""


class WrestlingSheet(_Result, frozen=True, tag="wrestling_sheet"):
    name: str
    system: str
    edition: str
    rows: list[SheetRow]
    doubts: tuple[str, ...]
    hit_points: HitPoints | None = None
    """Where the actor keeps its hit points."""


class Cards(_Result, frozen=True, tag="cards"):
    by_id: dict[str, Card]


class DiceWanted(_Result, frozen=True, tag="dice_wanted"):
    """Nothing has changed. Send the command again, under a new id, with these as its `own_dice`."""

    d20s: dict[str, int]


class Connected(_Result, frozen=True, tag="connected"):
    worlds: int


class Resumed(_Result, frozen=True, tag="resumed"):
    bookmark: Bookmark


Result = (
    Overview
    | Remark
    | DiceWanted
    | Menu
    | Chances
    | Outlook
    | TrialReport
    | BoutFile
    | WrestlingSheet
    | Cards
    | Connected
    | Resumed
)
