"""Changes to a fight that are not moves: the DM's overrules, and events of the base game."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress

from msgspec.structs import replace

from engine import referee
from engine.core.action import Action
from engine.model.clutch import Clutch
from engine.model.conditions import LASTING, ROPES, Condition
from engine.model.events import Began, Outcome, OutcomeName
from engine.model.grip import Carry, Grip
from engine.model.moves import ITEMS, Item, Move, Ruling
from engine.model.state import Fight, Help, Wrestler
from engine.model.text import N_

_GEAR_FIELDS: dict[Item, tuple[str, ...]] = {
    "weapon": ("weapon", "weapon_bonus", "two_handed", "natural_weapon", "routine"),
    "shield": ("shield",),
    "object": ("carrying",),
}


class ImpossibleError(Exception):
    """A grip cannot exist. In the message, {who} and {target} are its holder and its target."""


def set_grip(action: Action, grip: Grip) -> None:
    """Put a grip in place with no roll, keeping the age of any that it replaces."""
    holder, old = action[grip.holder], action.fight.grip(grip.holder, grip.target)
    if grip.holder == grip.target:
        raise ImpossibleError(N_("{who} needs someone else to hold."))
    if holder.bound or any(map(action.fight.swallower_of, (grip.holder, grip.target))):
        raise ImpossibleError(N_("The bound can hold nobody, and the swallowed are out of reach."))
    if not action[grip.target].creature.holdable:
        raise ImpossibleError(N_("{target} cannot be held. That can be changed on its sheet."))
    if holder.out or action[grip.target].out:
        raise ImpossibleError(N_("No hold can involve a creature that is out of the fight."))
    if holder.helpless:
        raise ImpossibleError(N_("{who} is helpless, and can hold nobody."))
    if action.ruleset.one_grip_each and holder.grips and not old:
        raise ImpossibleError(N_("{who} can have only one lock at a time."))
    if grip.hands_used > holder.free_hands + (old.hands_used if old else 0):
        raise ImpossibleError(
            N_("{who} has too few hands free. Drop a weapon, a shield or a hold.")
        )
    action.leave_team(grip.holder)
    action.set_grip(replace(grip, since=old.since if old else action.fight.next_since()))
    if grip.on_ground:
        action.update(grip.holder, prone=True)
        action.update(grip.target, prone=True)
    action.emit("hold_set", grip.holder, grip.target)
    action.settle()


def overrule_grip(action: Action, grip: Grip, *, drops: bool = False) -> None:
    """Set a grip for the DM, with the side effects of the moves that would have led to it.

    With `drops`, the holder lets go of whatever gear is in its way.
    """
    if drops:
        old = action.fight.grip(grip.holder, grip.target)
        more = grip.hands_used - (old.hands_used if old else 0)
        for item in _free_hands(action, grip.holder, more):
            action.emit("dropped", grip.holder, detail=item)
    set_grip(action, grip)
    action.ruleset.after_overruled_grip(action, grip)


def set_subdual(action: Action, who: str, tally: int) -> None:
    before = action[who]
    if tally != before.subdual:
        action.update(who, subdual=tally)
        action.emit("tally_set", who)
    if action[who].subdued != before.subdued:
        action.emit("woke" if before.subdued else "subdued", who)
    action.settle()


def end_grip(action: Action, holder: str, target: str, *, one_arm: bool = False) -> None:
    """End the holder's grips on the target, or with `one_arm` only the newest such clutch."""
    arms = [clutch for clutch in action[holder].clutches if clutch.target == target]
    if one_arm and len(arms) > 1:
        action.end_grip(arms[-1])
        action.emit("shed_clutch", target, holder)
        return
    grips = arms if one_arm else action[holder].all_grips
    action.break_grips(grip for grip in grips if grip.target == target)


def impose(action: Action, who: str, condition: Condition) -> None:
    """Put on a condition that outlives a hold. Call `settle` after the last one."""
    if not getattr(action[who], condition):
        action.set_condition(who, condition, True)


