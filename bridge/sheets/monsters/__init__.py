"""What a monster does and is by nature, which most sheets say only in words."""

from collections.abc import Sequence

from bridge.sheets.builder import SheetBuilder
from bridge.sheets.monsters.body import read_body
from bridge.sheets.monsters.clutch import read_clutch
from bridge.sheets.monsters.routine import Routine, read_routine
from bridge.sheets.riders import read_riders
from bridge.sheets.weapons import Blows, read_attacks
from bridge.translate import _


def read_nature(
    sheet: SheetBuilder, blows: Blows, routines: Sequence[Routine] = (), *, sure: bool = False
) -> None:
    """Read a monster's clutch, routine, body, attacks and riders.

    `routines` are those to choose among. `sure` says that the system has a field for them.
    """
    if not sheet.is_character:
        catch = read_clutch(sheet, blows)
        read_routine(sheet, blows, routines, catch, sure=sure)
        read_body(sheet, blows)
        read_attacks(sheet, blows, catch.blow if catch else blows.chosen)
        read_riders(sheet, [each.item for each in blows.ready])
        if sheet.is_foreign:
            sheet.doubts.append(
                _("Its text is not in English, so check its clutch and whether it can be held.")
            )
