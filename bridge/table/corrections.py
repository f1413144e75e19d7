"""The wrestling sheet: what was read from an actor, with the DM's corrections on top."""

from hashlib import sha256
from typing import Any, Literal, get_args

from msgspec.structs import replace

from bridge import stats, typed
from bridge.protocol.commands import Correct
from bridge.protocol.messages import ProblemError, encode
from bridge.protocol.views import SheetRow, WrestlingSheet
from bridge.protocol.world import Token
from bridge.sheets import read_sheet, stamped_system
from bridge.sheets.model import Context, Reading
from bridge.stats import Stats
from bridge.table.draft import Draft
from engine.creature import SIZES, Creature, Mastery, Whiplash
from engine.options import USUAL_EDITION

Scope = Literal["token", "actor"]

_READINGS_KEPT = 256
_EDITABLE = {name: read for name, read in stats.READERS.items() if name not in ("name", "prone")}
_CHOICES: dict[str, tuple[str, ...]] = {
    "size": SIZES,
    "mastery": get_args(Mastery),
    "whiplash": get_args(Whiplash),
} | {name: ("true", "false") for name, read in _EDITABLE.items() if read is typed.truth}
_SOURCES: dict[Scope, str] = {
    "token": "Your correction, for this token",
    "actor": "Your correction, for every token of this actor",
}


def _subject(token: Token, scope: Scope) -> str:
    return token.uuid if scope == "token" else f"Actor.{token.base_actor}"


def _corrections(draft: Draft, token: Token, scope: Scope) -> Stats:
    subject = _subject(token, scope)
    return draft.changes.corrections.get(subject, draft.table.corrections.get(subject, {}))


def _context(draft: Draft, token: Token) -> Context:
    settings = draft.settings
    return Context(
        settings=settings.system_settings,
        statuses=token.statuses,
        token_width=token.width,
        bar=token.bar,
        edition=settings.edition or USUAL_EDITION[settings.ruleset],
    )


def _plain_reading(draft: Draft, token: Token) -> Reading:
    # Only an export dropped on the practice table carries a stamp.
    system = stamped_system(token.sheet) or draft.header.world.system
    return read_sheet(token.sheet, system, _context(draft, token))


def _corrected(reading: Reading, written: Stats) -> Reading:
    """Raises InputError if the two cannot stand together."""
    if "hp" not in reading.guessed:
        written.pop("hp", None)  # Real hit points change with every blow.
    stats.check_edition(written, reading.edition)
    full = stats.complete(stats.overlay(reading.stats, written), reading.edition)
    stats.check_hands(full)
    guessed = tuple(name for name in reading.guessed if name not in written)
    return replace(reading, stats=full, guessed=guessed, doubts=())


def _written(draft: Draft, token: Token) -> Stats:
    return _corrections(draft, token, "actor") | _corrections(draft, token, "token")


def _corrected_reading(draft: Draft, token: Token) -> Reading:
    reading = _plain_reading(draft, token)
    written = _written(draft, token)
    try:
        return _corrected(reading, written) if written else reading
    except typed.InputError as error:
        doubt = f"Your corrections no longer fit this sheet and are set aside: {error}"
        return replace(reading, doubts=(*reading.doubts, doubt))


def read_token(draft: Draft, token: Token) -> tuple[Reading, Creature]:
    """Reading is the dearest step of a move, and its menu has just read the very same sheets."""
    inputs = (token.sheet, _context(draft, token), _written(draft, token))
    key, known = sha256(encode(inputs)).digest(), draft.table.readings
    if key not in known:
        if len(known) >= _READINGS_KEPT:
            known.clear()
        reading = _corrected_reading(draft, token)
        known[key] = reading, stats.creature_from(reading.stats, reading.edition)
    return known[key]


def inspect(draft: Draft, token: Token) -> WrestlingSheet:
    plain, reading = _plain_reading(draft, token), _corrected_reading(draft, token)
    rows = []
    for name in _EDITABLE:
        if name not in reading.stats:
            continue
        editable = name != "hp" or "hp" in plain.guessed
        scopes = [s for s in _SOURCES if editable and name in _corrections(draft, token, s)]
        source = reading.sources.get(name, "")
        if scopes:
            source = _SOURCES[scopes[0]]
        elif reading.stats[name] != plain.stats[name]:
            source = "Follows from your corrections"
        rows.append(
            SheetRow(
                field=name,
                value=reading.stats[name],
                source=source,
                guessed=name in reading.guessed,
                corrected=scopes[0] if scopes else "",
                editable=editable,
                choices=list(_CHOICES.get(name, ())),
            )
        )
    doubts = tuple(dict.fromkeys(plain.doubts + reading.doubts))
    return WrestlingSheet(token.name, reading.system, reading.edition, rows, doubts)


def _without(values: Stats, names: dict[str, Any]) -> Stats:
    return {name: value for name, value in values.items() if name not in names}


def correct(draft: Draft, token: Token, command: Correct) -> None:
    given = {name: value for name, value in command.values.items() if value is not None}
    forgotten = _without(command.values, given)
    try:
        read = typed.fields(given, _EDITABLE)
        # A token's own correction would hide a new one for its actor.
        own = _without(_corrections(draft, token, "token"), forgotten | read)
        shared = _without(_corrections(draft, token, "actor"), forgotten)
        (own if command.scope == "token" else shared).update(read)
        _corrected(_plain_reading(draft, token), shared | own)
    except typed.InputError as error:
        raise ProblemError("refused", f"Nothing was saved. {error}") from None
    draft.changes.corrections[_subject(token, "token")] = own
    draft.changes.corrections[_subject(token, "actor")] = shared
