"""What follows from the answer to a prompt. The first answer counts; a late one does nothing."""

from msgspec.structs import replace

from bridge.game.commands import overrule
from bridge.game.commands.move import within_reach
from bridge.game.commands.observe import bring_along
from bridge.game.commands.resume import switch_ruleset
from bridge.game.core import history
from bridge.game.core.transaction import Group, Transaction
from bridge.game.views.prompts import NO, YES, prompts, question_id
from bridge.protocol.commands import Answer, Spot
from bridge.protocol.deliveries import KeepRuleset
from bridge.protocol.messages import ProblemError, Sender
from bridge.store.format import (
    CombatOver,
    Diverged,
    Dragged,
    Landing,
    NewRuleset,
    TablePrompt,
    WaitingDamage,
)
from engine import Action, FreeAttack, NoSuchFaceError, referee


def _answered(tx: Transaction, group: Group, who: str, yes: bool) -> Action:
    """The dice that the DM typed were taken with the move, so a slip must not block its answer."""
    action = tx.action(group, group[who].dice_left)
    try:
        referee.answer(action, yes)
    except NoSuchFaceError:
        action = tx.action(group)
        referee.answer(action, yes)
    return action


def _answer_the_rules(tx: Transaction, who: str, yes: bool) -> None:
    group = tx.group(who)
    record = group[who]
    question = record.wrestler.waiting
    action = _answered(tx, group, who, yes)
    if not isinstance(question, FreeAttack):
        history.enter(tx, group, action, "A death by choking")
        return
    # The grab and its answer are one card and one undo, unless something came between them.
    asked = tx.state.store.entry(record.last_entry or 0)
    if not asked or asked.heading != question.grab or asked.before.keys() != group.keys():
        asked = None
    else:
        action.events[:0] = asked.events
    history.enter(tx, group, action, question.grab, continues=asked)


def _land(tx: Transaction, landing: Landing, spot: Spot | None) -> None:
    if not spot or not within_reach(spot.squares):
        raise ProblemError("refused", "Pick a spot next to the thrower, with no wall between.")
    height = tx[landing.thrown].info.place.elevation
    history.shift(tx, landing.entry, landing.thrown, replace(spot.place, elevation=height))


def _settle_chore(tx: Transaction, chore: TablePrompt, yes: bool, spot: Spot | None) -> None:
    match chore, yes:
        case Landing() as landing, True:
            _land(tx, landing, spot)
        case WaitingDamage(entry, target, amount), True:
            history.harm(tx, entry, target, amount)
        case WaitingDamage(_, target, amount), False:
            tx.give_back(tx[target].info.actor, amount)
        case Dragged(who, places), True:
            bring_along(tx, who, places)
        case Dragged(who), False:
            overrule.cut_loose(tx, who)
        case CombatOver(wrestlers), False:
            overrule.part(tx, wrestlers)
        case NewRuleset(ruleset), True:
            switch_ruleset(tx, ruleset)
        case NewRuleset(), False:
            tx.deliver(KeepRuleset(tx.settings.ruleset))
        case Diverged(), False:
            overrule.clear_all(tx)


def answer(tx: Transaction, command: Answer, sender: Sender | None) -> None:
    prompt = next((p for p in prompts(tx, for_dm=True) if p.id == command.prompt), None)
    if not prompt:
        raise ProblemError("stale", "That question has already been answered.")
    if sender and prompt.owner not in sender.owns:
        raise ProblemError("forbidden", "That question is for someone else.")
    if command.choice not in (YES, NO):
        raise ProblemError("refused", f'Answer "{YES}" or "{NO}".')
    yes = command.choice == YES
    if chore := tx.header.prompts.get(prompt.id):
        tx.dismiss(prompt.id)
        _settle_chore(tx, chore, yes, command.spot)
    else:
        who = next(who for who in tx.state.waiting if question_id(tx, who) == prompt.id)
        _answer_the_rules(tx, who, yes)