def overrule_condition(action: Action, who: str, condition: Condition) -> None:
    """Impose a condition for the DM, and report it. Call `settle` after the last one."""
    before = action[who]
    impose(action, who, condition)
    if getattr(action[who], condition) != getattr(before, condition):
        action.emit("imposed", who, detail=condition)
    for item in sorted(action[who].dropped - before.dropped):
        action.emit("dropped", who, detail=item)


def captivity(wrestler: Wrestler) -> tuple[list[Condition], bool, int]:
    """P1 to P3: return a wrestler's ropes, whether he has tried them, and his tally."""
    return wrestler.ropes, wrestler.tried_ropes, wrestler.subdual


def captive_as(wrestler: Wrestler, other: Wrestler) -> Wrestler:
    """Return the wrestler with the other's ropes and tally, for two tokens of one creature."""
    if wrestler.bound and not other.bound:
        wrestler = replace(wrestler, dropped=wrestler.dropped & other.dropped)
    for rope in ROPES.values():
        wrestler = wrestler.with_condition(rope, rope in other.ropes)
    return replace(wrestler, tried_ropes=other.tried_ropes, subdual=other.subdual)


def free_try(who: str) -> Move:
    """P5: return a prisoner's try after time has passed, which needs no attack left."""
    return Move("slip", who, ruling=Ruling(forced=True))


def take_free_try(action: Action, who: str) -> Move:
    """P5: play an open `free_try`, at no cost and as no overrule. Return the move as played."""
    move = replace(free_try(who), ruling=Ruling())
    action.events.append(Began(move))
    action.ruleset.moves[move.name].does(action, move)
    return move


def set_free(action: Action, who: str) -> None:
    """Take off a wrestler's ropes, and clear his tally."""
    lift(action, who, "subdued")
    for rope in ROPES.values():
        lift(action, who, rope)
    action.update(who, subdual=0)


def lift(action: Action, who: str, condition: Condition) -> None:
    """Take one condition off, and loosen or end the grips that impose it."""
    if condition not in action.fight.conditions(who):
        return
    action.emit("lifted", who, detail=condition)
    for grip in action.fight.grips_on(who):
        if loosened := grip.without(condition):
            action.set_grip(loosened)
        else:
            action.break_grips([grip])
    action.break_grips(c for c in action.fight.clutches_on(who) if not c.without(condition))
    if condition == "grappling":
        action.break_grips(action[who].all_grips)
        action.leave_team(who)
    elif condition == "prone":
        action.raise_from_ground([*action.fight.grips_on(who), *action[who].grips])
    if condition in LASTING:
        action.set_condition(who, condition, False)
    action.settle()


def _is_knocked_out(fight: Fight, who: str) -> bool:
    return any(grip.has_knocked_out for grip in fight.grips_on(who))


def outlasts_sleep(fight: Fight, who: str, *, asleep: bool) -> bool:
    """B10: whether a wrestler is unconscious by these rules, and so stays when a sleep ends.

    `asleep` says whether the base game has made him unconscious already.
    """
    return fight[who].unconscious and (not asleep or _is_knocked_out(fight, who))


def with_sheet(
    wrestler: Wrestler, read: Wrestler, *, rearmed: Collection[Item], gear_lags: bool = False
) -> Wrestler:
    """B4: return the wrestler with the numbers and hit points now `read` from his sheet.

    A sheet does not show dropped gear, so that keeps its numbers until he is `rearmed` there.
    All gear does while the sheet's `gear_lags` behind the fight.
    """
    dropped = wrestler.dropped if gear_lags else wrestler.dropped.difference(rearmed)
    kept = [
        name for item in (_GEAR_FIELDS if gear_lags else dropped) for name in _GEAR_FIELDS[item]
    ]
    creature = replace(read.creature, **{name: getattr(wrestler.creature, name) for name in kept})
    return replace(wrestler, creature=creature, hp=read.hp, dropped=dropped).within_two_hands()


