"""Dungeons & Dragons fifth edition, under the 2014 rules and the 2024 ones."""

import re

from bridge.sheets import common, guesses
from bridge.sheets.builder import SheetBuilder, System
from bridge.sheets.document import Document, added_to
from bridge.sheets.effects import as_list, enabled_effects
from bridge.sheets.types import Equipping, HitPoints, Paths
from bridge.sheets.weapons import Shield, Weapon, arm

_HIT_POINTS = HitPoints("system.attributes.hp.value", "system.attributes.hp.temp", floor=0)
_AC = "system.attributes.ac"
_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_ARMOURS = ("light", "medium", "heavy", "natural")
# Ways to reckon AC without armour: a base, and the score that adds to it besides Dexterity.
_UNARMOURED = {
    "mage": (13, None),
    "draconic": (13, None),
    "unarmoredMonk": (10, "wis"),
    "unarmoredBarb": (10, "con"),
    "unarmoredBard": (10, "cha"),
}
_EXTRA_ATTACKS = {"extra attack": 2, "two extra attacks": 3, "three extra attacks": 4}
_OWN_MODIFIER = re.compile(r"\s*\+?\s*@mod\b")
_LONGEST_REACH = 15

_ABILITIES = [f"system.abilities.{ability}" for ability in ("str", "dex", "con", "wis", "cha")]
_VALUES = (
    "system.attributes.hp.value",
    "system.attributes.hp.temp",
    "system.attributes.hp.max",
    f"{_AC}.calc",
    f"{_AC}.flat",
    "system.bonuses.mwak.attack",
    "system.traits.size",
    *(f"{ability}.value" for ability in _ABILITIES),
)
_PATHS = Paths(
    stored=(*_VALUES, "system.attributes.hp.formula", "system.details.cr", common.TOKEN_WIDTH),
    live=(
        *_VALUES,
        "system.abilities.str.mod",
        "system.abilities.dex.mod",
        "system.attributes.prof",
        f"{_AC}.value",
        f"{_AC}.bonus",
        f"{_AC}.min",
    ),
    item_types=("weapon", "equipment", "feat", "class", "race"),
    item_stored=(
        "system.equipped",
        "system.attunement",
        "system.attuned",
        "system.properties",
        "system.type.value",
        "system.armor",
        "system.magicalBonus",
        "system.range.value",
        "system.range.reach",
        "system.damage.base.number",
        "system.damage.base.denomination",
        "system.damage.base.bonus",
        "system.damage.base.custom",
        "system.levels",
        "system.identifier",
        "system.source.rules",
    ),
    item_live=("system.magicAvailable", "system.magicalBonus", "system.armor.magicalBonus"),
)


def read(form: SheetBuilder) -> None:
    actor = form.actor
    dice = guesses.hit_dice(actor.text("system.attributes.hp.formula"))
    classes = {_class_name(item): item for item in form.items("class")}
    common.hit_points(form, _HIT_POINTS, "system.attributes.hp.max", dice)
    level = sum(item.number("system.levels") for item in form.items("class"))
    proficiency = (max(level, actor.number("system.details.cr"), 1) + 7) // 4
    common.attack(
        form,
        actor.derived("system.attributes.prof", proficiency),
        actor.number("system.bonuses.mwak.attack"),
        "for proficiency",
    )
    common.scores(form, "system.abilities.str.value", "system.abilities.dex.value")
    strength = "system.abilities.str.mod"
    common.modifiers(form, strength, strength, "system.abilities.dex.mod")
    worn = [item for item in form.items("equipment") if item.flag("system.equipped")]
    shields = [item for item in worn if item.text("system.type.value") == "shield"]
    armour = next((item for item in worn if item.text("system.type.value") in _ARMOURS), None)
    _armour_class(form, armour, shields[0] if shields else None)
    common.size(form, "system.traits.size", dice, _SIZES)
    common.training(form, form.items("feat"), " ".join(classes))
    if form.is_character:
        _attacks(form, classes.get("fighter"))
    weapons = [_weapon(item, classes.get("monk")) for item in form.items("weapon")]
    arm(form, weapons, [Shield(item) for item in shields])


def _class_name(item: Document) -> str:
    return item.text("system.identifier") or item.name.lower()


def _has(item: Document, quality: str) -> bool:
    return quality in as_list(item.stored("system.properties"))


def _lacks_attunement(item: Document) -> bool:
    return item.text("system.attunement") == "required" and not item.flag("system.attuned")


def _plus(item: Document, path: str) -> int:
    works = item.flag("system.magicAvailable") or (
        _has(item, "mgc") and not _lacks_attunement(item)
    )
    return item.number(path) if works else 0


