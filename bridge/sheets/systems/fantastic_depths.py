"""Fantastic Depths, for BECMI and the Rules Cyclopedia."""

import math

from msgspec.structs import replace

from bridge.sheets import fields, guesses
from bridge.sheets.document import Document
from bridge.sheets.draft import Draft, System
from bridge.sheets.guesses import HitDice
from bridge.sheets.model import Equipping, HitPoints, Paths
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
        fields.TOKEN_WIDTH,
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


def read(draft: Draft) -> None:
    actor = draft.actor
    dice = guesses.hit_dice(actor.text("system.hp.hd"))
    fields.hit_points(draft, _HIT_POINTS, "system.hp.max", dice)
    if not draft.is_character and actor.stored("system.hp.max") is None:
        # Until a maximum is stored, the system resets hit points to the Hit Dice's average.
        draft.hit_points = replace(_HIT_POINTS, unrolled_path="system.hp.max")
        if actor.raw("system.hp.max") is None and "hp" not in draft.guessed:
            fields.unrolled_hit_points(draft, dice)
    _thac0(draft, dice)
    _scores(draft, dice)
    worn = [item for item in draft.items("armor") if item.flag("system.equipped")]
    shields = [item for item in worn if item.flag("system.isShield")]
    _armour_class(draft, [item for item in worn if item not in shields], shields)
    classes = f"{actor.text('system.details.class')} {fields.names(draft.items('actorClass'))}"
    _size(draft, dice, classes)
    _training(draft, classes)
    damage = actor.derived("system.mod.combat.dmg", 0)
    weapons = [_weapon(item, damage) for item in draft.items("weapon")]
    arm(draft, weapons, [Shield(item) for item in shields])


def _thac0(draft: Draft, dice: HitDice) -> None:
    path, bonus = "system.thac0.value", draft.actor.derived("system.mod.combat.toHit", 0)
    if draft.is_character or draft.actor.raw(path) is not None:
        fields.attack(draft, draft.need("thac0", path, 19 - dice.attack_bonus), bonus)
        return
    steps = dice.count + (dice.bonus > 0) - (dice.bonus < 0)
    thac0 = 20 - math.floor(steps) if steps <= 9 else max(math.floor(15.5 - steps / 2), 2)
    fields.attack(draft, thac0 if steps <= 35 else 1, bonus, "from its Hit Dice")


def _scores(draft: Draft, dice: HitDice) -> None:
    actor = draft.actor
    paths = [f"{path}.value" for path in _SCORES.values()]
    modified = draft.is_character or draft.context.settings.get("monsterAbilityScores") == "withmod"
    if not (modified or fields.has_own_scores(draft, *paths)):
        fields.no_scores(draft, dice)
        return
    fields.scores(draft, *paths)
    for field, path in _SCORES.items():
        total = draft.stats[field] + actor.number(f"{path}.tempMod")
        if field not in draft.guessed:
            draft.set(field, actor.derived(f"{path}.total", total))
    if modified:
        strength = "system.abilities.str.mod"
        fields.modifiers(draft, strength, strength, "system.abilities.dex.mod")
    else:
        fields.no_modifiers(draft)


def _plus(armour: Document, better: int) -> int:
    """An effect on the item itself supplies its plus."""
    plain = armour.number("system.ac")
    total = armour.derived("system.totalAC", plain + better * armour.number("system.mod"))
    return better * (total - plain)


def _armour_class(draft: Draft, worn: list[Document], shields: list[Document]) -> None:
    actor, unarmoured = draft.actor, draft.tables.unarmoured_ac
    # A hide counts even when it is stored as not equipped.
    hides = [item for item in draft.items("armor") if item.flag("system.natural")]
    magic = [("rings and spells", actor.derived("system.mod.ac", 0))]
    ac = unarmoured - actor.derived("system.mod.baseAc", 0)
    for armour in (worn + hides)[:1]:
        ac = armour.number("system.ac", unarmoured)
        magic.append((armour.name, _plus(armour, better=-1)))
    for shield in shields[:1]:
        ac -= shield.number("system.ac")
        magic.append((shield.name, _plus(shield, better=1)))
    ac -= draft.stats["dexterity_bonus"] + sum(plus for _, plus in magic)
    cap = actor.derived("system.mod.upgradeAc", _NO_UPGRADE)
    fields.total_ac(draft, "system.ac.total", min(ac, cap), -actor.set_aside("system.mod.ac"), cap)
    fields.grab_ac(draft, magic)
    draft.worsen_ac_by("system.mod.ac", step=-1)


def _size(draft: Draft, dice: HitDice, classes: str) -> None:
    path = "system.details.size"
    # Every character starts as M, halflings too.
    if draft.is_character and draft.actor.text(path) in ("M", ""):
        species = f"{draft.actor.text('system.details.species')} {classes}"
        fields.guess_size(draft, dice, f"{species} {fields.names(draft.items('species'))}")
    else:
        fields.size(draft, path, dice, _SIZES)


def _training(draft: Draft, classes: str) -> None:
    actor = draft.actor
    fields.training(draft, draft.items("skill"), classes)
    if actor.text("system.details.classKey") == "MY":
        draft.set("monk", True, "its class")
    for item in draft.items("mastery"):
        rank = _MASTERY.get(item.text("system.level"))
        if rank and (item.text("system.weaponType") == "wr" or "wrestling" in item.name.lower()):
            draft.set("mastery", rank, f"its mastery of {item.name}")
    abilities = fields.names(draft.items("specialAbility")).lower()
    if draft.is_character and "multiple attacks" in abilities:
        level = actor.find_number("system.details.level") or 1
        draft.guess("attacks", min(max(1 + level // 12, 2), 4), "Multiple Attacks, by level")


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
