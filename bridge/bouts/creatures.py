"""Reads the creatures of a bout, from their fields and from actor exports."""

from pathlib import Path

from msgspec import Struct

from bridge import stats, typed
from bridge.sheets import read_export
from bridge.sheets.model import Reading
from bridge.stats import Stats
from bridge.typed import InputError
from engine.editions import EDITIONS, EditionName
from engine.state import Wrestler

_NO_SYSTEM = "Beside the sheet, write system = one of"


class Entrant(Struct, frozen=True):
    written: Stats
    sheet: Reading | None


def read_entrant(value: object, folder: Path) -> Entrant:
    written = typed.fields(value, stats.READERS | {"sheet": typed.text, "system": typed.text})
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
    stats.check_edition(entrant.written, edition)
    sheet = entrant.sheet
    if sheet and EDITIONS[sheet.edition].ascending != EDITIONS[edition].ascending:
        raise InputError(
            f'its sheet is on the other AC scale from edition "{edition}". '
            f'Write edition = "{sheet.edition}", or type the numbers in place of the sheet.'
        )
    given = stats.overlay(sheet.stats if sheet else {}, entrant.written)
    typed.require(given, stats.attack_field(edition), "ac", "hp")
    return stats.complete(given, edition)


def wrestler_of(full: Stats, edition: EditionName) -> Wrestler:
    stats.check_hands(full)
    return Wrestler(stats.creature_from(full, edition), full["hp"], prone=full["prone"])