def _armour_value(item: Document) -> int:
    return item.number("system.armor.value") + _plus(item, "system.armor.magicalBonus")


def _base_ac(form: SheetBuilder, method: str, armour: Document | None) -> int:
    actor, agility = form.actor, int(form.stats["dexterity_bonus"])
    if method == "natural":
        return form.need("ac", f"{_AC}.flat", 10)
    if method in _UNARMOURED:
        base, ability = _UNARMOURED[method]
        score = actor.number(f"system.abilities.{ability}.value", 10) if ability else 10
        return base + agility + (score - 10) // 2
    if method != "default" and not actor.is_live(f"{_AC}.value"):
        form.doubt("ac", "Its AC has a formula of its own, so this is a guess from its armour.")
    if armour is None:
        return 10 + agility
    if armour.text("system.type.value") == "heavy":
        return _armour_value(armour)
    return _armour_value(armour) + min(agility, armour.number("system.armor.dex", agility))


def _method(actor: Document) -> str:
    """As it starts, the system turns a method that it does not know into "flat"."""
    method = actor.text(f"{_AC}.calc") or "default"
    known = method in ("default", "natural", "custom", *_UNARMOURED)
    return method if known or actor.is_live(f"{_AC}.calc") else "flat"


def _armour_class(form: SheetBuilder, armour: Document | None, shield: Document | None) -> None:
    actor, method = form.actor, _method(form.actor)
    pieces = [item for item in (armour, shield) if item]
    magic = [(item.name, _plus(item, "system.armor.magicalBonus")) for item in pieces]
    if method == "flat":  # The system then ignores every bonus, ours too.
        form.set("ac", form.need("ac", f"{_AC}.flat", 10))
        form.worsen_ac_by(f"{_AC}.flat", step=-1)
    else:
        key = f"{_AC}.bonus"
        bonus, floor = actor.derived(key, 0), actor.derived(f"{_AC}.min", 0)
        ac = _base_ac(form, method, armour) + (_armour_value(shield) if shield else 0) + bonus
        common.total_ac(form, f"{_AC}.value", max(ac, floor), actor.set_aside(key), floor)
        form.worsen_ac_by(key, step=-1)
        magic.append(("rings and spells", bonus - _from_training(form, key)))
    common.grab_ac(form, magic)


def _from_training(form: SheetBuilder, key: str) -> int:
    """The part of a bonus that is not magic, such as that of the Defense fighting style."""
    features = form.items("feat", "class", "race")
    effects = (effect for item in features for effect in enabled_effects(item.stored("effects")))
    return added_to(key, (effect for effect in effects if effect.transfers))


def _attacks(form: SheetBuilder, fighter: Document | None) -> None:
    counts = [_EXTRA_ATTACKS.get(item.name.lower(), 1) for item in form.items("feat")]
    level = fighter.number("system.levels") if fighter else 0
    attacks = max([*counts, 1 + sum(level >= step for step in (5, 11, 20))])
    if attacks > 1:
        form.set("attacks", attacks, "Extra Attack")


def _damage(item: Document, monk: Document | None) -> str:
    """Without the ability modifier, which the engine adds."""
    base = "system.damage.base"
    written = item.text(f"{base}.custom.formula") if item.flag(f"{base}.custom.enabled") else ""
    if not written:
        sides, bonus = item.number(f"{base}.denomination"), item.text(f"{base}.bonus")
        dice = f"{item.number(f'{base}.number', 1)}d{sides}" if sides else ""
        written = f"{dice}+{bonus}".replace("++", "+").replace("+-", "-")
    if monk:
        first = 6 if monk.text("system.source.rules") == "2024" else 4
        sides = first + 2 * ((monk.number("system.levels") + 1) // 6)
        written = written.replace("@scale.monk.die", f"1d{sides}")
    return _OWN_MODIFIER.sub("", written).strip("+ ")


def _weapon(item: Document, monk: Document | None) -> Weapon:
    kind = item.text("system.type.value")
    far = item.number("system.range.value") > _LONGEST_REACH
    also_near = item.number("system.range.reach") or _has(item, "thr")
    hurled = kind == "natural" and far and not also_near
    return Weapon(
        item,
        damage=_damage(item, monk),
        plus=_plus(item, "system.magicalBonus"),
        melee=kind not in ("simpleR", "martialR", "siege") and not hurled,
        two_handed=_has(item, "two"),
        natural=kind == "natural",
        equipped=item.flag("system.equipped"),
    )


def _is_dormant(item: Document) -> bool:
    return item.raw("system.equipped") is False or _lacks_attunement(item)


SYSTEM = System("d20", read, _PATHS, Equipping("system.equipped"), _is_dormant)
