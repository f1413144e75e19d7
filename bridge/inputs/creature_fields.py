"""A creature's fields on its table's own scale: what bout files, sheets and corrections share."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from bridge.inputs import readers
from bridge.inputs.readers import InputError
from engine import (
    EDITIONS,
    HANDS,
    N_,
    SIZES,
    ClutchKind,
    Creature,
    EditionName,
    Formula,
    Mastery,
    Whiplash,
)

Stats = dict[str, Any]
"""Field names of docs/bouts.md, with plain JSON values."""

MAX_ATTACKS = 20

_score = readers.whole_number(0, 99)
_modifier = readers.whole_number(-99, 99)


def _strength(value: object) -> int | str:
    match = re.fullmatch(r"\s*18\s*/\s*([0-9]{1,2}|100)\s*", str(value))
    if match:
        return f"18/{int(match[1]) % 100:02}"
    if "/" in str(value):
        raise InputError(f'{readers.quoted(value)} will not do. Write "18/01" up to "18/00".')
    return _score(value)


def _attacks(value: object) -> int | str:
    rate = "".join(str(value).split())
    if rate in ("3/2", "5/2"):
        return rate
    try:
        return readers.whole_number(0, MAX_ATTACKS)(value)
    except InputError:
        cure = f'Write a number up to {MAX_ATTACKS}, "3/2" or "5/2".'
        raise InputError(f"{readers.quoted(value)} will not do. {cure}") from None


def _dice(value: object) -> str:
    try:
        return str(Formula.parse(str(value)))
    except ValueError as error:
        raise InputError(f"{readers.quoted(value)} will not do: {error}.") from None


def _weapon(value: object) -> str | None:
    return None if str(value).strip().lower() == "none" else _dice(value)


def _routine(value: object) -> list[str] | None:
    blows = readers.listing(value)
    if len(blows) > MAX_ATTACKS:
        raise InputError(f"that is too many blows. Write at most {MAX_ATTACKS}.")
    return [_dice(blow) for blow in blows] or None


def _clutch(value: object) -> str | None:
    kind = readers.one_of(
        value, [*get_args(ClutchKind), "none"], N_("{value} is not a known kind of clutch.")
    )
    return None if kind == "none" else kind


READERS: dict[str, readers.Reader] = {
    "name": readers.text,
    "thac0": _modifier,
    "attack_bonus": _modifier,
    "ac": _modifier,
    "hp": readers.whole_number(-99_999, 999_999),
    "strength": _strength,
    "dexterity": _score,
    "strength_hit": _modifier,
    "strength_damage": _modifier,
    "dexterity_bonus": _modifier,
    "magic_ac": _modifier,
    "grab_ac": _modifier,
    "size": readers.choice(SIZES, N_("{value} is not a known size.")),
    "attacks": _attacks,
    "weapon": _weapon,
    "weapon_bonus": _modifier,
    "two_handed": readers.truth,
    "natural_weapon": readers.truth,
    "shield": readers.truth,
    "punch": _dice,
    "hasted": readers.truth,
    "monk": readers.truth,
    "wrestling_skill": readers.truth,
    "grappling": readers.truth,
    "prone": readers.truth,
    "mastery": readers.choice(get_args(Mastery), N_("{value} is not a known rank of mastery.")),
    "max_wrestlers": readers.whole_number(0, 99),
    "chokeable": readers.truth,
    "whiplash": readers.choice(get_args(Whiplash), N_("{value} is not a known kind of whiplash.")),
    "carrying": readers.whole_number(0, HANDS),
    "holdable": readers.truth,
    "routine": _routine,
    "clutch": _clutch,
    "clutch_damage": _weapon,
    "clutch_roll": readers.whole_number(1, 20),
}

DEFAULTS: Stats = {
    "strength": 10,
    "dexterity": 11,
    "magic_ac": 0,
    "size": "medium",
    "attacks": 1,
    "weapon": None,
    "weapon_bonus": 0,
    "two_handed": False,
    "natural_weapon": False,
    "shield": False,
    "punch": "1d2",
    "hasted": False,
    "monk": False,
    "wrestling_skill": False,
    "grappling": False,
    "prone": False,
    "mastery": "basic",
    "max_wrestlers": None,
    "chokeable": None,
    "whiplash": None,
    "carrying": 0,
    "holdable": True,
    "routine": None,
    "clutch": None,
    "clutch_damage": None,
    "clutch_roll": None,
}

# A value worked out from another is stale once that other is overwritten.
_FOLLOWS_FROM = {
    "strength": ("strength_hit", "strength_damage"),
    "dexterity": ("dexterity_bonus", "grab_ac"),
    "dexterity_bonus": ("grab_ac",),
    "magic_ac": ("grab_ac",),
}


def attack_field(edition: EditionName) -> str:
    return "attack_bonus" if EDITIONS[edition].ascending else "thac0"


def overlay(base: Mapping[str, Any], written: Mapping[str, Any]) -> Stats:
    """A sheet's values with a person's on top."""
    stale = {name for source in written for name in _FOLLOWS_FROM.get(source, ())}
    if "weapon" in written and not written["weapon"]:
        stale |= {"weapon_bonus", "two_handed", "natural_weapon"}
    return {name: value for name, value in base.items() if name not in stale} | dict(written)


def check_edition(stats: Mapping[str, Any], edition: EditionName) -> None:
    """Refuse the fields that belong to another edition."""
    attack = attack_field(edition)
    other = "thac0" if attack == "attack_bonus" else "attack_bonus"
    if other in stats:
        raise InputError(f'edition "{edition}" has no "{other}". Write "{attack}" instead.')
    if isinstance(stats.get("strength"), str) and edition != "2e":
        raise InputError(f'only edition "2e" has Strength "{stats["strength"]}". Write 18.')


def check_hands(full: Mapping[str, Any]) -> None:
    """Refuse completed stats whose gear makes no sense."""
    if full["natural_weapon"] and not full["weapon"]:
        raise InputError('a natural weapon needs dice. Add weapon = "1d6", or the like.')
    if full["routine"] and not full["weapon"]:
        raise InputError('a routine needs a weapon too. Add weapon = "1d6", or the like.')
    if full["weapon"] and not full["natural_weapon"] and full["two_handed"] and full["shield"]:
        raise InputError("a two-handed weapon and a shield need three hands. Take one away.")


def _split_strength(strength: int | str) -> tuple[int, int]:
    return (strength, 0) if isinstance(strength, int) else (18, int(strength[3:]) or 100)


def complete(stats: Mapping[str, Any], edition: EditionName) -> Stats:
    """Fill in the defaults, and what follows from the scores."""
    tables = EDITIONS[edition]
    full = DEFAULTS | dict(stats)
    hit, damage = tables.strength_modifiers(*_split_strength(full["strength"]))
    full.setdefault("strength_hit", hit)
    full.setdefault("strength_damage", damage)
    full.setdefault("dexterity_bonus", tables.dexterity_bonus(full["dexterity"]))
    full.setdefault("grab_ac", tables.grab_ac(full["dexterity_bonus"], full["magic_ac"]))
    return full


_UNCONVERTED = tuple(
    name
    for name in Creature.__struct_fields__
    if name in READERS
    and name
    not in (
        "attack_bonus",
        "ac",
        "grab_ac",
        "strength",
        "weapon",
        "punch",
        "routine",
        "clutch_damage",
    )
)


def creature_from(full: Mapping[str, Any], edition: EditionName) -> Creature:
    """The engine's creature, from completed stats."""
    convert = EDITIONS[edition].convert
    attacks = full["attacks"]
    return Creature(
        attack_bonus=convert(full[attack_field(edition)]),
        ac=convert(full["ac"]),
        grab_ac=convert(full["grab_ac"]),
        strength=_split_strength(full["strength"])[0],
        attacks_in_two_rounds=attacks * 2 if isinstance(attacks, int) else int(attacks[0]),
        weapon=Formula.parse(full["weapon"]) if full["weapon"] else None,
        routine=tuple(map(Formula.parse, full["routine"] or ())),
        clutch_damage=Formula.parse(full["clutch_damage"]) if full["clutch_damage"] else None,
        punch=Formula.parse(full["punch"]),
        **{name: full[name] for name in _UNCONVERTED},
    )
