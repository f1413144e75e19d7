"""The ready-made wrestlers of the practice page, whose `system` holds bout-file fields."""

from bridge.inputs import creature_fields
from bridge.inputs.creature_fields import FIELDS, label_of
from bridge.inputs.readers import InputError
from bridge.sheets import common
from bridge.sheets.builder import SheetBuilder, System
from bridge.sheets.document import shown
from bridge.sheets.types import HitPoints, Paths
from bridge.translate import _

_PATHS = {field: f"system.{field}" for field in FIELDS if field not in ("name", "attack_bonus")}
_REQUIRED = ("thac0", "ac", "hp")


def _written(sheet: SheetBuilder) -> creature_fields.Stats:
    written: creature_fields.Stats = {}
    for field, path in _PATHS.items():
        value = sheet.actor.stored(path)
        if value is None:
            continue
        try:
            if isinstance(value, dict) or (isinstance(value, list) and field != "routine"):
                raise InputError(field)
            entry = {field: FIELDS[field].read(value)}
            creature_fields.check_edition(entry, sheet.edition)
        except InputError:
            doubt = _("The sheet has {value} for {field}; it is left out.")
            sheet.doubt(field, doubt.format(value=shown(value), field=label_of(field)))
        else:
            written |= entry
    return written


def read(sheet: SheetBuilder) -> None:
    written = _written(sheet)
    full = creature_fields.complete(written, sheet.edition)
    common.training(sheet)
    for field in _REQUIRED:
        if field not in written:
            doubt = _("The sheet has nothing for {field}, so this is a guess.")
            sheet.doubt(field, doubt.format(field=label_of(field)))
            sheet.set(field, sheet.plain(field), _("as for an ordinary person"))
    for field in "strength_hit", "strength_damage", "dexterity_bonus":
        sheet.set(field, full[field], _("from the scores"))
    common.grab_ac(sheet, [(_("magic"), full["magic_ac"])])
    for field, value in written.items():
        sheet.set(field, value)
    if full["natural_weapon"] and not full["weapon"]:
        sheet.guess("natural_weapon", False, _("it has no dice"))
    if full["two_handed"] and full["shield"]:
        sheet.guess("two_handed", False, _("a shield is in one hand"))
    if full["routine"] and not full["weapon"]:
        sheet.guess("routine", None, _("it has no weapon"))
    if sheet.free_hands() < 0:
        sheet.guess("carrying", 0, _("its hands are full"))
    sheet.hp_is_blank = "hp" not in written
    sheet.hit_points = HitPoints(_PATHS["hp"])


SYSTEM = System(edition="classic", read=read, paths=Paths(stored=tuple(_PATHS.values())))
