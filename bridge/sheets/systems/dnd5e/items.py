"""Fifth edition's weapons, magic and descriptions."""

import re

from bridge.sheets.document import Document, as_text
from bridge.sheets.effects import as_list
from bridge.sheets.weapons import Weapon
from bridge.sheets.words.weapon_names import Kind

_OWN_MODIFIER = re.compile(r"\s*\+?\s*@mod\b")
_DAMAGE_LINK = re.compile(r"\[\[/damage([^\[\]]*)\]\]")
_LOOK_UP = re.compile(r"\[\[lookup[^\[\]]*\]\](?:\{[^{}]*\})?")
_LONGEST_REACH = 15
_MOST_LINKS = 20


def _has(item: Document, quality: str) -> bool:
    return quality in as_list(item.stored("system.properties"))


def lacks_attunement(item: Document) -> bool:
    return item.text("system.attunement") == "required" and not item.flag("system.attuned")


def plus(item: Document, path: str) -> int:
    works = item.flag("system.magicAvailable") or (_has(item, "mgc") and not lacks_attunement(item))
    return item.number(path) if works else 0


def _dice(item: Document, path: str) -> str:
    """Without the ability modifier, which the engine adds."""
    written = item.text(f"{path}custom.formula") if item.flag(f"{path}custom.enabled") else ""
    if not written:
        sides, bonus = item.number(f"{path}denomination"), item.text(f"{path}bonus")
        dice = f"{item.number(f'{path}number', 1)}d{sides}" if sides else ""
        written = f"{dice}+{bonus}".replace("++", "+").replace("+-", "-")
    return _OWN_MODIFIER.sub("", written).strip("+ ")


def _activity_dice(item: Document, chosen: str = "") -> str:
    """Of the activity whose id is in `chosen`, or else of the first that has any."""
    activities = item.entries("system.activities")
    named = [each for each in activities if (key := each.text("_id")) and key in chosen]
    parts = [part for each in named or activities for part in each.entries("damage.parts")]
    return _dice(parts[0], "") if parts else ""


def _damage(item: Document, monk: Document | None, is_character: bool) -> str:
    before_version_4 = [as_list(part) for part in as_list(item.stored("system.damage.parts"))]
    written = (
        _dice(item, "system.damage.base.")
        or ("" if is_character else _activity_dice(item))
        or next((_OWN_MODIFIER.sub("", as_text(part[0])) for part in before_version_4 if part), "")
    )
    if monk:
        first = 6 if monk.text("system.source.rules") == "2024" else 4
        sides = first + 2 * ((monk.number("system.levels") + 1) // 6)
        written = written.replace("@scale.monk.die", f"1d{sides}")
    return written


def with_dice(item: Document, description: str) -> str:
    """A description with the dice that its links to damage stand for."""

    def dice(link: re.Match[str]) -> str:
        if re.search(r"\b\d+d\d", link[1]):
            return link[1]
        return _activity_dice(item, link[1]) or _dice(item, "system.damage.base.")

    return _DAMAGE_LINK.sub(dice, _LOOK_UP.sub("", description), count=_MOST_LINKS)


def weapon(item: Document, monk: Document | None, *, is_character: bool) -> Weapon:
    kind = item.text("system.type.value")
    far = item.number("system.range.value") > _LONGEST_REACH
    also_near = item.number("system.range.reach") or _has(item, "thr")
    reaches = bool(item.number("system.range.reach")) and not item.number("system.range.value")
    hurled = kind == "natural" and far and not also_near
    # An item from before version 4 has no identifier, but a translation keeps its picture.
    looks_bare = is_character and "unarmed-punch" in item.text("img")
    is_fist = looks_bare or item.text("system.identifier") == "unarmed-strike"
    return Weapon(
        item,
        damage=_damage(item, monk, is_character),
        plus=plus(item, "system.magicalBonus"),
        melee=reaches or (kind not in ("simpleR", "martialR", "siege") and not hurled),
        two_handed=_has(item, "two"),
        natural=kind == "natural",
        equipped=item.flag("system.equipped"),
        kind=Kind.BARE_HAND if is_fist else None,
    )


def is_dormant(item: Document) -> bool:
    return item.raw("system.equipped") is False or lacks_attunement(item)
