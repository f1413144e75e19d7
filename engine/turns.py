"""Plays several moves in turn, and ends a round whole, as a live table does."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import NamedTuple

from engine import referee
from engine.core.action import Action
from engine.core.dice import LiveDice
from engine.menu.advice import free_attack_subdues
from engine.menu.plans import Plan, Situation
from engine.menu.repeat_orders import keep_up
from engine.menu.rulings import play
from engine.model.events import Turn
from engine.model.moves import Move, RefusedError, Ruling
from engine.model.state import Fight
from engine.rulesets.condordm.choke import Death


class Played(NamedTuple):
    """One move that was made."""

    action: Action
    """An action with the events and the success of this move alone."""
    move: Move
    used: Ruling
    """The part of the move's ruling that made a difference."""


class Turns(NamedTuple):
    played: list[Played]
    refusals: list[RefusedError]
    rest: tuple[Plan, ...]
    """The plans that wait, because the last move played has asked a question."""


def _put_off_death(action: Action) -> bool:
    """Defer any death for the DM to confirm later, and return whether there was one.

    To wait for the answer would give the choke's secret d4 away.
    """
    match action.fight.question():
        case who, Death(target):
            action.deaths_due.append((who, target))
            referee.answer(action, False)
            return True
    return False


def answer_unasked(
    action: Action, who: str, situation: Situation, unasked: Collection[str]
) -> None:
    """Answer yes to the question of this wrestler's move, if it is for one of the `unasked`."""
    _put_off_death(action)
    question = action[who].waiting
    if question and question.ASKS_SUBJECT and question.subject in unasked:
        gently = free_attack_subdues(action.fight, situation, question.subject, who)
        referee.answer(action, True, subdue=gently)


def play_in_turn(
    action: Action, plans: Sequence[Plan], situation: Situation, unasked: Collection[str] = ()
) -> Turns:
    """Play the plans in order, up to the first question. A refused one changes nothing."""
    played, refusals = list[Played](), list[RefusedError]()
    for index, plan in enumerate(plans):
        turn = referee.begin(action.fight, action.dice)
        try:
            move, used = play(turn, plan, situation)
        except RefusedError as error:
            action.events.append(Turn(error.move, error.refusal.reason))
            refusals.append(error)
            continue
        answer_unasked(turn, move.who, situation, unasked)
        action.fight = turn.fight
        action.events += [Turn(move), *turn.events]
        action.deaths_due += turn.deaths_due
        played.append(Played(turn, move, used))
        if turn[move.who].waiting:
            return Turns(played, refusals, tuple(plans[index + 1 :]))
    return Turns(played, refusals, ())


def _play_round_end(action: Action, repeat_orders: Mapping[str, int], situation: Situation) -> bool:
    for who, grip_number in repeat_orders.items():
        keep_up(action, who, grip_number, situation)
        _put_off_death(action)
    while not referee.next_round(action):
        if not _put_off_death(action):
            return False
    return True


def end_round(action: Action, repeat_orders: Mapping[str, int], situation: Situation) -> bool:
    """Carry out the repeat orders, end the round, and say who acts last in the new one.

    `repeat_orders` has the grip's number for each holder. Returns False if a question stands in
    the way: answer it, then call this again.
    """
    if ended := _play_round_end(action, repeat_orders, situation):
        for who, wrestler in action.fight.wrestlers.items():
            if action.fight.acts_last(who) and not wrestler.helpless:
                action.emit("acts_last", who)
    return ended


def is_at_rest(fight: Fight, repeat_orders: Mapping[str, int], situation: Situation) -> bool:
    """Whether ending the round would roll and change nothing, so that a repeat is harmless."""
    action = referee.begin(fight, LiveDice(Random()))
    _play_round_end(action, repeat_orders, situation)
    return not action.events and action.fight.wrestlers == fight.wrestlers


def has_upkeep(fight: Fight, repeat_orders: Mapping[str, int], situation: Situation) -> bool:
    """Whether rounds that pass with no move would roll, deal or ask anything."""
    action = referee.begin(fight, LiveDice(Random()))
    # A lock or a clutch is spared the upkeep of the round in which it was taken.
    ended = all(_play_round_end(action, repeat_orders, situation) for _ in range(2))
    return bool(action.events) or not ended
