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


class Entrant(Struct, frozen=True):
    written: Stats
    sheet: Reading | None


def read_entrant(value: object, folder: Path) -> Entrant:
    def read_sheet(name: object) -> Reading:
        relative = typed.text(name).replace("\\", "/")
        return typed.read_at(relative, lambda _: read_export(folder / relative), name)

    written = typed.fields(value, stats.READERS | {"sheet": read_sheet})
    return Entrant(written, written.pop("sheet", None))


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
