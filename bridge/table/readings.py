"""A token's numbers: what its sheet says, with the DM's corrections on top."""

from hashlib import sha256
from typing import Literal

from msgspec.structs import replace

from bridge import stats, typed
from bridge.protocol.messages import encode
from bridge.protocol.world import Token
from bridge.sheets import read_sheet, stamped_system
from bridge.sheets.model import Context, Reading
from bridge.stats import Stats
from bridge.table.draft import Draft
from engine.creature import Creature
from engine.options import USUAL_EDITION

Scope = Literal["token", "actor"]

_READINGS_KEPT = 256


def subject_of(token: Token, scope: Scope) -> str:
    return token.uuid if scope == "token" else f"Actor.{token.base_actor}"


def corrections_for(draft: Draft, token: Token, scope: Scope) -> Stats:
    subject = subject_of(token, scope)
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


def plain_reading(draft: Draft, token: Token) -> Reading:
    # Only an export dropped on the practice table carries a stamp.
    system = stamped_system(token.sheet) or draft.header.world.system
    return read_sheet(token.sheet, system, _context(draft, token))


def with_corrections(reading: Reading, written: Stats) -> Reading:
    """Raises InputError if the two cannot stand together."""
    if "hp" not in reading.guessed:
        written.pop("hp", None)  # Real hit points change with every blow.
    stats.check_edition(written, reading.edition)
    full = stats.complete(stats.overlay(reading.stats, written), reading.edition)
    stats.check_hands(full)
    guessed = tuple(name for name in reading.guessed if name not in written)
    return replace(reading, stats=full, guessed=guessed, doubts=())


def _written(draft: Draft, token: Token) -> Stats:
    return corrections_for(draft, token, "actor") | corrections_for(draft, token, "token")


def corrected_reading(draft: Draft, token: Token, reading: Reading) -> Reading:
    written = _written(draft, token)
    try:
        return with_corrections(reading, written) if written else reading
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
        reading = corrected_reading(draft, token, plain_reading(draft, token))
        known[key] = reading, stats.creature_from(reading.stats, reading.edition)
    return known[key]
