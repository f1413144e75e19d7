"""Asks everyone in or beside a fight what they mean to do this round (D22).

The question is kept in the wrestler's round and not as a stored prompt, so it ends with the round.
"""

from collections.abc import Mapping
from functools import partial
from itertools import chain

import engine
from bridge.game import history
from bridge.game.prompts.types import YES, Ask, PromptChoice
from bridge.game.state.clock import round_of, tracker_of
from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.game.views.viewpoint import Viewpoint
from bridge.text.phrases import INTENTS
from bridge.translate import _
from engine import N_, RULESETS, Intent

_QUESTION = N_("What does {who} mean to do this round?")


def _likeliest(tx: Transaction, context: Context, who: str, near: list[str]) -> Intent | None:
    """Return a wrestler's likeliest intent, or None if he is neither in nor beside a fight."""
    seen = (each for each in near if context.reach.joins(who, each) and not tx[each].info.hidden)
    for other in chain([who], seen):
        view = Viewpoint(tx, context, who, other, as_player=tx[who].info.player_owned)
        if intent := engine.intent_beside(view.fight, view.situation, who, other):
            return intent
    return None


def ask_for_intents(tx: Transaction, context: Context) -> None:
    """Ask each of this request's wrestlers for his intent, if he is due to declare one."""
    if not tx.settings.options.intentions:
        return
    sent = [token.uuid for token in context.request.tokens]
    near = [who for who in dict.fromkeys([*sent, *tx.changes.records]) if tx.get(who)]
    for group in tx.groups(near):
        fight = tx.fight(group)
        due = {
            who: intent
            for who in group
            if engine.may_be_asked(fight, who) and (intent := _likeliest(tx, context, who, near))
        }
        is_in_step = any(each.last_entry in tx.changes.entries for each in group.values())
        if due and not is_in_step and (step := tx.entry(tx.undo_step)):
            # An Undo of the round's end withdraws the question from bystanders too.
            history.add_entry(tx, group, tx.action(group), step.heading)
        for who, intent in due.items():
            tx.change(who, wrestler=engine.asked_for_intent(tx[who].wrestler, intent))


def _declare(tx: Transaction, intents: Mapping[str, Intent]) -> None:
    """Record the intents. They make no entry, so they never block an Undo."""
    for who, intent in intents.items():
        wrestler = engine.with_intent(tx[who].wrestler, intent)
        tx.change(who, wrestler=wrestler, revision=tx[who].revision + 1)


def _ask_player(tx: Transaction, who: str, likeliest: Intent, for_dm: bool) -> Ask:
    choices: dict[str, PromptChoice] = {
        intent: PromptChoice(_(INTENTS[intent]), partial(_declare, tx, {who: intent}))
        for intent in (likeliest, *INTENTS)
    }
    return Ask(tx.say(_QUESTION, who, for_dm=for_dm), choices, owner=who)


def _ask_dm(tx: Transaction, monsters: Mapping[str, Intent]) -> Ask:
    name = tx.audience({who: tx[who] for who in monsters}, for_dm=True).name
    lists = [
        _("{intent}: {names}.").format(intent=_(label), names=names)
        for intent, label in INTENTS.items()
        if (names := ", ".join(name(who) for who in monsters if monsters[who] == intent))
    ]
    text = " ".join([_("Your monsters' likeliest intents, which players are not told."), *lists])
    return Ask(text, {YES: PromptChoice(_("Declare for all"), partial(_declare, tx, monsters))})


def intents_awaited(tx: Transaction, *, for_dm: bool) -> dict[str, Ask]:
    """Return the open questions by id: one for each character, and one for all the monsters."""
    is_played = tx.settings.options.intentions and "declare" in RULESETS[tx.settings.ruleset].moves
    everyone = tx.everyone() if is_played else {}
    # Outside a combat no round ends after the last hold, so the questions must lapse with that.
    wrestlers = [record.wrestler for record in everyone.values()]
    goes_on = any(each.links() and (each.round.asked or each.round.declared) for each in wrestlers)
    asked = {
        who: likeliest
        for who, record in sorted(everyone.items())
        if (likeliest := record.wrestler.round.asked) and record.wrestler.owes_an_intent
        if goes_on or tracker_of({who: record})
    }

    def key(who: str) -> str:
        return f"{who}@intent{round_of({who: tx[who]})[1]}"

    monsters = {who: asked[who] for who in asked if not tx[who].info.player_owned}
    asks = {key(next(iter(monsters))): _ask_dm(tx, monsters)} if monsters and for_dm else {}
    players = [who for who in asked if who not in monsters]
    return asks | {key(who): _ask_player(tx, who, asked[who], for_dm) for who in players}
