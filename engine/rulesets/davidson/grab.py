"""The grab (D3) and the free attack that it draws (D4)."""

from typing import ClassVar

from msgspec.structs import replace

from engine.core.action import Action
from engine.core.rolls import roll_to_hit, strength_to_hit
from engine.core.ruleset import MoveRule
from engine.model.events import Turn
from engine.model.moves import Move
from engine.model.state import Fight, Question, Reply
from engine.model.text import N_
from engine.rulesets.basic_moves import NO_FREE_HAND
from engine.rulesets.blows import swing
from engine.rulesets.davidson import limits, teams
from engine.rulesets.davidson.contest import training
from engine.rulesets.davidson.hold import Hold, hold_of
from engine.rulesets.prisoners import at_leisure, yields
from engine.stats.creature import HANDS

NO_ROOM = N_("There is no room for more wrestlers on {target}.")


class FreeAttack(Question, frozen=True, tag="free_attack"):
    """D4: a grab waits for its target to choose."""

    grab: Move

    TEXT: ClassVar = N_("{who} grabs at {target}. Take the free attack?")
    YES: ClassVar = N_("Strike")
    NO: ClassVar = N_("Save it")
    ASKS_SUBJECT: ClassVar = True
    STEP_FIELD: ClassVar = "free_attack"

    @property
    def subject(self) -> str:
        return self.grab.target

    @property
    def heading(self) -> Move:
        return self.grab

    def other_aims(self, fight: Fight, who: str) -> list[str]:
        return fight.helpers(who)

    def is_moot(self, fight: Fight, who: str) -> bool:
        swallowed = fight.swallower_of(who) or fight.swallower_of(self.subject)
        return super().is_moot(fight, who) or fight[who].bound or bool(swallowed)


def _needs(fight: Fight, move: Move) -> str | None:
    hold = hold_of(fight, move.who, move.target)
    if hold and hold.hands >= HANDS:
        return N_("{who} already has both hands on {target}.")
    if fight[move.who].free_hands < 1:
        return NO_FREE_HAND
    if not hold and teams.too_crowded(fight, move.target, 1 + len(fight.helpers(move.who))):
        return NO_ROOM
    return None


def _why_no_free_attack(fight: Fight, grab: Move) -> str | None:
    """Return why the grab draws no free attack, as the outcome's detail, or None if it does."""
    defender = fight[grab.target]
    already_on = defender.round.free_attacks_on
    if not defender.armed and not defender.has_natural_weapon:
        return "unarmed"
    if not defender.armed and not fight.options.natural_weapons_react:
        return "natural"
    if grab.who in already_on or len(already_on) >= (2 if defender.creature.hasted else 1):
        return "used"
    strike = Move("strike", grab.target, grab.who)
    if not defender.resists or limits.forbidden_by_condition(fight, strike):
        return "hindered"
    return "unaware" if grab.ruling.unaware or defender.unaware else None


def _deny_free_attack(action: Action, grab: Move, reason: str) -> None:
    action.emit("no_free_attack", grab.target, grab.who, reason)
    if reason == "unaware":
        action.update(grab.target, unaware=False)


def _grab(action: Action, move: Move) -> None:
    reason = _why_no_free_attack(action.fight, move)
    if not reason:
        action.update(move.who, waiting=FreeAttack(move))
        return
    if not yields(action, move.target):
        _deny_free_attack(action, move, reason)
    _lay_hands_on(action, move)


def answer_free_attack(action: Action, who: str, reply: Reply) -> None:
    question = action[who].waiting
    assert isinstance(question, FreeAttack)
    grab, defender = question.grab, action[question.subject]
    action.update(who, waiting=None)
    # Sheets can change while a question waits, so both sides are looked at afresh.
    if reason := _why_no_free_attack(action.fight, grab):
        _deny_free_attack(action, grab, reason)
    elif reply.yes and defender.creature.weapon:
        action.update_round(grab.target, free_attacks_on=(*defender.round.free_attacks_on, who))
        action.leave_team(grab.target)
        blow = Move("strike", grab.target, reply.aim or who, subdue=reply.subdue)
        if reply.rolled:
            action.emit("rolled_free_attack", grab.target, who)
        else:
            swing(action, blow, "free_attack", defender.creature.weapon)
    else:
        action.emit("declined_free_attack", grab.target, who)
    if action[who].helpless:
        return
    if lacking := _needs(action.fight, grab):
        action.events.append(Turn(grab, lacking))
    else:
        _lay_hands_on(action, grab)


def _lay_hands_on(action: Action, move: Move) -> None:
    first_hand = not action.fight.grip(move.who, move.target)
    if not _lay_a_hand_on(action, move):
        action.emit("missed", move.who, move.target)
        return
    both = not first_hand
    if first_hand and move.hands > 1 and action[move.who].free_hands:
        both = _lay_a_hand_on(action, move)
    action.emit("two_hands" if both else "one_hand", move.who, move.target)


def _lay_a_hand_on(action: Action, move: Move) -> bool:
    hold = hold_of(action.fight, move.who, move.target)
    if action[move.target].resists:
        modifiers = [strength_to_hit(action, move.who), *training(action, move.who)]
        grab_ac = action[move.target].creature.grab_ac
        if not roll_to_hit(action, move, "second_hand" if hold else "grab", grab_ac, modifiers).hit:
            return False
    action.succeeded = True
    if hold:
        action.set_grip(replace(hold, hands=HANDS))
    else:
        action.set_grip(Hold(move.who, move.target, action.fight.next_since()))
    return True


GRAB = MoveRule(
    "D3",
    N_("Roll to get a grip. It needs a free hand."),
    _needs,
    _grab,
    details=("hands",),
    free_if=at_leisure,
    led=True,
)
