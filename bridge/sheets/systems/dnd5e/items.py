"""Fifth edition's attacks, magic and descriptions."""

import re

from bridge.sheets.builder import SheetBuilder
from bridge.sheets.document import Document, as_text
from bridge.sheets.effects import as_list
from bridge.sheets.monsters.clutch_words import EACH_ROUND, GRAPPLE
from bridge.sheets.types import Rider
from bridge.sheets.weapons import Weapon
from bridge.sheets.words.damage import read_damage
from bridge.sheets.words.weapon_names import Kind
from bridge.translate import _

_BASE = "system.damage.base."
_DICE = re.compile(r"\d+d\d+(?: ?\+ ?\d+\b)?")
_OWN_MODIFIER = re.compile(r"\s*\+?\s*@mod\b")
_PLAIN_HIT = re.compile(r"\[\[/attack[a-z ]*\]\]\.?\s*(?:\[\[/damage[a-z ]*\]\]\.)?")
_SAVE_LINK = re.compile(r"\[\[/save(?![^\[\]]*\bdc=)([^\[\]]*)\]\]")
_DAMAGE_LINK = re.compile(r"\[\[/damage([^\[\]]*)\]\]")
_LOOK_UP = re.compile(r"\[\[lookup @?([\w.]*)([^\[\]]*)\]\](?:\{([^{}]*)\})?")
_LONGEST_REACH = 15
_MOST_LINKS = 40


def has(item: Document, quality: str) -> bool:
    return quality in as_list(item.stored("system.properties"))


def lacks_attunement(item: Document) -> bool:
    return item.text("system.attunement") == "required" and not item.flag("system.attuned")


def is_dormant(item: Document) -> bool:
    return item.raw("system.equipped") is False or lacks_attunement(item)


def plus(item: Document, path: str) -> int:
    works = item.flag("system.magicAvailable") or (has(item, "mgc") and not lacks_attunement(item))
    return item.number(path) if works else 0


def _formula(item: Document, path: str) -> str:
    if item.flag(f"{path}custom.enabled") and (written := item.text(f"{path}custom.formula")):
        return written
    sides, bonus = item.number(f"{path}denomination"), item.text(f"{path}bonus")
    dice = f"{item.number(f'{path}number', 1)}d{sides}" if sides else ""
    return f"{dice}+{bonus}".replace("++", "+").replace("+-", "-").strip("+ ")


def _dice(item: Document, path: str = "") -> str:
    """Return a damage formula without the ability modifier, which the engine adds."""
    return _OWN_MODIFIER.sub("", _formula(item, path)).strip("+ ")


def _activities(item: Document, link: str = "") -> list[Document]:
    """Return the activity whose id is in a link, or else all of them."""
    activities = item.entries("system.activities")
    return [each for each in activities if (key := each.text("_id")) and key in link] or activities


def _parts(activities: list[Document]) -> list[Document]:
    return [part for each in activities for part in each.entries("damage.parts")]


def _attacks(item: Document) -> list[Document]:
    return [each for each in _activities(item) if each.type == "attack"]


def _damage(item: Document) -> list[str]:
    """Return the dice of an item's attack, and then whatever dice that adds."""
    attack = _attacks(item)[:1]
    dice = [*map(_dice, _parts(attack))]
    if not (dice and attack[0].raw("damage.includeBase") is False):
        dice.insert(0, _dice(item, _BASE))
    return [*filter(None, dice)] or [*map(_dice, _parts(_activities(item))[:1])]


def damage_type(item: Document) -> str:
    """Return the type of an item's main damage, or nothing."""
    types = item.members(f"{_BASE}types") if _dice(item, _BASE) else []
    types += [kind for part in _parts(_activities(item))[:1] for kind in part.members("types")]
    return "".join(types[:1])


def types_of(item: Document, dice: str) -> list[str]:
    """Return the types of the part of an item's damage that has these dice."""
    parts = [each for each in _parts(_activities(item)) if _dice(each).replace(" ", "") == dice]
    return [kind for part in parts for kind in part.members("types")]


def with_values(item: Document, description: str) -> str:
    """Return a description with the values that it links to, less a bare hit and its damage."""

    def dice(link: re.Match[str]) -> str:
        if re.search(r"\b\d+d\d", link[1]):
            return link[1]
        return next(map(_dice, _parts(_activities(item, link[1]))), "") or _dice(item, _BASE)

    def value(link: re.Match[str]) -> str:
        path = link[1].replace("dc.value", "dc.formula")
        stored = (as_text(each.stored(path)) for each in _activities(item, link[2]))
        return link[3] or (next(filter(None, stored), "?") if "." in path else "it")

    def save(link: re.Match[str]) -> str:
        abilities = (each.members("save.ability") for each in _activities(item, link[1]))
        return "/".join(next(filter(None, abilities), [link[1]])).upper()

    text = _LOOK_UP.sub(value, _PLAIN_HIT.sub("", description), count=_MOST_LINKS)
    return _DAMAGE_LINK.sub(dice, _SAVE_LINK.sub(save, text, count=_MOST_LINKS), count=_MOST_LINKS)


