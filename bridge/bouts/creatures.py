"""Reads the creatures of a bout, from their fields and from actor exports."""

from pathlib import Path

from msgspec import Struct

from bridge.inputs import creature_fields, readers
from bridge.inputs.creature_fields import Stats
from bridge.inputs.readers import InputError
from bridge.sheets import read_export
from bridge.sheets.types import ParsedSheet
from engine import EDITIONS, EditionName, Wrestler

_NO_SYSTEM = "Beside the sheet, write system = one of"


class Entrant(Struct, frozen=True):
    written: Stats
    sheet: ParsedSheet | None


def read_entrant(value: object, folder: Path) -> Entrant:
    written = readers.fields(
        value,
        creature_fields.READERS
        | {"sheet": readers.text, "system": readers.text, "unconscious": readers.truth},
    )
    name, system = written.pop("sheet", None), written.pop("system", None)
    if not name:
        if system:
            raise InputError('"system" goes with a sheet. Add the sheet, or take it out.')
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
        raise InputError(
            f'its sheet is on the other AC scale from edition "{edition}". '
            f'Write edition = "{sheet.edition}", or type the numbers in place of the sheet.'
        )
    given = creature_fields.overlay(sheet.stats if sheet else {}, entrant.written)
    readers.require(given, creature_fields.attack_field(edition), "ac", "hp")
    return creature_fields.complete(given, edition)


def wrestler_of(full: Stats, edition: EditionName) -> Wrestler:
    creature_fields.check_hands(full)
    creature, asleep = creature_fields.creature_from(full, edition), full.get("unconscious", False)
    wrestler = Wrestler(creature, full["hp"], prone=full["prone"], unconscious=asleep)
    if wrestler.free_hands < 0:
        raise InputError("its gear needs more than two hands. Take some away.")
    return wrestler
