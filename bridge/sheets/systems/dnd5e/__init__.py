"""Dungeons & Dragons fifth edition, under the 2014 rules and the 2024 ones."""

from bridge.sheets import common, guesses
from bridge.sheets.builder import Lore, SheetBuilder, System
from bridge.sheets.document import Document
from bridge.sheets.effects import as_list
from bridge.sheets.monsters import read_nature
from bridge.sheets.systems.dnd5e import items, multiattack
from bridge.sheets.systems.dnd5e.armour import AC, read_ac
from bridge.sheets.systems.dnd5e.recipes import RECIPES
from bridge.sheets.types import Equipping, HitPoints, Paths
from bridge.sheets.weapons import Shield, arm
from bridge.sheets.words import size
from bridge.translate import _

_HIT_POINTS = HitPoints("system.attributes.hp.value", "system.attributes.hp.temp", floor=0)
_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_ARMOURS = ("light", "medium", "heavy", "natural")
_EXTRA_ATTACKS = {"three extra attacks": 4, "two extra attacks": 3, "extra attack": 2}
_LEVELS_OF_EXTRA_ATTACKS: dict[str, tuple[int, ...]] = {
    "fighter": (5, 11, 20),
    **dict.fromkeys(("barbarian", "monk", "paladin", "ranger"), (5,)),
}
_ATTACK_BONUS = "system.rolls.attack.mwak.bonus"
_ATTACK_BONUS_BEFORE_6 = "system.bonuses.mwak.attack"

_ABILITIES = [f"system.abilities.{ability}" for ability in ("str", "dex", "con", "wis", "cha")]
_VALUES = (
    "system.attributes.hp.value",
    "system.attributes.hp.temp",
    "system.attributes.hp.max",
    f"{AC}.calc",
    f"{AC}.flat",
    f"{AC}.override",
    _ATTACK_BONUS,
    _ATTACK_BONUS_BEFORE_6,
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
        "system.damage.parts",
        "system.activities",
        "system.levels",
        "system.identifier",
        "system.source.rules",
    ),
    item_needless={"character": ("system.activities",)},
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
        _attack_bonus(actor),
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
    weapons = [
        items.weapon(item, classes.get("monk"), is_character=sheet.is_character)
        for item in sheet.items("weapon")
    ]
    objects = [item for item in sheet.items("consumable") if item.flag("system.equipped")]
    blows = arm(sheet, weapons, [Shield(item) for item in shields], objects + worn)
    _immunity(sheet)
    read_nature(sheet, blows, multiattack.routines(sheet, blows))


def _attack_bonus(actor: Document) -> int:
    """Version 6 moved it, and sends effects on the old key to the new one."""
    moved = actor.number(_ATTACK_BONUS)
    return moved if actor.is_live(_ATTACK_BONUS) else moved + actor.number(_ATTACK_BONUS_BEFORE_6)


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


_LORE = Lore((), "feat", "system.details.type.value", "system.description.value", items.with_dice)
SYSTEM = System("d20", read, _PATHS, Equipping("system.equipped"), items.is_dormant, _LORE, RECIPES)
