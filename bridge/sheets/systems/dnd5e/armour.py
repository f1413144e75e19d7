"""Fifth edition's AC. Version 5 has one way to reckon it; version 6 takes the best of several."""

from bridge.sheets import common
from bridge.sheets.builder import SheetBuilder
from bridge.sheets.document import Document, added_to, as_number, as_text
from bridge.sheets.effects import as_list, enabled_effects
from bridge.sheets.systems.dnd5e.items import plus
from bridge.translate import _

AC = "system.attributes.ac"
_MAGIC = "system.armor.magicalBonus"
# Ways to reckon AC without armour: a base, and the score that adds to it besides Dexterity.
_UNARMOURED = {
    "unarmored": (10, None),
    "mage": (13, None),
    "draconic": (13, None),
    "unarmoredMonk": (10, "wis"),
    "unarmoredBarb": (10, "con"),
    "unarmoredBard": (10, "cha"),
}


def _armour_value(item: Document) -> int:
    return item.number("system.armor.value") + plus(item, _MAGIC)


def _base(sheet: SheetBuilder, method: str, armour: Document | None) -> int:
    actor, agility = sheet.actor, int(sheet.stats["dexterity_bonus"])
    if method == "natural":
        return sheet.need("ac", f"{AC}.flat", 10)
    if method in _UNARMOURED:
        base, ability = _UNARMOURED[method]
        score = actor.number(f"system.abilities.{ability}.value", 10) if ability else 10
        return base + agility + (score - 10) // 2
    if method not in ("default", "armored") and not actor.is_live(f"{AC}.value"):
        sheet.doubt("ac", _("Its AC has a formula of its own, so this is a guess from its armour."))
    if armour is None:
        return 10 + agility
    if armour.text("system.type.value") == "heavy":
        return _armour_value(armour)
    return _armour_value(armour) + min(agility, armour.number("system.armor.dex", agility))


def _method(actor: Document) -> str:
    """Return version 5's method for AC. The system turns one that it does not know into "flat"."""
    method = actor.text(f"{AC}.calc") or "default"
    known = method in ("default", "natural", "custom", *_UNARMOURED)
    return method if known or actor.is_live(f"{AC}.calc") else "flat"


def _methods(actor: Document, armour: Document | None, shield: Document | None) -> list[str]:
    """Return version 6's methods for AC that suit what is worn, or else the natural one."""
    listed = [*as_list(actor.stored(f"{AC}.calcs")), actor.override(f"{AC}.calc")]
    barred = {"", *(_UNARMOURED if armour else ["armored"]), *(["unarmoredMonk"] if shield else [])}
    methods = [method for method in map(as_text, listed) if method not in barred]
    return [*methods, *("custom" for _each in actor.entries(f"{AC}.formulas"))] or ["natural"]


def _flat_key(actor: Document, is_version_6: bool) -> str | None:
    """Return the path of the actor's flat AC, if any. The system then ignores every bonus."""
    override = f"{AC}.override"
    if not is_version_6:
        return f"{AC}.flat" if _method(actor) == "flat" else None
    if actor.override(f"{AC}.calc") == "flat":
        return f"{AC}.flat"
    is_set = as_number(actor.stored(override)) is not None or actor.override(override) is not None
    return override if is_set else None


def read_ac(sheet: SheetBuilder, armour: Document | None, shield: Document | None) -> None:
    actor = sheet.actor
    is_version_6 = (
        actor.stored(f"{AC}.calcs") is not None or actor.stored(f"{AC}.override") is not None
    )
    magic = [(item.name, plus(item, _MAGIC)) for item in (armour, shield) if item]
    if key := _flat_key(actor, is_version_6):
        imposed = as_number(actor.override(key))
        sheet.set("ac", sheet.need("ac", key, 10) if imposed is None else int(imposed))
    else:
        key = f"{AC}.bonus"
        methods = _methods(actor, armour, shield) if is_version_6 else [_method(actor)]
        bonus, floor = actor.derived(key, 0), actor.derived(f"{AC}.min", 0)
        ac = max(_base(sheet, method, armour) for method in methods) + bonus
        ac += _armour_value(shield) if shield else 0
        common.total_ac(sheet, f"{AC}.value", max(ac, floor), actor.set_aside(key), floor)
        magic.append((_("rings and spells"), bonus - _from_training(sheet, key)))
    sheet.worsen_ac_by(key, step=-1)
    common.grab_ac(sheet, magic)


def _from_training(sheet: SheetBuilder, key: str) -> int:
    """Return the part of a bonus that is not magic, such as that of the Defense fighting style."""
    features = sheet.items("feat", "class", "race")
    effects = (effect for item in features for effect in enabled_effects(item.stored("effects")))
    return added_to(key, (effect for effect in effects if effect.transfers))
