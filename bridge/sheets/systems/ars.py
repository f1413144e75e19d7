"""The Advanced Roleplaying System, for OSRIC and both editions of AD&D.

Experimental: written from an older copy of the system and from a module that builds its actors.
"""

from bridge.inputs import creature_fields
from bridge.inputs.readers import InputError
from bridge.sheets import common, guesses
from bridge.sheets.builder import SheetBuilder, System
from bridge.sheets.document import Document
from bridge.sheets.types import Equipping, HitPoints, Paths
from bridge.sheets.weapons import MAN_SIZED, Shield, Weapon, arm

_EQUIPPING = Equipping("system.location.state", on="equipped", off="carried")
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
        common.TOKEN_WIDTH,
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
        "system.attributes.size",
        "system.attack.type",
        "system.attack.magicBonus",
        "system.attack.modes.melee.enabled",
        "system.damage.normal",
        "system.advancement",
        "system.ranks",
    ),
)


def read(form: SheetBuilder) -> None:
    actor = form.actor
    dice = guesses.hit_dice(actor.text("system.hitdice"))
    place = HitPoints("system.attributes.hp.value", floor=_floor(actor))
    common.hit_points(form, place, "system.attributes.hp.max", dice)
    thac0 = form.need("thac0", "system.attributes.thaco.value", 20 - dice.attack_bonus)
    bonus = sum(actor.derived(f"system.mods.attack.{kind}", 0) for kind in ("value", "melee"))
    common.attack(form, thac0, bonus)
    if common.has_own_scores(form, *_SCORES):
        common.scores(form, *_SCORES)
        common.modifiers(
            form,
            "system.abilities.str.hit",
            "system.abilities.str.dmg",
            "system.abilities.dex.defensive",
            sign=-1,
            percentile=actor.number("system.abilities.str.percent"),
        )
    else:
        common.no_scores(form, dice)
    worn = [item for item in form.items("armor") if _is_equipped(item)]
    _armour_class(form, worn)
    common.size(form, "system.attributes.size", dice)
    skills = form.items("skill", "proficiency", "ability")
    common.training(form, skills, common.names(form.items("class")))
    _attacks(form)
    weapons = [_weapon(form, item) for item in form.items("weapon")] or _stat_block(form)
    arm(form, weapons, [Shield(item) for item in _protections(worn, "shield")])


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


def _armour_class(form: SheetBuilder, worn: list[Document]) -> None:
    actor, key = form.actor, "system.mods.ac.value"
    bare = "system.attributes.ac.value"
    ac = actor.number(bare, _WORST_AC) if form.is_character else form.need("ac", bare, _WORST_AC)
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
        ("ring or cloak", ring - actor.derived("system.armorClass.cloak", 0)),
        ("spells and other effects", actor.derived(key, 0)),
    ]
    ac -= sum(map(_rating, shields)) + form.stats["dexterity_bonus"] + sum(p for _, p in magic)
    total = "system.armorClass.normal"
    common.total_ac(form, total, min(ac, _WORST_AC), -actor.set_aside(key), _WORST_AC)
    common.grab_ac(form, magic)
    form.worsen_ac_by(key, step=-1, prone=_PRONE)


def _attacks(form: SheetBuilder) -> None:
    """The best rate among its classes. Specialisation is with a weapon, so it does not count."""
    rates: dict[float, tuple[int | str, str]] = {}
    for item in form.items("class"):
        reached = item.entries("system.ranks")[: len(item.entries("system.advancement"))]
        written = reached[-1].text("numatks") if reached else ""
        try:
            rate = creature_fields.READERS["attacks"](written.removesuffix("/1") or 1)
        except InputError:
            form.doubt("attacks", f'{item.name} gives "{written}" attacks; that is left out.')
        else:
            rates[rate if isinstance(rate, int) else int(rate[0]) / 2] = rate, item.name
    if max(rates, default=1) > 1:
        rate, name = rates[max(rates)]
        form.set("attacks", rate, f"its level as {name}")


def _weapon(form: SheetBuilder, item: Document) -> Weapon:
    large = item.text("system.attributes.size") == "large"
    return Weapon(
        item,
        damage=item.text("system.damage.normal"),
        plus=item.number("system.attack.magicBonus"),
        melee=item.text("system.attack.type") not in ("ranged", "thrown")
        or item.flag("system.attack.modes.melee.enabled"),
        two_handed=large and form.stats["size"] in MAN_SIZED,
        equipped=_is_equipped(item),
    )


def _stat_block(form: SheetBuilder) -> list[Weapon]:
    """A monster with no weapon items has a line such as "1-3/1-3/2-8" or "1-8 (weapon)"."""
    line = form.actor.text("system.damage")
    name = "its weapon" if "weapon" in line.lower() else "its damage line"
    blow = Document({"name": name}, form.doubts)
    parts = [part.partition("(")[0].strip() for part in line.split("/")]
    return [] if form.is_character else [Weapon(blow, damage=part) for part in parts]


def _is_dormant(item: Document) -> bool:
    return item.type in ("weapon", "armor", "item") and not _is_equipped(item)


SYSTEM = System("2e", read, _PATHS, _EQUIPPING, _is_dormant)
