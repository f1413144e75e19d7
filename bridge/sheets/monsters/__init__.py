"""What a monster does and is by nature, which most sheets say only in words."""

from collections.abc import Sequence

from bridge.sheets.builder import SheetBuilder
from bridge.sheets.monsters.body import read_body
from bridge.sheets.monsters.clutch import read_clutch
from bridge.sheets.monsters.routine import Routine, read_routine
from bridge.sheets.weapons import Blows
from bridge.translate import _


def read_nature(
    sheet: SheetBuilder, blows: Blows, routines: Sequence[Routine] = (), *, sure: bool = False
) -> None:
    """`routines` are those that it chooses among, and `sure` if the system has a field for them."""
    if not sheet.is_character:
        read_routine(sheet, blows, routines, read_clutch(sheet, blows), sure=sure)
        read_body(sheet, blows)
        if sheet.is_foreign:
            sheet.doubts.append(
                _("Its text is not in English, so check its clutch and whether it can be held.")
            )