def expire(action: Action, who: str, condition: Condition) -> None:
    """Take off a condition that the base game has ended. One who is choked out stays so."""
    if condition != "unconscious":
        lift(action, who, condition)
    elif not _is_knocked_out(action.fight, who):
        action.set_condition(who, condition, False)


def _fate(helpless: Wrestler) -> OutcomeName:
    return "out" if helpless.out else "helpless" if helpless.unconscious else "subdued"


def _empty_bound_hands(action: Action) -> None:
    """P2: drop any gear that a bound wrestler has equipped on his sheet."""
    for who, wrestler in action.fight.wrestlers.items():
        if wrestler.bound and (items := wrestler.items_in_hand()):
            action.update(who, dropped=wrestler.dropped.union(items))
            action.emit("cannot_hold", who)
            for item in items:
                action.emit("dropped", who, detail=item)


def settle(action: Action, before: Fight, *left: str) -> bool:
    """End the grips and teams of the helpless and the bound. Return whether anything changed.

    Wrestlers who have `left` the map count as dead, so that a helper takes over their holds.
    """
    for who in left:
        impose(action, who, "dead")
    action.break_grips(each for each in action.fight.carries() if each.target in left)
    action.settle()
    _empty_bound_hands(action)
    changed = any(
        (action[who].all_grips, action[who].helping, action[who].waiting, action[who].dropped)
        != (each.all_grips, each.helping, each.waiting, each.dropped)
        for who, each in before.wrestlers.items()
    )
    if changed:
        action.events[:0] = [
            Outcome("left" if who in left else _fate(action[who]), who)
            for who in before.wrestlers
            if action[who].helpless
        ]
    return changed


def _free_hands(action: Action, who: str, hands: int) -> list[Item]:
    """Drop a wrestler's gear until that many hands are free, and return the items dropped."""
    before = action[who].items_in_hand()
    for item in ITEMS:
        if action[who].free_hands < hands and action[who].holds_item(item):
            action.update(who, dropped=action[who].dropped | {item})
    return [item for item in before if not action[who].holds_item(item)]


def adopt(action: Action, grips: Iterable[Grip], teams: Mapping[str, Help]) -> None:
    """Restore grips and helpers from a record outside the fight, skipping impossible ones."""
    present = action.fight.wrestlers.keys()
    for grip in sorted(grips, key=lambda grip: grip.since):
        if grip.holder == grip.target or not {grip.holder, grip.target} <= present:
            continue
        if isinstance(grip, Clutch):
            clutch = replace(grip, since=action.fight.next_since())
            action.update(grip.holder, clutches=(*action[grip.holder].clutches, clutch))
        elif isinstance(grip, Carry):
            _free_hands(action, grip.holder, 1)
            action.update(grip.holder, carries=(*action[grip.holder].carries, grip))
        elif isinstance(grip, action.ruleset.grip) and grip.hands_used > 0:
            # A monster's sheet does not show that it has dropped its weapon.
            _free_hands(action, grip.holder, grip.hands_used)
            with suppress(ImpossibleError):
                set_grip(action, grip)
    assist = action.ruleset.moves.get("assist")
    for who, helping in sorted(teams.items(), key=lambda team: team[1].since):
        if assist and helping.leader in present and helping.leader not in teams:
            before, move = action.fight, Move("assist", who, helping.leader)
            _free_hands(action, who, 1)
            if assist.needs(action.fight, move):
                action.fight = before
            else:
                assist.does(action, move)


def part_all(action: Action) -> None:
    """End every grip, team and question."""
    action.break_grips(action.fight.all_grips())
    for who in action.fight.wrestlers:
        action.leave_team(who)
        action.update(who, waiting=None)


def end_fight(action: Action) -> None:
    """Clear the skill checks (D18) and the state of the round. Holds stay."""
    for who in action.fight.wrestlers:
        action.update(who, skill_passed=None)
        action.update_round(who, thrown=False)
    referee.fresh_round(action)
