"""The wrestling sheet, on which the DM sees a token's numbers."""

from typing import get_args

from bridge.game.core.context import Context
from bridge.game.core.transaction import Transaction
from bridge.game.sync.token_stats import (
    Scope,
    corrected_reading,
    corrections_for,
    plain_reading,
)
from bridge.inputs import creature_fields, readers
from bridge.protocol.commands import Inspect
from bridge.protocol.views import SheetRow, WrestlingSheet
from bridge.translate import _
from engine import N_, SIZES, Mastery, Whiplash

EDITABLE = {
    name: read for name, read in creature_fields.READERS.items() if name not in ("name", "prone")
}
_CHOICES: dict[str, tuple[str, ...]] = {
    "size": SIZES,
    "mastery": get_args(Mastery),
    "whiplash": get_args(Whiplash),
} | {name: ("true", "false") for name, read in EDITABLE.items() if read is readers.truth}
_SOURCES: dict[Scope, str] = {
    "token": N_("Your correction, for this token"),
    "actor": N_("Your correction, for every token of this actor"),
}


def inspect(tx: Transaction, command: Inspect, context: Context) -> WrestlingSheet:
    token = context.token(command.who)
    plain = plain_reading(tx, token)
    reading = corrected_reading(tx, token, plain)
    rows = []
    for name in EDITABLE:
        if name not in reading.stats:
            continue
        editable = name != "hp" or "hp" in plain.guessed
        scopes = [s for s in _SOURCES if editable and name in corrections_for(tx, token, s)]
        source = reading.sources.get(name, "")
        if scopes:
            source = _(_SOURCES[scopes[0]])
        elif reading.stats[name] != plain.stats[name]:
            source = _("Follows from your corrections")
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
