"""The DM's rulings that wait for a wrestler's next roll: a modifier, and being unaware."""

from msgspec.structs import replace

from engine.model.state import Wrestler


def without_rulings(wrestler: Wrestler) -> Wrestler:
    return replace(wrestler, modifier=0, modifier_reason="", unaware=False)


def with_rulings_of(wrestler: Wrestler, other: Wrestler) -> Wrestler:
    """Return the wrestler with the other's rulings too. Of two modifiers, the other's counts."""
    modified = other if other.modifier else wrestler
    return replace(
        wrestler,
        modifier=modified.modifier,
        modifier_reason=modified.modifier_reason,
        unaware=wrestler.unaware or other.unaware,
    )


def with_used_rulings(before: Wrestler, after: Wrestler) -> Wrestler:
    """Return `before` with only those of its rulings that `after` has used up."""
    used = replace(before, unaware=before.unaware and not after.unaware)
    return replace(used, modifier=0, modifier_reason="") if after.modifier else used
