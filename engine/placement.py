"""Reach, walking and dragging on the map (B9, P6, F4 and the end of N5).

These are B9, P6 and N5's last sentence, and F4.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from engine.core.action import Action
from engine.model.clutch import Clutch
from engine.model.conditions import CONDITIONS, Condition
from engine.model.grip import Carry, Grip
from engine.model.moves import Move
from engine.model.state import Fight, Wrestler
from engine.model.text import N_

_SIZES_TO_CARRY = 2
_SIZES_TO_DRAG = 1

WrestlerPair = tuple[str, str]
Manner = Literal["dragged", "carried", "swallowed"]


def within_reach(squares: float | None) -> bool:
    """Whether a gap is in reach. `squares` is the empty space between, or None through a wall."""
    return squares is not None and squares < 1


class Reach:
    """Who can reach whom. A pair that nobody has measured is neither joined nor parted."""

    def __init__(self, gaps: Iterable[tuple[WrestlerPair, float | None]]) -> None:
        self._gaps = {frozenset(pair): squares for pair, squares in gaps}

    def with_joined(self, pairs: Iterable[WrestlerPair]) -> "Reach":
        joined = Reach((pair, 0) for pair in pairs)
        joined._gaps = self._gaps | joined._gaps
        return joined

    def squares(self, who: str, other: str) -> float | None:
        """Return the gap between two wrestlers, or None through a wall or if unmeasured."""
        return self._gaps.get(frozenset((who, other)))

    def joins(self, who: str, *others: str) -> bool:
        """Whether a wrestler can reach any of the others."""
        return any(within_reach(self.squares(who, other)) for other in others)

    def parts(self, who: str, *others: str) -> bool:
        """Whether a wrestler is known to reach none of the others."""
        measured = all(frozenset((who, other)) in self._gaps for other in others)
        return measured and not self.joins(who, *others)


def can_reach_team(fight: Fight, reach: Reach, helper: str, leader: str, foe: str = "") -> bool:
    """Whether a helper reaches the leader or his foe. Six guards cannot all stand by a leader."""
    return reach.joins(helper, leader, foe, *fight.foes(leader))


def drop_strays(action: Action, reach: Reach, helpers: Iterable[str], *foes: str) -> None:
    """Remove from his team each helper who reaches neither his leader, his foes nor `foes`."""
    for who in helpers:
        if not (helping := action[who].helping):
            continue
        if reach.parts(who, helping.leader, *action.fight.foes(helping.leader), *foes):
            action.update(who, helping=None)
            action.emit("strayed", who, helping.leader)


def drop_strays_before(action: Action, reach: Reach, move: Move) -> None:
    """Remove either side's helpers who are out of reach, before they add to the move's roll."""
    rule, fight = action.ruleset.moves.get(move.name), action.fight
    if rule and rule.led and move.target:
        for leader, foe in ((move.who, move.target), (move.target, move.who)):
            team = [who for who in fight.helpers(leader) if not _is_from_afar(fight, who)]
            drop_strays(action, reach, team, foe)


def _is_from_afar(fight: Fight, who: str) -> bool:
    helping = fight[who].helping
    return helping is not None and helping.from_afar


def helps_with_a_hold(fight: Fight, who: str) -> bool:
    """Whether a wrestler helps a leader in a grapple, and so must stay in reach."""
    helping = fight[who].helping
    return helping is not None and not helping.from_afar and bool(fight.foes(helping.leader))


def _carries(grip: Grip) -> bool:
    if isinstance(grip, Clutch):
        return grip.rule.on_the_map == "carries"
    return isinstance(grip, Carry)


def _sizes_above_holder(fight: Fight, grip: Grip) -> int:
    return fight[grip.target].creature.sizes_above(fight[grip.holder].creature.size)


def _rides(fight: Fight, grip: Grip) -> bool:
    latched = isinstance(grip, Clutch) and grip.rule.on_the_map == "rides"
    return latched and _sizes_above_holder(fight, grip) >= 0


def _tethers(fight: Fight, who: str) -> list[Grip]:
    """Return the grips on a wrestler, except those of creatures that only ride along."""
    return [grip for grip in fight.all_grips_on(who) if not _rides(fight, grip)]


def carries_holders(fight: Fight, who: str) -> bool:
    """Whether a wrestler is held, but is too large for any of his holders to keep in place."""
    sizes = [_sizes_above_holder(fight, grip) for grip in _tethers(fight, who)]
    return bool(sizes) and min(sizes) >= _SIZES_TO_CARRY


class Hindrance(NamedTuple):
    condition: Condition
    reason: str
    """Why {who} cannot walk, and what would cure it."""


_HELD = N_("{who} is held and cannot walk away. Escape first, in the grapple panel.")
_HOLDING = N_("{who} is holding on and cannot walk away. Let go first, in the grapple panel.")
_RESISTED = N_(
    "{who} is holding on and cannot walk away. Let go first, in the grapple panel. "
    "Only a foe who is restrained or does not resist can be dragged along."
)
_TOO_LARGE = N_("{who} is holding on to one who is too large to drag. Let go first.")
_ON_THE_GROUND = N_(
    "{who} is wrestling on the ground and cannot walk away. In the grapple panel, let go, or tie "
    "the prisoner's hands and stand up with him."
)
_CONTESTED = N_(
    "{who} cannot walk off with one whom a foe also grips. Rescue first, in the grapple panel."
)
_PRONE = N_("{who} must stand up to walk off with a prisoner.")
_HELPING = N_("{who} is helping with a hold, and stays with the leader. Stop helping first.")
_HOBBLED = N_("{who} is hobbled and cannot walk. The ropes must come off first.")
_SWALLOWED = N_("{who} is swallowed, and goes where the swallower goes.")
_REASONS: dict[Condition, str] = {"swallowed": _SWALLOWED, "hobbled": _HOBBLED}
_CANNOT_WALK = N_("{who} cannot walk away.")


def _why_no_dragging(fight: Fight, grip: Grip) -> str | None:
    """P6: return why a holder cannot drag the grip's target along, or None if he can."""
    if isinstance(grip, Clutch) or _tethers(fight, grip.holder):
        return _HOLDING
    if _sizes_above_holder(fight, grip) > _SIZES_TO_DRAG:
        return _TOO_LARGE
    if not all(
        fight.same_side(grip.holder, other.holder) for other in _tethers(fight, grip.target)
    ):
        return _CONTESTED
    if grip.on_ground:
        return _ON_THE_GROUND
    if fight[grip.target].resists and "restrained" not in grip.conditions():
        return _RESISTED
    return _PRONE if fight[grip.holder].prone else None


