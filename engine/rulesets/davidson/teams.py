"""Wrestling as a team (D20), and how many fit on one foe (D21)."""

from msgspec.structs import replace

from engine.core.action import Action
from engine.core.ruleset import MoveRule
from engine.model.events import Modifier
from engine.model.moves import Move
from engine.model.state import Fight, Help
from engine.model.text import N_
from engine.rulesets.basic_moves import NO_FREE_HAND
from engine.rulesets.davidson import numbers

NO_ROOM_TO_HELP = N_("There is no room for more wrestlers on the foe of {target}.")


def bonus(fight: Fight, leader: str) -> list[Modifier]:
    if not (team := fight.helpers(leader)) or not fight.options.teams:
        return []
    helpers = [fight[who].creature for who in team]
    return [
        Modifier(N_("helpers"), "D20", numbers.HELPER_BONUS * len(helpers)),
        Modifier(
            N_("helpers' Strength"), "D20", sum(max(0, each.strength_hit) for each in helpers)
        ),
        Modifier(
            N_("leader"), "D20", numbers.HELPER_BONUS if fight.options.leader_adds_three else 0
        ),
    ]


def too_crowded(fight: Fight, target: str, newcomers: int) -> bool:
    creature = fight[target].creature
    room = numbers.ROOM[creature.size] if creature.max_wrestlers is None else creature.max_wrestlers
    present = sum(1 + len(fight.helpers(grip.holder)) for grip in fight.grips_on(target))
    return fight.options.teams and present + newcomers > room


def _assist_needs(fight: Fight, move: Move) -> str | None:
    helper, leader = fight[move.who], fight[move.target]
    if not fight.options.teams:
        return N_("This table does not play with teams.")
    if helper.all_grips or fight.all_grips_on(move.who):
        return N_("{who} is in a hold, and cannot help.")
    if fight.helpers(move.who):
        return N_("{who} is leading a team.")
    if leader.helping:
        return N_("{target} is a helper. Assist the leader.")
    if helper.free_hands < 1:
        return NO_FREE_HAND
    if any(too_crowded(fight, grip.target, 1) for grip in leader.grips):
        return NO_ROOM_TO_HELP
    return None


def _assist(action: Action, move: Move) -> None:
    helping = Help(move.target, action.fight.next_since(), from_afar=not move.in_reach)
    action.update(move.who, helping=helping)
    action.emit("joined", move.who, move.target)


def hand_over(action: Action, leader: str) -> None:
    """Pass the team and holds of a leader who cannot wrestle (B6, B10) to his first helper."""
    if not (team := action.fight.helpers(leader)):
        return
    heir, *others = team
    action.update(heir, helping=None)
    inherits = any(grip.hands_used <= action[heir].free_hands for grip in action[leader].grips)
    action.emit("leads" if others or inherits else "left_team", heir, leader)
    for who in others:
        helping = action[who].helping
        assert helping is not None
        action.update(who, helping=replace(helping, leader=heir))
    for grip in action[leader].grips:
        if grip.hands_used <= action[heir].free_hands:
            action.end_grip(grip)
            action.set_grip(replace(grip, holder=heir))
            action.update(heir, prone=action[heir].prone or grip.on_ground)
            action.emit("took_over", heir, grip.target)


ASSIST = MoveRule(
    "D20",
    N_("Add {HELPER_BONUS} and any Strength bonus to the leader's rolls."),
    _assist_needs,
    _assist,
    can_fail=False,
    applies=lambda fight, move: fight.options.teams,
)
