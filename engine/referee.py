"""Refuses a move, plays it, answers its question, or ends the round."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from engine.core.action import Action
from engine.core.dice import Dice
from engine.core.ruleset import MoveRule, Ruleset, attacks_left
from engine.model.conditions import ROPES
from engine.model.events import Began
from engine.model.moves import HELPERS_MOVES, ITEMS, Intent, Move, Refusal, RefusedError
from engine.model.state import Fight, Reply, ThisRound
from engine.model.text import N_
from engine.rulesets import RULESETS, monsters, prisoners

QUESTION_WAITS = Refusal("B7", N_("A question is waiting for its answer."))
NO_ATTACK_LEFT = Refusal("B3", N_("{who} has no attack left this round."), forceable=True)


def begin(fight: Fight, dice: Dice) -> Action:
    return Action(RULESETS[fight.ruleset], fight, dice)


def _unfit(fight: Fight, move: Move, rule: MoveRule) -> Refusal | None:
    """Return a refusal if the mover or the target cannot take part at all."""
    if fight[move.who].out:
        return Refusal("B6", N_("{who} is out of the fight."))
    if fight[move.who].unconscious:
        return Refusal("B6", N_("{who} is helpless."))
    if rule.aim == "none":
        return None
    if not move.target:
        # A prisoner's ropes are the better reason, as picking a target would not help him.
        aimless = prisoners.forbidden(fight, move) or Refusal("B7", N_("{who} needs a target."))
        return aimless if rule.aim == "target" else None
    if move.target == move.who:
        return Refusal("B7", N_("{who} needs some other target."))
    if fight[move.target].out and not rule.reaches_the_fallen:
        return Refusal("B6", N_("{target} is out of the fight."))
    return None


def _costs_an_attack(fight: Fight, move: Move, rule: MoveRule) -> bool:
    return not (rule.free or rule.free_if(fight, move))


def _unaffordable(ruleset: Ruleset, fight: Fight, move: Move, rule: MoveRule) -> Refusal | None:
    """Return a refusal for lack of reach or of an attack, both of which the DM can overrule."""
    who, target = move.who, move.target
    far = not move.in_reach and rule.aim != "none" and target
    if far and target not in fight.foes(who):
        return Refusal("B9", N_("{target} is out of reach."), forceable=True)
    if _costs_an_attack(fight, move, rule) and not attacks_left(ruleset, fight, who):
        return NO_ATTACK_LEFT
    return None


def situation_forbids(fight: Fight, move: Move) -> Refusal | None:
    """Return a refusal if ropes, clutches or holds forbid the move, whatever it needs itself."""
    return (
        prisoners.forbidden(fight, move)
        or monsters.forbidden(fight, move)
        or RULESETS[fight.ruleset].limits(fight, move)
    )


def refusal(fight: Fight, move: Move) -> Refusal | None:
    """Return why the move is closed, or None if it is open."""
    ruleset = RULESETS[fight.ruleset]
    rule = ruleset.moves.get(move.name)
    if not rule:
        return Refusal("B7", N_("That move belongs to the other ruleset."))
    if fight.question():
        return QUESTION_WAITS
    if rule.aim == "none" and move.target:
        move = replace(move, target="")
    if refused := _unfit(fight, move, rule) or situation_forbids(fight, move):
        return refused
    if reason := rule.needs(fight, move):
        return Refusal(rule.id, reason)
    return None if move.ruling.forced else _unaffordable(ruleset, fight, move, rule)


def make_move(action: Action, move: Move) -> None:
    """Play the move, up to its end or to a question. Raises RefusedError."""
    if refused := refusal(action.fight, move):
        raise RefusedError(move, refused)
    carry_out(action, move)


def carry_out(action: Action, move: Move) -> None:
    """Play a move that is known to be open."""
    rule = action.ruleset.moves[move.name]
    action.events.append(Began(move))
    if _costs_an_attack(action.fight, move, rule):
        action.spend(move.who)
    if move.name not in HELPERS_MOVES:
        action.leave_team(move.who)
    rule.does(action, move)


def answer(
    action: Action, yes: bool, aim: str = "", *, subdue: bool = False, rolled: bool = False
) -> None:
    """Answer the waiting question, and go on with its move. See `Reply`."""
    waiting = action.fight.question()
    assert waiting is not None
    who, question = waiting
    action.ruleset.questions[type(question)](action, who, Reply(yes, aim, subdue, rolled))


def next_round(action: Action) -> bool:
    """End the round, or return False if a question comes first: answer it and call again."""
    if not action.fight.question():
        action.ruleset.end_round(action)
    if action.fight.question():
        return False
    monsters.deal_clutch_damage(action)
    action.fight = replace(
        action.fight, even_round=not action.fight.even_round, attacks_begun=False
    )
    fresh_round(action)
    return True


def fresh_round(action: Action) -> None:
    """Reset everyone for a new round, without the rolls that end a round."""
    wrestlers = {
        who: replace(each, round=ThisRound(thrown_last_round=each.round.thrown))
        for who, each in action.fight.wrestlers.items()
    }
    action.fight = replace(action.fight, wrestlers=wrestlers)
    monsters.age_clutches(action)
    action.ruleset.begin_round(action)


def candidates(fight: Fight, who: str, target: str) -> Iterator[Move]:
    """Yield every move of the ruleset in each of its forms, open or not."""
    for name, rule in RULESETS[fight.ruleset].moves.items():
        if "item" in rule.details:
            aim = "" if rule.aim == "none" else target
            yield from (Move(name, who, aim, item=item) for item in ITEMS)
        elif "intent" in rule.details:
            yield from (Move(name, who, intent=intent) for intent in get_args(Intent))
        elif "rope" in rule.details:
            yield from (Move(name, who, target, part=part) for part in ROPES)
        elif rule.aim == "none" or (name == "release" and fight[who].helping):
            yield Move(name, who)
        else:
            yield Move(name, who, target)