def hindrance(fight: Fight, who: str) -> Hindrance | None:
    """Return what keeps a wrestler from walking, or None if he may walk."""
    for condition in sorted(fight.conditions(who) - {"grabbed", "grappling"}, reverse=True):
        if CONDITIONS[condition].anchors:
            return Hindrance(condition, _REASONS.get(condition, _CANNOT_WALK))
    if _tethers(fight, who) and not carries_holders(fight, who):
        return Hindrance("grabbed", _HELD)
    for grip in fight[who].all_grips:
        if not _carries(grip) and (reason := _why_no_dragging(fight, grip)):
            return Hindrance("grappling", reason)
    return Hindrance("grappling", _HELPING) if helps_with_a_hold(fight, who) else None


def drags(fight: Fight, who: str) -> bool:
    """P6: whether a holder may walk off with a prisoner."""
    return bool(fight[who].grips) and not hindrance(fight, who)


def pace(fight: Fight, who: str) -> str:
    """P6 and F4: return the reminder for one who may walk off with another, or an empty string."""
    if drags(fight, who):
        return N_("May walk off with the prisoner, at half speed.")
    if fight[who].carries and not hindrance(fight, who):
        return N_("May walk off with the fallen, at half speed.")
    return ""


class Follower(NamedTuple):
    who: str
    beside: tuple[str, ...]
    """The wrestlers of whom the follower must end in reach of one. He follows the first."""
    manner: Manner


def _led_by(
    fight: Fight, who: str, manner: Manner, *, targets: bool, holders: bool
) -> Iterator[Follower]:
    """Yield a wrestler's passengers, and if asked the targets and the holders in his grips."""
    for grip in fight[who].all_grips:
        if _carries(grip):
            inside = fight.swallower_of(grip.target) == who
            yield Follower(grip.target, (who,), "swallowed" if inside else "carried")
        elif targets:
            yield Follower(grip.target, (who,), manner)
    for grip in fight.all_grips_on(who):
        if _rides(fight, grip) or carries_holders(fight, who):
            yield Follower(grip.holder, (who,), "carried")
        elif holders:
            yield Follower(grip.holder, (who,), manner)


def followers(fight: Fight, mover: str, *, everyone: bool = False) -> list[Follower]:
    """Return who comes along with a mover, each after the wrestler whom he follows.

    Passengers always come, and prisoners if they can be dragged. With `everyone`, so do all who are
    in the mover's grapple.
    """
    manner: Manner = "dragged" if drags(fight, mover) else "carried"
    first = _led_by(fight, mover, manner, targets=everyone or manner == "dragged", holders=everyone)
    queue, found = list(first), dict[str, Follower]()
    for each in queue:
        if each.who != mover and each.who not in found:
            found[each.who] = each
            holders = everyone or each.manner == "dragged"
            queue += _led_by(fight, each.who, manner, targets=everyone, holders=holders)
    leaders = [mover, *found] if everyone or (found and not hindrance(fight, mover)) else [*found]
    return [*found.values()] + [
        Follower(helper, (leader, *fight.foes(leader)), manner)
        for leader in leaders
        for helper in fight.helpers(leader)
    ]


def is_borne(fight: Fight, who: str, by: str) -> bool:
    """Whether `by` bears a wrestler's weight. A creature that has latched on bears its own."""
    clings = fight.grip(who, by) is not None and carries_holders(fight, by)
    return clings or any(_carries(grip) and grip.target == who for grip in fight[by].all_grips)


def _borne(fight: Fight) -> set[str]:
    ends = [(grip.holder, grip.target) for grip in fight.all_grips()]
    return {a for pair in ends for a, b in (pair, pair[::-1]) if is_borne(fight, a, b)}


def let_fall(before: Fight, after: Fight) -> set[str]:
    """Return those whose weight somebody bore before, and nobody does now."""
    return _borne(before) - _borne(after)


def _swallows(wrestlers: Iterable[Wrestler]) -> set[WrestlerPair]:
    clutches = [clutch for each in wrestlers for clutch in each.clutches]
    return {(clutch.holder, clutch.target) for clutch in clutches if clutch.rule.engulfs}


def swallowed_or_freed(before: Iterable[Wrestler], after: Iterable[Wrestler]) -> list[Follower]:
    """N5: return the freed, who come out beside the beast, then the swallowed, who go inside."""
    was, now = _swallows(before), _swallows(after)
    freed = [Follower(who, (beast,), "carried") for beast, who in sorted(was - now)]
    return freed + [Follower(who, (beast,), "swallowed") for beast, who in sorted(now - was)]
