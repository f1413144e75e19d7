"""The wrestling sheet, on which the DM sees a token's numbers."""

import engine
from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.game.sync.namesakes import Names
from bridge.game.sync.token_stats import Scope, corrected_sheet, corrections_for, plain_sheet
from bridge.inputs.creature_fields import FIELDS, Stats, as_written, label_of
from bridge.protocol.commands import Inspect
from bridge.protocol.views import SheetRow, WrestlingSheet
from bridge.protocol.world import Token
from bridge.sheets.types import ParsedSheet
from bridge.translate import _, ngettext
from engine import N_

EDITABLE = [name for name in FIELDS if name not in ("name", "prone")]
TALLY = "subdual"
"""The only row that is part of the fight, and not a field of the creature."""
TALLY_LABEL = N_("subdual damage")

_SOURCES: dict[Scope, str] = {
    "token": N_("Your correction, for this token"),
    "actor": N_("Your correction, for every token of this actor"),
}


def row_label(field: str) -> str:
    return _heading(label_of(field))


def _heading(label: str) -> str:
    return label[:1].upper() + label[1:]


def _meanings(stats: Stats) -> dict[str, str]:
    """Return, by field, a sentence on what the routine and the clutch do in play."""
    count = len(stats["routine"] or [stats["weapon"]])
    blows = ngettext("A Strike is {count} blow.", "A Strike is {count} blows, in order.", count)
    meanings = {"routine": blows.format(count=count)} if stats["weapon"] else {}
    notes = engine.clutch_notes(stats["clutch"], stats["clutch_damage"], stats["clutch_roll"])
    return meanings | {name: _(text).format(**numbers) for name, (text, numbers) in notes.items()}


def _tally_row(tx: Transaction, token: Token) -> SheetRow:
    record = tx.get(token.uuid)
    tally = record.wrestler.subdual if record else 0
    return SheetRow(
        field=TALLY,
        value=tally,
        source=_("Shared by linked tokens of one actor, and never taken off hit points"),
        guessed=False,
        corrected="",
        editable=True,
        choices=[],
        label=_heading(_(TALLY_LABEL)),
        text=str(tally),
        meaning=_("Subdued while this is at or above its hit points."),
    )


def _rows(tx: Transaction, token: Token, plain: ParsedSheet, sheet: ParsedSheet) -> list[SheetRow]:
    meanings, rows = _meanings(sheet.stats), []
    for name in filter(sheet.stats.__contains__, EDITABLE):
        if name in ("damage_types", "defences") and sheet.edition != "d20":
            continue
        value, choices = sheet.stats[name], FIELDS[name].choices
        editable = name != "hp" or plain.hp_is_blank
        scopes = [s for s in _SOURCES if editable and name in corrections_for(tx, token, s)]
        if scopes:
            source = _(_SOURCES[scopes[0]])
        elif value != plain.stats[name]:
            source = _("Follows from your corrections")
        else:
            source = sheet.sources[name]
        rows.append(
            SheetRow(
                field=name,
                value=value,
                source=source,
                guessed=name in sheet.guessed,
                corrected=scopes[0] if scopes else "",
                editable=editable,
                choices=list(choices),
                label=row_label(name),
                text=as_written(name, value),
                choice_labels=[_(label) for label in choices.values()],
                meaning=meanings.get(name, ""),
            )
        )
        if name == "hp":
            rows.append(_tally_row(tx, token))
    return rows


def inspect(tx: Transaction, command: Inspect, context: Context) -> WrestlingSheet:
    token = context.token(command.who)
    plain = plain_sheet(tx, token)
    sheet = corrected_sheet(tx, token, plain)
    doubts = tuple(dict.fromkeys(plain.doubts + sheet.doubts))
    rows = _rows(tx, token, plain, sheet)
    name, hit_points = Names(tx).of(token), sheet.write_back.hit_points
    return WrestlingSheet(name, sheet.system, sheet.edition, rows, doubts, hit_points)
