"""Matches a sheet's roll to one of the creature's attacks."""

from collections.abc import Sequence
from typing import Literal, Protocol

from engine.model.moves import MoveName
from engine.rulesets.monsters import routine_of
from engine.stats.creature import Creature


class SheetWeapon(Protocol):
    """One of the attacks that a sheet lists."""

    @property
    def name(self) -> str: ...

    @property
    def dice(self) -> str: ...

    @property
    def use(self) -> Literal["held", "natural", "bare_hand", "shot"]: ...


def routine_indexes(
    creature: Creature, names: Sequence[str], weapon: SheetWeapon | None
) -> tuple[int, ...]:
    """N1: return the indexes of the blows that a roll may be. `names` are the sheet's for them.

    They are matched by name, or by dice once the DM has changed the routine.
    """
    routine = routine_of(creature)
    if not weapon:
        return tuple(range(len(routine)))
    if len(names) == len(routine):
        return tuple(index for index, name in enumerate(names) if name == weapon.name)
    if len(routine) == 1 and creature.clutch:
        return () if weapon.use == "shot" else (0,)
    return tuple(index for index, dice in enumerate(routine) if str(dice) == weapon.dice)


def strike_or_punch(creature: Creature, weapon: SheetWeapon | None, *, shot: bool) -> MoveName:
    """Return the move that a roll counts as. With no weapon named, an unarmed creature punches."""
    punches = weapon.use == "bare_hand" if weapon else not (creature.weapon or shot)
    return "punch" if punches else "strike"
