"""Questions that the rules ask in the middle of a move or of a round's end."""

from functools import partial

import engine
from bridge.game.core import history
from bridge.game.core.state import Group
from bridge.game.core.transaction import Transaction
from bridge.game.prompts.ask import NO, YES, Ask, Choice
from bridge.translate import _
from engine import Action, NoSuchFaceError, Question


def _answered(tx: Transaction, group: Group, who: str, yes: bool) -> Action:
    """Answer with the leftover typed dice. If one is invalid, roll."""
    action = tx.action(group, group[who].dice_left)
    try:
        engine.answer(action, yes)
    except NoSuchFaceError:
        action = tx.action(group)
        engine.answer(action, yes)
    return action


def _answer(tx: Transaction, who: str, question: Question, yes: bool) -> None:
    group, heading = tx.group(who), question.heading
    action = _answered(tx, group, who, yes)
    if isinstance(heading, str):
        history.add_entry(tx, group, action, heading)
        return
    # The move and its answer are one card and one undo, unless something came between them.
    asked = tx.entry(group[who].last_entry or 0)
    if not asked or asked.heading != heading or asked.before.keys() != group.keys():
        asked = None
    else:
        action.events[:0] = asked.events
    history.add_entry(tx, group, action, heading, continues=asked)


def ask(tx: Transaction, who: str, question: Question, for_dm: bool) -> Ask:
    answer = partial(_answer, tx, who, question)
    text = tx.say(question.TEXT, who, question.subject, for_dm=for_dm)
    choices = {
        YES: Choice(_(question.YES), partial(answer, True)),
        NO: Choice(_(question.NO), partial(answer, False)),
    }
    if question.ASKS_SUBJECT:
        return Ask(text, choices, owner=question.subject, default=YES)
    return Ask(text, choices)
