"""What a creature strikes with, and what is in its hands."""

import re
from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bridge.sheets.builder import SheetBuilder
from bridge.sheets.document import Document
from bridge.sheets.types import Arm, Gear
from bridge.sheets.words import kinds
from bridge.sheets.words.damage import read_damage, stated_otherwise
from bridge.sheets.words.numbers import in_figures
from bridge.sheets.words.weapon_names import (
    LIGHT,
    RATE,
    TWO_HANDED,
    Kind,
    kind_by_look,
    kind_by_name,
)
from bridge.translate import _

_BESIDE_THE_NAME = re.compile(
    r"^\d+ ?[x\N{MULTIPLICATION SIGN}]? | [x\N{MULTIPLICATION SIGN}] ?\d+$|[(+].*"
)


class Weapon(Struct, frozen=True, eq=False):
    """A weapon as its sheet has it. None wherever the system does not say."""

    item: Document
    damage: str
    plus: int = 0
    """The magical bonus to hit and to damage."""
    extra_damage: int = 0
    """What the system adds to the dice besides the plus and Strength."""
    melee: bool = True
    two_handed: bool = False
    natural: bool | None = None
    equipped: bool | None = None
    count: int = 1
    """How many blows a monster makes with this weapon."""
    kind: Kind | None = None
    """The kind, if the system states it. Otherwise `arm` works it out."""
    finesse: int = 0
    """What Dexterity gives beyond Strength, to hit and to damage."""
    plus_hurts: bool = True
    """False where the system leaves the plus out of damage."""

    @property
    def name(self) -> str:
        return self.item.name or _("its attack")

    @property
    def harmless(self) -> bool:
        has_dice = read_damage(self.damage).has_dice or "weapon" in self.damage.lower()
        no_dice = self.kind is not Kind.HELD and not has_dice
        return self.damage == "0" or no_dice

    @property
    def merit(self) -> tuple[bool, float]:
        damage = read_damage(self.damage)
        return damage.has_dice, damage.dice.average + self.plus + self.finesse

    def dice(self) -> str:
        """Return the damage without the plus, which a "Sword +1" often has in its dice too."""
        damage = read_damage(self.damage)
        repeated = self.plus if damage.dice.bonus == self.plus or not self.plus_hurts else 0
        return damage.plus(self.extra_damage - repeated)


class Shield(Struct, frozen=True):
    item: Document
    equipped: bool | None = True


class Blows(Struct, frozen=True):
    """The melee attacks that a creature could make now, harmless ones too."""

    ready: list[Weapon]
    chosen: Weapon | None
    """The attack that became the creature's `weapon`."""

    def ordinary(self) -> list[Weapon]:
        """Return the attacks that a routine is made of: the natural ones and the weapon in hand."""
        return [each for each in self.ready if each.kind is Kind.NATURAL or each is self.chosen]


def arm(
    sheet: SheetBuilder,
    weapons: Sequence[Weapon],
    shields: Sequence[Shield] = (),
    objects: Sequence[Document] = (),
) -> Blows:
    """Fill in the weapon, the punch, the shield and `carrying`. The `objects` are equipped."""
    if shields:
        _take_shield(sheet, shields)
    weapons = [replace(weapon, kind=_kind(sheet, weapon)) for weapon in weapons]
    sheet.arms = tuple(map(_as_arm, weapons))
    # Bestiaries often mark nothing as equipped; a player who does so means it.
    strict = sheet.is_character or any(weapon.equipped for weapon in weapons)
    at_hand = [
        weapon
        for weapon in weapons
        if not (strict and weapon.equipped is False and weapon.kind in (Kind.HELD, Kind.BOW))
    ]
    ready = [each for each in at_hand if each.kind not in (Kind.POWER, Kind.BOW)]
    for weapon in ready:
        if weapon.harmless and weapon.damage not in ("", "0"):
            doubt = _('The damage of {name} is "{written}", taken as none.')
            sheet.doubts.append(doubt.format(name=weapon.name, written=weapon.damage))
    chosen = _choose(sheet, [weapon for weapon in ready if not weapon.harmless], bool(shields))
    lost = [w for w in weapons if w.melee and w.kind is Kind.POWER and not w.harmless]
    if lost and not chosen:
        doubt = _("By its name, {name} is no melee blow, so it has no weapon here.")
        sheet.doubt("weapon", doubt.format(name=lost[0].name))
    held = chosen if chosen and chosen.kind is Kind.HELD else None
    sheet.weapon = _gear(weapons, held)
    # Sheets mark a sword and a bow as equipped together, and then the bow is on his back.
    bows = [weapon.item for weapon in at_hand if weapon.kind is Kind.BOW]
    lights = [item for item in objects if LIGHT.search(item.words)]
    _carry(sheet, lights if chosen else bows[:1] + lights, bows + lights)
    return Blows(ready, chosen)


