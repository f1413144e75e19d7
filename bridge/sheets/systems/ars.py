"""The Advanced Roleplaying System, for OSRIC and both editions of AD&D.

Experimental: written from an older copy of the system and from a module that builds its actors.
"""

from bridge.inputs import creature_fields
from bridge.inputs.readers import InputError
from bridge.sheets import common, guesses
from bridge.sheets.builder import Lore, SheetBuilder, System
from bridge.sheets.document import Document
from bridge.sheets.monsters import read_nature, routine
from bridge.sheets.types import Equipping, HitPoints, Paths
from bridge.sheets.weapons import Shield, Weapon, arm
from bridge.sheets.words import size
from bridge.sheets.words.prose import any_word
from bridge.sheets.words.weapon_names import Kind, kind_by_name
from bridge.translate import _

_EQUIPPING = Equipping("system.location.state", on="equipped", off="carried")
_MAN_SIZED = ("tiny", "small", "medium")
_WARRIOR = any_word("fighter|paladin|ranger|warrior|barbarian|cavalier")
_WORST_AC = 10
_PRONE = 4  # The system gives that to melee attackers.
_SCORES = ("system.abilities.str.value", "system.abilities.dex.value")
_VALUES = (
    *_SCORES,
    "system.abilities.str.percent",
    "system.attributes.hp.value",
    "system.attributes.hp.max",
    "system.attributes.thaco.value",
    "system.attributes.ac.value",
    "system.attributes.size",
)
_PATHS = Paths(
    stored=(
        *_VALUES,
        "system.attributes.hp.min",
        "system.hitdice",
        "system.damage",
    ),
    live=(
        *_VALUES,
        "system.abilities.str.hit",
        "system.abilities.str.dmg",
        "system.abilities.dex.defensive",
        "system.armorClass.normal",
        "system.armorClass.ring",
        "system.armorClass.cloak",
        "system.mods.ac.value",
        "system.mods.ac.base",
        "system.mods.attack.value",
        "system.mods.attack.melee",
    ),
    item_types=("weapon", "armor", "item", "class", "race", "skill", "proficiency", "ability"),
    item_stored=(
        _EQUIPPING.path,
        "system.protection.type",
        "system.protection.ac",
        "system.protection.modifier",
        "system.attributes.magic",
        "system.attributes.type",
        "system.attributes.size",
        "system.attack.type",
        "system.attack.magicBonus",
        "system.attack.modes.melee.enabled",
        "system.damage.normal",
        "system.advancement",
        "system.ranks",
    ),
)


def read(sheet: SheetBuilder) -> None:
    actor = sheet.actor
    dice = guesses.hit_dice(actor.text("system.hitdice"))
    where = HitPoints("system.attributes.hp.value", floor=_floor(actor))
    common.hit_points(sheet, where, "system.attributes.hp.max", dice)
    thac0 = sheet.need("thac0", "system.attributes.thaco.value", 20 - dice.attack_bonus)
    bonus = sum(actor.derived(f"system.mods.attack.{kind}", 0) for kind in ("value", "melee"))
    common.attack(sheet, thac0, bonus)
    if common.has_own_scores(sheet, *_SCORES):
        common.scores(sheet, *_SCORES)
        common.modifiers(
            sheet,
            "system.abilities.str.hit",
            "system.abilities.str.dmg",
            "system.abilities.dex.defensive",
            sign=-1,
            percentile=actor.number("system.abilities.str.percent"),
        )
    else:
        common.no_scores(sheet, dice)
    worn = [item for item in sheet.items("armor") if _is_equipped(item)]
    _armour_class(sheet, worn)
    size.read_size(sheet, "system.attributes.size", dice)
    skills = sheet.items("skill", "proficiency", "ability")
    common.training(sheet, skills, common.names(sheet.items("class")))
    _attacks(sheet)
    weapons = [_weapon(sheet, item) for item in sheet.items("weapon")]
    shields = [Shield(item) for item in _protections(worn, "shield")]
    objects = [item for item in sheet.items("item") if _is_equipped(item)]
    blows = arm(sheet, weapons or _stat_block(sheet), shields, objects)
    read_nature(sheet, blows, routine.by_names(blows) if weapons else [blows.ready])


def _floor(actor: Document) -> int | None:
    floor = actor.find_number("system.attributes.hp.min")
    return None if floor is None else min(floor, 0)


def _is_equipped(item: Document) -> bool:
    return item.text(_EQUIPPING.path) == _EQUIPPING.on


def _protections(worn: list[Document], *kinds: str) -> list[Document]:
    return [item for item in worn if item.text("system.protection.type") in kinds]


def _rating(item: Document) -> int:
    return item.number("system.protection.ac")


def _plus(item: Document) -> int:
    return item.number("system.protection.modifier")


