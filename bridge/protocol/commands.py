"""What a request can ask for."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from bridge.protocol.world import (
    Bookmark,
    Count,
    Footing,
    Id,
    OptionalId,
    Point,
    PrisonerStatus,
    Settings,
    Words,
)
from bridge.sheets.messages import Fact
from engine import Condition, Goal, Intent, Item, Mode, MoveName, Position

MAX_ORDERS = 500
MAX_TRIAL_SECONDS = 40

Helpers = Annotated[tuple[Id, ...], Meta(max_length=MAX_ORDERS)]
Hands = Annotated[int, Meta(ge=1, le=2)]
Part = Annotated[str, Meta(min_length=1, max_length=40)]
Faces = Annotated[list[Count], Meta(max_length=200)]
OwnDice = Annotated[
    dict[Id, Faces] | None,
    Meta(description="A player's own d20s, by token. If empty, the answer may be DiceWanted."),
]


class _Command(Struct, frozen=True, tag_field="type"):
    pass


class _About(_Command, frozen=True):
    who: Id
    target: OptionalId = ""
    """If empty, the bridge takes whomever `who` is wrestling."""
    helpers: Helpers = ()


class Look(_About, frozen=True, tag="look"):
    """The open and closed moves. Answered with a Menu."""

    each: bool | None = False
    """Whether `who` and the `helpers` each move by themselves. Null leaves it to the bridge."""
    targets: Helpers = ()
    """With `each`, a mover who has no partner takes the nearest of these."""


class Survey(_Command, frozen=True, tag="survey"):
    """Every hold, clutch and prisoner. Answered with an Overview."""


class Odds(_About, frozen=True, tag="odds"):
    """The chance of each open move. Answered with Chances."""


class Foresee(_About, frozen=True, tag="foresee"):
    """The chance to reach a goal by each round. Answered with an Outlook."""

    goal: Goal | None = None
    any_goal: bool = False
    """Ignored."""


class _Sides(_Command, frozen=True):
    """Two sides. Linked wrestlers are added, to their team's side or against their foe."""

    party: Helpers
    foes: Helpers


class Trial(_Sides, frozen=True, tag="trial"):
    """Play the fight out many times, changing nothing. Answered with a TrialReport."""

    seconds: Annotated[float, Meta(ge=0.05, le=MAX_TRIAL_SECONDS)] = 1
    """How much processor time the trial may take."""


class CopyBout(_Sides, frozen=True, tag="copy_bout"):
    """The fight as a bout file. Answered with a BoutFile."""


class Order(Struct, frozen=True, omit_defaults=True):
    move: MoveName
    who: Id
    target: OptionalId = ""
    hands: Hands = 2
    part: Part = "body"
    item: Item = "weapon"
    intent: Intent | None = None
    helpers: Helpers = ()
    """Tokens that assist the mover first, in the same action."""
    drop: Annotated[tuple[Item, ...], Meta(max_length=3)] = ()
    """Dropped first: by the mover, and by each helper who needs a hand."""
    subdue: bool | None = None
    """Null leaves it to the mover's switch, and then to the option `unarmed_subdues`."""
    rope: Literal["hands", "feet", "mouth"] | None = None
    """What `bind` ties, whatever `part` says."""
    rise: bool = False
    """The mover first lets go of the target and stands up."""
    holder: OptionalId = ""
    """Whose grip a `rescue` is to break. If empty, the oldest."""


class Overruling(Struct, frozen=True):
    forced: bool = False
    unaware: bool = False
    modifier: Annotated[int, Meta(ge=-99, le=99)] = 0
    reason: Words = ""
    dice: dict[Id, Faces] = {}
    """Faces rolled at the table, for each token, and for "dm"."""


class Act(_Command, frozen=True, tag="act"):
    order: Order
    seen: dict[Id, Count]
    """The revisions of mover and target, from the Menu."""
    overruling: Overruling | None = None
    own_dice: OwnDice = None


