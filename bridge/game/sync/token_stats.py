"""A token's numbers: what its sheet says, with the DM's corrections on top."""

from hashlib import sha256
from typing import Literal

from msgspec.structs import replace

from bridge.game.state.transaction import Transaction
from bridge.inputs import creature_fields, readers
from bridge.inputs.creature_fields import Stats
from bridge.protocol.messages import encode
from bridge.protocol.world import Token
from bridge.sheets import read_sheet, stamped_system
from bridge.sheets.types import ParsedSheet, SheetContext
from bridge.translate import _, language
from engine import RULESETS, Creature

Scope = Literal["token", "actor"]

_SHEETS_KEPT = 256


def subject_of(token: Token, scope: Scope) -> str:
    return token.uuid if scope == "token" else f"Actor.{token.base_actor}"


def corrections_of(tx: Transaction, subject: str) -> Stats:
    return tx.changes.corrections.get(subject, tx.state.corrections.get(subject, {}))


def corrections_for(tx: Transaction, token: Token, scope: Scope) -> Stats:
    return corrections_of(tx, subject_of(token, scope))


def _context(tx: Transaction, token: Token) -> SheetContext:
    settings = tx.settings
    return SheetContext(
        settings=settings.system_settings,
        statuses=token.statuses,
        token_width=token.width,
        bar=token.bar,
        edition=settings.edition or RULESETS[settings.ruleset].edition,
    )


def plain_sheet(tx: Transaction, token: Token) -> ParsedSheet:
    # Only an export dropped on the practice table carries a stamp.
    system = stamped_system(token.sheet) or tx.header.world.system
    return read_sheet(token.sheet, system, _context(tx, token))


def with_corrections(sheet: ParsedSheet, written: Stats) -> ParsedSheet:
    """Return the sheet with the corrections on top. Raises InputError if they do not fit it."""
    if not sheet.hp_is_blank:  # Real hit points change with every blow.
        written = {name: value for name, value in written.items() if name != "hp"}
    creature_fields.check_edition(written, sheet.edition)
    full = creature_fields.complete(
        creature_fields.overlay(sheet.stats, written, sheet.fixed), sheet.edition
    )
    creature_fields.check_hands(full)
    guessed = tuple(name for name in sheet.guessed if name not in written)
    return replace(sheet, stats=full, guessed=guessed, doubts=())


def _written(tx: Transaction, token: Token) -> Stats:
    return corrections_for(tx, token, "actor") | corrections_for(tx, token, "token")


def corrected_sheet(tx: Transaction, token: Token, sheet: ParsedSheet) -> ParsedSheet:
    written = _written(tx, token)
    try:
        return with_corrections(sheet, written) if written else sheet
    except readers.InputError as error:
        doubt = _("Your corrections no longer fit this sheet and are set aside: {cause}").format(
            cause=error
        )
        return replace(sheet, doubts=(*sheet.doubts, doubt))


def read_token(tx: Transaction, token: Token) -> tuple[ParsedSheet, Creature]:
    """Parse a token's sheet, or reuse the result: parsing is the slowest step of a move."""
    inputs = (token.sheet, _context(tx, token), _written(tx, token), language.get())
    key, known = sha256(encode(inputs)).digest(), tx.state.parsed_sheets
    if key not in known:
        if len(known) >= _SHEETS_KEPT:
            known.clear()
        sheet = corrected_sheet(tx, token, plain_sheet(tx, token))
        known[key] = sheet, creature_fields.creature_from(sheet.stats, sheet.edition)
    return known[key]
