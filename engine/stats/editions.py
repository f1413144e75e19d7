"""What differs between base games: the AC scale and the ability tables.

Inside the engine AC ascends and attacks are a bonus, whatever the table reads and shows.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

EditionName = Literal["classic", "2e", "basic_fantasy", "d20"]

_PIVOT = 19  # THAC0 19 is +0, and descending AC 9 is ascending 10.

# Each table maps the highest score of a band to its value; the last band has no top.
_CLASSIC = {3: -3, 5: -2, 8: -1, 12: 0, 15: 1, 17: 2, 18: 3}
_DEXTERITY_2E = {2: -5, 3: -4, 4: -3, 5: -2, 6: -1, 14: 0, 15: 1, 16: 2, 17: 3, 20: 4, 23: 5, 25: 6}
_STRENGTH_2E = {
    1: (-5, -4), 2: (-3, -2), 3: (-3, -1), 5: (-2, -1), 7: (-1, 0), 15: (0, 0), 16: (0, 1),
    17: (1, 1), 18: (1, 2), 19: (3, 7), 20: (3, 8), 21: (4, 9), 22: (4, 10), 23: (5, 11),
    24: (6, 12), 25: (7, 14),
}  # fmt: skip
_EXCEPTIONAL_2E = {50: (1, 3), 75: (2, 3), 90: (2, 4), 99: (2, 5), 100: (3, 6)}


def _band(tops: list[int], score: int) -> int:
    return tops[min(bisect_left(tops, score), len(tops) - 1)]


def _classic(score: int) -> int:
    return _CLASSIC[_band(list(_CLASSIC), score)]


def _d20(score: int) -> int:
    return (score - 10) // 2


def _dexterity_2e(score: int) -> int:
    return _DEXTERITY_2E[_band(list(_DEXTERITY_2E), score)]


def _strength_2e(score: int, percentile: int) -> tuple[int, int]:
    table, key = (_EXCEPTIONAL_2E, percentile) if percentile else (_STRENGTH_2E, score)
    return table[_band(list(table), key)]


def _for_hit_and_damage(modifier: Callable[[int], int]) -> Callable[[int, int], tuple[int, int]]:
    return lambda score, _percentile: (modifier(score), modifier(score))


@dataclass(frozen=True)
class Edition:
    ascending: bool
    unarmoured_ac: int
    """The AC without armour, on the edition's own scale."""
    strength_modifiers: Callable[[int, int], tuple[int, int]]
    """Returns the modifiers to hit and to damage for a score and a percentile (100 is 18/00)."""
    dexterity_bonus: Callable[[int], int]

    def convert(self, number: int) -> int:
        """Turn an AC or a THAC0 from this edition's scale into the engine's, or back."""
        return number if self.ascending else _PIVOT - number

    def grab_ac(self, dexterity_bonus: int, magic: int) -> int:
        """D3: return the grab AC on the edition's scale. Only Dexterity and magic count."""
        return self.convert(self.convert(self.unarmoured_ac) + dexterity_bonus + magic)


EDITIONS: dict[EditionName, Edition] = {
    "classic": Edition(False, 9, _for_hit_and_damage(_classic), _classic),
    "2e": Edition(False, 10, _strength_2e, _dexterity_2e),
    "basic_fantasy": Edition(True, 11, _for_hit_and_damage(_classic), _classic),
    "d20": Edition(True, 10, _for_hit_and_damage(_d20), _d20),
}
