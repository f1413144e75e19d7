"""Any system without a reader: plain guesses, until the DM types the real numbers."""

from bridge import stats
from bridge.sheets import fields
from bridge.sheets.document import as_number
from bridge.sheets.draft import Draft, System
from bridge.sheets.guesses import HitDice
from bridge.sheets.model import HitPoints


def read(draft: Draft) -> None:
    draft.doubts.append(
        "This game system's sheets cannot be read. Type this creature's attack, AC, Strength, "
        "Dexterity and weapon on its wrestling sheet."
    )
    for field in stats.attack_field(draft.edition), "ac", "strength", "dexterity", "weapon":
        draft.guess(field, draft.plain(field), "as for an ordinary person")
    for field in "strength_hit", "strength_damage", "dexterity_bonus":
        draft.set(field, 0, "from the scores")
    _hit_points(draft)
    fields.grab_ac(draft)
    fields.guess_size(draft, HitDice())
    fields.training(draft)


def _hit_points(draft: Draft) -> None:
    bar = draft.context.bar
    value = as_number(bar.value) if bar else None
    if bar:
        draft.hit_points = HitPoints(bar.path)
    if value is None:
        draft.doubt("hp", "Its token's first bar shows no hit points, so they are a guess.")
        draft.set("hp", draft.plain("hp"), "as for an ordinary person")
    else:
        draft.set("hp", int(value), "the token's first bar")


SYSTEM = System(edition=None, read=read)