class ActEach(_Command, frozen=True, tag="act_each"):
    """Several orders in turn, as one card and one undo. A refused order is skipped."""

    orders: Annotated[tuple[Order, ...], Meta(min_length=1, max_length=MAX_ORDERS)]
    seen: dict[Id, Count]
    """The revisions of every mover and target."""
    overruling: Overruling | None = None
    own_dice: OwnDice = None


SwitchName = Literal["subdue", "keep_up"]


class SetRuling(_Command, frozen=True, tag="set_ruling"):
    """Replace the rulings that wait for this token. The defaults take them back."""

    who: Id
    modifier: Annotated[int, Meta(ge=-99, le=99)] = 0
    """For the token's next hit roll, opposed roll, grappling check or try at its ropes."""
    reason: Words = ""
    unaware: bool = False
    """The token loses its next free attack."""


class SetSwitch(_Command, frozen=True, tag="set_switch"):
    """Turn a switch on or off for `who` and each of the `helpers`."""

    name: SwitchName
    on: bool
    who: Id
    helpers: Helpers = ()


class Spot(Struct, frozen=True):
    place: Point
    squares: float | None = None
    """Empty spaces between the spot and the prompt's `origin`; null through a wall."""
    free: bool | None = True
    """Whether the spot is on the map and clear of other tokens."""
    on_owner: bool = False
    """Whether only the token of the prompt's `owner` keeps the spot from being free."""
    steps: float | None = None
    """Grid spaces from where the token stands, centre to centre; null through a wall."""
    squares_before: float | None = None
    """As `squares`, for where the token stands."""


class Answer(_Command, frozen=True, tag="answer"):
    prompt: Words
    choice: Id
    spot: Spot | None = None
    overruling: Overruling | None = None
    """Only for an option that `rolls`, which takes its dice and refuses the rest."""
    own_dice: OwnDice = None


class Pause(_Command, frozen=True, tag="pause"):
    prompt: Words
    paused: bool


class NextRound(_Command, frozen=True, tag="next_round"):
    """End the round for everyone outside a combat, or for all who are behind in `who`'s combat."""

    who: Id
    seen: dict[Id, Count]
    dice: dict[Id, Faces] = {}
    modifier: Annotated[int, Meta(ge=-99, le=99)] = 0
    """The modifier in the DM's form. A round's end cannot use one, so any but 0 is refused."""


class Undo(_Command, frozen=True, tag="undo"):
    entry: Count


class Withdraw(_Command, frozen=True, tag="withdraw"):
    """Cancel a request whose reply never came, by sending this under the same id.

    If the request arrived, this gets its reply. If not, this is refused, and so is the request
    should it arrive later.
    """


class SetHold(_Command, frozen=True, tag="set_hold"):
    who: Id
    target: Id
    hands: Hands = 2
    position: Position = "grabbed"
    restrained: bool = False
    part: Part = "body"
    mode: Mode = "hold"
    drop: bool = False
    """Whether the holder drops whatever is in the way."""


class EndHold(_Command, frozen=True, tag="end_hold"):
    who: Id
    target: Id
    one_arm: bool = False
    """Whether to end only the newest of several clutches."""


class Lift(_Command, frozen=True, tag="lift"):
    who: Id
    condition: Condition


class SetRopes(_Command, frozen=True, tag="set_ropes"):
    who: Id
    ropes: Annotated[tuple[Words, ...], Meta(max_length=20)]
    """Parts, such as "hands", or their conditions, such as "bound". All other ropes are cut."""


class TimePasses(_Command, frozen=True, tag="time_passes"):
    """Wipes every tally, and offers each prisoner a try at the ropes in a prompt."""


class ClearAll(_Command, frozen=True, tag="clear_all"):
    pass


class Inspect(_Command, frozen=True, tag="inspect"):
    """A token's numbers and their sources. Answered with a WrestlingSheet."""

    who: Id


