"""Questions that the rules ask in the middle of a move or of a round's end."""

from functools import partial

import engine
from bridge.game import history, undo
from bridge.game.commands import move_batch
from bridge.game.prompts.types import NO, YES, Ask, PromptChoice
from bridge.game.state.orders import situation_of
from bridge.game.state.own_dice import TypedDice
from bridge.game.state.transaction import Transaction
from bridge.store.format import DeathDue
from bridge.translate import _
from engine import N_, Death, LiveDice, Question, Reach, Reply

_AIMED = N_("{choice} \N{RIGHTWARDS ARROW} {who}")


def _answer(tx: Transaction, who: str, reply: Reply, typed: TypedDice) -> TypedDice:
    # Whoever answers cannot correct dice typed earlier, so an impossible face is rolled again.
    dice = LiveDice(tx.state.random, tx[who].dice_left | typed, forgiving=not typed)
    if not move_batch.answer(tx, who, dice, reply):
        _answer_alone(tx, who, dice, reply)
    return {roller: faces for roller, faces in dice.spare().items() if roller in typed}


def _answer_alone(tx: Transaction, who: str, dice: LiveDice, reply: Reply) -> None:
    question = tx[who].wrestler.waiting
    assert question is not None
    heading = question.heading
    asked = None if isinstance(heading, str) else undo.open_entry(tx, tx[who].last_entry or 0)
    continues = asked if asked and asked.heading == heading else None
    group = tx.group(*continues.before) if continues else tx.group(who)
    action = engine.begin(tx.fight(group), dice)
    engine.answer(action, reply.yes, reply.aim, subdue=reply.subdue)
    history.add_entry(tx, group, action, heading, continues=continues)


def ask(tx: Transaction, who: str, question: Question, for_dm: bool) -> Ask:
    group = tx.group(who)
    fight, say = tx.fight(group), tx.audience(group, for_dm=for_dm).say

    def choice(label: str, reply: Reply) -> PromptChoice:
        return PromptChoice(label, rolls=partial(_answer, tx, who, reply), rolls_a_d20=reply.yes)

    situation = situation_of(group, Reach(()))
    gently = question.ASKS_SUBJECT and engine.free_attack_subdues(
        fight, situation, question.subject, who
    )
    yes = _("Strike to subdue") if gently else _(question.YES)
    choices = {YES: choice(yes, Reply(True, subdue=gently))}
    for aim in question.other_aims(fight, who):
        choices[f"{YES} {aim}"] = choice(say(_AIMED, aim, choice=yes), Reply(True, aim, gently))
    if gently:
        choices["wound"] = choice(_(question.YES), Reply(True))
    choices[NO] = choice(_(question.NO), Reply(False))
    text = say(question.TEXT, who, question.subject)
    asked = Ask(text, choices, involves=move_batch.queued_behind(tx, who))
    return asked._replace(owner=question.subject, default=YES) if question.ASKS_SUBJECT else asked


def _confirm_death(tx: Transaction, kind: DeathDue) -> None:
    group = tx.group(kind.target)
    action = tx.action(group)
    engine.choke_to_death(action, kind.target)
    history.add_entry(tx, group, action, Death(kind.target).heading)
    undo.reopen_with(tx, tx.last_entry, kind)


def death_due(tx: Transaction, kind: DeathDue, for_dm: bool) -> Ask | None:
    """Ask the DM to confirm a death. Play goes on meanwhile, and "Not yet" leaves no trace."""
    entry, victim = tx.entry(kind.entry), tx.get(kind.target)
    if not (entry and victim and tx.get(kind.who)) or entry.undone:
        return None
    if victim.wrestler.dead or not victim.wrestler.unconscious:
        return None
    confirm = PromptChoice(_(Death.YES), partial(_confirm_death, tx, kind))
    text = tx.say(Death.TEXT, kind.who, kind.target, for_dm=for_dm)
    return Ask(text, {YES: confirm, NO: PromptChoice(_(Death.NO))}, about=kind.target)