def _is_melee(item: Document) -> bool:
    ranges = {each.text("attack.type.value") for each in _attacks(item)}
    kind, far = item.text("system.type.value"), item.number("system.range.value")
    if "melee" in ranges or (item.number("system.range.reach") and not far):
        return True
    also_near = item.number("system.range.reach") or has(item, "thr")
    hurled = kind == "natural" and (far > _LONGEST_REACH or "ranged" in ranges) and not also_near
    return kind not in ("simpleR", "martialR", "siege") and not hurled


def _finesse(sheet: SheetBuilder, item: Document) -> int:
    """Return what the system gains by rolling this attack with Dexterity."""
    gain = int(sheet.stats["dexterity_bonus"] - sheet.stats["strength_hit"])
    match [each.text("attack.ability") for each in _attacks(item)[:1]]:
        case ["dex"]:
            return gain
        case [] | [""] if has(item, "fin") or item.text("system.type.value") == "natural":
            return max(gain, 0)
    return 0


def weapon(sheet: SheetBuilder, item: Document, monk: Document | None, bonus: int) -> Weapon:
    """Read a weapon, or a feature that attacks. `bonus` is added to all melee damage."""
    written = next(iter(_damage(item)), "")
    if monk:
        first = 6 if monk.text("system.source.rules") == "2024" else 4
        sides = first + 2 * ((monk.number("system.levels") + 1) // 6)
        written = written.replace("@scale.monk.die", f"1d{sides}")
    # A translation may lose the identifier, but keeps the picture.
    looks_bare = sheet.is_character and "unarmed-punch" in item.text("img")
    is_fist = looks_bare or item.text("system.identifier") == "unarmed-strike"
    return Weapon(
        item,
        damage=written,
        plus=plus(item, "system.magicalBonus"),
        extra_damage=bonus,
        # The system adds no modifier to flat damage, and the engine would.
        finesse=_finesse(sheet, item) if read_damage(written).dice.count else 0,
        melee=_is_melee(item),
        two_handed=has(item, "two"),
        natural=item.type == "feat" or item.text("system.type.value") == "natural",
        equipped=item.flag("system.equipped"),
        kind=Kind.BARE_HAND if is_fist else None,
    )


def features_that_attack(sheet: SheetBuilder, bonus: int) -> list[Weapon]:
    """Return a monster's features that make a melee attack, or that grapple and hurt once."""
    found = []
    for passage in sheet.abilities:
        item, text = passage.item, " ".join(passage.sentences)
        parts = _parts(_activities(item))
        damage = read_damage(dice[0] if (dice := _DICE.search(text)) else "")
        grapples = any(map(GRAPPLE.sentence.match, passage.sentences))
        if parts and any(each.text("attack.type.value") == "melee" for each in _attacks(item)):
            found.append(weapon(sheet, item, None, bonus))
        elif grapples and damage.has_dice and not EACH_ROUND.search(text):
            # The engine adds Strength to every blow, and the system only where it is asked to.
            asked = any("@mod" in _formula(part, "") for part in parts) and not damage.dice.bonus
            once = damage.plus(0 if asked else -sheet.stats["strength_damage"])
            found.append(Weapon(item, once, natural=True, kind=Kind.NOW_AND_THEN))
    return found


def hand_over(sheet: SheetBuilder, attack: Weapon) -> None:
    """Tell the DM what the engine cannot play of an attack: a second formula, or a nimble punch."""
    if extra := " + ".join(_damage(attack.item)[1:]):
        doubt = _("{name} deals {dice} more on a hit, which you must add by hand.")
        sheet.doubts.append(doubt.format(name=attack.name, dice=extra))
        sheet.riders += (Rider(f"{attack.name} +{extra}", sheet.doubts[-1]),)
    is_played = attack.finesse and attack.kind is not Kind.BARE_HAND
    if (gain := _finesse(sheet, attack.item)) and not is_played:
        doubt = _(
            "{name} is rolled with Dexterity on the sheet, and so at {gain:+} more than here."
        )
        sheet.doubts.append(doubt.format(name=attack.name, gain=gain))
