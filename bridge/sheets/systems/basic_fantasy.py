"""Basic Fantasy RPG. Its AC is typed by hand, and nothing is marked as equipped."""

import re
from bisect import bisect_right

from bridge.sheets import common, guesses
from bridge.sheets.builder import Lore, SheetBuilder, System
from bridge.sheets.document import Document
from bridge.sheets.guesses import HitDice
from bridge.sheets.messages import ROLL, Probe, Recipe
from bridge.sheets.monsters import read_nature, routine
from bridge.sheets.types import HitPoints, Paths
from bridge.sheets.weapons import Blows, Shield, Weapon, arm
from bridge.sheets.words import size
from bridge.sheets.words.weapon_names import Kind
from bridge.translate import _

_HIT_POINTS = HitPoints("system.hitPoints.value")
_AC = "system.armorClass.value"
_ATTACK = "system.attackBonus.value"
_NUMBERS = (
    _HIT_POINTS.path,
    "system.hitPoints.max",
    _AC,
    _ATTACK,
    "system.abilities.str.value",
    "system.abilities.dex.value",
)
_PATHS = Paths(
    stored=(
        *_NUMBERS,
        "system.hitDice.number",
        "system.hitDice.size",
        "system.hitDice.mod",
        "system.class.value",
        "system.race.value",
    ),
    live=(*_NUMBERS, "system.abilities.str.bonus", "system.abilities.dex.bonus"),
    unsaved=(_HIT_POINTS.path, "system.hitPoints.max"),
    item_types=("weapon", "armor", "item", "feature"),
    item_stored=(
        _AC,
        "system.damage.value",
        "system.bonusAb.value",
        "system.size.value",
    ),
)
_SHIELD = re.compile("shield|buckler|schild|bouclier|escudo|scudo")
# A monster's attack bonus rises by one at each of these Hit Dice.
_ATTACK_STEPS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 32)


def read(sheet: SheetBuilder) -> None:
    actor = sheet.actor
    sides = guesses.hit_dice("1" + actor.text("system.hitDice.size")).sides
    count, bonus = actor.number("system.hitDice.number", 1), actor.number("system.hitDice.mod")
    dice = HitDice(max(count, 0), sides, bonus)
    common.hit_points(sheet, _HIT_POINTS, "system.hitPoints.max", dice)
    if sheet.is_character:
        common.attack(sheet, sheet.need("attack_bonus", _ATTACK, 1))
        common.scores(sheet, "system.abilities.str.value", "system.abilities.dex.value")
        strength = "system.abilities.str.bonus"
        common.modifiers(sheet, strength, strength, "system.abilities.dex.bonus")
    else:
        by_dice = actor.derived(_ATTACK, bisect_right(_ATTACK_STEPS, count))
        common.attack(sheet, by_dice, source=_("from its Hit Dice"))
        common.no_scores(sheet, dice)
    sheet.set("ac", sheet.need("ac", _AC, sheet.tables.unarmoured_ac))
    sheet.worsen_ac_by(_AC, step=-1)
    carried = sheet.items("armor", "item")
    rings = [item for item in carried if guesses.is_protection(item.name)]
    shields = [item for item in sheet.items("armor") if _SHIELD.search(item.words)]
    suits = [item for item in sheet.items("armor") if item not in shields + rings]
    _grab_ac(sheet, suits, shields, rings)
    size.guess_size(sheet, dice, race=actor.text("system.race.value"))
    common.training(sheet, sheet.items("feature"), actor.text("system.class.value"))
    weapons = [_weapon(item) for item in sheet.items("weapon")]
    blows = arm(sheet, weapons, [Shield(item, equipped=None) for item in shields])
    _doubt_gear(sheet, blows)
    read_nature(sheet, blows, routine.by_line(blows, sheet.biography) or routine.by_names(blows))


def _doubt_gear(sheet: SheetBuilder, blows: Blows) -> None:
    """Tell the DM which of a character's gear is taken as in use, where that is a choice."""
    fields = [field for field in ("shield", "magic_ac") if sheet.stats.get(field)]
    if sum(each.kind is Kind.HELD for each in blows.ready) > 1:
        fields.insert(0, "weapon")
    if fields and sheet.is_character:
        doubt = _("The sheet does not say what is in use, so these are taken to be: {gear}.")
        sheet.doubts.append(doubt.format(gear=", ".join(sheet.sources[each] for each in fields)))


def _grab_ac(sheet: SheetBuilder, *kinds: list[Document]) -> None:
    """Set the grab AC, taking the best carried item of each kind as worn."""
    bare = sheet.tables.unarmoured_ac

    def magic(item: Document) -> int:
        gain = item.number(_AC, bare) - bare if guesses.is_bracers(item.name) else 0
        return gain if gain > 0 else guesses.plus_in(item.name)

    best = [max(kind, key=magic) for kind in kinds if kind]
    common.grab_ac(sheet, [(item.name, magic(item)) for item in best])
    if sheet.stats["magic_ac"]:
        sheet.guessed += "magic_ac", "grab_ac"


def _weapon(item: Document) -> Weapon:
    return Weapon(
        item,
        damage=item.text("system.damage.value"),
        plus=item.number("system.bonusAb.value"),
        two_handed=item.text("system.size.value").upper() == "L",
    )


# The system writes these words in English, whatever the table's language.
_WEAPON = Probe("message.flavor", ".chat-item-name", pattern=" attack with (.+)")
_ITEM = Probe("message.flavor", ".chat-item-name", pattern=" - (.+)")
_RECIPES = (
    Recipe(
        (_WEAPON, ROLL["total"]),
        _WEAPON,
        facts={**ROLL, "missile": Probe("message.flavor", pattern="Ranged attack with ")},
    ),
    Recipe((_ITEM,), _ITEM, spell=True, item_type="spell"),
)
SYSTEM = System(
    "basic_fantasy",
    read,
    _PATHS,
    lore=Lore(("system.biography",), "feature", rules_in_biography=True),
    recipes=_RECIPES,
)
