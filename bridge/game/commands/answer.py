"""What follows from the answer to a prompt. The first answer counts; a late one does nothing."""

from msgspec.structs import replace

import engine
from bridge.game.commands import overrule
from bridge.game.commands.observe import bring_along
from bridge.game.commands.resume import switch_ruleset
from bridge.game.core import history
from bridge.game.core.context import Context
from bridge.game.core.state import Group
from bridge.game.core.transaction import Transaction
from bridge.game.views.prompts import NO, YES, prompts, question_id
from bridge.protocol.commands import Answer, Pause, Spot
from bridge.protocol.deliveries import KeepRuleset
from bridge.protocol.messages import ProblemError
from bridge.store.format import (
    CombatOver,
    Diverged,
    Dragged,
    Landing,
    NewRuleset,
    TablePrompt,
    WaitingDamage,
)
from bridge.translate import _
from engine import Action, NoSuchFaceError


def _answered(tx: Transaction, group: Group, who: str, yes: bool) -> Action:
    """Answer with the leftover typed dice. If one is invalid, roll."""
    action = tx.action(group, group[who].dice_left)
    try:
        engine.answer(action, yes)
    except NoSuchFaceError:
        action = tx.action(group)
        engine.answer(action, yes)
    return action


def _answer_the_rules(tx: Transaction, who: str, yes: bool) -> None:
    group = tx.group(who)
    record = group[who]
    assert record.wrestler.waiting is not None
    heading = record.wrestler.waiting.heading
    action = _answered(tx, group, who, yes)
    if isinstance(heading, str):
        history.add_entry(tx, group, action, heading)
        return
    # The move and its answer are one card and one undo, unless something came between them.
    asked = tx.state.store.entry(record.last_entry or 0)
    if not asked or asked.heading != heading or asked.before.keys() != group.keys():
        asked = None
    else:
        action.events[:0] = asked.events
    history.add_entry(tx, group, action, heading, continues=asked)


def _land(tx: Transaction, landing: Landing, spot: Spot | None) -> None:
    if not spot or not engine.within_reach(spot.squares):
        raise ProblemError("refused", _("Pick a spot next to the thrower, with no wall between."))
    height = tx[landing.thrown].info.place.elevation
    history.shift(tx, landing.entry, landing.thrown, replace(spot.place, elevation=height))


def _settle(tx: Transaction, kind: TablePrompt, yes: bool, spot: Spot | None) -> None:
    match kind, yes:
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


def answer(tx: Transaction, command: Answer, context: Context) -> None:
    sender = context.request.sender
    prompt = next((p for p in prompts(tx, for_dm=True) if p.id == command.prompt), None)
    if not prompt:
        raise ProblemError("stale", _("That question has already been answered."))
    if sender and prompt.owner not in sender.owns:
        raise ProblemError("forbidden", _("That question is for someone else."))
    if command.choice not in (YES, NO):
        raise ProblemError("refused", _('Answer "{yes}" or "{no}".').format(yes=YES, no=NO))
    yes = command.choice == YES
    if kind := tx.header.prompts.get(prompt.id):
        tx.dismiss(prompt.id)
        _settle(tx, kind, yes, command.spot)
    else:
        who = next(who for who in tx.state.waiting if question_id(tx, who) == prompt.id)
        _answer_the_rules(tx, who, yes)


def _still_matters(tx: Transaction, kind: TablePrompt) -> bool:
    match kind:
        case Landing(entry, thrower, thrown):
            record = tx.get(thrown)
            return bool(tx.get(thrower) and record and record.last_entry == entry)
        case WaitingDamage(_, target):
            return tx.get(target) is not None
        case Dragged(who):
            return tx.get(who) is not None and len(tx.group(who)) > 1
        case CombatOver(wrestlers):
            return any(record.wrestler.links() for record in filter(None, map(tx.get, wrestlers)))
        case NewRuleset(ruleset):
            return ruleset != tx.settings.ruleset
        case Diverged():
            return True


def drop_moot_prompts(tx: Transaction) -> None:
    asked = tx.header.prompts
    tx.dismiss(*[key for key in asked if not _still_matters(tx, asked[key])])


def pause(tx: Transaction, command: Pause, context: Context) -> None:
    prompt, paused = command.prompt, command.paused
    waiting = {each.id for each in prompts(tx, for_dm=True)}
    others = set(tx.header.paused) - {prompt}
    tx.change_header(paused=tuple(sorted(waiting & (others | {prompt} if paused else others))))
