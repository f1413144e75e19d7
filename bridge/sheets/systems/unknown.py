"""Any system without a reader: plain guesses, until the DM types the real numbers."""

from bridge.inputs import creature_fields
from bridge.sheets import common
from bridge.sheets.builder import SheetBuilder, System
from bridge.sheets.document import as_number
from bridge.sheets.guesses import HitDice
from bridge.sheets.monsters import read_nature
from bridge.sheets.types import HitPoints
from bridge.sheets.weapons import Blows
from bridge.sheets.words import size
from bridge.translate import _


def read(sheet: SheetBuilder) -> None:
    sheet.doubts.append(
        _(
            "This game system's sheets cannot be read. Type this creature's attack, AC, Strength, "
            "Dexterity and weapon on its wrestling sheet."
        )
    )
    for field in (
        creature_fields.attack_field(sheet.edition),
        "ac",
        "strength",
        "dexterity",
        "weapon",
    ):
        sheet.guess(field, sheet.plain(field), _("as for an ordinary person"))
    for field in "strength_hit", "strength_damage", "dexterity_bonus":
        sheet.set(field, 0, _("from the scores"))
    _hit_points(sheet)
    common.grab_ac(sheet)
    size.guess_size(sheet, HitDice())
    common.training(sheet)
    read_nature(sheet, Blows([], None))


def _hit_points(sheet: SheetBuilder) -> None:
    bar = sheet.context.bar
    value = as_number(bar.value) if bar else None
    if bar:
        sheet.hit_points = HitPoints(bar.path)
    if value is None:
        sheet.hp_is_blank = True
        sheet.doubt("hp", _("Its token's first bar shows no hit points, so they are a guess."))
        sheet.set("hp", sheet.plain("hp"), _("as for an ordinary person"))
    else:
        sheet.set("hp", int(value), _("the token's first bar"))


SYSTEM = System(edition=None, read=read)
