"""The adnd2e system.

Experimental: written from its source files, which change fast, and not from a real actor.
"""

from msgspec.structs import replace

from bridge.sheets import common, guesses
from bridge.sheets.builder import SheetBuilder, System
from bridge.sheets.document import Document
from bridge.sheets.guesses import HitDice
from bridge.sheets.messages import ROLL, Probe, Recipe, equals, markup
from bridge.sheets.monsters import read_nature, routine
from bridge.sheets.types import Equipping, HitPoints, Paths
from bridge.sheets.weapons import Shield, Weapon, arm
from bridge.sheets.words import size
from bridge.translate import _

_HP = "system.attributes.hp"
_THAC0 = "system.attributes.thac0"
_AC = "system.attributes.ac"
_PRONE = 2  # The system adds that to AC as each attack is rolled.
_SCORES = {"strength": "system.abilities.str.score", "dexterity": "system.abilities.dex.score"}
_MODIFIERS = (
    "system.abilities.str.mods.hitProb",
    "system.abilities.str.mods.damageAdj",
    "system.abilities.dex.mods.defensiveAdj",
)
_RACES = {"elf": {"dexterity": 1}, "halfling": {"strength": -1, "dexterity": 1}}
_WARRIORS = ("fighter", "paladin", "ranger")
# THAC0 improves by so many points every so many levels.
_PROGRESS = dict.fromkeys(_WARRIORS, (1, 1)) | {
    "cleric": (2, 3),
    "druid": (2, 3),
    "thief": (1, 2),
    "bard": (1, 2),
    "mage": (1, 3),
}
_VALUES = (
    *_SCORES.values(),
    "system.abilities.str.exceptional",
    f"{_HP}.value",
    f"{_HP}.max",
    f"{_HP}.temp",
    f"{_THAC0}.value",
    f"{_AC}.value",
)
_PATHS = Paths(
    stored=(
        *_VALUES,
        f"{_THAC0}.asFighterLevel",
        "system.hd",
        "system.attacks",
        "system.details.size",
    ),
    live=(*_VALUES, *_MODIFIERS, f"{_THAC0}.melee", f"{_AC}.normal"),
    item_types=(
        "weapon",
        "armor",
        "equipment",
        "class",
        "race",
        "nonweaponProficiency",
        "weaponProficiency",
    ),
    item_stored=(
        "system.equipped",
        "system.magicBonus",
        "system.category",
        "system.damageVsSM",
        "system.handsRequired",
        "system.baseAc",
        "system.isShield",
        "system.shieldAcBonus",
        "system.chassisId",
        "system.hpRolls",
        "system.raceId",
    ),
    item_live=("system.level",),
)


def read(sheet: SheetBuilder) -> None:
    worn = [item for item in sheet.items("armor") if item.flag("system.equipped")]
    shields = [item for item in worn if item.flag("system.isShield")]
    weapons = [_weapon(item) for item in sheet.items("weapon")]
    common.training(sheet, sheet.items("nonweaponProficiency", "weaponProficiency"))
    if sheet.actor.type == "creature":
        _creature(sheet)
        weapons += map(_attack, sheet.actor.entries("system.attacks"))
    else:
        _person(sheet, [item for item in worn if item not in shields][:1], shields[:1])
    objects = [item for item in sheet.items("equipment") if item.flag("system.equipped")]
    blows = arm(sheet, weapons, [Shield(item) for item in shields], objects)
    if sheet.actor.type == "creature":
        read_nature(sheet, blows, [routine.by_count(blows.ordinary())], sure=True)


def _creature(sheet: SheetBuilder) -> None:
    actor = sheet.actor
    count = max(actor.number("system.hd.count", 1), 0.5)
    dice = HitDice(
        count, max(actor.number("system.hd.dieType", 8), 1), actor.number("system.hd.bonus")
    )
    common.hit_points(sheet, HitPoints(f"{_HP}.value"), f"{_HP}.max", dice)
    if level := actor.number(f"{_THAC0}.asFighterLevel"):
        thac0 = actor.derived(f"{_THAC0}.value", _thac0("fighter", level))
    else:
        thac0 = sheet.need("thac0", f"{_THAC0}.value", 20 - dice.attack_bonus)
    common.attack(sheet, thac0)
    common.no_scores(sheet, dice)
    sheet.set("ac", sheet.need("ac", f"{_AC}.value", sheet.tables.unarmoured_ac))
    sheet.worsen_ac_by(f"{_AC}.value", step=1, prone=_PRONE)
    common.grab_ac(sheet)
    size.read_size(sheet, "system.details.size", dice)


