"""A creature's fields on its table's own scale: what bout files, sheets and corrections share."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from bridge.inputs import readers
from bridge.inputs.readers import InputError, unfit
from bridge.translate import _
from engine import (
    EDITIONS,
    HANDS,
    MAX_BONUS,
    MAX_DICE,
    MAX_SIDES,
    N_,
    Creature,
    EditionName,
    Formula,
    Wrestler,
)

Stats = dict[str, Any]
"""Field names of docs/bouts.md, with plain JSON values."""

MAX_ATTACKS = 20
MAX_BLOWS = 20
MAX_PHRASES = 60
NONE = "none"
"""The word for a weapon, a routine or a clutch that a creature does not have."""

_BLOWS = re.compile(r"(?:([1-9][0-9]?) *[x*\N{MULTIPLICATION SIGN}])?(.*)", re.DOTALL | re.I)
_GEAR = ("two_handed", "natural_weapon", "shield", "carrying")
_NO_DEFAULT = object()
_score = readers.whole_number(0, 99)
_modifier = readers.whole_number(-99, 99)


def _is_none(value: object) -> bool:
    return str(value).strip().lower() == NONE


def _strength(value: object) -> int | str:
    match = re.fullmatch(r"\s*18\s*/\s*([0-9]{1,2}|100)\s*", str(value))
    if match:
        return f"18/{int(match[1]) % 100:02}"
    if "/" in str(value):
        raise unfit(_('{value} will not do. Write "18/01" up to "18/00".'), value)
    return _score(value)


def _attacks(value: object) -> int | str:
    rate = "".join(str(value).split())
    if rate in ("3/2", "5/2"):
        return rate
    try:
        return readers.whole_number(0, MAX_ATTACKS)(value)
    except InputError:
        cause = _('{value} will not do. Write a number up to {most}, "3/2" or "5/2".')
        raise unfit(cause, value, most=MAX_ATTACKS) from None


def _dice(value: object) -> str:
    try:
        return str(Formula.parse(str(value).lower().replace("w", "d")))  # German dice are "1W6".
    except ValueError:
        cause = _(
            '{value} will not do: write dice like "1d8" or "2d4+1". Use 1 to {dice} dice of 1 to '
            "{sides} sides, and add or subtract at most {bonus}."
        )
        raise unfit(cause, value, dice=MAX_DICE, sides=MAX_SIDES, bonus=MAX_BONUS) from None


def _dice_or_none(value: object) -> str | None:
    return None if _is_none(value) else _dice(value)


def _routine(value: object) -> list[str] | None:
    """Read a routine: a list of dice, or a line such as "1d3/1d3/1d6" or "8 x 1d3, 1d6"."""
    if _is_none(value):
        return None
    written = re.split("[,;/]", value) if isinstance(value, str) else readers.listing(value)
    blows: list[str] = []
    for match in filter(None, (_BLOWS.fullmatch(str(entry).strip()) for entry in written)):
        blows += [_dice(match[2])] * int(match[1] or 1)
        if len(blows) > MAX_BLOWS:
            cause = _("that is too many blows. Write at most {most}.")
            raise InputError(cause.format(most=MAX_BLOWS))
    return blows or None


def _phrases(pattern: str, example: str) -> readers.Reader:
    """Return a reader of a list of phrases, or of one line with commas between them."""

    def read(value: object) -> list[str] | None:
        written = value.split(",") if isinstance(value, str) else readers.listing(value)
        phrases = [" ".join(str(each).lower().split()) for each in written[:MAX_PHRASES]]
        fits = all(re.fullmatch(pattern, each) for each in phrases) and len(phrases) == len(written)
        if not (fits or _is_none(value)):
            cause = _('{value} will not do. Write up to {most} phrases like "{example}".')
            raise unfit(cause, value, most=MAX_PHRASES, example=example)
        return phrases if fits and phrases else None

    return read


_damage_types = _phrases(r"(?:punch|clutch|\d[\dd+-]*)(?: \w+){1,4}", "1d8 slashing magical")
_defences = _phrases(
    r"(?:immune|resistant|vulnerable) \w+(?: unless(?: \w+){1,3})?",
    "resistant fire",
)


class CreatureField(NamedTuple):
    label: str
    """The field's name as it appears in the middle of a sentence."""
    read: readers.Reader
    default: Any = _NO_DEFAULT
    choices: Mapping[str, str] = {}
    """The label of each value that may be chosen, as it is written."""
    based_on: tuple[str, ...] = ()
    """The fields that this one is worked out from. Overwriting one of them makes it stale."""
    needs: str = ""
    """The field without which this one means nothing."""


def _truth(label: str, default: bool | None = False, needs: str = "") -> CreatureField:
    return CreatureField(
        label, readers.truth, default, {"true": N_("Yes"), "false": N_("No")}, needs=needs
    )


def _choice(label: str, default: str | None, unknown: str, /, **choices: str) -> CreatureField:
    return CreatureField(label, readers.choice(choices, unknown), default, choices)


