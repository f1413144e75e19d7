"""Our own rules for beasts that grab by nature (N1 to N7), under every ruleset."""

from itertools import takewhile

from msgspec.structs import replace

from engine.core.action import Action
from engine.core.contest import nimbler, roll_opposed
from engine.core.rolls import deal_damage
from engine.core.ruleset import MoveRule
from engine.model.clutch import CLUTCHES, Clutch
from engine.model.events import Modifier, OutcomeName, Winner
from engine.model.grip import Grip
from engine.model.moves import Move, Refusal
from engine.model.state import Fight, Wrestler
from engine.model.text import N_
from engine.stats.creature import ClutchKind, Creature
from engine.stats.defences import damage_type
from engine.stats.formula import Formula

HUGGING_BLOWS = 2
CANNOT_BE_HELD = N_("{target} cannot be held.")


def forbidden(fight: Fight, move: Move) -> Refusal | None:
    if not move.target:
        return None
    inside = fight.swallower_of(move.who)
    if inside and (move.target != inside or move.name not in ("strike", "punch")):
        return Refusal("N2", N_("{who} is swallowed, and can only strike or punch the swallower."))
    swallower = fight.swallower_of(move.target)
    if swallower and (move.who, move.name) != (swallower, "release"):
        return Refusal("N2", N_("{target} has been swallowed, and cannot be reached."))
    if move.name in ("grab", "seize", "shove") and not fight[move.target].creature.holdable:
        return Refusal("N6", CANNOT_BE_HELD)
    return None


def routine_of(creature: Creature) -> tuple[Formula, ...]:
    """N1: return the dice of each blow of a strike."""
    return creature.routine or ((creature.weapon,) if creature.weapon else ())


def _catching_blows(creature: Creature) -> int:
    routine = routine_of(creature)
    return len(list(takewhile(lambda dice: dice == routine[0], routine)))


def blows_left(wrestler: Wrestler) -> list[tuple[int, Formula]]:
    """Return the routine index and dice of each blow that a creature's clutches leave free."""
    busy = wrestler.severed
    for clutch in wrestler.clutches:
        if clutch.rule.stops_blows:
            return []
        busy += clutch.rule.room == "each_blow"
    return list(enumerate(routine_of(wrestler.creature)))[busy:]


def victims_penalty(fight: Fight, who: str) -> Modifier:
    clutches = fight.clutches_on(who)
    total = sum(clutch.rule.victims_to_hit for clutch in clutches) if clutches else 0
    return Modifier(N_("in a clutch"), "N2", total)


def _has_room(wrestler: Wrestler, kind: ClutchKind, victim: str) -> bool:
    match CLUTCHES[kind].room:
        case "always":
            return True
        case "one":
            return not wrestler.clutches
        case "each_blow":
            return len(wrestler.clutches) + wrestler.severed < max(
                1, _catching_blows(wrestler.creature)
            )
        case "each_victim":
            return all(clutch.target != victim for clutch in wrestler.clutches)


def catching_face(creature: Creature) -> int:
    """Return the lowest die with which a creature's hit takes its clutch."""
    return creature.clutch_roll or (CLUTCHES[creature.clutch].roll if creature.clutch else 1)


def _is_small_enough(victim: Creature, creature: Creature, kind: ClutchKind) -> bool:
    if creature.clutch_size:
        return victim.sizes_above(creature.clutch_size) <= 0
    return not CLUTCHES[kind].smaller_victim or victim.sizes_above(creature.size) < 0


def _hits_well_enough(creature: Creature, face: int, margin: int | None) -> bool:
    if face >= catching_face(creature):
        return True
    least = creature.clutch_margin
    return least is not None and margin is not None and margin >= least


def catches(
    fight: Fight, move: Move, hits: dict[int, int], blow: int, margin: int | None = None
) -> bool:
    """Whether the blow at that index of the routine takes a clutch.

    `hits` has the die of each blow that has hit so far. `margin` is how far this one's total is
    above what it needed, if that is known.
    """
    creature, victim = fight[move.who].creature, fight[move.target].creature
    kind = creature.clutch
    if not kind or blow not in hits or not victim.holdable:
        return False
    if not _is_small_enough(victim, creature, kind):
        return False
    if not CLUTCHES[kind].lasts:
        return blow == HUGGING_BLOWS - 1 and len(hits) == HUGGING_BLOWS
    return (
        blow < _catching_blows(creature)
        and _hits_well_enough(creature, hits[blow], margin)
        and _has_room(fight[move.who], kind, move.target)
        and not fight.swallower_of(move.who)
    )


def _hurt(action: Action, who: str, victim: str) -> None:
    if dice := action[who].creature.clutch_damage:
        deal_damage(action, who, victim, [dice], kind=damage_type(action[who].creature, "clutch"))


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


def arm_to_sever(fight: Fight, blow: Move, damage: int) -> Clutch | None:
    """N7: return the clutch that a blow which costs that many hit points would cut off."""
    beast = fight[blow.target]
    least = beast.creature.sever
    if not (least and damage >= least and blow.name == "strike" and fight[blow.who].armed):
        return None
    arms = [clutch for clutch in reversed(beast.clutches) if clutch.kind == "arms"]
    return min(arms, key=lambda arm: arm.target != blow.who, default=None)


def sever(action: Action, blow: Move, damage: int) -> None:
    if arm := arm_to_sever(action.fight, blow, damage):
        action.end_grip(arm)
        action.update(arm.holder, severed=action[arm.holder].severed + 1)
        action.emit("severed", arm.holder, arm.target)


def deal_clutch_damage(action: Action) -> None:
    """N3: deal each clutch's damage to its victim, as a round ends."""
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


def _clutches_of(fight: Fight, holder: str, victim: str) -> list[Clutch]:
    return [clutch for clutch in fight[holder].clutches if clutch.target == victim]


def escape_needs(fight: Fight, move: Move) -> str | None:
    clutches = _clutches_of(fight, move.target, move.who)
    if not clutches and fight.grip(move.target, move.who):
        return N_("{who} has no roll to escape, and is free when {target} fails a check.")
    if not clutches:
        return N_("{target} has no hold on {who}.")
    return None if clutches[-1].rule.escapable else N_("{target} cannot be pulled off.")


def shed(action: Action, grip: Grip, verdict: Winner) -> OutcomeName:
    """N4: end the holder's newest clutch on the victim, or after a lone 20 all of them."""
    clutches = _clutches_of(action.fight, grip.holder, grip.target)
    ended = clutches if verdict == "target_twenty" else clutches[-1:]
    for clutch in ended:
        action.end_grip(clutch)
    return "broke_free" if ended == clutches else "shed_clutch"


def escape(action: Action, move: Move) -> None:
    clutch = _clutches_of(action.fight, move.target, move.who)[-1]
    verdict = roll_opposed(action, move, [nimbler(action, move.who, "N4")], as_holder=False)
    action.succeeded = verdict in ("target", "target_twenty")
    outcome = shed(action, clutch, verdict) if action.succeeded else "still_held"
    action.emit(outcome, move.who, move.target)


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
