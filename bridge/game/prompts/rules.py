"""Questions that the rules ask in the middle of a move or of a round's end."""

from functools import partial

import engine
from bridge.game.commands import each
from bridge.game.core import history
from bridge.game.core.transaction import Transaction
from bridge.game.prompts.ask import NO, YES, Ask, Choice
from bridge.translate import _
from engine import N_, LiveDice, Question

_AIMED = N_("{choice} \N{RIGHTWARDS ARROW} {who}")


def _answer(tx: Transaction, who: str, question: Question, yes: bool, aim: str = "") -> None:
    group, heading = tx.group(who), question.heading
    # Whoever answers cannot mend what the DM typed, so an impossible face must not refuse him.
    dice = LiveDice(tx.state.random, group[who].dice_left, forgiving=True)
    if each.answer(tx, who, dice, yes, aim):
        return
    action = engine.begin(tx.fight(group), dice)
    engine.answer(action, yes, aim)
    # The move and its answer are one card and one undo, unless something came between them.
    asked = None if isinstance(heading, str) else tx.entry(group[who].last_entry or 0)
    if asked and (asked.heading != heading or asked.before.keys() != group.keys()):
        asked = None
    history.add_entry(tx, group, action, heading, continues=asked)


def ask(tx: Transaction, who: str, question: Question, for_dm: bool) -> Ask:
    group = tx.group(who)
    say, answer = tx.audience(group, for_dm=for_dm).say, partial(_answer, tx, who, question)
    choices = {YES: Choice(_(question.YES), partial(answer, True))}
    for aim in question.other_aims(tx.fight(group), who):
        label = say(_AIMED, aim, choice=_(question.YES))
        choices[f"{YES} {aim}"] = Choice(label, partial(answer, True, aim))
    choices[NO] = Choice(_(question.NO), partial(answer, False))
    text = say(question.TEXT, who, question.subject)
    if question.ASKS_SUBJECT:
        return Ask(text, choices, owner=question.subject, default=YES)
    return Ask(text, choices)
