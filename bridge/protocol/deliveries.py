"""Writes that Foundry must make: in order, resent until acknowledged, and harmless twice."""

from msgspec import Struct

from bridge.protocol.commands import Taken
from bridge.protocol.world import CoreStatus, Point
from bridge.sheets.types import HitPoints
from bridge.text.cards import Card
from engine import Manner, MoveName, RulesetName


class _Write(Struct, frozen=True, tag_field="type"):
    pass


class Harm(_Write, frozen=True, tag="harm"):
    actor: str
    hit_points: HitPoints
    amount: int
    assumed: int
    """The hit points to start from, if the sheet has none. Otherwise 0."""


class Heal(_Write, frozen=True, tag="heal"):
    actor: str
    hit_points: HitPoints
    taken: Taken


class Equip(_Write, frozen=True, tag="equip"):
    actor: str
    item: str
    path: str
    value: bool | str
    before: bool | str


class Revive(_Write, frozen=True, tag="revive"):
    """Take these statuses off, whoever put them on, and the tracker's "defeated" mark too."""

    token: str
    actor: str
    statuses: tuple[CoreStatus, ...]


class Follow(Struct, frozen=True):
    beside: tuple[str, ...]
    """The token must end within reach of one of these, and follows the first."""
    manner: Manner
    """The dragged trail behind, the carried keep their side, and the swallowed lie inside."""
    through_walls: bool = False
    """Whether the DM has ruled that the token comes. If not, walls can make it stay behind."""


class Comeback(Struct, frozen=True):
    """Marks an Undo's shift. If the old place is taken, the token goes to the nearest free one."""

    shared: tuple[str, ...]
    """The tokens that shared the old place, and so do not count as taking it."""
    beside: tuple[str, ...]
    """The tokens that the shifted token should stay within reach of."""


class Shift(_Write, frozen=True, tag="shift"):
    token: str
    to: Point
    before: Point
    follow: Follow | None = None
    """If given, `to` is only a guess: find a free place, and report it in `Done`."""
    back: Comeback | None = None


class Resolved(Struct, frozen=True):
    move: MoveName
    who: str
    target: str
    success: bool


class Post(_Write, frozen=True, tag="post"):
    id: str
    card: Card
    """The public view."""
    resolved: Resolved | None
    gm_only: bool = False
    """Whether the card is whispered to the GMs, as when every creature on it is hidden."""
    amends: bool = False
    """Whether this rewords a card that was posted before. A deleted card stays deleted."""
    also_to: tuple[str, ...] = ()
    """The users beside the GMs to whom a `gm_only` card is whispered."""
    several: tuple[Resolved, ...] = ()
    """When several move on one card: the moves that are new on it."""


class Retract(_Write, frozen=True, tag="retract"):
    """Mark a card as undone."""

    id: str


class KeepRuleset(_Write, frozen=True, tag="keep_ruleset"):
    """Set the module's ruleset setting back to this."""

    ruleset: RulesetName


Write = Harm | Heal | Revive | Equip | Shift | Post | Retract | KeepRuleset


class Delivery(Struct, frozen=True):
    number: int
    write: Write
