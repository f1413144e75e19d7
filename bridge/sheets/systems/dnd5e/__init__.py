"""Dungeons & Dragons fifth edition, under the 2014 rules and the 2024 ones."""

from bridge.sheets import common, guesses
from bridge.sheets.builder import Lore, SheetBuilder, System
from bridge.sheets.document import Document
from bridge.sheets.effects import as_list
from bridge.sheets.monsters import read_nature
from bridge.sheets.systems.dnd5e import defences, items, multiattack
from bridge.sheets.systems.dnd5e.armour import AC, read_ac
from bridge.sheets.systems.dnd5e.recipes import RECIPES
from bridge.sheets.types import Equipping, HitPoints, Paths
from bridge.sheets.weapons import Shield, arm
from bridge.sheets.words import size
from bridge.sheets.words.weapon_names import Kind
from bridge.translate import _

_HIT_POINTS = HitPoints(
    "system.attributes.hp.value",
    "system.attributes.hp.temp",
    floor=0,
    maximum_path="system.attributes.hp.effectiveMax",
)
_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_ARMOURS = ("light", "medium", "heavy", "natural")
_EXTRA_ATTACKS = {"three extra attacks": 4, "two extra attacks": 3, "extra attack": 2}
_LEVELS_OF_EXTRA_ATTACKS: dict[str, tuple[int, ...]] = {
    "fighter": (5, 11, 20),
    **dict.fromkeys(("barbarian", "monk", "paladin", "ranger"), (5,)),
}
# Version 6 moved these from the second key to the first.
_ATTACK_BONUS = ("system.rolls.attack.mwak.bonus", "system.bonuses.mwak.attack")
_DAMAGE_BONUS = ("system.rolls.damage.mwak.bonus", "system.bonuses.mwak.damage")
_BEFORE_4 = ("system.actionType", "system.weaponType", "system.damage.parts")

_ABILITIES = [f"system.abilities.{ability}" for ability in ("str", "dex", "con", "wis", "cha")]
_VALUES = (
    "system.attributes.hp.value",
    "system.attributes.hp.temp",
    "system.attributes.hp.max",
    f"{AC}.calc",
    f"{AC}.flat",
    f"{AC}.override",
    *_ATTACK_BONUS,
    *_DAMAGE_BONUS,
    "system.traits.size",
    *(f"{ability}.value" for ability in _ABILITIES),
)
_PATHS = Paths(
    stored=(
        *_VALUES,
        "system.attributes.hp.formula",
        "system.details.cr",
        "system.traits.ci.value",
        "system.traits.ci.custom",
        *defences.PATHS,
        f"{AC}.calcs",
        f"{AC}.formulas",
    ),
    live=(
        *_VALUES,
        "system.abilities.str.mod",
        "system.abilities.dex.mod",
        "system.attributes.prof",
        f"{AC}.value",
        f"{AC}.bonus",
        f"{AC}.min",
    ),
    item_types=("weapon", "equipment", "consumable", "feat", "class", "race"),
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
        "system.damage.base.types",
        "system.activities",
        "system.levels",
        "system.identifier",
        "system.source.rules",
    ),
    item_live=("system.magicAvailable", "system.magicalBonus", "system.armor.magicalBonus"),
)


def read(sheet: SheetBuilder) -> None:
    actor = sheet.actor
    dice = guesses.hit_dice(actor.text("system.attributes.hp.formula"))
    classes = {_class_name(item): item for item in sheet.items("class")}
    common.hit_points(sheet, _HIT_POINTS, "system.attributes.hp.max", dice)
    level = sum(item.number("system.levels") for item in sheet.items("class"))
    proficiency = (max(level, actor.number("system.details.cr"), 1) + 7) // 4
    common.attack(
        sheet,
        actor.derived("system.attributes.prof", proficiency),
        _bonus(actor, *_ATTACK_BONUS),
        _("for proficiency"),
    )
    common.scores(sheet, "system.abilities.str.value", "system.abilities.dex.value")
    strength = "system.abilities.str.mod"
    common.modifiers(sheet, strength, strength, "system.abilities.dex.mod")
    worn = [item for item in sheet.items("equipment") if item.flag("system.equipped")]
    shields = [item for item in worn if item.text("system.type.value") == "shield"]
    armour = next((item for item in worn if item.text("system.type.value") in _ARMOURS), None)
    read_ac(sheet, armour, shields[0] if shields else None)
    size.read_size(sheet, "system.traits.size", dice, _SIZES)
    common.training(sheet, sheet.items("feat"), " ".join(classes))
    if sheet.is_character:
        _attacks(sheet, classes)
    bonus = _bonus(actor, *_DAMAGE_BONUS)
    weapons = [
        items.weapon(sheet, each, classes.get("monk"), bonus) for each in sheet.items("weapon")
    ]
    weapons += items.features_that_attack(sheet, bonus)
    objects = [item for item in sheet.items("consumable") if item.flag("system.equipped")]
    blows = arm(sheet, weapons, [Shield(item) for item in shields], objects + worn)
    _immunity(sheet)
    read_nature(sheet, blows, multiattack.routines(sheet, blows))
    for each in blows.ready:
        if each is blows.chosen or each.kind is Kind.BARE_HAND or each.name in sheet.routine_names:
            items.hand_over(sheet, each)
    defences.read_damage_types(sheet, blows, weapons)
    defences.read_defences(sheet)


def _is_outdated(actor: Document) -> bool:
    """Whether an export is from before version 4, which gave items their activities."""

    def is_old(item: Document) -> bool:
        attacks = item.stored("system.activities") is None and any(map(item.stored, _BEFORE_4))
        return attacks or bool(
            item.text("system.armor.type") and not item.text("system.type.value")
        )

    typed_ac = actor.text(f"{AC}.value") and actor.stored(AC) == {
        "value": actor.stored(f"{AC}.value")
    }
    return bool(actor.stored("data") or typed_ac) or any(map(is_old, actor.entries("items")))


def _bonus(actor: Document, key: str, key_before_6: str) -> int:
    """Return a general bonus. A running version 6 sends effects on the old key to the new one."""
    return actor.number(key) + (0 if actor.is_live(key) else actor.number(key_before_6))


def _class_name(item: Document) -> str:
    return item.text("system.identifier") or item.words


def _attacks(sheet: SheetBuilder, classes: dict[str, Document]) -> None:
    feats = common.names(sheet.items("feat"))
    counts = [count for name, count in _EXTRA_ATTACKS.items() if name in feats]
    for name, item in classes.items():
        steps = _LEVELS_OF_EXTRA_ATTACKS.get(name, ())
        counts.append(1 + sum(item.number("system.levels") >= step for step in steps))
    attacks = max(counts, default=1)
    if attacks > 1:
        sheet.set("attacks", attacks, _("Extra Attack"))


def _immunity(sheet: SheetBuilder) -> None:
    typed = sheet.actor.text("system.traits.ci.custom").lower()
    if "grappled" in as_list(sheet.actor.stored("system.traits.ci.value")) or "grappl" in typed:
        sheet.set("holdable", False, _("immune to being grappled"))
    elif sheet.creature_type and sheet.creature_type != "ooze":
        sheet.set("holdable", True)


_LORE = Lore(
    ability_type="feat",
    creature_type="system.details.type.value",
    description="system.description.value",
    expand=items.with_values,
    is_rider=lambda feat: not multiattack.MULTIATTACK.search(feat.words),
)
_EQUIPPING = Equipping("system.equipped")
SYSTEM = System("d20", read, _PATHS, _EQUIPPING, items.is_dormant, _LORE, RECIPES, _is_outdated)
