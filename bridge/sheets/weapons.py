"""Which of a sheet's weapons a creature wrestles with, and what is in its other hand."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

from msgspec import Struct

from bridge.sheets.damage import read_damage
from bridge.sheets.document import Document
from bridge.sheets.draft import Draft
from bridge.sheets.model import Gear


def _words(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b({alternatives})s?\b")


_MADE = _words(
    r"\w*(sword|axe|club|hammer|staff)|blade|dagger|knife|mace|flail|morningstar|cudgel|cane|spear"
    r"|javelin|lance|trident|fork|pike|halberd|glaive|pole ?arm|scimitar|sickle|whip"
)
_BODY = _words("bite|claw|talon|beak|fist|hoof|hooves|horn|tusk|tail|sting|tentacle|touch|bump")
_NO_BLOW = _words(
    r"breath|gaze|song|charm|spit|spray|squirt|spurt|jet|spore|gas|cloud|beam|ray|bolt|whirlwind"
    r"|thrown?|rock|boulder|(long|short|cross)?bow|sling|dart|effect|special|additional|power"
)
_NOW_AND_THEN = _words(r"trample|swoop|hug|squeeze|constrict|swallow(ed)?|hull|hold|drain|spike")
_BARE_HAND = _words("unarmed|punch")
_TWO_HANDED = _words("two.handed|2h|pole ?arm")


class Kind(IntEnum):
    """Of those that strike a blow, a later kind is chosen before an earlier."""

    NO_BLOW = 0
    BARE_HAND = 1
    NOW_AND_THEN = 2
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
def _kind(name: str, marked_natural: bool | None, is_character: bool) -> Kind:
    """Bestiaries mark bites as weapons and breath as melee, so a clear name counts for more."""
    name = name.lower()
    if _NO_BLOW.search(name) and not _MADE.search(name):
        return Kind.NO_BLOW
    if _BARE_HAND.search(name):
        return Kind.BARE_HAND
    made = bool(_MADE.search(name)) or "weapon" in name or name == "attack"
    body = bool(_BODY.search(name))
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
    ids = (thing.item.text("_id") for thing in things if thing.equipped)
    in_hand = held.item.text("_id") if held and held.equipped else None
    return Gear(in_hand or None, tuple(filter(None, ids)))


def arm(draft: Draft, weapons: Sequence[Weapon], shields: Sequence[Shield] = ()) -> None:
    """Fill in the weapon, the punch and the shield."""
    if shields:
        _take_shield(draft, shields)
    # Bestiaries often mark nothing as equipped; a player who does so means it.
    must_be_equipped = draft.is_character or any(weapon.equipped for weapon in weapons)
    blows = []
    for weapon in weapons:
        kind = _kind(weapon.item.name, weapon.natural, draft.is_character)
        harmless = weapon.damage == "0" or (not weapon.damage and kind is not Kind.HELD)
        put_away = weapon.equipped is False and must_be_equipped and kind is Kind.HELD
        if not weapon.melee or kind is Kind.NO_BLOW or harmless or put_away:
            continue
        if kind is Kind.BARE_HAND:
            _take_dice(draft, "punch", weapon)
        else:
            blows.append((kind, weapon))

    def merit(blow: tuple[Kind, Weapon]) -> tuple[Kind, bool, bool, float]:
        kind, weapon = blow
        damage = read_damage(weapon.damage)
        fits = not (shields and _needs_two_hands(weapon))
        return kind, fits, damage.sure, damage.average + weapon.plus

    held = None
    if blows:
        kind, best = max(blows, key=merit)
        held = best if kind is Kind.HELD else None
        _take_weapon(draft, best, natural=held is None)
        if held and ((draft.is_character and not held.equipped) or _is_a_choice(blows)):
            draft.guessed.append("weapon")
    draft.weapon = _gear(weapons, held)


def _is_a_choice(blows: list[tuple[Kind, Weapon]]) -> bool:
    return sum(kind is Kind.HELD for kind, _ in blows) > 1


def _take_shield(draft: Draft, shields: Sequence[Shield]) -> None:
    shield = shields[0]
    take = draft.set if shield.equipped else draft.guess
    take("shield", True, shield.item.name or "a shield")
    draft.shield = _gear(shields, shield)


def _take_dice(draft: Draft, field: str, weapon: Weapon) -> None:
    damage, name = read_damage(weapon.damage), weapon.item.name or "its attack"
    # A "Sword +1" often has its plus written into the dice as well. It counts once.
    repeated = weapon.plus if field == "weapon" and damage.dice.bonus == weapon.plus else 0
    dice = damage.plus(weapon.extra_damage - repeated)
    more = f", with {weapon.extra_damage:+} damage" if weapon.extra_damage else ""
    draft.set(field, dice, name + more)
    if not damage.sure:
        draft.doubt(field, f'The damage of {name} is "{weapon.damage}", taken as {dice}.')


def _take_weapon(draft: Draft, weapon: Weapon, *, natural: bool) -> None:
    name = weapon.item.name or "its attack"
    _take_dice(draft, "weapon", weapon)
    draft.set("weapon_bonus", weapon.plus, name)
    if natural is weapon.natural or (draft.is_character and not natural):
        draft.set("natural_weapon", natural, name)
    else:
        draft.guess("natural_weapon", natural, f"from the name {name}")
    if natural or not _needs_two_hands(weapon):
        return
    if draft.stats.get("shield"):
        draft.doubt("two_handed", f"{name} needs two hands but a shield is in one, so it gets one.")
    else:
        draft.set("two_handed", True, name)
