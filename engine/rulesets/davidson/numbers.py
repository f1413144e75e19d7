"""The numbers of Davidson's wrestling. Hints and tooltips name them too."""

from engine.stats.creature import Mastery, Size
from engine.stats.formula import Formula

THROW_MODIFIER = -4  # D6
TAKE_DOWN_MODIFIER = -2  # D7
PUMMEL_TO_HIT = 4  # D10
DISARM_RESTRAINED = 2  # D12
DISARM_ON_GROUND = 4
DISARM_PINNED = 6
ESCAPE_ON_GROUND = -2  # D13
ESCAPE_PINNED = -4
AT_HOLDER_TO_HIT = 4  # D14
AT_HOLDER_DAMAGE = Formula(1, 6)
PUMMELLED_TO_HIT = -4  # D15
MONK_BONUS = 4  # D17
SKILL_BONUS = 4  # D18
HELPER_BONUS = 3  # D20

# D19
MASTERY_BONUS: dict[Mastery, int] = {
    "basic": 0,
    "skilled": 2,
    "expert": 4,
    "master": 6,
    "grand_master": 8,
}
CRUSH_DAMAGE: dict[Mastery, Formula] = {
    "skilled": Formula(1, 2),
    "expert": Formula(1, 4),
    "master": Formula(1, 8),
    "grand_master": Formula(1, 10),
}

# D21
ROOM: dict[Size, int] = {
    "tiny": 4,
    "small": 4,
    "medium": 6,
    "large": 8,
    "huge": 12,
    "gargantuan": 12,
}
