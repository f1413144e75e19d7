"""Fantastic Depths, for BECMI and the Rules Cyclopedia."""

import math
import re

from msgspec.structs import replace

from bridge.sheets import common, guesses
from bridge.sheets.builder import Lore, SheetBuilder, System
from bridge.sheets.document import Document
from bridge.sheets.guesses import HitDice
from bridge.sheets.messages import ROLL, THAC0, Probe, Recipe, equals, markup
from bridge.sheets.monsters import read_nature, routine
from bridge.sheets.monsters.clutch_words import COILS
from bridge.sheets.types import Equipping, HitPoints, Paths
from bridge.sheets.weapons import Blows, Shield, Weapon, arm
from bridge.sheets.words import size
from bridge.translate import _

_HIT_POINTS = HitPoints("system.hp.value")
_SIZES = {"t": "tiny", "s": "small", "m": "medium", "l": "large", "g": "huge", "i": "gargantuan"}
_MASTERY = {
    "skilled": "skilled",
    "expert": "expert",
    "master": "master",
    "grandMaster": "grand_master",
}
_SCORES = {"strength": "system.abilities.str", "dexterity": "system.abilities.dex"}
_NUMBERS = (
    "system.hp.value",
    "system.hp.max",
    "system.thac0.value",
    "system.abilities.str.value",
    "system.abilities.dex.value",
)
_PATHS = Paths(
    stored=(
        *_NUMBERS,
        "system.hp.hd",
        "system.abilities.str.tempMod",
        "system.abilities.dex.tempMod",
        "system.details.size",
        "system.details.class",
        "system.details.classKey",
        "system.details.species",
        "system.details.level",
        "system.details.attacks",
        "system.activeLight",
    ),
    live=(
        *_NUMBERS,
        "system.abilities.str.total",
        "system.abilities.dex.total",
        "system.abilities.str.mod",
        "system.abilities.dex.mod",
        "system.ac.total",
        "system.mod.ac",
        "system.mod.baseAc",
        "system.mod.upgradeAc",
        "system.mod.combat.toHit",
        "system.mod.combat.dmg",
    ),
    item_types=(
        "weapon",
        "armor",
        "item",
        "light",
        "skill",
        "mastery",
        "specialAbility",
        "condition",
        "actorClass",
        "species",
    ),
    item_stored=(
        "system.equipped",
        "system.equippable",
        "system.natural",
        "system.mod",
        "system.ac",
        "system.isShield",
        "system.damageRoll",
        "system.canMelee",
        "system.grip",
        "system.quantity",
        "system.weaponType",
        "system.level",
        "system.category",
    ),
    item_live=("system.totalAC",),
    settings=("monsterAbilityScores", "toHitSystem"),
)
_NO_UPGRADE = 99


def read(sheet: SheetBuilder) -> None:
    actor = sheet.actor
    dice = guesses.hit_dice(actor.text("system.hp.hd"))
    common.hit_points(sheet, _HIT_POINTS, "system.hp.max", dice)
    if not sheet.is_character and actor.stored("system.hp.max") is None:
        # Until a maximum is stored, the system resets hit points to the Hit Dice's average.
        sheet.hit_points = replace(_HIT_POINTS, unrolled_path="system.hp.max")
        if actor.raw("system.hp.max") is None and "hp" not in sheet.guessed:
            common.unrolled_hit_points(sheet, dice)
    _thac0(sheet, dice)
    _scores(sheet, dice)
    worn = [item for item in sheet.items("armor") if item.flag("system.equipped")]
    shields = [item for item in worn if item.flag("system.isShield")]
    _armour_class(sheet, [item for item in worn if item not in shields], shields)
    classes = f"{actor.text('system.details.class')} {common.names(sheet.items('actorClass'))}"
    _size(sheet, dice, classes)
    _training(sheet, classes)
    damage = actor.derived("system.mod.combat.dmg", 0)
    weapons = [_weapon(item, damage) for item in sheet.items("weapon")]
    lit = actor.text("system.activeLight")
    lights = [item for item in sheet.items("light") if lit and item.text("_id") == lit]
    blows = arm(sheet, weapons, [Shield(item) for item in shields], lights)
    read_nature(sheet, blows, [routine.by_total(blows, _blows_a_round(sheet, blows))])


def _blows_a_round(sheet: SheetBuilder, blows: Blows) -> int:
    """Return a monster's blows a round: the first number of "3/6" or "2-8", less any squeeze."""
    total = re.match("[0-9]{0,2}", sheet.actor.text("system.details.attacks"))
    count = int(total[0] or 1) if total else 1
    squeezes = any(COILS.name.search(ability.item.words) for ability in sheet.abilities)
    return count - 1 if squeezes and len(blows.ordinary()) < count else count


def _thac0(sheet: SheetBuilder, dice: HitDice) -> None:
    path, bonus = "system.thac0.value", sheet.actor.derived("system.mod.combat.toHit", 0)
    if sheet.is_character or sheet.actor.raw(path) is not None:
        common.attack(sheet, sheet.need("thac0", path, 19 - dice.attack_bonus), bonus)
        return
    steps = dice.count + (dice.bonus > 0) - (dice.bonus < 0)
    thac0 = 20 - math.floor(steps) if steps <= 9 else max(math.floor(15.5 - steps / 2), 2)
    common.attack(sheet, thac0 if steps <= 35 else 1, bonus, _("from its Hit Dice"))


