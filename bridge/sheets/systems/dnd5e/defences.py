"""Fifth edition's types of damage, and what a creature is immune, resistant or vulnerable to."""

from bridge.inputs.creature_fields import FIELDS, MAX_PHRASES
from bridge.inputs.readers import InputError
from bridge.sheets.builder import SheetBuilder
from bridge.sheets.effects import as_object
from bridge.sheets.systems.dnd5e import items
from bridge.sheets.weapons import Blows, Weapon
from bridge.sheets.words.weapon_names import Kind
from bridge.translate import _

_EFFECTS = {
    "system.traits.di": "immune",
    "system.traits.dr": "resistant",
    "system.traits.dv": "vulnerable",
}
_CHANGES = "system.traits.dm.amount"
_QUALITIES = {"mgc": "magical", "sil": "silvered", "ada": "adamantine"}
_PHYSICAL = ("bludgeoning", "piercing", "slashing")

PATHS = (_CHANGES, *_EFFECTS)


def _set(sheet: SheetBuilder, field: str, phrases: list[str]) -> None:
    try:
        sheet.set(field, FIELDS[field].read([*dict.fromkeys(phrases)][:MAX_PHRASES]))
    except InputError as error:
        sheet.doubt(field, str(error))


def read_defences(sheet: SheetBuilder) -> None:
    actor, defences = sheet.actor, []
    for path, effect in _EFFECTS.items():
        bypasses = [_QUALITIES[q] for q in actor.members(f"{path}.bypasses") if q in _QUALITIES]
        unless = ["unless", *bypasses] if bypasses else []
        for kind in actor.members(f"{path}.value"):
            defences.append(" ".join([effect, kind, *(unless if kind in _PHYSICAL else [])]))
    if "petrified" in sheet.context.statuses:
        defences.append("resistant all")
    _set(sheet, "defences", defences)
    changes = as_object(actor.stored(_CHANGES))
    typed = [actor.text(f"{path}.custom") for path in _EFFECTS]
    if unread := [*filter(None, typed), *filter(changes.get, changes)]:
        doubt = _("Our damage does not heed its defence against: {what}.")
        sheet.doubt("defences", doubt.format(what=", ".join(unread[:MAX_PHRASES])))


def _typed(source: str, weapon: Weapon) -> list[str]:
    qualities = [word for key, word in _QUALITIES.items() if items.has(weapon.item, key)]
    kind = items.damage_type(weapon.item)
    return [" ".join([source, kind, *qualities])] if kind else []


def read_damage_types(sheet: SheetBuilder, blows: Blows, weapons: list[Weapon]) -> None:
    """Set each attack's damage type. Of two with the same dice, the one in use counts."""
    types = []
    for weapon in [*filter(None, [blows.chosen]), *blows.ready, *weapons]:
        if weapon.melee and not weapon.harmless:
            types += _typed("punch" if weapon.kind is Kind.BARE_HAND else weapon.dice(), weapon)
    for passage in sheet.passages():
        if sheet.stats.get("clutch_damage") and passage.source == sheet.sources["clutch"]:
            kinds = items.types_of(passage.item, sheet.stats["clutch_damage"])
            types += [f"clutch {kind}" for kind in kinds[:1]]
    _set(sheet, "damage_types", types)
