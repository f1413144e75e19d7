"""The ready-made wrestlers of the practice page, whose `system` holds bout-file fields."""

from bridge.inputs import creature_fields
from bridge.inputs.readers import InputError
from bridge.sheets import common
from bridge.sheets.builder import SheetBuilder, System
from bridge.sheets.document import shown
from bridge.sheets.types import HitPoints, Paths

_PATHS = {
    field: f"system.{field}"
    for field in creature_fields.READERS
    if field not in ("name", "attack_bonus")
}
_REQUIRED = ("thac0", "ac", "hp")


def _written(form: SheetBuilder) -> creature_fields.Stats:
    written: creature_fields.Stats = {}
    for field, path in _PATHS.items():
        value = form.actor.stored(path)
        if value is None:
            continue
        try:
            if isinstance(value, list | dict):
                raise InputError(field)
            entry = {field: creature_fields.READERS[field](value)}
            creature_fields.check_edition(entry, form.edition)
        except InputError:
            form.doubt(field, f"The sheet has {shown(value)} for {field}; it is left out.")
        else:
            written |= entry
    return written


def read(form: SheetBuilder) -> None:
    written = _written(form)
    full = creature_fields.complete(written, form.edition)
    common.training(form)
    for field in _REQUIRED:
        if field not in written:
            form.doubt(field, f"The sheet has no {field}, so this is a guess.")
            form.set(field, form.plain(field), "as for an ordinary person")
    for field in "strength_hit", "strength_damage", "dexterity_bonus":
        form.set(field, full[field], "from the scores")
    common.grab_ac(form, [("magic", full["magic_ac"])])
    for field, value in written.items():
        form.set(field, value)
    if full["natural_weapon"] and not full["weapon"]:
        form.guess("natural_weapon", False, "it has no dice")
    if full["two_handed"] and full["shield"]:
        form.guess("two_handed", False, "a shield is in one hand")
    form.hit_points = HitPoints(_PATHS["hp"])


SYSTEM = System(edition="classic", read=read, paths=Paths(stored=tuple(_PATHS.values())))
