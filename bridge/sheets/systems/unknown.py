"""Any system without a reader: plain guesses, until the DM types the real numbers."""

from bridge.inputs import creature_fields
from bridge.sheets import common
from bridge.sheets.builder import SheetBuilder, System
from bridge.sheets.document import as_number
from bridge.sheets.guesses import HitDice
from bridge.sheets.types import HitPoints


def read(form: SheetBuilder) -> None:
    form.doubts.append(
        "This game system's sheets cannot be read. Type this creature's attack, AC, Strength, "
        "Dexterity and weapon on its wrestling sheet."
    )
    for field in (
        creature_fields.attack_field(form.edition),
        "ac",
        "strength",
        "dexterity",
        "weapon",
    ):
        form.guess(field, form.plain(field), "as for an ordinary person")
    for field in "strength_hit", "strength_damage", "dexterity_bonus":
        form.set(field, 0, "from the scores")
    _hit_points(form)
    common.grab_ac(form)
    common.guess_size(form, HitDice())
    common.training(form)


def _hit_points(form: SheetBuilder) -> None:
    bar = form.context.bar
    value = as_number(bar.value) if bar else None
    if bar:
        form.hit_points = HitPoints(bar.path)
    if value is None:
        form.doubt("hp", "Its token's first bar shows no hit points, so they are a guess.")
        form.set("hp", form.plain("hp"), "as for an ordinary person")
    else:
        form.set("hp", int(value), "the token's first bar")


SYSTEM = System(edition=None, read=read)