class Correct(_Command, frozen=True, tag="correct"):
    who: Id
    scope: Literal["token", "actor"]
    values: dict[Id, Any]
    """Creature fields as in a bout file. Null forgets a correction."""


class ReadCards(_Command, frozen=True, tag="read_cards"):
    """The DM's view of posted cards. Answered with Cards."""

    ids: Annotated[tuple[Id, ...], Meta(max_length=200)]


class Unpair(_Command, frozen=True, tag="unpair"):
    """Revoke every pairing, the sender's too."""


class Census(_Command, frozen=True, tag="census"):
    """Count the connected worlds. Answered with Connected."""


class Resume(_Command, frozen=True, tag="resume"):
    """A new controller's first request. Answered with Resumed, after a whole Update."""

    bookmark: Bookmark
    settings: Settings
    footings: dict[Id, Footing] = {}


class Configure(_Command, frozen=True, tag="configure"):
    settings: Settings


class Observe(_Command, frozen=True, tag="observe"):
    """Report changes in the world. A repeated report does nothing more."""

    combats: tuple[Id, ...]
    """Every combat that exists."""
    advanced: tuple[Id, ...] = ()
    """The combats whose round may have changed."""
    gone: tuple[Id, ...] = ()
    lifted: dict[Id, tuple[Condition, ...]] = {}
    """For each actor, our effects that the DM has removed."""
    imposed: dict[Id, tuple[PrisonerStatus, ...]] = {}
    """For each token, our icons that the DM has put on by hand."""
    arrived: dict[Id, tuple[PrisonerStatus, ...]] = {}
    """Tokens that are new to the bridge, and the icons that they came with."""
    rounds: dict[Id, Count] = {}
    """Each combat's round, by which the bridge notices a step back."""
    ended: dict[Id, Count] = {}
    """The last round of each combat that was lately deleted."""
    dice: dict[Id, Faces] = {}
    """The DM's typed dice. If a round ends, the reply is a Remark, empty if all were used."""


class Notice(_Command, frozen=True, tag="notice"):
    """Report a chat message that fits one of the Welcome's recipes. A repeat counts if changed."""

    message: Id
    recipe: Count
    """The recipe's index in the Welcome."""
    who: Id
    item: Words = ""
    """The id of the item used, or else whatever the recipe found to name it."""
    targets: Annotated[tuple[OptionalId, ...], Meta(max_length=50)] = ()
    """The targets in the message's order, each empty if no single token was found for it."""
    near: Helpers = ()
    """If no target was found, the tokens around the attacker."""
    aimed_at: Helpers = ()
    """The tokens that the author had targeted when he made the message, if that is known."""
    facts: dict[Fact, Annotated[tuple[Words, ...], Meta(max_length=50)]] = {}
    seen_by: Annotated[tuple[Id, ...], Meta(max_length=200)] | None = None
    """If the roll is private or blind, the users who may see it."""


class DropRoll(_Command, frozen=True, tag="drop_roll"):
    """One of the Update's `rolls` has been deleted, or is no attack any more."""

    message: Id


class Taken(Struct, frozen=True):
    hp: Count = 0
    temporary: Count = 0
    above: Annotated[int, Meta(ge=-(2**53), le=2**53)] = 0
    """The hit points before the harm, without what effects added, less the maximum."""


class Done(_Command, frozen=True, tag="done"):
    """Acknowledges the oldest delivery."""

    number: Count
    taken: Taken | None = None
    place: Point | None = None
    """Where a shifted token really stands now."""
    shared: tuple[Id, ...] | None = None
    """The other tokens that stand on the place that the shifted token has left."""


Command = (
    Look | Odds | Foresee | Act | Answer | Pause | NextRound | Undo | Withdraw
    | SetHold | EndHold | Lift | ClearAll | Inspect | Correct | ReadCards | Unpair | Census
    | Survey | ActEach | SetSwitch
    | SetRopes | SetRuling | TimePasses
    | Resume | Configure | Observe | Done | Notice | DropRoll
    | Trial | CopyBout
)  # fmt: skip
