"""Fantastic Depths, for BECMI and the Rules Cyclopedia."""

import math

from msgspec.structs import replace

from bridge.sheets import common, guesses
from bridge.sheets.builder import SheetBuilder, System
from bridge.sheets.document import Document
from bridge.sheets.guesses import HitDice
from bridge.sheets.types import Equipping, HitPoints, Paths
from bridge.sheets.weapons import Shield, Weapon, arm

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
        common.TOKEN_WIDTH,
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
        "system.weaponType",
        "system.level",
    ),
    item_live=("system.totalAC",),
    settings=("monsterAbilityScores",),
)
_NO_UPGRADE = 99


def read(form: SheetBuilder) -> None:
    actor = form.actor
    dice = guesses.hit_dice(actor.text("system.hp.hd"))
    common.hit_points(form, _HIT_POINTS, "system.hp.max", dice)
    if not form.is_character and actor.stored("system.hp.max") is None:
        # Until a maximum is stored, the system resets hit points to the Hit Dice's average.
        form.hit_points = replace(_HIT_POINTS, unrolled_path="system.hp.max")
        if actor.raw("system.hp.max") is None and "hp" not in form.guessed:
            common.unrolled_hit_points(form, dice)
    _thac0(form, dice)
    _scores(form, dice)
    worn = [item for item in form.items("armor") if item.flag("system.equipped")]
    shields = [item for item in worn if item.flag("system.isShield")]
    _armour_class(form, [item for item in worn if item not in shields], shields)
    classes = f"{actor.text('system.details.class')} {common.names(form.items('actorClass'))}"
    _size(form, dice, classes)
    _training(form, classes)
    damage = actor.derived("system.mod.combat.dmg", 0)
    weapons = [_weapon(item, damage) for item in form.items("weapon")]
    arm(form, weapons, [Shield(item) for item in shields])


def _thac0(form: SheetBuilder, dice: HitDice) -> None:
    path, bonus = "system.thac0.value", form.actor.derived("system.mod.combat.toHit", 0)
    if form.is_character or form.actor.raw(path) is not None:
        common.attack(form, form.need("thac0", path, 19 - dice.attack_bonus), bonus)
        return
    steps = dice.count + (dice.bonus > 0) - (dice.bonus < 0)
    thac0 = 20 - math.floor(steps) if steps <= 9 else max(math.floor(15.5 - steps / 2), 2)
    common.attack(form, thac0 if steps <= 35 else 1, bonus, "from its Hit Dice")


def _scores(form: SheetBuilder, dice: HitDice) -> None:
    actor = form.actor
    paths = [f"{path}.value" for path in _SCORES.values()]
    modified = form.is_character or form.context.settings.get("monsterAbilityScores") == "withmod"
    if not (modified or common.has_own_scores(form, *paths)):
        common.no_scores(form, dice)
        return
    common.scores(form, *paths)
    for field, path in _SCORES.items():
        total = form.stats[field] + actor.number(f"{path}.tempMod")
        if field not in form.guessed:
            form.set(field, actor.derived(f"{path}.total", total))
    if modified:
        strength = "system.abilities.str.mod"
        common.modifiers(form, strength, strength, "system.abilities.dex.mod")
    else:
        common.no_modifiers(form)


def _plus(armour: Document, better: int) -> int:
    """An effect on the item itself supplies its plus."""
    plain = armour.number("system.ac")
    total = armour.derived("system.totalAC", plain + better * armour.number("system.mod"))
    return better * (total - plain)


def _armour_class(form: SheetBuilder, worn: list[Document], shields: list[Document]) -> None:
    actor, unarmoured = form.actor, form.tables.unarmoured_ac
    # A hide counts even when it is stored as not equipped.
    hides = [item for item in form.items("armor") if item.flag("system.natural")]
    magic = [("rings and spells", actor.derived("system.mod.ac", 0))]
    ac = unarmoured - actor.derived("system.mod.baseAc", 0)
    for armour in (worn + hides)[:1]:
        ac = armour.number("system.ac", unarmoured)
        magic.append((armour.name, _plus(armour, better=-1)))
    for shield in shields[:1]:
        ac -= shield.number("system.ac")
        magic.append((shield.name, _plus(shield, better=1)))
    ac -= form.stats["dexterity_bonus"] + sum(plus for _, plus in magic)
    cap = actor.derived("system.mod.upgradeAc", _NO_UPGRADE)
    common.total_ac(form, "system.ac.total", min(ac, cap), -actor.set_aside("system.mod.ac"), cap)
    common.grab_ac(form, magic)
    form.worsen_ac_by("system.mod.ac", step=-1)


def _size(form: SheetBuilder, dice: HitDice, classes: str) -> None:
    path = "system.details.size"
    # Every character starts as M, halflings too.
    if form.is_character and form.actor.text(path) in ("M", ""):
        species = f"{form.actor.text('system.details.species')} {classes}"
        common.guess_size(form, dice, f"{species} {common.names(form.items('species'))}")
    else:
        common.size(form, path, dice, _SIZES)


def _training(form: SheetBuilder, classes: str) -> None:
    actor = form.actor
    common.training(form, form.items("skill"), classes)
    if actor.text("system.details.classKey") == "MY":
        form.set("monk", True, "its class")
    for item in form.items("mastery"):
        rank = _MASTERY.get(item.text("system.level"))
        if rank and (item.text("system.weaponType") == "wr" or "wrestling" in item.name.lower()):
            form.set("mastery", rank, f"its mastery of {item.name}")
    abilities = common.names(form.items("specialAbility")).lower()
    if form.is_character and "multiple attacks" in abilities:
        level = actor.find_number("system.details.level") or 1
        form.guess("attacks", min(max(1 + level // 12, 2), 4), "Multiple Attacks, by level")


def _weapon(item: Document, damage_bonus: int) -> Weapon:
    plus = item.number("system.mod.toHit")
    return Weapon(
        item,
        damage=item.text("system.damageRoll"),
        plus=plus,
        extra_damage=damage_bonus + item.number("system.mod.dmg") - plus,
        melee=item.raw("system.canMelee") is not False,
        two_handed=item.text("system.grip") == "2H",
        natural=item.flag("system.natural"),
        equipped=item.flag("system.equipped"),
    )


def _is_dormant(item: Document) -> bool:
    return item.flag("system.equippable") and not item.flag("system.equipped")


SYSTEM = System("classic", read, _PATHS, Equipping("system.equipped"), _is_dormant)
