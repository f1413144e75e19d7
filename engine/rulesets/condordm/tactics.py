"""Playing CondorDM's grappling well, for forecasts and trials."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.tactics import Moment, TeamTurn
from engine.model.grip import Grip
from engine.model.moves import Move
from engine.model.state import Fight
from engine.rulesets import tactics
from engine.rulesets.condordm.choke import NECK
from engine.rulesets.condordm.grab import is_trained
from engine.rulesets.condordm.lock import lock_of


def _towards(moment: Moment) -> Iterator[Move | None]:
    fight, who, target, goal, _ = moment
    if goal == "bound":
        yield Move("bind", who, target)
    if fight[who].grips:
        yield from (Move("choke", who, target), Move("hold", who, target))
    else:
        yield Move("grab", who, target, part=NECK)
    yield None
    yield from tactics.free_moves(fight, who)


def _simplify(fight: Fight, mover: str, target: str) -> Fight:
    """Forget gear, which only hinders the mover, and whiplash's damage and prone."""
    wrestlers = {
        who: replace(each, prone=True, creature=replace(each.creature, whiplash="none"))
        if each.creature.whiplash != "none" or not each.prone
        else each
        for who, each in fight.wrestlers.items()
    }
    wrestlers[mover] = tactics.empty_handed(wrestlers[mover])
    return replace(fight, wrestlers=wrestlers, attacks_begun=False)


def _goes_its_own_way(fight: Fight, grip: Grip) -> bool:
    """Not if a choke may end its victim's own lock, as the order of C4's checks then matters."""
    return "choked" not in grip.conditions() or not fight[grip.target].grips


def _bind_held_foes(turn: TeamTurn) -> None:
    """One who has no lock binds with no roll (P2), so he goes before the grappler."""
    for foe in turn.foes():
        if "held" not in turn.fight.imposed_on(foe):
            continue
        for who in sorted(turn.team, key=lambda who: bool(turn.fight[who].grips)):
            if turn.fight.grip(who, foe) or turn.can_attack(who):
                tactics.make_room(turn, who, 1)
                turn.play(Move("bind", who, foe))
            if not turn.fight[foe].resists or "held" not in turn.fight.imposed_on(foe):
                break


def _capture_step(turn: TeamTurn, who: str) -> bool:
    tactics.let_go_of_all_but(turn, who, turn.foes())
    fight = turn.fight
    if lock := lock_of(fight, who):
        # A choke that has begun is seen through, as it too takes him alive.
        return turn.play(Move("choke" if lock.choke_count else "hold", who))
    if not turn.can_attack(who):
        return False
    for foe in tactics.by_urgency(turn, who) if is_trained(fight, who) else ():
        if fight[foe].creature.holdable and not tactics.is_soon_subdued(fight[foe], fight[who]):
            tactics.make_room(turn, who, 1)
            if turn.play(Move("grab", who, foe)):
                return True
    return tactics.beat_into_submission(turn, who)


def _capture(turn: TeamTurn) -> None:
    """Grapplers go first, so that the others can bind whomever they catch."""
    _bind_held_foes(turn)
    for who in sorted(turn.team, key=lambda who: not is_trained(turn.fight, who)):
        while turn.foes() and _capture_step(turn, who):
            if turn.fight[who].grips:
                _bind_held_foes(turn)


TACTICS = dataclasses.replace(
    tactics.COMMON_TACTICS,
    towards=_towards,
    simplify=_simplify,
    goes_its_own_way=_goes_its_own_way,
    plays={**tactics.COMMON_TACTICS.plays, "capture": _capture},
)
