"""Damage dice, as people write them."""

import re
from functools import lru_cache
from typing import Self

from msgspec import Struct

MAX_DICE = 100
MAX_SIDES = 1000
MAX_BONUS = 1000

_FORMULA = re.compile(r"([0-9]{0,9})d([0-9]{1,9})(?:([+-])([0-9]{1,9}))?|([0-9]{1,9})")
_SIGN = re.compile(r"\s*([d+-])\s*")
_DASHES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--")


class Formula(Struct, frozen=True, array_like=True):
    """Dice plus a bonus, such as 2d4+1. With no dice it is a flat amount."""

    count: int
    sides: int
    bonus: int = 0

    @classmethod
    @lru_cache(maxsize=256)
    def parse(cls, text: str) -> Self:
        """Read "2d4+1", "D8" or "3". Raises ValueError, saying what to write instead."""
        tidy = _SIGN.sub(r"\1", " ".join(text.lower().translate(_DASHES).split()))
        match = _FORMULA.fullmatch(tidy)
        if not match:
            raise ValueError('write dice like "1d8" or "2d4+1"')
        count, sides, sign, bonus, flat = match.groups()
        formula = (
            cls(0, 1, int(flat))
            if flat
            else cls(int(count or 1), int(sides), int(sign + bonus) if sign else 0)
        )
        if not (flat or 1 <= formula.count <= MAX_DICE) or not 1 <= formula.sides <= MAX_SIDES:
            raise ValueError(f"use 1 to {MAX_DICE} dice of 1 to {MAX_SIDES} sides")
        if abs(formula.bonus) > MAX_BONUS:
            raise ValueError(f"add or subtract at most {MAX_BONUS}")
        return formula

    @property
    def average(self) -> float:
        return self.count * (self.sides + 1) / 2 + self.bonus

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")
