"""Reads the creatures of a bout, from their fields and from actor exports."""

from pathlib import Path
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from bridge.inputs import creature_fields, readers
from bridge.inputs.creature_fields import Stats
from bridge.inputs.readers import InputError
from bridge.sheets import read_export
from bridge.sheets.types import ParsedSheet
from bridge.translate import _
from engine import EDITIONS, N_, ROPES, EditionName, Item, Tactic, Wrestler

_NO_SYSTEM = N_("Beside the sheet, write system = one of: {systems}.")
_OF_THE_BOUT: dict[str, readers.Reader] = {
    "sheet": readers.text,
    "system": readers.text,
    "side": readers.text,
    "tactic": readers.choice(get_args(Tactic), N_("{value} is not a known tactic.")),
    "this_round": readers.table,
    "carries": readers.listing,
}


def _items(value: object) -> frozenset[Item]:
    item = readers.choice(get_args(Item), N_("{value} is not a known item."))
    return frozenset(map(item, readers.listing(value)))


STATE: dict[str, readers.Reader] = {
    **dict.fromkeys(("unconscious", "dead", *ROPES.values()), readers.truth),
    "tried_ropes": readers.truth,
    "subdual": readers.whole_number(0, 999_999),
    "severed": readers.whole_number(0, creature_fields.MAX_BLOWS),
    "dropped": _items,
    "skill_passed": readers.truth,
    "modifier": readers.whole_number(-99, 99),
    "modifier_reason": readers.text,
    "unaware": readers.truth,
}
"""Readers for a creature's state as the bout opens, by the field names of `Wrestler`."""


class Entrant(Struct, frozen=True):
    written: Stats
    sheet: ParsedSheet | None


def read_entrant(value: object, folder: Path) -> Entrant:
    written = readers.fields(
        value,
        creature_fields.READERS | STATE | _OF_THE_BOUT,
    )
    name, system = written.pop("sheet", None), written.pop("system", None)
    if not name:
        if system:
            raise InputError(_('"system" goes with a sheet. Add the sheet, or take it out.'))
        return Entrant(written, None)
    relative = name.replace("\\", "/")
    try:
        return Entrant(written, read_export(folder / relative, system, _NO_SYSTEM))
    except InputError as error:
        raise error.at(f"sheet: {relative}") from None


def stats_of(entrant: Entrant, edition: EditionName) -> Stats:
    creature_fields.check_edition(entrant.written, edition)
    sheet = entrant.sheet
    if sheet and EDITIONS[sheet.edition].ascending != EDITIONS[edition].ascending:
        mismatch = _(
            'its sheet is on the other AC scale from edition "{edition}". '
            'Write edition = "{its_own}", or type the numbers in place of the sheet.'
        )
        raise InputError(mismatch.format(edition=edition, its_own=sheet.edition))
    given = creature_fields.overlay(sheet.stats if sheet else {}, entrant.written)
    readers.require(given, creature_fields.attack_field(edition), "ac", "hp")
    return creature_fields.complete(given, edition)


def doubts_about(entrant: Entrant, full: Stats) -> list[str]:
    """Return warnings of odd values on a creature's sheet, and of fields that have no effect."""
    on_the_sheet = entrant.sheet.doubts if entrant.sheet else ()
    return [*on_the_sheet, *creature_fields.unusable(entrant.written, full)]


def wrestler_of(full: Stats, edition: EditionName) -> Wrestler:
    creature_fields.check_hands(full)
    state = {field: full[field] for field in ("prone", *STATE) if field in full}
    wrestler = Wrestler(creature_fields.creature_from(full, edition), full["hp"], **state)
    if wrestler.bound:
        wrestler = replace(wrestler, dropped=wrestler.with_condition("bound", True).dropped)
    return wrestler