def _scores(sheet: SheetBuilder, dice: HitDice) -> None:
    actor = sheet.actor
    paths = [f"{path}.value" for path in _SCORES.values()]
    modified = sheet.is_character or sheet.context.settings.get("monsterAbilityScores") == "withmod"
    if not (modified or common.has_own_scores(sheet, *paths)):
        common.no_scores(sheet, dice)
        return
    common.scores(sheet, *paths)
    for field, path in _SCORES.items():
        total = sheet.stats[field] + actor.number(f"{path}.tempMod")
        if field not in sheet.guessed:
            sheet.set(field, actor.derived(f"{path}.total", total))
    if modified:
        strength = "system.abilities.str.mod"
        common.modifiers(sheet, strength, strength, "system.abilities.dex.mod")
    else:
        common.no_modifiers(sheet)


def _plus(armour: Document, better: int) -> int:
    """Return an armour's magical plus, including that of an effect on the item itself."""
    plain = armour.number("system.ac")
    total = armour.derived("system.totalAC", plain + better * armour.number("system.mod"))
    return better * (total - plain)


def _armour_class(sheet: SheetBuilder, worn: list[Document], shields: list[Document]) -> None:
    actor, unarmoured = sheet.actor, sheet.tables.unarmoured_ac
    # A hide counts even when it is stored as not equipped.
    hides = [item for item in sheet.items("armor") if item.flag("system.natural")]
    magic = [(_("rings and spells"), actor.derived("system.mod.ac", 0))]
    ac = unarmoured - actor.derived("system.mod.baseAc", 0)
    for armour in (worn + hides)[:1]:
        ac = armour.number("system.ac", unarmoured)
        magic.append((armour.name, _plus(armour, better=-1)))
    for shield in shields[:1]:
        ac -= shield.number("system.ac")
        magic.append((shield.name, _plus(shield, better=1)))
    ac -= sheet.stats["dexterity_bonus"] + sum(plus for _, plus in magic)
    for bracers in (item for item in worn[:1] if guesses.is_bracers(item.name)):
        magic.append((bracers.name, unarmoured - bracers.number("system.ac", unarmoured)))
    cap = actor.derived("system.mod.upgradeAc", _NO_UPGRADE)
    common.total_ac(sheet, "system.ac.total", min(ac, cap), -actor.set_aside("system.mod.ac"), cap)
    common.grab_ac(sheet, magic)
    sheet.worsen_ac_by("system.mod.ac", step=-1)


def _size(sheet: SheetBuilder, dice: HitDice, classes: str) -> None:
    path = "system.details.size"
    # Every character starts as M, halflings too.
    if sheet.is_character and sheet.actor.text(path) in ("M", ""):
        species = f"{sheet.actor.text('system.details.species')} {classes}"
        size.guess_size(sheet, dice, f"{species} {common.names(sheet.items('species'))}")
    else:
        size.read_size(sheet, path, dice, _SIZES)
        if not sheet.is_character:
            size.outgrow_large(sheet, dice)


def _training(sheet: SheetBuilder, classes: str) -> None:
    actor = sheet.actor
    common.training(sheet, sheet.items("skill"), classes)
    if actor.text("system.details.classKey") == "MY":
        sheet.set("monk", True, _("its class"))
    for item in sheet.items("mastery"):
        rank = _MASTERY.get(item.text("system.level"))
        if rank and (item.text("system.weaponType") == "wr" or "wrestling" in item.words):
            sheet.set("mastery", rank, _("its mastery of {name}").format(name=item.name))
        elif rank:
            doubt = _(
                "What its mastery of {name} adds to that weapon is not read. Correct its weapon."
            )
            sheet.doubt("weapon", doubt.format(name=item.name))
    abilities = common.names(sheet.items("specialAbility"))
    if sheet.is_character and "multiple attacks" in abilities:
        level = actor.find_number("system.details.level") or 1
        sheet.guess("attacks", min(max(1 + level // 12, 2), 4), _("Multiple Attacks, by level"))


def _weapon(item: Document, damage_bonus: int) -> Weapon:
    plus, natural = item.number("system.mod.toHit"), item.flag("system.natural")
    return Weapon(
        item,
        damage=item.text("system.damageRoll"),
        plus=plus,
        extra_damage=damage_bonus + item.number("system.mod.dmg") - plus,
        melee=item.raw("system.canMelee") is not False,
        two_handed=item.text("system.grip") == "2H",
        natural=natural,
        count=max(item.number("system.quantity"), 1) if natural else 1,
        equipped=item.flag("system.equipped"),
    )


def _is_dormant(item: Document) -> bool:
    return item.flag("system.equippable") and not item.flag("system.equipped")


_LORE = Lore(
    ("system.biography", "system.gm.notes"),
    "specialAbility",
    "system.details.monsterType",
    save="system.savingThrow",
    is_rider=lambda ability: ability.text("system.category") not in ("save", "class", "explore"),
)
_FLAGS = "message.flags.fantastic-depths"
_ITEM, _OWNER = Probe(f"{_FLAGS}.itemuuid"), Probe(f"{_FLAGS}.owneruuid")
# An item that is only shown has the same flags, but not this line.
_USED = markup(".attack-desc")
_RECIPES = (
    Recipe((_ITEM, _USED), _ITEM, spell=True, item_type="spell", attacker=_OWNER),
    Recipe(
        (_ITEM, _USED, ROLL["total"]),
        _ITEM,
        item_type="weapon",
        attacker=_OWNER,
        targets=Probe(f"{_FLAGS}.targets.*.targetuuid"),
        facts={
            **ROLL,
            "thac0": THAC0,
            "hit": Probe(f"{_FLAGS}.targets.*.success"),
            "formula": Probe(f"{_FLAGS}.damageRoll.damageFormula"),
            "missile": equals(f"{_FLAGS}.damageRoll.attackType", "missile"),
        },
        ascending=("toHitSystem", "aac"),
    ),
)
SYSTEM = System(
    "classic", read, _PATHS, Equipping("system.equipped"), _is_dormant, _LORE, recipes=_RECIPES
)
