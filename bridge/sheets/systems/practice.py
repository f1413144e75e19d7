"""The ready-made wrestlers of the practice page, whose `system` holds bout-file fields."""

from bridge import stats
from bridge.sheets import fields
from bridge.sheets.document import shown
from bridge.sheets.form import Form, System
from bridge.sheets.model import HitPoints, Paths
from bridge.typed import InputError

_PATHS = {
    field: f"system.{field}" for field in stats.READERS if field not in ("name", "attack_bonus")
}
_REQUIRED = ("thac0", "ac", "hp")


def _written(form: Form) -> stats.Stats:
    written: stats.Stats = {}
    for field, path in _PATHS.items():
        value = form.actor.stored(path)
        if value is None:
            continue
        try:
            if isinstance(value, list | dict):
                raise InputError(field)
            entry = {field: stats.READERS[field](value)}
            stats.check_edition(entry, form.edition)
        except InputError:
            form.doubt(field, f"The sheet has {shown(value)} for {field}; it is left out.")
        else:
            written |= entry
    return written


def read(form: Form) -> None:
    written = _written(form)
    full = stats.complete(written, form.edition)
    fields.training(form)
    for field in _REQUIRED:
        if field not in written:
            form.doubt(field, f"The sheet has no {field}, so this is a guess.")
            form.set(field, form.plain(field), "as for an ordinary person")
    for field in "strength_hit", "strength_damage", "dexterity_bonus":
        form.set(field, full[field], "from the scores")
    fields.grab_ac(form, [("magic", full["magic_ac"])])
    for field, value in written.items():
        form.set(field, value)
    if full["natural_weapon"] and not full["weapon"]:
        form.guess("natural_weapon", False, "it has no dice")
    if full["two_handed"] and full["shield"]:
        form.guess("two_handed", False, "a shield is in one hand")
    form.hit_points = HitPoints(_PATHS["hp"])


SYSTEM = System(edition="classic", read=read, paths=Paths(stored=tuple(_PATHS.values())))
