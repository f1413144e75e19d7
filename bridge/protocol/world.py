"""What the module reports of Foundry's world."""

from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from bridge.sheets.types import Bar
from engine import DEFAULT_RULESET, AnyGrip, Carry, Clutch, EditionName, Help, Options, RulesetName

Id = Annotated[str, Meta(min_length=1, max_length=200)]
OptionalId = Annotated[str, Meta(max_length=200)]
Words = Annotated[str, Meta(max_length=500)]
Count = Annotated[int, Meta(ge=0, le=2**53 - 1)]
_EDGE = 1e9
Pixel = Annotated[float, Meta(ge=-_EDGE, le=_EDGE)]

CoreStatus = Literal["prone", "unconscious", "dead"]
CORE_STATUSES: tuple[CoreStatus, ...] = get_args(CoreStatus)

Disposition = Literal["friendly", "neutral", "hostile"]

PrisonerStatus = Literal["subdued", "bound", "hobbled", "gagged"]
PRISONER_STATUSES: tuple[PrisonerStatus, ...] = get_args(PrisonerStatus)


class World(Struct, frozen=True):
    table: Id
    """A random id, kept in a world setting."""
    id: Id
    title: Words
    system: Id
    module: Words = ""
    """The release of the Foundry module, or that for which another client was written."""


class Settings(Struct, frozen=True):
    ruleset: RulesetName = DEFAULT_RULESET
    options: Options = Options()
    edition: EditionName | None = None
    """The edition for a game system that the bridge cannot read; null is the ruleset's own."""
    system_settings: dict[str, Any] = {}
    show_monster_numbers: bool = False
    players_see_odds: bool = False
    players_roll: bool = False
    damage_waits: bool = False
    monsters_answer: bool = False
    countdown: Annotated[int, Meta(ge=0, le=3600)] = 30
    """Seconds until a free attack is taken unasked; 0 waits for ever."""
    language: Words = "en"
    """A code such as "de". The bridge uses English for a language that it lacks."""
    sheet_attacks: bool = False
    """Whether the client sends a `notice` of each attack from a sheet."""
    game_paused: bool = False
    """Foundry's pause. Countdowns wait, and players can neither move nor answer."""


class Bookmark(Struct, frozen=True):
    """How far a world, or one actor, has got with the deliveries."""

    epoch: OptionalId = ""
    delivered: Count = 0


class Clock(Struct, frozen=True):
    combat: Id
    round: Count
    idle: bool = False
    """Whether the encounter is not the active one, so that the DM may end its wrestlers' rounds."""


class Point(Struct, frozen=True):
    x: Pixel = 0
    y: Pixel = 0
    elevation: Pixel = 0
    level: OptionalId = ""
    """The id of one of a scene's floors, where it has several."""

    def moved(self, start: "Point", end: "Point") -> "Point":
        """Return this point moved as from start to end, within the bounds that can be stored."""
        x, y = self.x + end.x - start.x, self.y + end.y - start.y
        return replace(end, x=max(-_EDGE, min(_EDGE, x)), y=max(-_EDGE, min(_EDGE, y)))


class Token(Struct, frozen=True):
    uuid: Id
    name: Words
    actor: Id
    """The UUID of the actor that is written to."""
    base_actor: Id
    """The id that all tokens of one actor share, linked or not."""
    sheet: dict[str, Any]
    """The actor, cut down to the paths that the bridge asked for."""
    player_owned: bool = False
    disposition: Disposition = "neutral"
    """A friendly token is on the players' side, and a hostile one is not, whoever owns it."""
    hidden: bool = False
    place: Point = Point()
    width: Pixel | None = None
    bar: Bar | None = None
    statuses: tuple[str, ...] = ()
    set_by_others: tuple[CoreStatus, ...] = ()
    """Statuses from effects that are not ours."""
    mark: Bookmark = Bookmark()
    """The last delivery that changed these hit points."""
    clock: Clock | None = None
    namesake: Count | None = 0
    """The token's number, from 1, among the scene's tokens of this name. 0 if it is alone."""
    ground: Pixel = 0
    """The elevation of the base of the token's level."""

    @property
    def is_unseen(self) -> bool:
        return self.hidden or ("invisible" in self.statuses and not self.player_owned)


class Gap(Struct, frozen=True):
    between: tuple[Id, Id]
    squares: float
    """Empty grid spaces between the two. A pair with a wall between goes in `walled`."""


class Footing(Struct, frozen=True, omit_defaults=True):
    """Enough to rebuild a wrestler's holds from the world, should the bridge's memory differ."""

    grips: tuple[AnyGrip, ...] = ()
    helping: Help | None = None
    statuses: tuple[CoreStatus, ...] = ()
    clutches: tuple[Clutch, ...] = ()
    captivity: tuple[PrisonerStatus, ...] = ()
    """The statuses that the icons show. The tally and any try at the ropes stay secret."""
    carries: tuple[Carry, ...] = ()