def read_attacks(sheet: SheetBuilder, blows: Blows, catching: Weapon | None) -> None:
    """Read a monster's attack name and rate, and doubt any dice that their text contradicts."""
    if catching and catching.kind in (Kind.NATURAL, Kind.NOW_AND_THEN):
        # A python holds with its Constriction, though it catches with its Bite.
        ability = sheet.sources["clutch"] if sheet.stats.get("clutch") == "coils" else ""
        is_ability = any(each.item.name == ability for each in sheet.abilities)
        name = ability if is_ability else catching.item.name
        sheet.attack_name = _BESIDE_THE_NAME.sub("", name).strip()
    if blows.chosen and (rate := RATE.search(in_figures(blows.chosen.item.words))):
        sheet.guess("attacks", f"{rate[1]}/2", blows.chosen.name)
    for weapon in blows.ready:
        if other := stated_otherwise(weapon.damage, sheet.passage(weapon.item).sentences):
            doubt = _("{name} has {dice} as its damage but {other} in its text. The first is used.")
            sheet.doubts.append(doubt.format(name=weapon.name, dice=weapon.damage, other=other))
            sheet.guessed += ("weapon", "routine") if weapon is blows.chosen else ("routine",)


def _as_arm(weapon: Weapon) -> Arm:
    dice = "1" if weapon.harmless else weapon.dice()
    arm = partial(Arm, weapon.item.text("_id"), weapon.name, dice, weapon.plus + weapon.finesse)
    if weapon.kind in (Kind.POWER, Kind.BOW):
        return arm("shot")
    if weapon.kind is Kind.BARE_HAND:
        return arm("bare_hand")
    return arm("held" if weapon.kind is Kind.HELD else "natural")


def _kind(sheet: SheetBuilder, weapon: Weapon) -> Kind:
    """Return a weapon's kind. Bestiaries mislabel bites and breath, so a clear name wins."""
    if weapon.kind is not None:
        return weapon.kind
    item, marked = weapon.item, weapon.natural
    kind = kind_by_name(item.words, sheet.is_character)
    if not weapon.melee:
        is_thing = sheet.is_character and not marked and kind is not Kind.POWER
        return Kind.BOW if kind is Kind.BOW or is_thing else Kind.POWER
    if marked is not None and (kind is None or (sheet.is_character and kind >= Kind.NATURAL)):
        return Kind.NATURAL if marked else Kind.HELD
    is_person = sheet.is_character or kinds.uses_weapons(sheet.actor.words, sheet.biography)
    if kind is None:
        kind = kind_by_look(item.words, item.text("img"), is_person)
    if kind is None and not (sheet.is_character or weapon.harmless):
        doubt = _("Its name does not tell whether {name} is held or natural, so that is a guess.")
        sheet.doubts.append(doubt.format(name=weapon.name))
    return (Kind.HELD if is_person else Kind.NATURAL) if kind is None else kind


