"""How each game system's attacks and spells look in chat. The module follows these recipes."""

from typing import Literal

from msgspec import Struct

from bridge.sheets.systems import ALIASES

Fact = Literal[
    "face", "total", "thac0", "ac", "hit", "hit_mark", "miss_mark", "damage", "formula",
    "missile", "throwable", "magic", "doubled",
]  # fmt: skip
"""`ac` and `hit` ("true" or "false") have a value for each target. Of the two marks and the last
four, it only matters whether anything is found. `formula` is the damage still to be rolled, with
every bonus."""


class Probe(Struct, frozen=True, omit_defaults=True):
    """Finds a list of texts."""

    path: str
    """Dotted, from `message`, `actor` or `item`. A `*` stands for each entry of a list."""
    selector: str = ""
    """If given, the path leads to markup, and this finds elements in it."""
    attribute: str = ""
    """What to take of each element, in place of its text."""
    pattern: str = ""
    """A regular expression that must be found. Its first group, if it has one, is what is kept."""


class Recipe(Struct, frozen=True, omit_defaults=True):
    """One shape of message. The first recipe that fits a message is the one to follow."""

    when: tuple[Probe, ...]
    """Each must find something. These start at `message`."""
    item: Probe
    """The id, UUID or name of the item that is used."""
    spell: bool = False
    item_type: str = ""
    """If given, the item must be of this type."""
    attacker: Probe | None = None
    """A token's or an actor's UUID, where the message has no speaker."""
    targets: Probe | None = None
    """Tokens' or actors' UUIDs."""
    facts: dict[Fact, Probe] = {}
    ascending: tuple[str, bool | str] | None = None
    """The system's setting, and its value, under which the total takes the place of `thac0`."""
    message_for_each_target: bool = False
    twenty_doubles_dice: bool = False


def _markup(selector: str, attribute: str = "", pattern: str = "") -> Probe:
    return Probe("message.content", selector, attribute, pattern)


def _is(path: str, value: str) -> Probe:
    return Probe(path, pattern=f"^(?:{value})$")


# The first term's total is the die that counts, with advantage or without.
_ROLL: dict[Fact, Probe] = {
    "face": Probe("message.rolls.0.terms.0.total"),
    "total": Probe("message.rolls.0.total"),
}
_THAC0 = Probe("actor.system.thac0.value")

_OSE_ROLL = ".blindable > :not(.damage-roll)"
_OSE_SPELL = _markup(".ose.chat-card", "data-item-id")
_OSE = (
    Recipe(
        (_is("message.flags.ose.roll", "attack"),),
        Probe("message.flags.ose.itemId"),
        targets=_markup(".chat-target", "data-id"),
        facts={
            "face": _markup(f"{_OSE_ROLL} .dice-rolls .d20:not(.discarded, .rerolled)"),
            "total": _markup(f"{_OSE_ROLL} .dice-total"),
            "thac0": _THAC0,
            # With no target, the system calls every roll a hit.
            "hit_mark": _markup(".chat-target ~ .blindable .damage-roll"),
            "miss_mark": _markup(".chat-target ~ .blindable:not(:has(.damage-roll))"),
            "damage": _markup(".damage-roll .dice-total"),
            "throwable": _is("item.system.missile", "true"),
        },
        ascending=("ascendingAC", True),
        message_for_each_target=True,
    ),
    Recipe((_OSE_SPELL,), _OSE_SPELL, spell=True, item_type="spell"),
)

_FADE = "message.flags.fantastic-depths"
_FADE_ITEM, _FADE_OWNER = Probe(f"{_FADE}.itemuuid"), Probe(f"{_FADE}.owneruuid")
# An item that is only shown has the same flags, but not this line.
_FADE_USED = _markup(".attack-desc")
_FANTASTIC_DEPTHS = (
    Recipe(
        (_FADE_ITEM, _FADE_USED), _FADE_ITEM, spell=True, item_type="spell", attacker=_FADE_OWNER
    ),
    Recipe(
        (_FADE_ITEM, _FADE_USED, _ROLL["total"]),
        _FADE_ITEM,
        item_type="weapon",
        attacker=_FADE_OWNER,
        targets=Probe(f"{_FADE}.targets.*.targetuuid"),
        facts={
            **_ROLL,
            "thac0": _THAC0,
            "hit": Probe(f"{_FADE}.targets.*.success"),
            "formula": Probe(f"{_FADE}.damageRoll.damageFormula"),
            "missile": _is(f"{_FADE}.damageRoll.attackType", "missile"),
        },
        ascending=("toHitSystem", "aac"),
    ),
)


def _fifth(attack: Probe, data: str, token: str, mode: str) -> tuple[Recipe, ...]:
    item = Probe(f"{data}.item.id")
    return (
        Recipe(
            (attack, item),
            item,
            targets=Probe(f"{data}.targets.*.{token}"),
            facts={
                **_ROLL,
                "ac": Probe(f"{data}.targets.*.ac"),
                "missile": Probe(f"{data}.{mode}", pattern="thrown|ranged"),
                "magic": _is("item.type", "spell"),
            },
            twenty_doubles_dice=True,
        ),
        Recipe((_is("message.type", "usage"), item), item, spell=True, item_type="spell"),
    )


# Version 6.0 moved what 5.3 keeps in flags to the message's own data.
_DND5E = (
    *_fifth(_is("message.type", "attack"), "message.system", "token", "mode"),
    *_fifth(
        _is("message.flags.dnd5e.roll.type", "attack"),
        "message.flags.dnd5e",
        "uuid",
        "roll.attackMode",
    ),
)

# The system writes these words in English, whatever the table's language.
_BASIC_WEAPON = Probe("message.flavor", ".chat-item-name", pattern=" attack with (.+)")
_BASIC_ITEM = Probe("message.flavor", ".chat-item-name", pattern=" - (.+)")
_BASIC_FANTASY = (
    Recipe(
        (_BASIC_WEAPON, _ROLL["total"]),
        _BASIC_WEAPON,
        facts={**_ROLL, "missile": Probe("message.flavor", pattern="Ranged attack with ")},
    ),
    Recipe((_BASIC_ITEM,), _BASIC_ITEM, spell=True, item_type="spell"),
)


def _second(thac0: str, *when: Probe) -> Recipe:
    return Recipe(
        (*when, _ROLL["total"], _markup(".adnd2e.attack-roll")),
        _markup("h3", pattern=".* \N{EM DASH} (.+)"),
        facts={
            **_ROLL,
            "thac0": Probe(f"actor.system.attributes.thac0.{thac0}"),
            "hit_mark": _markup(".result.hit"),
            "miss_mark": _markup(".result.miss"),
            "missile": _is("item.system.category", "thrown"),
            "doubled": _is("message.flags.adnd2e.critMultiplier", "[2-9]"),
        },
    )


# A creature's attack has no flags.
_ADND2E = (_second("melee", _is("message.flags.adnd2e.card", "attack")), _second("value"))

_RECIPES = {
    "ose": _OSE,
    "fantastic-depths": _FANTASTIC_DEPTHS,
    "dnd5e": _DND5E,
    "basicfantasyrpg": _BASIC_FANTASY,
    "adnd2e": _ADND2E,
}


def recipes_for(system: str) -> tuple[Recipe, ...]:
    return _RECIPES.get(ALIASES.get(system, system), ())
