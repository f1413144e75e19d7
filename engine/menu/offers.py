"""The plans that one wrestler is offered, the likeliest first."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine import referee
from engine.menu.plans import NEVER_ROLLED, Plan, Situation, attempt, spelt_out, takes_helpers
from engine.menu.ranking import Rank, leader_of, partners, rank
from engine.model.moves import Item, Move, RefusedError
from engine.model.state import Fight
from engine.placement import drags
from engine.rulesets import RULESETS
from engine.rulesets.basic_moves import NO_FREE_HAND

_SUGGESTIONS = 4
_ALL_ITEMS: tuple[Item, ...] = ("weapon", "shield", "object")


class Offer(NamedTuple):
    plan: Plan
    outcome: tuple[Fight, Move] | RefusedError
    """The fight after the plan's steps, and its move; or why it is closed."""
    rank: Rank | None = None
    suggested: bool = False

    @property
    def is_open(self) -> bool:
        return not isinstance(self.outcome, RefusedError)

    @property
    def is_possible(self) -> bool:
        """Open, or closed only by what the DM can overrule."""
        return not isinstance(self.outcome, RefusedError) or self.outcome.refusal.forceable

    @property
    def gives_up(self) -> bool:
        """Whether it lets go of a hold, a team, a rope or a piece of gear."""
        return bool(self.plan.drop) or self.plan.move.name in ("release", "drop", "untie")


def offer(fight: Fight, plan: Plan, situation: Situation) -> Offer:
    plan = replace(plan, move=spelt_out(fight, plan.move, situation))
    return Offer(plan, attempt(fight, plan, situation))


def _drops(fight: Fight, plain: Offer) -> list[tuple[Item, ...]]:
    """What might be dropped to open a move or to put both hands to it, the best first."""
    move, outcome = plain.plan.move, plain.outcome
    wants_both = "hands" in RULESETS[fight.ruleset].moves[move.name].details
    if isinstance(outcome, RefusedError) and outcome.refusal.reason == NO_FREE_HAND:
        droppers = [move.who, *plain.plan.helpers]
    else:
        droppers = [move.who] if wants_both and plain.is_possible else []
    items = tuple(i for i in _ALL_ITEMS if any(fight[who].holds_item(i) for who in droppers))
    singly: list[tuple[Item, ...]] = [(item,) for item in items]
    if len(items) < 2:
        return singly
    both_first = wants_both and move.target and fight[move.target].resists
    return [items, *singly] if both_first else [*singly, items]


def _would_drag_on_his_feet(fight: Fight, who: str, target: str) -> bool:
    """P6. He must let go to get up, which is safe only with one who does not resist."""
    grip = fight.grip(who, target)
    if not grip or fight[target].resists or not fight[who].prone:
        return False
    risen = referee.begin(fight, NEVER_ROLLED)
    risen.raise_from_ground([grip])
    risen.update(who, prone=False)
    return drags(risen.fight, who)


def _forms(fight: Fight, plan: Plan, situation: Situation) -> Iterator[Offer]:
    """The plan itself, and those with the steps that would make more of it."""
    yield (plain := offer(fight, plan, situation))
    move = plan.move
    if move.name == "assist" and not situation.same_side(move.who, move.target):
        return
    after_drops = [
        offer(fight, replace(plan, drop=items), situation) for items in _drops(fight, plain)
    ]
    possible = [each for each in after_drops if each.is_possible]
    yield from [each for each in possible if each.is_open] or possible[:1]
    if move.name == "grab" and _would_drag_on_his_feet(fight, move.who, move.target):
        yield offer(fight, replace(plan, rise=True), situation)


def _to_be_helped(fight: Fight, who: str, target: str) -> list[str]:
    """Either side of the target's holds."""
    if not target:
        return [""]
    sides = [leader_of(fight, target), *partners(fight, target)]
    return [each for each in sides if each != who] or [target]


def _moves(fight: Fight, who: str, target: str) -> Iterator[Move]:
    for move in referee.candidates(fight, who, target):
        if not RULESETS[fight.ruleset].moves[move.name].applies(fight, move):
            continue
        if move.name == "assist":
            yield from (replace(move, target=each) for each in _to_be_helped(fight, who, target))
        else:
            yield move


def _belongs_to_a_hold(fight: Fight, move: Move) -> bool:
    starts_anew = move.name in ("punch", "grab", "seize") and not fight.grip(move.who, move.target)
    return bool(move.target) and move.name != "assist" and not starts_anew


def _helps(offer: Offer) -> bool:
    return offer.plan.move.name == "assist"


def _is_worth_listing(fight: Fight, each: Offer, situation: Situation, *, leads: bool) -> bool:
    """Help is for a friend, or for one whom he can join in a hold. A leader has his own team."""
    move = each.plan.move
    if _helps(each) and move.target:
        can_join_a_hold = each.is_possible and bool(fight.foes(move.target))
        return can_join_a_hold or (situation.same_side(move.who, move.target) and not leads)
    return each.is_possible or move.name != "release" or bool(move.target)


def _ranked(fight: Fight, listed: list[Offer], situation: Situation) -> list[Offer]:
    """Of the forms of one move, only the first that is open is suggested."""
    listed = [each._replace(rank=rank(fight, each.plan, situation)) for each in listed]
    listed.sort(key=lambda each: (each.rank is None, each.rank or (), _helps(each)))
    best: dict[Move, Offer] = {}
    for each in listed:
        if each.rank and each.is_open and len(best) < _SUGGESTIONS:
            best.setdefault(each.plan.move, each)
    return [each._replace(suggested=best.get(each.plan.move) is each) for each in listed]


def offers(
    fight: Fight, situation: Situation, who: str, target: str, helpers: Sequence[str] = ()
) -> list[Offer]:
    """Every move at the target, open or not, and the open moves of his other holds."""

    def forms(move: Move) -> Iterator[Offer]:
        team = tuple(helpers) if takes_helpers(fight, move) else ()
        return _forms(fight, Plan(move, team), situation)

    elsewhere = [
        each
        for foe in partners(fight, who)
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
        if _is_worth_listing(fight, each, situation, leads=bool(helpers))
    ]
    return _ranked(fight, here + elsewhere, situation)