_CLUTCH = _choice(
    N_("clutch"), None, N_("{value} is not a known kind of clutch."),
    none=N_("None"), hug=N_("Hugs"), coils=N_("Coils round"), arms=N_("Arms grip"),
    latch=N_("Latches on"), swallow=N_("Swallows"), talons=N_("Carries off"),
)  # fmt: skip
_SIZE = _choice(
    N_("size"), "medium", N_("{value} is not a known size."),
    tiny=N_("Tiny"), small=N_("Small"), medium=N_("Medium"), large=N_("Large"),
    huge=N_("Huge"), gargantuan=N_("Gargantuan"),
)  # fmt: skip


def _clutch(value: object) -> str | None:
    kind: str = _CLUTCH.read(value)
    return None if kind == NONE else kind


# fmt: off
FIELDS = {
    "name": CreatureField(N_("name"), readers.text),
    "thac0": CreatureField(N_("THAC0"), _modifier),
    "attack_bonus": CreatureField(N_("attack bonus"), _modifier),
    "ac": CreatureField(N_("AC"), _modifier),
    "hp": CreatureField(N_("hit points"), readers.whole_number(-99_999, 999_999)),
    "strength": CreatureField(N_("Strength"), _strength, 10),
    "dexterity": CreatureField(N_("Dexterity"), _score, 11),
    "strength_hit": CreatureField(N_("Strength to hit"), _modifier, based_on=("strength",)),
    "strength_damage": CreatureField(N_("Strength to damage"), _modifier, based_on=("strength",)),
    "dexterity_bonus": CreatureField(N_("Dexterity bonus"), _modifier, based_on=("dexterity",)),
    "magic_ac": CreatureField(N_("magic in AC"), _modifier, 0),
    "grab_ac": CreatureField(
        N_("grab AC"), _modifier, based_on=("dexterity", "dexterity_bonus", "magic_ac")
    ),
    "size": _SIZE,
    "attacks": CreatureField(N_("attacks a round"), _attacks, 1),
    "weapon": CreatureField(N_("weapon damage"), _dice_or_none, None),
    "weapon_bonus": CreatureField(N_("weapon bonus"), _modifier, 0, needs="weapon"),
    "two_handed": _truth(N_("two-handed"), needs="weapon"),
    "natural_weapon": _truth(N_("natural weapon"), needs="weapon"),
    "shield": _truth(N_("shield")),
    "carrying": CreatureField(
        N_("hands on another object"), readers.whole_number(0, HANDS), 0,
        based_on=("weapon", "two_handed", "natural_weapon", "shield"),
    ),
    "punch": CreatureField(N_("punch damage"), _dice, "1d2"),
    "routine": CreatureField(N_("routine"), _routine, None, needs="weapon"),
    "clutch": _CLUTCH._replace(read=_clutch),
    "clutch_damage": CreatureField(N_("clutch damage"), _dice_or_none, None, needs="clutch"),
    "clutch_roll": CreatureField(
        N_("clutch roll"), readers.whole_number(1, 20), None, based_on=("clutch",), needs="clutch"
    ),
    "clutch_margin": CreatureField(
        N_("clutch margin"), readers.whole_number(0, 20), None, based_on=("clutch",), needs="clutch"
    ),
    "clutch_size": _SIZE._replace(
        label=N_("largest victim"), default=None, based_on=("clutch",), needs="clutch"
    ),
    "sever": CreatureField(
        N_("damage that severs an arm"), readers.whole_number(1, 999), None,
        based_on=("clutch",), needs="clutch",
    ),
    "damage_types": CreatureField(N_("damage types"), _damage_types, None),
    "defences": CreatureField(N_("defences"), _defences, None),
    "hasted": _truth(N_("hasted")),
    "monk": _truth(N_("monk or mystic")),
    "wrestling_skill": _truth(N_("wrestling skill")),
    "grappling": _truth(N_("grappling proficiency")),
    "prone": _truth(N_("prone")),
    "mastery": _choice(
        N_("wrestling mastery"), "basic", N_("{value} is not a known rank of mastery."),
        basic=N_("Basic"), skilled=N_("Skilled"), expert=N_("Expert"), master=N_("Master"),
        grand_master=N_("Grand master"),
    ),
    "max_wrestlers": CreatureField(N_("most wrestlers on it"), readers.whole_number(0, 99), None),
    "holdable": _truth(N_("can be held"), default=True),
    "chokeable": _truth(N_("can be choked"), default=None),
    "whiplash": _choice(
        N_("whiplash"), None, N_("{value} is not a known kind of whiplash."),
        none=N_("None"), basic=N_("Basic"), epic=N_("Epic"),
    ),
}
# fmt: on

READERS = {name: field.read for name, field in FIELDS.items()}
_defaults = {name: f.default for name, f in FIELDS.items() if f.default is not _NO_DEFAULT}


def label_of(name: str) -> str:
    return _(FIELDS[name].label)