def _armour_class(sheet: SheetBuilder, worn: list[Document]) -> None:
    actor, key = sheet.actor, "system.mods.ac.value"
    bare = "system.attributes.ac.value"
    ac = actor.number(bare, _WORST_AC) if sheet.is_character else sheet.need("ac", bare, _WORST_AC)
    better = [item for item in _protections(worn, "armor", "warding") if _rating(item) < ac]
    suit = sorted(better, key=_rating)[:1]
    shields = _protections(worn, "shield")
    ac = min([ac, actor.derived("system.mods.ac.base", 0) or ac, *map(_rating, suit)])
    # As in the rule books, a ring or cloak adds nothing to magic armour.
    ring = max(map(_plus, _protections(worn, "ring", "cloak")), default=0)
    if any(item.flag("system.attributes.magic") for item in suit):
        ring = 0
    ring = -actor.derived("system.armorClass.ring", -ring)
    magic = [
        *((item.name, _plus(item)) for item in suit + shields + _protections(worn, "other")),
        (_("ring or cloak"), ring - actor.derived("system.armorClass.cloak", 0)),
        (_("spells and other effects"), actor.derived(key, 0)),
    ]
    ac -= sum(map(_rating, shields)) + sheet.stats["dexterity_bonus"] + sum(p for _, p in magic)
    total = "system.armorClass.normal"
    common.total_ac(sheet, total, min(ac, _WORST_AC), -actor.set_aside(key), _WORST_AC)
    # Bracers give an AC as armour does, but by magic alone.
    bracers = [(item.name, _WORST_AC - _rating(item)) for item in _protections(suit, "warding")]
    common.grab_ac(sheet, bracers + magic)
    sheet.worsen_ac_by(key, step=-1, prone=_PRONE)


def _is_warrior(item: Document, reached: list[Document]) -> bool:
    """Whether a class is a warrior's, by its name or by a THAC0 that improves at each level."""
    thac0 = reached[-1].find_number("thaco") if reached else None
    return thac0 == 21 - len(reached) or _WARRIOR.search(item.words) is not None


def _attacks(sheet: SheetBuilder) -> None:
    """Set the best rate of attacks among the classes. Weapon specialisation does not count."""
    rates: dict[float, tuple[int | str, str]] = {}
    warrior_level = 0
    for item in sheet.items("class"):
        level = len(item.entries("system.advancement"))
        reached = item.entries("system.ranks")[:level]
        written = reached[-1].text("numatks") if reached else ""
        if not written and _is_warrior(item, reached):
            warrior_level = max(warrior_level, level)
        try:
            rate = creature_fields.FIELDS["attacks"].read(written.removesuffix("/1") or 1)
        except InputError:
            doubt = _('{name} gives "{rate}" attacks; that is left out.')
            sheet.doubt("attacks", doubt.format(name=item.name, rate=written))
        else:
            rates[rate if isinstance(rate, int) else int(rate[0]) / 2] = rate, item.name
    common.warriors_attacks(sheet, warrior_level)
    if max(rates, default=1) > 1:
        rate, name = rates[max(rates)]
        sheet.set("attacks", rate, _("its level as {name}").format(name=name))


def _weapon(sheet: SheetBuilder, item: Document) -> Weapon:
    large = item.text("system.attributes.size") == "large"
    # Every character has Brawl, Grapple and Overbear, equipped for good.
    built_in = item.text("system.attributes.type") == "No-Drop"
    named = kind_by_name(item.words, sheet.is_character)
    return Weapon(
        item,
        damage=item.text("system.damage.normal"),
        plus=item.number("system.attack.magicBonus"),
        melee=item.text("system.attack.type") not in ("ranged", "thrown")
        or item.flag("system.attack.modes.melee.enabled"),
        two_handed=large and sheet.stats["size"] in _MAN_SIZED,
        natural=built_in or None,
        equipped=_is_equipped(item),
        kind=Kind.BARE_HAND if built_in and sheet.is_character and named is None else None,
    )


def _stat_block(sheet: SheetBuilder) -> list[Weapon]:
    """Return the weapons of a damage line such as "1-3/1-3/2-8" or "1-8 (weapon)"."""
    line = sheet.actor.text("system.damage")
    kind = Kind.HELD if "weapon" in line.lower() else Kind.NATURAL
    blow = Document({"name": _("its damage line")}, sheet.doubts)
    parts = [part.partition("(")[0].strip() for part in line.split("/")]
    return [] if sheet.is_character else [Weapon(blow, damage=part, kind=kind) for part in parts]


def _is_dormant(item: Document) -> bool:
    return item.type in ("weapon", "armor", "item") and not _is_equipped(item)


SYSTEM = System("2e", read, _PATHS, _EQUIPPING, _is_dormant, Lore(ability_type="ability"))
