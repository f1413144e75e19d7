"""Which of a sheet's weapons a creature wrestles with, and what is in its other hand."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

from msgspec import Struct

from bridge.sheets.builder import SheetBuilder
from bridge.sheets.damage import read_damage
from bridge.sheets.document import Document
from bridge.sheets.types import Gear
from engine import Size

MAN_SIZED = ("tiny", "small", "medium")


def _words(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b({alternatives})s?\b")


_MADE = _words(
    r"\w*(sword|axe|club|hammer|staff)|blade|dagger|knife|mace|flail|morningstar|cudgel|cane|spear"
    r"|javelin|lance|trident|fork|pike|halberd|glaive|pole ?arm|scimitar|sickle|whip"
    r"|maul|pick|rapier"
)
_BODY = _words(
    "bite|claw|talon|beak|fist|hoof|hooves|horn|tusk|tail|wing|sting|tentacle|pseudopod|touch|bump"
)
_MISSILE = _words("thrown?|rock|boulder|(long|short|cross)?bow|sling|dart|bolt")
_MONSTERS_POWER = _words(
    "breath|gaze|song|charm|spit|spray|squirt|spurt|jet|spore|gas|cloud|beam|ray|whirlwind|effect"
    "|special|additional|power"
)
_NOW_AND_THEN = _words(r"trample|swoop|hug|squeeze|constrict|swallow(ed)?|hull|hold|drain|spike")
_BARE_HAND = _words("unarmed|punch")
_TWO_HANDED = _words("two.handed|2h|pole ?arm")


class Kind(IntEnum):
    """A later kind is chosen before an earlier."""

    NO_BLOW = 0
    BARE_HAND = 1
    NOW_AND_THEN = 2
    """Natural, but needing a charge or a grip first, like a trample or a hug."""
    NATURAL = 3
    HELD = 4


class Weapon(Struct, frozen=True):
    """A weapon as its sheet has it. None wherever the system does not say."""

    item: Document
    damage: str
    plus: int = 0
    """Magic, to hit and to damage."""
    extra_damage: int = 0
    """What the system adds to the dice besides the plus and Strength."""
    melee: bool = True
    two_handed: bool = False
    natural: bool | None = None
    equipped: bool | None = None


class Shield(Struct, frozen=True):
    item: Document
    equipped: bool | None = True


@lru_cache(maxsize=512)
def _kind(name: str, marked_natural: bool | None, is_character: bool, size: Size) -> Kind:
    """Bestiaries mark bites as weapons and breath as melee, so a clear name counts for more."""
    name = name.lower()
    if not _MADE.search(name):
        if _MISSILE.search(name) or (not is_character and _MONSTERS_POWER.search(name)):
            return Kind.NO_BLOW
        if _BARE_HAND.search(name):
            return Kind.BARE_HAND
    # A goblin's nameless "Attack" is some weapon; an earth elemental's is not.
    nameless = "weapon" in name or (name == "attack" and size in MAN_SIZED)
    made, body = nameless or bool(_MADE.search(name)), bool(_BODY.search(name))
    if marked_natural is not None and (is_character or body == made):
        natural = marked_natural
    else:
        natural = body if body != made else not is_character
    if not natural:
        return Kind.HELD
    return Kind.NOW_AND_THEN if _NOW_AND_THEN.search(name) else Kind.NATURAL


@lru_cache(maxsize=512)
def _named_two_handed(name: str) -> bool:
    return _TWO_HANDED.search(name.lower()) is not None


def _needs_two_hands(weapon: Weapon) -> bool:
    return weapon.two_handed or _named_two_handed(weapon.item.name)


def _gear(things: Sequence[Weapon | Shield], held: Weapon | Shield | None) -> Gear:
    ids = [thing.item.text("_id") for thing in things if thing.equipped]
    in_hand = held.item.text("_id") if held and held.equipped else None
    return Gear(in_hand or None, tuple(filter(None, ids)))


def arm(form: SheetBuilder, weapons: Sequence[Weapon], shields: Sequence[Shield] = ()) -> None:
    """Fill in the weapon, the punch and the shield. The size must have been read."""
    if shields:
        _take_shield(form, shields)
    ready = _ready(form, weapons)
    if punches := ready.pop(Kind.BARE_HAND, None):
        _take_dice(form, "punch", _best(punches))
    held = None
    if choices := ready.get(Kind.HELD):
        fitting = [weapon for weapon in choices if not (shields and _needs_two_hands(weapon))]
        held = _best(fitting or choices)
        _take_weapon(form, held, natural=False)
        if len(choices) > 1 or (form.is_character and not held.equipped):
            form.guessed.append("weapon")
    elif ready:
        _take_weapon(form, _best(ready[max(ready)]), natural=True)
    form.weapon = _gear(weapons, held)


def _ready(form: SheetBuilder, weapons: Sequence[Weapon]) -> dict[Kind, list[Weapon]]:
    """Those that it could strike a foe with now, by kind."""
    # Bestiaries often mark nothing as equipped; a player who does so means it.
    must_be_equipped = form.is_character or any(weapon.equipped for weapon in weapons)
    ready: dict[Kind, list[Weapon]] = {}
    for weapon in weapons:
        kind = _kind(weapon.item.name, weapon.natural, form.is_character, form.stats["size"])
        harmless = weapon.damage == "0" or (not weapon.damage and kind is not Kind.HELD)
        put_away = weapon.equipped is False and must_be_equipped and kind is Kind.HELD
        if weapon.melee and kind is not Kind.NO_BLOW and not harmless and not put_away:
            ready.setdefault(kind, []).append(weapon)
    return ready


def _best(weapons: list[Weapon]) -> Weapon:
    return max(weapons, key=_merit) if len(weapons) > 1 else weapons[0]


def _merit(weapon: Weapon) -> tuple[bool, float]:
    damage = read_damage(weapon.damage)
    return damage.sure, damage.average + weapon.plus


def _take_shield(form: SheetBuilder, shields: Sequence[Shield]) -> None:
    shield = shields[0]
    take = form.set if shield.equipped else form.guess
    take("shield", True, shield.item.name or "a shield")
    form.shield = _gear(shields, shield)


def _take_dice(form: SheetBuilder, field: str, weapon: Weapon) -> None:
    damage, name = read_damage(weapon.damage), weapon.item.name or "its attack"
    # A "Sword +1" often has its plus written into the dice as well. It counts once.
    repeated = weapon.plus if field == "weapon" and damage.dice.bonus == weapon.plus else 0
    dice = damage.plus(weapon.extra_damage - repeated)
    more = f", with {weapon.extra_damage:+} damage" if weapon.extra_damage else ""
    form.set(field, dice, name + more)
    if not damage.sure:
        form.doubt(field, f'The damage of {name} is "{weapon.damage}", taken as {dice}.')


def _take_weapon(form: SheetBuilder, weapon: Weapon, *, natural: bool) -> None:
    name = weapon.item.name or "its attack"
    _take_dice(form, "weapon", weapon)
    form.set("weapon_bonus", weapon.plus, name)
    if natural is weapon.natural or (form.is_character and not natural):
        form.set("natural_weapon", natural, name)
    else:
        form.guess("natural_weapon", natural, f"from the name {name}")
    if natural or not _needs_two_hands(weapon):
        return
    if form.stats.get("shield"):
        form.doubt("two_handed", f"{name} needs two hands but a shield is in one, so it gets one.")
    else:
        form.set("two_handed", True, name)