def _person(sheet: SheetBuilder, suit: list[Document], shield: list[Document]) -> None:
    actor = sheet.actor
    common.hit_points(sheet, HitPoints(f"{_HP}.value", f"{_HP}.temp"), f"{_HP}.max", HitDice())
    race = "".join(item.text("system.raceId") for item in sheet.items("race")[:1])
    common.scores(sheet, *_SCORES.values())
    for field, change in _RACES.get(race, {}).items():
        if not actor.is_live(_SCORES[field]):
            source = _("on the sheet, {change:+} for race").format(change=change)
            sheet.set(field, sheet.stats[field] + change, source)
    exceptional = actor.number("system.abilities.str.exceptional")
    common.modifiers(sheet, *_MODIFIERS, sign=-1, percentile=exceptional)
    _classes(sheet)

    magic = [(item.name, item.number("system.magicBonus")) for item in suit + shield]
    ac = min((item.number("system.baseAc", 10) for item in suit), default=10)
    bracers = [(item.name, 10 - ac) for item in suit if guesses.is_bracers(item.name)]
    ac -= sum(item.number("system.shieldAcBonus") for item in shield)
    ac -= sheet.stats["dexterity_bonus"] + sum(plus for _, plus in magic)
    key = f"{_AC}.normal"
    sheet.set("ac", actor.derived(key, min(max(ac, -10), 10)), _(common.WORKED_OUT))
    sheet.worsen_ac_by(key, step=1, prone=_PRONE)
    # A ring has no place in the system's sum but as an effect on the total.
    common.grab_ac(sheet, [*bracers, *magic, (_("rings and spells"), -actor.added_to(key))])
    size.guess_size(sheet, HitDice(), race)


def _thac0(chassis: str, level: int) -> int:
    points, levels = _PROGRESS.get(chassis, _PROGRESS["mage"])
    return 20 - points * ((level - 1) // levels)


def _classes(sheet: SheetBuilder) -> None:
    """Set THAC0 and attacks by class. An export has no level, but a hit point roll for each."""
    actor, melee = sheet.actor, f"{_THAC0}.melee"
    levels = {
        item.text("system.chassisId"): item.derived(
            "system.level", max(len(item.entries("system.hpRolls")), 1)
        )
        for item in sheet.items("class")
    }
    # The system's melee THAC0 has Strength in it, unless there is no class to work it out from.
    strength = sheet.stats["strength_hit"] if levels else 0
    best = min((_thac0(chassis, level) for chassis, level in levels.items()), default=20)
    thac0 = actor.derived(melee, best - strength) + strength
    common.attack(sheet, thac0, source=_("from class and level"))
    if not actor.is_live(melee):
        sheet.guessed.append("thac0")
    common.warriors_attacks(sheet, max(levels.get(chassis, 0) for chassis in _WARRIORS))


def _weapon(item: Document) -> Weapon:
    return Weapon(
        item,
        damage=item.text("system.damageVsSM"),
        plus=item.number("system.magicBonus"),
        melee=item.text("system.category") not in ("bow", "crossbow"),
        two_handed=item.number("system.handsRequired") == 2,
        equipped=item.flag("system.equipped"),
    )


def _attack(line: Document) -> Weapon:
    count = max(line.number("count"), 1)
    return Weapon(line, damage=line.text("damage"), melee=line.type != "ranged", count=count)


def _is_dormant(item: Document) -> bool:
    return item.raw("system.equipped") is False


def _recipe(card: str, thac0: str, *when: Probe) -> Recipe:
    return Recipe(
        (*when, ROLL["total"], markup(f".adnd2e.{card}")),
        markup("h3", pattern=".* \N{EM DASH} (.+)"),
        facts={
            **ROLL,
            "thac0": Probe(f"actor.system.attributes.thac0.{thac0}"),
            "hit_mark": markup(".result.hit"),
            "miss_mark": markup(".result.miss"),
            "missile": equals("item.system.category", "thrown"),
            "doubled": equals("message.flags.adnd2e.critMultiplier", "[2-9]"),
        },
    )


def _martial_arts() -> Recipe:
    """Return the recipe for martial arts, whose roll is a bare die and whose card has damage."""
    # A leap or a burst of speed has the same card, with no target and with hints under its result.
    skill = ".formula + .formula + .result + .hint"
    recipe = _recipe(f"martial-arts-attack:not(:has({skill}))", "melee")
    facts = {fact: probe for fact, probe in recipe.facts.items() if fact != "total"}
    damage = markup("[data-action=applyDamage]", "data-amount")
    return replace(recipe, facts={**facts, "damage": damage, "unarmed": recipe.item})


_RECIPES = (
    _recipe("attack-roll", "melee", equals("message.flags.adnd2e.card", "attack")),
    _recipe("attack-roll", "value"),  # A creature's attack has no flags.
    _martial_arts(),
)
SYSTEM = System("2e", read, _PATHS, Equipping("system.equipped"), _is_dormant, recipes=_RECIPES)
