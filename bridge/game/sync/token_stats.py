"""A token's numbers: what its sheet says, with the DM's corrections on top."""

from hashlib import sha256
from typing import Literal

from msgspec.structs import replace

from bridge.game.core.transaction import Transaction
from bridge.inputs import creature_fields, readers
from bridge.inputs.creature_fields import Stats
from bridge.protocol.messages import encode
from bridge.protocol.world import Token
from bridge.sheets import read_sheet, stamped_system
from bridge.sheets.types import Context, ParsedSheet
from bridge.translate import _, language
from engine import RULESETS, Creature

Scope = Literal["token", "actor"]

_READINGS_KEPT = 256


def subject_of(token: Token, scope: Scope) -> str:
    return token.uuid if scope == "token" else f"Actor.{token.base_actor}"


def corrections_for(tx: Transaction, token: Token, scope: Scope) -> Stats:
    subject = subject_of(token, scope)
    return tx.changes.corrections.get(subject, tx.state.corrections.get(subject, {}))


def _context(tx: Transaction, token: Token) -> Context:
    settings = tx.settings
    return Context(
        settings=settings.system_settings,
        statuses=token.statuses,
        token_width=token.width,
        bar=token.bar,
        edition=settings.edition or RULESETS[settings.ruleset].edition,
    )


def plain_reading(tx: Transaction, token: Token) -> ParsedSheet:
    # Only an export dropped on the practice table carries a stamp.
    system = stamped_system(token.sheet) or tx.header.world.system
    return read_sheet(token.sheet, system, _context(tx, token))


def with_corrections(reading: ParsedSheet, written: Stats) -> ParsedSheet:
    """Raises InputError if the two cannot stand together."""
    if "hp" not in reading.guessed:
        written.pop("hp", None)  # Real hit points change with every blow.
    creature_fields.check_edition(written, reading.edition)
    full = creature_fields.complete(
        creature_fields.overlay(reading.stats, written), reading.edition
    )
    creature_fields.check_hands(full)
    guessed = tuple(name for name in reading.guessed if name not in written)
    return replace(reading, stats=full, guessed=guessed, doubts=())


def _written(tx: Transaction, token: Token) -> Stats:
    return corrections_for(tx, token, "actor") | corrections_for(tx, token, "token")


def corrected_reading(tx: Transaction, token: Token, reading: ParsedSheet) -> ParsedSheet:
    written = _written(tx, token)
    try:
        return with_corrections(reading, written) if written else reading
    except readers.InputError as error:
        doubt = _("Your corrections no longer fit this sheet and are set aside: {cause}").format(
            cause=error
        )
        return replace(reading, doubts=(*reading.doubts, doubt))


def read_token(tx: Transaction, token: Token) -> tuple[ParsedSheet, Creature]:
    """Parse a token's sheet, or reuse the result: parsing is the slowest step of a move."""
    inputs = (token.sheet, _context(tx, token), _written(tx, token), language.get())
    key, known = sha256(encode(inputs)).digest(), tx.state.readings
    if key not in known:
        if len(known) >= _READINGS_KEPT:
            known.clear()
        reading = corrected_reading(tx, token, plain_reading(tx, token))
        known[key] = reading, creature_fields.creature_from(reading.stats, reading.edition)
    return known[key]
