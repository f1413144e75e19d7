"""The plans that one wrestler is offered, his tactic's next moves first."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from engine import referee
from engine.menu.advice import advice, partners
from engine.menu.plans import Plan, Situation, attempt, drags_once_risen, spelt_out, takes_helpers
from engine.model.moves import ITEMS, Item, Move, RefusedError
from engine.model.state import Fight
from engine.rulesets import RULESETS
from engine.rulesets.basic_moves import NO_FREE_HAND
from engine.rulesets.force import breakable_grips

_SUGGESTIONS = 3


class Offer(NamedTuple):
    plan: Plan
    outcome: tuple[Fight, Move] | RefusedError
    """The fight after the plan's steps, and its move; or why it is closed."""
    suggested: bool = False

    @property
    def is_open(self) -> bool:
        return not isinstance(self.outcome, RefusedError)

    @property
    def is_possible(self) -> bool:
        """Whether the plan is open, or closed only by what the DM can overrule."""
        return not isinstance(self.outcome, RefusedError) or self.outcome.refusal.forceable

    @property
    def gives_up(self) -> bool:
        """Whether the plan lets go of a hold, a team, a rope or a piece of gear."""
        return bool(self.plan.drop) or self.plan.move.name in ("release", "drop", "untie")


def offer(fight: Fight, plan: Plan, situation: Situation) -> Offer:
    plan = replace(plan, move=spelt_out(fight, plan.move, situation))
    return Offer(plan, attempt(fight, plan, situation))


def advised(
    fight: Fight, situation: Situation, who: str, target: str, helpers: Sequence[str] = ()
) -> Iterator[Offer]:
    """Yield the plans of a wrestler's tactic as offers, the best first, whether open or closed."""
    return (
        offer(fight, each, situation) for each in advice(fight, situation, who, target, helpers)
    )


def next_moves(
    fight: Fight, situation: Situation, who: str, target: str, helpers: Sequence[str] = ()
) -> list[Offer]:
    """Return the first few open moves of a wrestler's tactic. The first is the one to highlight."""
    is_open = (each for each in advised(fight, situation, who, target, helpers) if each.is_open)
    best = {each.plan: each for each in islice(is_open, _SUGGESTIONS)}
    return [each._replace(suggested=True) for each in best.values()]


def _drops(fight: Fight, plain: Offer) -> list[tuple[Item, ...]]:
    """Return the sets of items to drop to open a move or to use both hands, the best first."""
    move, outcome = plain.plan.move, plain.outcome
    wants_both = "hands" in RULESETS[fight.ruleset].moves[move.name].details
    if isinstance(outcome, RefusedError) and outcome.refusal.reason == NO_FREE_HAND:
        droppers = [move.who, *plain.plan.helpers]
    else:
        droppers = [move.who] if wants_both and plain.is_possible else []
    items = tuple(i for i in ITEMS if any(fight[who].holds_item(i) for who in droppers))
    singly: list[tuple[Item, ...]] = [(item,) for item in reversed(items)]
    if len(items) < 2:
        return singly
    both_first = wants_both and move.target and fight[move.target].resists
    return [items, *singly] if both_first else [*singly, items]


def _forms(fight: Fight, plan: Plan, situation: Situation) -> Iterator[Offer]:
    """Yield the plan's offer, and its variants that first drop gear or stand up."""
    yield (plain := offer(fight, plan, situation))
    move = plan.move
    after_drops = [
        offer(fight, replace(plan, drop=items), situation) for items in _drops(fight, plain)
    ]
    possible = [each for each in after_drops if each.is_possible]
    yield from [each for each in possible if each.is_open] or possible[:1]
    if move.name == "grab" and drags_once_risen(fight, move.who, move.target):
        yield offer(fight, replace(plan, rise=True), situation)


def _to_be_helped(fight: Fight, who: str, target: str) -> list[str]:
    """Return the friends in the target's grapple whom a wrestler could start to assist."""
    sides = [fight.leader_of(target), *partners(fight, target)] if target else []
    own = (who, fight.leader_of(who))
    return [each for each in sides if each not in own and fight.same_side(who, each)]


def _to_be_broken(fight: Fight, who: str, victim: str) -> list[str]:
    """Return the holders to rescue the victim from. Nobody frees a foe from a friend."""
    holders = dict.fromkeys(grip.holder for grip in breakable_grips(fight, who, victim))
    return [
        each for each in holders if fight.same_side(who, victim) or not fight.same_side(who, each)
    ]


def _moves(fight: Fight, who: str, target: str) -> Iterator[Move]:
    for move in referee.candidates(fight, who, target):
        if not RULESETS[fight.ruleset].moves[move.name].applies(fight, move):
            continue
        if move.name == "assist":
            yield from (replace(move, target=each) for each in _to_be_helped(fight, who, target))
        elif move.name == "rescue":
            yield from (replace(move, holder=each) for each in _to_be_broken(fight, who, target))
        else:
            yield move


def _belongs_to_a_hold(fight: Fight, move: Move) -> bool:
    starts_anew = move.name in ("punch", "grab", "seize") and not fight.grip(move.who, move.target)
    return bool(move.target) and move.name != "assist" and not starts_anew


def _is_worth_listing(fight: Fight, each: Offer, *, leads: bool) -> bool:
    """Whether to list an offer. A leader of helpers is offered only an Assist that joins a hold."""
    move = each.plan.move
    if move.name == "assist" and leads:
        return each.is_possible and bool(fight.foes(move.target))
    return each.is_possible or move.name != "release" or bool(move.target)


def _without_needless(listed: list[Offer]) -> list[Offer]:
    """Return the offers without repeats, or a bare Drop of what another offer drops anyway."""
    dropped = {item for each in listed if each.is_possible for item in each.plan.drop}
    kept: dict[Plan, Offer] = {}
    for each in listed:
        move = each.plan.move
        if move.name != "drop" or move.item not in dropped:
            kept.setdefault(each.plan, each)
    return list(kept.values())


def offers(
    fight: Fight, situation: Situation, who: str, target: str, helpers: Sequence[str] = ()
) -> list[Offer]:
    """Return a wrestler's next moves, all others at the target, then open ones in other holds."""

    def forms(move: Move) -> Iterator[Offer]:
        team = tuple(helpers) if takes_helpers(fight, move) else ()
        return _forms(fight, Plan(move, team), situation)

    elsewhere = [
        each
        for foe in (*partners(fight, who), *[each.target for each in fight[who].carries])
        if foe != target
        for move in _moves(fight, who, foe)
        if _belongs_to_a_hold(fight, move)
        for each in forms(move)
        if each.is_open
    ]
    open_elsewhere = {each.plan.move.name for each in elsewhere}
    here = [
        each
        for move in _moves(fight, who, target)
        for each in forms(move)
        if each.is_possible or move.name not in open_elsewhere
        if _is_worth_listing(fight, each, leads=bool(helpers))
    ]
    return _without_needless(next_moves(fight, situation, who, target, helpers) + here + elsewhere)
