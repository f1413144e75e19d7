"""Damage as bestiaries write it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from bridge.sheets.words.prose import FOREIGN_DICE
from engine import MAX_BONUS, Formula

_ANY_WEAPON = "1d6"
_REAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20)
_RANGE = re.compile(r"([1-9][0-9]?)-([0-9]{1,3})")
_SOME_DICE = re.compile(r"[0-9]*(?<![a-z]{2})d[0-9]+(?:[+-][0-9]+(?![0-9d]))?")
_MULTIPLIED = re.compile(r"([0-9]{0,2})d([0-9]{1,3})[*x\N{MULTIPLICATION SIGN}]([0-9]{1,2})")
_TWO_OF_A_KIND = re.compile(r"([0-9]{1,2})d([0-9]{1,3})\+([0-9]{1,2})d\2")
_STATED = re.compile(
    r"(?:^|damage:? |hit: \d* ?\(?|\b(?:deal|inflict|do|caus)(?:e?s|ing)? )(\d+d\d+)"
)
_BESIDES = re.compile(r"\b(?:round|turn|extra|additional|more|sav(?:e|ing)|if|hull)s?\b")
_LAST_BONUS = re.compile(r"[+-][0-9]{1,2}$")


class WrittenDamage(Struct, frozen=True):
    dice: Formula
    sure: bool
    has_dice: bool = True
    """False if the text gave none, and these are any weapon's."""

    def plus(self, more: int) -> str:
        """Return the dice with more added, as text that can be parsed again."""
        count, sides, bonus = self.dice.count, self.dice.sides, self.dice.bonus
        least = -MAX_BONUS if count else 1
        return str(Formula(count, sides, min(max(bonus + more, least), MAX_BONUS)))


def _parse(text: str) -> Formula | None:
    try:
        return Formula.parse(text)
    except ValueError:
        return None


def _dice_for_range(text: str) -> Formula | None:
    """Return the dice for a range, if any fit. AD&D writes 2d4 as "2-8", and 1d6+1 as "2-7"."""
    match = _RANGE.fullmatch(text)
    if not match:
        return None
    low, high = int(match[1]), int(match[2])
    fitting = [
        Formula(count, sides, low - count)
        for sides in _REAL_DICE
        for count in range(1, low + 1)
        if count * (sides - 1) == high - low
    ]
    # Books add to few dice rather than roll many of two or three sides.
    return min(
        fitting, key=lambda d: (d.sides < 4 and d.count > 1, d.bonus > 0, d.count), default=None
    )


def stated_otherwise(written: str, text: Sequence[str]) -> str | None:
    """Return the damage dice that an attack's text opens with, if it never has those written."""
    damage, opening = read_damage(written), "".join(text[:1])
    own = f"{damage.dice.count}d{damage.dice.sides}"
    if not (damage.sure and damage.dice.count) or any(own in line for line in text):
        return None
    stated = _STATED.search(opening)
    is_the_blow = stated and not _BESIDES.search(
        re.split(r"\+ [a-z]|[,;]| plus | and ", opening)[0]
    )
    return stated[1] if stated and is_the_blow else None


@lru_cache(maxsize=256)
def read_damage(written: str) -> WrittenDamage:
    """Read damage as plain dice, else as the first dice in the text, else as any weapon's."""
    tight = FOREIGN_DICE.sub("d", written.lower().replace(" ", ""))
    if dice := _parse(written) or _dice_for_range(tight):
        return WrittenDamage(dice, sure=True)
    if both := _TWO_OF_A_KIND.fullmatch(tight):
        tight = f"{int(both[1]) + int(both[3])}d{both[2]}"
    if times := _MULTIPLIED.fullmatch(tight):  # As many dice have the same range and average.
        tight = f"{int(times[1] or 1) * int(times[3])}d{times[2]}"
    some, bonus = _SOME_DICE.search(tight), _LAST_BONUS.search(tight)
    if some and (dice := _parse(some[0])):
        return WrittenDamage(dice, sure=False)
    any_weapon = Formula.parse(_ANY_WEAPON + (bonus[0] if bonus else ""))
    return WrittenDamage(any_weapon, sure=False, has_dice=False)
