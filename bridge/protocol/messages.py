"""The frames on the socket, and how they are decoded."""

import json
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from bridge.protocol.commands import Command
from bridge.protocol.deliveries import Delivery
from bridge.protocol.views import Effect, Prompt, Result, RoundDue, Standing, Wait
from bridge.protocol.world import Gap, Id, Token, Words, World
from bridge.sheets.messages import Recipe
from bridge.sheets.types import Paths
from bridge.translate import _

ProblemCode = Literal[
    "malformed", "version", "wrong_code", "too_many_tries", "unpaired", "flooding",
    "forbidden", "connecting", "stale", "refused", "storage", "internal",
]  # fmt: skip


class _Message(Struct, frozen=True, tag_field="type"):
    pass


class Pair(_Message, frozen=True, tag="pair"):
    code: Words
    language: Words = ""


class Hello(_Message, frozen=True, tag="hello"):
    protocol: int
    world: World
    token: Words = ""
    practice: bool = False
    language: Words = ""
    """The language of problems that come before the world's settings are known."""
    heartbeat: bool = False
    """Whether the client answers each `ping` with a `pong`."""
    may_write: bool = True
    """False if the user may not make every write. A client that may then takes control first."""


class Pong(_Message, frozen=True, tag="pong"):
    pass


class Sender(Struct, frozen=True):
    """A user without a paired socket, as Foundry vouched for him to the controller."""

    user: Id
    owns: tuple[Id, ...]


class Request(_Message, frozen=True, tag="request"):
    id: Id
    command: Command
    tokens: Annotated[tuple[Token, ...], Meta(max_length=1000)] = ()
    gaps: tuple[Gap, ...] = ()
    sender: Sender | None = None
    """Null when the DM asks for himself."""
    walled: tuple[tuple[Id, Id], ...] | None = ()
    """The measured pairs with a wall or the map's edge between."""


class Paired(_Message, frozen=True, tag="paired"):
    token: str


class Welcome(_Message, frozen=True, tag="welcome"):
    version: str
    paths: Paths
    recipes: tuple[Recipe, ...]
    """How to recognise the game system's own attacks and spells in chat."""


class Control(_Message, frozen=True, tag="control"):
    """This socket is now the table's controller, until it closes."""


class Ping(_Message, frozen=True, tag="ping"):
    seconds: float
    """The time to answer. A client that hears nothing for this long may have lost control."""


class Update(_Message, frozen=True, tag="update"):
    whole: bool
    """If false, the update names only the wrestlers and actors that changed."""
    wrestlers: dict[str, Standing | None]
    actors: dict[str, list[Effect]]
    prompts: list[Prompt]
    public_prompts: list[Prompt]
    deliveries: list[Delivery]
    waits: list[Wait]
    """Notes for every browser on whose answer is awaited."""
    round_due: RoundDue | None
    """A reminder for the DM alone to end the round."""
    rolls: list[str] = []
    """The chat messages whose attacks still count, and can be taken back."""


class Problem(_Message, frozen=True, tag="problem"):
    code: ProblemCode
    message: str


class Reply(_Message, frozen=True, tag="reply"):
    id: str
    result: Result | None = None
    problem: Problem | None = None


ClientMessage = Pair | Hello | Request | Pong
BridgeMessage = Paired | Welcome | Control | Ping | Update | Reply | Problem


class ProblemError(Exception):
    def __init__(self, code: ProblemCode, message: str) -> None:
        super().__init__(message)
        self.problem = Problem(code, message)


class Outline(Struct):
    """The fields that can still be read from a message that does not decode."""

    id: Id | None = None
    protocol: int | None = None


encode = msgspec.json.Encoder().encode
_decoder = msgspec.json.Decoder(ClientMessage)
_UNDECODABLE = (ValueError, msgspec.DecodeError, RecursionError)


def _has_half_surrogate(frame: str) -> bool:
    try:
        encode(json.loads(frame))
    except _UNDECODABLE as error:
        return isinstance(error, UnicodeEncodeError)
    return False


def too_deep() -> ProblemError:
    return ProblemError("malformed", _("The bridge cannot read this: it is nested too deeply."))


def decode(frame: str | bytes) -> ClientMessage:
    if not isinstance(frame, str):
        raise ProblemError("malformed", _("Send JSON in text frames, not binary ones."))
    try:
        message: ClientMessage = _decoder.decode(frame)
    except RecursionError:
        raise too_deep() from None
    except _UNDECODABLE as error:
        if _has_half_surrogate(frame):
            sentence = _(
                "A text in this message holds half a surrogate pair, as a name that is cut off in "
                "an emoji does. Update the module, or send each text through toWellFormed()."
            )
            raise ProblemError("malformed", sentence) from None
        sentence = _(
            "The bridge cannot read this: {cause}. "
            "Check that the module and the bridge are the same version."
        )
        raise ProblemError("malformed", sentence.format(cause=str(error)[:300])) from None
    return message


def outline(frame: str | bytes) -> Outline:
    try:
        found = msgspec.convert(json.loads(frame), Outline)  # Only json reads half a surrogate.
        encode(found)  # The id must be fit to send back.
    except _UNDECODABLE:
        return Outline()
    return found
