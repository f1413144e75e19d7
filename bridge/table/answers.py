"""What follows from the answer to a prompt. The first answer counts; a late one does nothing."""

from msgspec.structs import replace

from bridge.protocol.commands import Answer, Spot
from bridge.protocol.deliveries import KeepRuleset
from bridge.protocol.messages import ProblemError, Sender
from bridge.store.rows import (
    Chore,
    CombatOver,
    Diverged,
    Dragged,
    Landing,
    NewRuleset,
    WaitingDamage,
)
from bridge.table import journal, overrules
from bridge.table.draft import Draft, Group
from bridge.table.observe import bring_along
from bridge.table.orders import within_reach
from bridge.table.prompts import NO, YES, prompts, question_id
from bridge.table.setup import switch_ruleset
from engine import referee
from engine.dice import NoSuchFaceError
from engine.play import Play
from engine.state import FreeAttack


def _answered(draft: Draft, group: Group, who: str, yes: bool) -> Play:
    """The dice that the DM typed were taken with the move, so a slip must not block its answer."""
    play = draft.play(group, group[who].dice_left)
    try:
        referee.answer(play, yes)
    except NoSuchFaceError:
        play = draft.play(group)
        referee.answer(play, yes)
    return play


def _answer_the_rules(draft: Draft, who: str, yes: bool) -> None:
    group = draft.group(who)
    record = group[who]
    question = record.wrestler.waiting
    play = _answered(draft, group, who, yes)
    if not isinstance(question, FreeAttack):
        journal.enter(draft, group, play, "A death by choking")
        return
    # The grab and its answer are one card and one undo, unless something came between them.
    asked = draft.table.ledger.entry(record.last_entry or 0)
    if not asked or asked.heading != question.grab or asked.before.keys() != group.keys():
        asked = None
    else:
        play.events[:0] = asked.events
    journal.enter(draft, group, play, question.grab, continues=asked)


def _land(draft: Draft, landing: Landing, spot: Spot | None) -> None:
    if not spot or not within_reach(spot.squares):
        raise ProblemError("refused", "Pick a spot next to the thrower, with no wall between.")
    height = draft[landing.thrown].figure.place.elevation
    journal.shift(draft, landing.entry, landing.thrown, replace(spot.place, elevation=height))


def _settle_chore(draft: Draft, chore: Chore, yes: bool, spot: Spot | None) -> None:
    match chore, yes:
        case Landing() as landing, True:
            _land(draft, landing, spot)
        case WaitingDamage(entry, target, amount), True:
            journal.harm(draft, entry, target, amount)
        case WaitingDamage(_, target, amount), False:
            draft.give_back(draft[target].figure.actor, amount)
        case Dragged(who, places), True:
            bring_along(draft, who, places)
        case Dragged(who), False:
            overrules.cut_loose(draft, who)
        case CombatOver(wrestlers), False:
            overrules.part(draft, wrestlers)
        case NewRuleset(ruleset), True:
            switch_ruleset(draft, ruleset)
        case NewRuleset(), False:
            draft.deliver(KeepRuleset(draft.settings.ruleset))
        case Diverged(), False:
            overrules.clear_all(draft)


def answer(draft: Draft, command: Answer, sender: Sender | None) -> None:
    prompt = next((p for p in prompts(draft, for_dm=True) if p.id == command.prompt), None)
    if not prompt:
        raise ProblemError("stale", "That question has already been answered.")
    if sender and prompt.owner not in sender.owns:
        raise ProblemError("forbidden", "That question is for someone else.")
    if command.choice not in (YES, NO):
        raise ProblemError("refused", f'Answer "{YES}" or "{NO}".')
    yes = command.choice == YES
    if chore := draft.header.chores.get(prompt.id):
        draft.dismiss(prompt.id)
        _settle_chore(draft, chore, yes, command.spot)
    else:
        who = next(who for who in draft.table.waiting if question_id(draft, who) == prompt.id)
        _answer_the_rules(draft, who, yes)
