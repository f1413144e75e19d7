"""What Hit Dice, a token and a name suggest, where a sheet is silent."""

import math
import re
from functools import lru_cache

from msgspec import Struct

from engine import SIZES, Size

_HIT_DICE = re.compile(
    r"([0-9]{1,3}(?:\.[0-9]+)?)(?:/([1-9]))?(?:d([0-9]{1,3}))?(?:([+-][0-9]{1,3})(?![0-9]))?"
)
_PLUS = re.compile(r"\+ ?[0-9]\b|(?<!\w)-[0-9]\b")
_PROTECTION = re.compile(r"\b(ring|cloak)\b.*\bprot", re.IGNORECASE)

# The first size with a word in the name wins, so a "goblin wolf rider" is small.
_KINDS: dict[Size, str] = {
    "tiny": "pixie|sprite",
    "small": "kobold|goblin|halfling|gnome",
    "medium": "human|man|dwarf|elf|orc|hobgoblin|gnoll|bugbear|dryad|medusa|mummy|vampire|lich"
    "|ghost|spectre|wraith|wight|werewolf|wererat|doppelganger|cockatrice|hellhound|noble",
    "large": "ogre|troll|minotaur|centaur|horse|warhorse|camel|mule|pegasus|unicorn|hippogriff"
    "|bear|owlbear",
}
_KIND_PATTERNS = {size: re.compile(rf"\b({words})\b") for size, words in _KINDS.items()}
_MOST_HIT_DICE: dict[Size, float] = {
    "tiny": 0.25, "small": 0.5, "medium": 4, "large": 12, "huge": 24,
}  # fmt: skip
_WIDEST_TOKEN: dict[Size, float] = {"small": 0.75, "medium": 1.5, "large": 2.5, "huge": 3.5}


class HitDice(Struct, frozen=True):
    count: float = 1
    sides: int = 8
    bonus: int = 0

    @property
    def rating(self) -> float:
        """As a bestiary counts them: a lone d4 is half a Hit Die."""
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


def _first_to_hold(limits: dict[Size, float], measure: float) -> Size:
    return next((size for size, limit in limits.items() if measure <= limit), "gargantuan")


@lru_cache(maxsize=256)
def size_of(kind: str, dice: HitDice, token_width: float) -> tuple[Size, str]:
    """A size and the reason for it. Most tokens are one square wide, which tells nothing."""
    by_token = _first_to_hold(_WIDEST_TOKEN, token_width)
    by_dice = _first_to_hold(_MOST_HIT_DICE, dice.rating)
    if by_token == "small":
        return by_token, "from its token"
    if by_token != "medium":
        return max(by_token, by_dice, key=SIZES.index), "from its token and Hit Dice"
    for size, pattern in _KIND_PATTERNS.items():
        if match := pattern.search(kind.lower()):
            return size, f'from the word "{match[0]}"'
    return by_dice, "the usual size" if by_dice == "medium" else "from its Hit Dice"


def plus_in(name: str) -> int:
    """The magical plus in a name such as "Plate Mail +2" or "Cursed Shield -1"."""
    match = _PLUS.search(name.replace("\N{MINUS SIGN}", "-"))
    # A ring of protection that names no plus is the common +1.
    return int(match[0].replace(" ", "")) if match else int(is_protection(name))


def is_protection(name: str) -> bool:
    """Whether the name is that of a ring or cloak of protection."""
    return _PROTECTION.search(name) is not None
