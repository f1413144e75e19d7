"""The grab (D3) and the free attack that it draws (D4)."""

from msgspec.structs import replace

from engine.common import NO_FREE_HAND, swing
from engine.creature import HANDS
from engine.davidson import limits, teams
from engine.davidson.contest import hold_of, training
from engine.moves import Move
from engine.play import Play
from engine.rolls import roll_to_hit, strength_to_hit
from engine.ruleset import MoveRule
from engine.state import Fight, FreeAttack, Hold


def _needs(fight: Fight, move: Move) -> str | None:
    hold = fight.grip(move.who, move.target)
    if hold and hold.hands >= HANDS:
        return "{who} already has both hands on {target}."
    if fight[move.who].free_hands < 1:
        return NO_FREE_HAND
    if not hold and teams.too_crowded(fight, move.target, 1 + len(fight.helpers(move.who))):
        return "There is no room for more wrestlers on {target}."
    return None


def _free_attack(grab: Move) -> Move:
    return Move("strike", grab.target, grab.who)


def _draws_free_attack(fight: Fight, grab: Move) -> bool:
    defender = fight[grab.target]
    claws_count = defender.has_natural_weapon and fight.options.natural_weapons_react
    already_on = defender.round.free_attacks_on
    return (
        not grab.ruling.unaware
        and (defender.armed or claws_count)
        and not defender.helpless
        and grab.who not in already_on
        and len(already_on) < (2 if defender.creature.hasted else 1)
        and not limits.situation(fight, _free_attack(grab))
    )


def _grab(play: Play, move: Move) -> None:
    if _draws_free_attack(play.fight, move):
        play.change(move.who, waiting=FreeAttack(move))
    else:
        _lay_hands_on(play, move)


def answer_free_attack(play: Play, who: str, strikes: bool) -> None:
    question = play[who].waiting
    assert isinstance(question, FreeAttack)
    grab = question.grab
    play.change(who, waiting=None)
    # Sheets can change while a question waits, so both sides are looked at afresh.
    if strikes and _draws_free_attack(play.fight, grab):
        play.note(grab.target, free_attacks_on=(*play[grab.target].round.free_attacks_on, who))
        swing(play, _free_attack(grab), "free_attack")
    else:
        play.tell("declined_free_attack", grab.target, who)
    if not play[who].out and not _needs(play.fight, grab):
        _lay_hands_on(play, grab)


def _lay_hands_on(play: Play, move: Move) -> None:
    first_hand = not play.fight.grip(move.who, move.target)
    if not _lay_a_hand_on(play, move):
        play.tell("missed", move.who, move.target)
        return
    both = not first_hand
    if first_hand and move.hands > 1 and play[move.who].free_hands:
        both = _lay_a_hand_on(play, move)
    play.tell("two_hands" if both else "one_hand", move.who, move.target)


def _lay_a_hand_on(play: Play, move: Move) -> bool:
    hold = hold_of(play.fight, move.who, move.target)
    modifiers = [strength_to_hit(play, move.who), *training(play, move.who)]
    grab_ac = play[move.target].creature.grab_ac
    if not roll_to_hit(play, move, "second_hand" if hold else "grab", grab_ac, modifiers).hit:
        return False
    play.succeeded = True
    if hold:
        play.set_grip(replace(hold, hands=HANDS))
    else:
        play.set_grip(Hold(move.who, move.target, play.fight.next_since()))
    return True


GRAB = MoveRule("D3", _needs, _grab)
