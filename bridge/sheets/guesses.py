"""What Hit Dice and the name of an item suggest, where a sheet is silent."""

import math
import re
from functools import lru_cache

from msgspec import Struct

_HIT_DICE = re.compile(
    r"([0-9]{1,3}(?:\.[0-9]+)?)(?:/([1-9]))?(?:d([0-9]{1,3}))?(?:([+-][0-9]{1,3})(?![0-9]))?"
)
_PLUS = re.compile(r"\+ ?[0-9]\b|(?<!\w)-[0-9]\b")
_PROTECTION = re.compile(
    r"\b(ring|cloak|anneau|cape|anillo|anello|anel)\b.*\b(prot|schutz)|schutz(ring|umhang)",
    re.IGNORECASE,
)
_BRACERS = re.compile(
    r"(bracers|armschienen|brassards|bracelets|brazales|bracciali).*"
    r"(d[eéi]fen|difesa|prote|armou?r|verteidigung|schutz|rustung|rüstung|\b[ar][ck] ?\d)",
    re.IGNORECASE,
)


class HitDice(Struct, frozen=True):
    count: float = 1
    sides: int = 8
    bonus: int = 0

    @property
    def rating(self) -> float:
        """Return the Hit Dice as a bestiary counts them: a lone d4 is half a Hit Die."""
        return min(self.sides / 8, 1) if self.count == 1 else self.count

    @property
    def average(self) -> int:
        count, sides = (1, self.sides * self.count) if self.count < 1 else (self.count, self.sides)
        return max(1, math.ceil(count * (sides + 1) / 2) + self.bonus)

    @property
    def strength(self) -> int:
        return min(8 + int(2 * self.rating), 18)

    @property
    def attack_bonus(self) -> int:
        return min(max(math.ceil(self.rating) - 1, 0), 12)


@lru_cache(maxsize=256)
def hit_dice(written: str) -> HitDice:
    """Read "3+1", "3d8+1", "1/2" or "6**". Anything else is one Hit Die."""
    match = _HIT_DICE.match(written.lower().replace(" ", "").replace("½", "1/2"))
    if not match:
        return HitDice()
    count, divisor, sides, bonus = match.groups()
    return HitDice(float(count) / int(divisor or 1), int(sides or 8), int(bonus or 0))


def plus_in(name: str) -> int:
    """Return the magical plus in a name such as "Plate Mail +2" or "Cursed Shield -1"."""
    match = _PLUS.search(name.replace("\N{MINUS SIGN}", "-"))
    # A ring of protection that names no plus is the common +1.
    return int(match[0].replace(" ", "")) if match else int(is_protection(name))


def is_bracers(name: str) -> bool:
    """Whether the name is that of bracers that give an AC as armour does, but by magic alone."""
    return _BRACERS.search(name) is not None


def is_protection(name: str) -> bool:
    """Whether the name is that of a ring or cloak of protection."""
    return _PROTECTION.search(name) is not None
