"""The numbers that a creature brings to a fight."""

from typing import Literal, get_args

from msgspec import Struct

from engine.stats.formula import Formula

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Mastery = Literal["basic", "skilled", "expert", "master", "grand_master"]
Whiplash = Literal["none", "basic", "epic"]
ClutchKind = Literal["hug", "coils", "arms", "latch", "swallow", "talons"]

SIZES: tuple[Size, ...] = get_args(Size)
HANDS = 2


class Creature(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """A creature's numbers. The attack bonus and both ACs are on the engine's ascending scale."""

    attack_bonus: int
    ac: int
    grab_ac: int
    strength: int = 10
    dexterity: int = 11
    strength_hit: int = 0
    strength_damage: int = 0
    dexterity_bonus: int = 0
    size: Size = "medium"
    attacks_in_two_rounds: int = 2
    weapon: Formula | None = None
    weapon_bonus: int = 0
    two_handed: bool = False
    natural_weapon: bool = False
    shield: bool = False
    punch: Formula = Formula(1, 2)
    hasted: bool = False
    monk: bool = False
    wrestling_skill: bool = False
    grappling: bool = False
    mastery: Mastery = "basic"
    # The DM may set these three. None leaves them to the creature's size.
    max_wrestlers: int | None = None
    chokeable: bool | None = None
    whiplash: Whiplash | None = None
    carrying: int = 0
    """The hands that an object other than a weapon or shield takes."""
    holdable: bool = True
    routine: tuple[Formula, ...] = ()
    clutch: ClutchKind | None = None
    clutch_damage: Formula | None = None
    clutch_roll: int | None = None
    """The lowest die with which a hit takes the clutch. None leaves it to the kind of clutch."""
    clutch_margin: int | None = None
    """N7: a hit that beats what it needed by this much catches too."""
    clutch_size: Size | None = None
    """N7: the largest victim that the clutch can catch."""
    sever: int | None = None
    """N7: the damage of one blow that cuts off an arm."""
    damage_types: tuple[str, ...] = ()
    """Entries of a source (dice, "punch" or "clutch") and its type. See `defences.py`."""
    defences: tuple[str, ...] = ()

    def sizes_above(self, size: Size) -> int:
        """Return how many size categories larger this creature is; negative if it is smaller."""
        return SIZES.index(self.size) - SIZES.index(size)
