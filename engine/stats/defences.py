"""B5: immunity, resistance and vulnerability to a type of damage.

A type is a word and its qualities, as in "slashing magical". A defence is an effect, a type and
any qualities that get past it, as in "resistant slashing unless magical silvered".
"""

from engine.stats.creature import Creature
from engine.stats.formula import Formula

BLUNT = "bludgeoning"
"""The type of all wrestling damage, and of a blow that has no other."""


def damage_type(creature: Creature, source: Formula | str | None) -> str:
    """Return the type of "punch", "clutch" or a blow's dice. Unlisted dice take the weapon's."""
    types = dict(entry.split(" ", 1) for entry in reversed(creature.damage_types))
    usual = BLUNT if isinstance(source, str) else types.get(str(creature.weapon), BLUNT)
    return types.get(str(source), usual)


def defended(victim: Creature, kind: str, amount: int) -> tuple[int, str]:
    """Return the damage that the victim takes, and the effect that changed it, if one did."""
    name, *qualities = kind.split()
    effects = {
        effect
        for effect, against, *unless in map(str.split, victim.defences)
        if against in (name, "all") and set(unless).isdisjoint(qualities)
    }
    if "immune" in effects:
        return 0, "immune"
    if "resistant" in effects:
        return (amount // 2 * 2, "") if "vulnerable" in effects else (amount // 2, "resistant")
    return (amount * 2, "vulnerable") if effects else (amount, "")
