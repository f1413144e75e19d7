"""Our own rules for beasts that grab by nature (N1 to N6), under every ruleset."""

from itertools import takewhile

from msgspec.structs import replace

from engine.core.action import Action
from engine.core.contest import nimbler, roll_opposed
from engine.core.rolls import deal_damage
from engine.core.ruleset import MoveRule
from engine.model.clutch import CLUTCHES, Clutch
from engine.model.events import Modifier
from engine.model.moves import Move, Refusal
from engine.model.state import Fight, Wrestler
from engine.model.text import N_
from engine.stats.creature import ClutchKind, Creature
from engine.stats.formula import Formula

HUGGING_BLOWS = 2


def forbidden(fight: Fight, move: Move) -> Refusal | None:
    if not move.target:
        return None
    inside = fight.swallower_of(move.who)
    if inside and (move.target != inside or move.name not in ("strike", "punch")):
        return Refusal("N2", N_("{who} is swallowed, and can only strike or punch the swallower."))
    swallower = fight.swallower_of(move.target)
    if swallower and (move.who, move.name) != (swallower, "release"):
        return Refusal("N2", N_("{target} has been swallowed, and cannot be reached."))
    if move.name in ("grab", "seize") and not fight[move.target].creature.holdable:
        return Refusal("N6", N_("{target} cannot be held."))
    return None


def routine_of(creature: Creature) -> tuple[Formula, ...]:
    """N1: the dice of each blow of a strike."""
    return creature.routine or ((creature.weapon,) if creature.weapon else ())


def _catching_blows(creature: Creature) -> int:
    routine = routine_of(creature)
    return len(list(takewhile(lambda dice: dice == routine[0], routine)))


def blows_left(wrestler: Wrestler) -> list[tuple[int, Formula]]:
    """Each blow that his clutches leave him, with its place in the routine."""
    rules = [clutch.rule for clutch in wrestler.clutches]
    if any(rule.stops_blows for rule in rules):
        return []
    busy = sum(rule.room == "each_blow" for rule in rules)
    return list(enumerate(routine_of(wrestler.creature)))[busy:]


def victims_penalty(fight: Fight, who: str) -> Modifier:
    total = sum(clutch.rule.victims_to_hit for clutch in fight.clutches_on(who))
    return Modifier(N_("in a clutch"), "N2", total)


def _has_room(wrestler: Wrestler, kind: ClutchKind, victim: str) -> bool:
    match CLUTCHES[kind].room:
        case "always":
            return True
        case "one":
            return not wrestler.clutches
        case "each_blow":
            return len(wrestler.clutches) < max(1, _catching_blows(wrestler.creature))
        case "each_victim":
            return all(clutch.target != victim for clutch in wrestler.clutches)


def catching_face(creature: Creature) -> int:
    """The lowest die of a hit that takes its clutch."""
    return creature.clutch_roll or (CLUTCHES[creature.clutch].roll if creature.clutch else 1)


def catches(fight: Fight, move: Move, hits: dict[int, int], blow: int) -> bool:
    """Whether that blow takes a clutch. `hits` has the die of each blow that has hit so far."""
    creature, victim = fight[move.who].creature, fight[move.target].creature
    kind = creature.clutch
    if not kind or blow not in hits or not victim.holdable:
        return False
    rule = CLUTCHES[kind]
    if not rule.lasts:
        return blow == HUGGING_BLOWS - 1 and len(hits) == HUGGING_BLOWS
    return (
        blow < _catching_blows(creature)
        and hits[blow] >= catching_face(creature)
        and not (rule.smaller_victim and victim.sizes_above(creature.size) >= 0)
        and _has_room(fight[move.who], kind, move.target)
        and not fight.swallower_of(move.who)
    )


def _hurt(action: Action, who: str, victim: str) -> None:
    if dice := action[who].creature.clutch_damage:
        deal_damage(action, who, victim, [dice])


def take_clutch(action: Action, move: Move) -> None:
    who, victim, kind = move.who, move.target, action[move.who].creature.clutch
    assert kind is not None
    rule = CLUTCHES[kind]
    action.emit("clutched", who, victim, kind)
    if rule.engulfs:
        action.break_grips(action.fight.all_grips_on(victim))
    if rule.lasts:
        clutch = Clutch(who, victim, action.fight.next_since(), kind, taken_this_round=True)
        action.update(who, clutches=(*action[who].clutches, clutch))
        action.leave_team(victim)
        action.settle()
    if rule.hurts_at_once:
        _hurt(action, who, victim)


def deal_clutch_damage(action: Action) -> None:
    """N3: as a round ends, each clutch hurts its victim."""
    told = set()
    for clutch in action.fight.clutches():
        holder, ends = action[clutch.holder], (clutch.holder, clutch.target)
        if clutch in holder.clutches and not clutch.taken_this_round:
            if holder.creature.clutch_damage and ends not in told:
                action.emit("squeezed", *ends, clutch.kind)
                told.add(ends)
            _hurt(action, *ends)


def age_clutches(action: Action) -> None:
    for who, wrestler in action.fight.wrestlers.items():
        if any(clutch.taken_this_round for clutch in wrestler.clutches):
            aged = tuple(replace(each, taken_this_round=False) for each in wrestler.clutches)
            action.update(who, clutches=aged)


def _seize_needs(fight: Fight, move: Move) -> str | None:
    kind = fight[move.who].creature.clutch
    if not kind:
        return N_("{who} does not grab by nature. Give it a clutch on the wrestling sheet.")
    if not _has_room(fight[move.who], kind, move.target):
        return N_("{who} has no room for another clutch.")
    return None


def _clutches_of(fight: Fight, escape: Move) -> list[Clutch]:
    return [clutch for clutch in fight[escape.target].clutches if clutch.target == escape.who]


def escape_needs(fight: Fight, move: Move) -> str | None:
    clutches = _clutches_of(fight, move)
    if not clutches and fight.grip(move.target, move.who):
        return N_("{who} has no roll to escape, and is free when {target} fails a check.")
    if not clutches:
        return N_("{target} has no hold on {who}.")
    return None if clutches[-1].rule.escapable else N_("{target} cannot be pulled off.")


def escape(action: Action, move: Move) -> None:
    clutches = _clutches_of(action.fight, move)
    verdict = roll_opposed(action, move, clutches[-1], [nimbler(action, move.who, "N4")])
    action.succeeded = verdict in ("target", "target_twenty")
    if not action.succeeded:
        action.emit("still_held", move.who, move.target)
        return
    shed = clutches if verdict == "target_twenty" else clutches[-1:]
    for clutch in shed:
        action.end_grip(clutch)
    action.emit("broke_free" if shed == clutches else "shed_clutch", move.who, move.target)


SEIZE = MoveRule(
    "N2",
    N_("Take a clutch on the DM's word, with no roll."),
    _seize_needs,
    take_clutch,
    free=True,
    can_fail=False,
    dm_only=True,
    applies=lambda fight, move: fight[move.who].creature.clutch is not None,
)
ESCAPE = MoveRule(
    "N4",
    N_("Opposed roll. A win sheds one clutch."),
    escape_needs,
    escape,
    applies=lambda fight, move: bool(fight.clutches_on(move.who)),
)