def _choose(sheet: SheetBuilder, weapons: list[Weapon], has_shield: bool) -> Weapon | None:
    by_kind: dict[Kind | None, list[Weapon]] = {}
    for weapon in weapons:
        by_kind.setdefault(weapon.kind, []).append(weapon)
        if weapon.kind is Kind.NATURAL:  # One that is passed over may have been the best.
            doubt_damage(sheet, weapon)
    if punches := by_kind.get(Kind.BARE_HAND):
        _take_dice(sheet, "punch", replace(best(punches), plus=0))
    if held := by_kind.get(Kind.HELD):
        fitting = [weapon for weapon in held if not (has_shield and _needs_two_hands(weapon))]
        chosen = best(fitting or held)
        if len(held) > 1 or (sheet.is_character and not chosen.equipped):
            sheet.guessed.append("weapon")
    elif natural := by_kind.get(Kind.NATURAL) or by_kind.get(Kind.NOW_AND_THEN):
        chosen = best(natural)
    elif punches and not sheet.is_character:
        chosen = best(punches)
    else:
        return None
    _take_weapon(sheet, chosen)
    return chosen


def best(weapons: Sequence[Weapon]) -> Weapon:
    return max(weapons, key=lambda weapon: weapon.merit) if len(weapons) > 1 else weapons[0]


def doubt_damage(sheet: SheetBuilder, weapon: Weapon) -> bool:
    """Add a doubt if a weapon's damage is not plain dice, and return whether one was added."""
    if read_damage(weapon.damage).sure:
        return False
    doubt = _('The damage of {name} is "{written}", taken as {dice}.')
    sheet.doubts.append(doubt.format(name=weapon.name, written=weapon.damage, dice=weapon.dice()))
    return True


def _needs_two_hands(weapon: Weapon) -> bool:
    return weapon.two_handed or TWO_HANDED.search(weapon.item.words) is not None


def _gear(things: Sequence[Weapon | Shield], held: Weapon | Shield | None) -> Gear:
    ids = [thing.item.text("_id") for thing in things if thing.equipped]
    in_hand = held.item.text("_id") if held and held.equipped else None
    return Gear(in_hand or None, tuple(filter(None, ids)))


def _take_shield(sheet: SheetBuilder, shields: Sequence[Shield]) -> None:
    shield = shields[0]
    take = sheet.set if shield.equipped else sheet.guess
    take("shield", True, shield.item.name)
    sheet.shield = _gear(shields, shield)


def _take_dice(sheet: SheetBuilder, field: str, weapon: Weapon) -> None:
    source = _("{name}, with {bonus:+} damage") if weapon.extra_damage else "{name}"
    take = sheet.guess if doubt_damage(sheet, weapon) else sheet.set
    take(field, weapon.dice(), source.format(name=weapon.name, bonus=weapon.extra_damage))


def _take_weapon(sheet: SheetBuilder, weapon: Weapon) -> None:
    name, natural = weapon.name, weapon.kind is not Kind.HELD
    _take_dice(sheet, "weapon", weapon)
    sheet.set("weapon_bonus", weapon.plus + weapon.finesse, name)
    if natural is weapon.natural or (sheet.is_character and not natural):
        sheet.set("natural_weapon", natural, name)
    else:
        sheet.guess("natural_weapon", natural, _("from the name {name}").format(name=name))
    if natural or not _needs_two_hands(weapon):
        return
    if sheet.stats.get("shield"):
        doubt = _("{name} needs two hands but a shield is in one, so it gets one.")
        sheet.doubt("two_handed", doubt.format(name=name))
    else:
        sheet.set("two_handed", True, name)


def _carry(sheet: SheetBuilder, in_hand: list[Document], equipped: list[Document]) -> None:
    """Put a bow or a light in each hand that the weapon and the shield leave free."""
    if not in_hand or (room := sheet.free_hands()) < 1:
        return
    carried = in_hand[:room]
    sheet.guess("carrying", len(carried), ", ".join(item.name for item in carried))
    if sheet.equipping:
        path, on = sheet.equipping.path, sheet.equipping.on
        ids = tuple(item.text("_id") for item in equipped if item.raw(path) == on)
        first = carried[0].text("_id")
        sheet.object = Gear(first if first and first in ids else None, tuple(filter(None, ids)))
