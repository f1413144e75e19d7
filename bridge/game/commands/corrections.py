"""The wrestling sheet, on which the DM sees a token's numbers and corrects them."""

from typing import Any, get_args

from bridge.game.core.transaction import Transaction
from bridge.game.sync.token_stats import (
    Scope,
    corrected_reading,
    corrections_for,
    plain_reading,
    subject_of,
    with_corrections,
)
from bridge.inputs import creature_fields, readers
from bridge.inputs.creature_fields import Stats
from bridge.protocol.commands import Correct
from bridge.protocol.messages import ProblemError
from bridge.protocol.views import SheetRow, WrestlingSheet
from bridge.protocol.world import Token
from engine import SIZES, Mastery, Whiplash

_EDITABLE = {
    name: read for name, read in creature_fields.READERS.items() if name not in ("name", "prone")
}
_CHOICES: dict[str, tuple[str, ...]] = {
    "size": SIZES,
    "mastery": get_args(Mastery),
    "whiplash": get_args(Whiplash),
} | {name: ("true", "false") for name, read in _EDITABLE.items() if read is readers.truth}
_SOURCES: dict[Scope, str] = {
    "token": "Your correction, for this token",
    "actor": "Your correction, for every token of this actor",
}


def inspect(tx: Transaction, token: Token) -> WrestlingSheet:
    plain = plain_reading(tx, token)
    reading = corrected_reading(tx, token, plain)
    rows = []
    for name in _EDITABLE:
        if name not in reading.stats:
            continue
        editable = name != "hp" or "hp" in plain.guessed
        scopes = [s for s in _SOURCES if editable and name in corrections_for(tx, token, s)]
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


def correct(tx: Transaction, token: Token, command: Correct) -> None:
    given = {name: value for name, value in command.values.items() if value is not None}
    forgotten = _without(command.values, given)
    try:
        read = readers.fields(given, _EDITABLE)
        # A token's own correction would hide a new one for its actor.
        own = _without(corrections_for(tx, token, "token"), forgotten | read)
        shared = _without(corrections_for(tx, token, "actor"), forgotten)
        (own if command.scope == "token" else shared).update(read)
        with_corrections(plain_reading(tx, token), shared | own)
    except readers.InputError as error:
        raise ProblemError("refused", f"Nothing was saved. {error}") from None
    tx.changes.corrections[subject_of(token, "token")] = own
    tx.changes.corrections[subject_of(token, "actor")] = shared
