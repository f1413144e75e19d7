"""Playing Davidson's wrestling well, for forecasts and trials."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.tactics import Moment, Tactic, TeamTurn
from engine.model.moves import Intent, Move, MoveName
from engine.model.state import Fight, ThisRound
from engine.rulesets import tactics
from engine.rulesets.davidson import numbers, teams
from engine.rulesets.davidson.hold import Hold, hold_of
from engine.rulesets.prisoners import KEPT_STILL
from engine.stats.creature import HANDS

_LARGE_TEAM = 3
_A_FEW_HITS = 3


def _is_tangled(fight: Fight, who: str, target: str) -> bool:
    """Whether there is more to it than his own hold. If not, no throw or release can help."""
    for name, each in fight.wrestlers.items():
        if each.clutches or (each.helping and each.helping.leader != who):
            return True
        for grip in each.grips:
            if (name, grip.target) != (who, target) or "pummelled" in grip.conditions():
                return True
    return False


def _next_rungs(hold: Hold | None) -> Iterator[MoveName]:
    if hold and hold.on_ground:
        yield "pin"
    if not hold or hold.hands < HANDS:
        yield "grab"
        return
    if not hold.on_ground:
        yield "take_down"
    if not hold.restrained:
        yield "restrain"


def _towards(moment: Moment) -> Iterator[Move | None]:
    fight, who, target, goal, attacks_left = moment
    tangled = _is_tangled(fight, who, target)
    if not (attacks_left or tangled):
        yield None
        return
    if goal == "bound":
        yield Move("bind", who, target)
    yield from (Move(name, who, target) for name in _next_rungs(hold_of(fight, who, target)))
    if tangled:
        yield from (Move("escape", who, target), Move("throw", who, target))
    yield None
    yield from (move for move in tactics.free_moves(fight, who) if tangled or move.name == "drop")
    if tangled:
        yield Move("stand", who)
    if fight.options.intentions and fight[who].round.intent != "grapple":
        yield Move("declare", who, intent="grapple")


def _simplify(fight: Fight, mover: str, target: str) -> Fight:
    """Forget gear, which only hinders the mover, and prone, unless it bars his throw."""
    wrestlers = {
        who: replace(each, prone=False, round=ThisRound(each.round.attacks_spent))
        for who, each in fight.wrestlers.items()
    }
    if fight[mover].prone and _is_tangled(fight, mover, target):
        wrestlers[mover] = replace(wrestlers[mover], prone=True)
    wrestlers[mover] = tactics.empty_handed(wrestlers[mover])
    return replace(fight, wrestlers=wrestlers, attacks_begun=False)


def _rank(fight: Fight, who: str) -> tuple[bool, int, int]:
    """The highest leads a team: who has a hold, else who has helpers, else the best wrestler."""
    creature = fight[who].creature
    skill = creature.attack_bonus + creature.strength_hit + numbers.MASTERY_BONUS[creature.mastery]
    return bool(fight[who].grips), len(fight.helpers(who)), skill


def _would_wrestle(turn: TeamTurn, who: str, foe: str) -> bool:
    """To lay hands on the armed is costly (D4, D14), and pays only for a large team."""
    fight = turn.fight
    if fight.grip(who, foe):
        return True
    if not fight[foe].creature.holdable or teams.too_crowded(
        fight, foe, 1 + len(fight.helpers(who))
    ):
        return False
    hits_back = fight[foe].armed or fight[foe].has_natural_weapon
    is_risky = hits_back and len(turn.team) < _LARGE_TEAM * len(turn.foes())
    return not tactics.is_soon_subdued(fight[foe], fight[who], _A_FEW_HITS if is_risky else 1)


def _quarry(turn: TeamTurn, who: str) -> str | None:
    """Whom he wrestles: one whom he holds, else his holder, else one whom nobody holds."""
    fight = turn.fight
    foes = [foe for foe in tactics.by_urgency(turn, who) if _would_wrestle(turn, who, foe)]
    return min(
        foes,
        key=lambda foe: (
            not fight.grip(who, foe),
            not fight.grip(foe, who),
            len(fight.grips_on(foe)),
        ),
        default=None,
    )


def _team_up(turn: TeamTurn) -> None:
    """One leader for each foe, and the others help them in turn."""
    fight = turn.fight
    unattached = [who for who in turn.team if not fight[who].helping]
    if len(unattached) < 2 or not fight.options.teams:
        return
    ranked = sorted(unattached, key=lambda who: _rank(fight, who), reverse=True)
    leaders, spare = ranked[: len(turn.foes())], ranked[len(turn.foes()) :]
    for who in spare:
        leader = min(leaders, key=lambda leader: len(turn.fight.helpers(leader)), default="")
        foe = leader and turn.can_attack(who) and _quarry(turn, leader)
        if foe and not turn.fight.foes(who) and _has_room_for_a_helper(turn.fight, leader, foe):
            tactics.make_room(turn, who, 1)
            turn.play(Move("assist", who, leader))


def _has_room_for_a_helper(fight: Fight, leader: str, foe: str) -> bool:
    """A team that is too large for its foe could never grab him."""
    newcomers = 1 if fight.grip(leader, foe) else 2 + len(fight.helpers(leader))
    return not teams.too_crowded(fight, foe, newcomers)


def _is_kept_still(fight: Fight, foe: str) -> bool:
    return not KEPT_STILL.isdisjoint(fight.imposed_on(foe))


def _bind_for_a_friend(turn: TeamTurn, foe: str) -> bool:
    """Anyone but the one who keeps the foe still binds with no roll (P2)."""
    for who in turn.team if _is_kept_still(turn.fight, foe) else ():
        if turn.can_attack(who) and not turn.fight[who].grips:
            tactics.make_room(turn, who, 1)
            if turn.play(Move("bind", who, foe)):
                return True
    return False


def _wrestle(turn: TeamTurn, who: str, foe: str) -> bool:
    """The next move on the short way to the ropes: grab, restrain, bind."""
    hold = hold_of(turn.fight, who, foe)
    if _is_kept_still(turn.fight, foe):
        return _bind_for_a_friend(turn, foe) or turn.play(Move("bind", who, foe))
    if not turn.can_attack(who):
        return False
    if hold and hold.on_ground:
        return turn.play(Move("pin", who, foe))
    if hold and hold.hands == HANDS:
        return turn.play(Move("restrain", who, foe))
    tactics.let_go_of_all_but(turn, who, [foe])
    tactics.make_room(turn, who, HANDS)
    return turn.play(Move("grab", who, foe))


def _capture_step(turn: TeamTurn, who: str) -> bool:
    if turn.fight[who].helping or not turn.fight[who].resists:
        return False
    tactics.let_go_of_all_but(turn, who, turn.foes())
    foe = _quarry(turn, who)
    if foe and _wrestle(turn, who, foe):
        return True
    if not turn.can_attack(who):
        return False
    return (bool(foe) and tactics.struggle(turn, who)) or tactics.beat_into_submission(turn, who)


def _leave_idle_teams(turn: TeamTurn) -> None:
    idle: dict[str, bool] = {}
    for who in turn.team:
        if helping := turn.fight[who].helping:
            if helping.leader not in idle:
                idle[helping.leader] = not _quarry(turn, helping.leader)
            if idle[helping.leader]:
                turn.play(Move("release", who))


def _capture(turn: TeamTurn) -> None:
    for foe in turn.foes():
        _bind_for_a_friend(turn, foe)
    _leave_idle_teams(turn)
    _team_up(turn)
    for who in turn.team:
        while turn.foes() and _capture_step(turn, who):
            pass


def _declare(turn: TeamTurn, tactic: Tactic) -> None:
    if not turn.fight.options.intentions or tactic == "escape":
        return
    for who in turn.team:
        intent: Intent = "grapple" if tactic == "capture" and _quarry(turn, who) else "other"
        if intent != turn.fight[who].round.intent:
            turn.play(Move("declare", who, intent=intent))


TACTICS = dataclasses.replace(
    tactics.COMMON_TACTICS,
    towards=_towards,
    simplify=_simplify,
    plays={**tactics.COMMON_TACTICS.plays, "capture": _capture},
    before_round=_declare,
)
