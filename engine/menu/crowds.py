"""Several wrestlers at once: who leads them as a team, and what each could do by himself."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.groups import Groups
from engine.menu.advice import partners
from engine.menu.offers import Offer, advised, offer, offers
from engine.menu.plans import Plan, Situation
from engine.model.state import Fight


class Crowd(NamedTuple):
    """One move for each of several wrestlers."""

    offers: list[Offer]
    alike: bool = True
    """Whether all make the same move. If not, each makes his own likeliest move."""


def lead(fight: Fight, chosen: Sequence[str]) -> list[str]:
    """Return the chosen who can wrestle, the leader first, or else only the first of them."""
    able = [who for who in chosen if fight[who].resists] or list(chosen[:1])
    leader = fight.leader_of(able[0])
    return sorted(able, key=lambda who: who != leader)


def _nearest(situation: Situation, who: str, targets: Sequence[str]) -> list[str]:
    gaps = {each: situation.reach.squares(who, each) for each in targets}
    least = min((gap for gap in gaps.values() if gap is not None), default=None)
    return [each for each in targets if gaps[each] == least]


def _aims(
    fight: Fight, situation: Situation, movers: Sequence[str], targets: Sequence[str]
) -> dict[str, str]:
    """Return each mover's target: his foe in a grapple, else the nearest, least attacked one."""
    aims = {who: foes[0] for who in movers if (foes := partners(fight, who))}
    in_play = [each for each in targets if not fight[each].out] or targets
    nearest = {who: _nearest(situation, who, in_play) for who in movers}
    for who in sorted(movers, key=lambda who: len(nearest[who])):  # Those with no choice go first.
        taken = Counter(aims.values())
        aims.setdefault(who, min(nearest[who], key=taken.__getitem__, default=""))
    return aims


def _kind(plan: Plan) -> Hashable:
    move = plan.move
    return move.name, move.item, move.intent, move.part, bool(plan.drop), plan.rise


def likeliest(fight: Fight, situation: Situation, who: str, target: str) -> Offer | None:
    """Return the first open move of a wrestler's tactic, else the first that the DM could force."""
    forceable = None
    for each in advised(fight, situation, who, target):
        if each.is_open:
            return each
        forceable = forceable or (each if each.is_possible else None)
    return forceable


def crowd_offers(
    fight: Fight, situation: Situation, movers: Sequence[str], targets: Sequence[str]
) -> list[Crowd]:
    """Return each mover's likeliest move, and then every move that any of them is offered."""
    aims = _aims(fight, situation, movers, targets)
    # Advise each mover in his own group, plus that of any open question, which blocks them all.
    groups = Groups(replace(fight, attacks_begun=fight.any_attack_spent()))
    waiting = (fight.question() or ())[:1]
    near = {who: groups.around(*filter(None, (who, aims[who], *waiting))) for who in movers}
    own = {who: offers(near[who], situation, who, aims[who]) for who in movers}

    def his_form(who: str, like: Plan) -> Offer:
        kinds = [_kind(like), _kind(replace(like, drop=()))]
        found = [each for kind in kinds for each in own[who] if _kind(each.plan) == kind]
        move = replace(like.move, who=who, target=like.move.target and aims[who], subdue=None)
        return max(found, key=lambda each: each.is_open, default=None) or offer(
            near[who], Plan(move), situation
        )

    every = sorted(
        (each for listed in own.values() for each in listed if each.plan.move.name != "assist"),
        key=lambda each: not each.suggested,
    )
    examples = {_kind(each.plan): each.plan for each in every}
    crowds = [Crowd([his_form(who, like) for who in movers]) for like in examples.values()]
    best = [each for who in movers if (each := likeliest(near[who], situation, who, aims[who]))]
    return [Crowd(best, alike=False), *crowds] if best else crowds