def as_written(name: str, value: object) -> str:
    """Return a value as a person would type it, so that its field reads it back."""
    if isinstance(value, list):
        runs = [(len(list(same)), dice) for dice, same in groupby(value)]
        return ", ".join(dice if count == 1 else f"{count} x {dice}" for count, dice in runs)
    if value is None:
        return NONE if name == "clutch" else ""
    return str(value).lower()


def attack_field(edition: EditionName) -> str:
    return "attack_bonus" if EDITIONS[edition].ascending else "thac0"


def overlay(
    base: Mapping[str, Any], written: Mapping[str, Any], fixed: Collection[str] = ()
) -> Stats:
    """Return a sheet's values with a person's on top, less stale ones that are not `fixed`."""

    def is_stale(name: str, field: CreatureField) -> bool:
        overwritten = name not in fixed and not written.keys().isdisjoint(field.based_on)
        return overwritten or not written.get(field.needs, True)

    kept = {name: value for name, value in base.items() if not is_stale(name, FIELDS[name])}
    if kept.get("routine") and "weapon" in written:
        old, new = base["weapon"], written["weapon"]
        kept["routine"] = [new if dice == old else dice for dice in kept["routine"]]
    return kept | dict(written)


def check_edition(stats: Mapping[str, Any], edition: EditionName) -> None:
    """Refuse the fields that belong to another edition."""
    attack = attack_field(edition)
    other = "thac0" if attack == "attack_bonus" else "attack_bonus"
    if other in stats:
        cause = _('edition "{edition}" has no "{wrong}". Write "{right}" instead.')
        raise InputError(cause.format(edition=edition, wrong=other, right=attack))
    if isinstance(stats.get("strength"), str) and edition != "2e":
        raise unfit(_('only edition "2e" has Strength {value}. Write 18.'), stats["strength"])


def unusable(written: Mapping[str, Any], full: Mapping[str, Any]) -> Iterator[str]:
    """Return a sentence for each written field that means nothing without one that is missing."""
    for name, field in FIELDS.items():
        if written.get(name) and field.needs and not full[field.needs]:
            cause = _("There is no use for {field} without {needed}. Fill that in too.")
            yield cause.format(field=label_of(name), needed=label_of(field.needs))


def free_hands(stats: Mapping[str, Any]) -> int:
    """B4: return how many hands a creature's gear leaves free; negative if it has too much."""
    gear = {name: stats[name] for name in _GEAR if name in stats}
    weapon = _formula(stats.get("weapon"))
    return Wrestler(Creature(attack_bonus=0, ac=0, grab_ac=0, weapon=weapon, **gear), 1).free_hands


def check_hands(full: Mapping[str, Any]) -> None:
    """Refuse completed stats whose gear makes no sense."""
    if full["natural_weapon"] and not full["weapon"]:
        raise InputError(_('a natural weapon needs dice. Set weapon to "1d6", or the like.'))
    if full["routine"] and not full["weapon"]:
        raise InputError(_('a routine needs a weapon too. Set weapon to "1d6", or the like.'))
    if free_hands(full) < 0:
        raise InputError(_("its weapon and other gear need three hands or more. Take some away."))


def _split_strength(strength: int | str) -> tuple[int, int]:
    return (strength, 0) if isinstance(strength, int) else (18, int(strength[3:]) or 100)


def complete(stats: Mapping[str, Any], edition: EditionName) -> Stats:
    """Return the stats with the defaults, and the values derived from the scores, filled in."""
    tables = EDITIONS[edition]
    full = _defaults | dict(stats)
    hit, damage = tables.strength_modifiers(*_split_strength(full["strength"]))
    full.setdefault("strength_hit", hit)
    full.setdefault("strength_damage", damage)
    full.setdefault("dexterity_bonus", tables.dexterity_bonus(full["dexterity"]))
    full.setdefault("grab_ac", tables.grab_ac(full["dexterity_bonus"], full["magic_ac"]))
    return full


def _formula(dice: str | None) -> Formula | None:
    return Formula.parse(dice) if dice else None


def creature_from(full: Mapping[str, Any], edition: EditionName) -> Creature:
    """Return the engine's creature for completed stats."""
    convert, attacks = EDITIONS[edition].convert, full["attacks"]
    converted = {
        "attack_bonus": convert(full[attack_field(edition)]),
        "ac": convert(full["ac"]),
        "grab_ac": convert(full["grab_ac"]),
        "strength": _split_strength(full["strength"])[0],
        "attacks_in_two_rounds": attacks * 2 if isinstance(attacks, int) else int(attacks[0]),
        "routine": tuple(map(Formula.parse, full["routine"] or ())),
        **{name: tuple(full[name] or ()) for name in ("damage_types", "defences")},
        **{name: _formula(full[name]) for name in ("weapon", "punch", "clutch_damage")},
    }
    values: Stats = {**full, **converted}
    return Creature(**{name: values[name] for name in Creature.__struct_fields__})
