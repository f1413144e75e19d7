"""Offers to apply what a grapple changes about an attack from a sheet."""

from functools import partial

from msgspec.structs import replace

import engine
from bridge.game import history, undo
from bridge.game.prompts.types import NO, YES, Ask, PromptChoice
from bridge.game.state.clock import rounds_since
from bridge.game.state.own_dice import TypedDice
from bridge.game.state.transaction import Transaction
from bridge.store.format import Entry, SheetAttack
from bridge.text.audience import Audience
from bridge.text.cards import move_title
from bridge.translate import _
from engine import N_, BlowAdjustment, Move, Outcome, sentence_for

_WHOM = N_("Whom did {who} attack?")
_HOW = N_("How did the blow of {who} at {target} fall?")


def _apply(
    tx: Transaction, entry: Entry, adjustment: BlowAdjustment, typed: TypedDice, *, unread: bool
) -> TypedDice:
    move = adjustment.move
    continues = undo.open_entry(tx, entry.number)
    group = tx.group(*entry.before) if continues else tx.group(move.who, move.target)
    action = tx.action(group, typed)
    if unread:
        action.events += adjustment.says
    engine.apply_adjustment(action, adjustment)
    history.add_entry(tx, group, action, move, continues=continues, seen_by=entry.seen_by)
    return history.typed_dice(action).spare()


def _skip(tx: Transaction, entry: Entry, who: str) -> None:
    history.amend(tx, replace(entry, events=[*entry.events, Outcome("left_as_rolled", who)]))


def skip_old_offers(tx: Transaction) -> None:
    """Skip each offer that has outlasted the next round, or its own round and its hold."""
    for key, kind in tx.prompts_of(SheetAttack).items():
        if not tx.get(who := kind.adjustments[0].move.who):
            continue
        age = rounds_since(tx.group(who), kind.round)
        if age and sheet_attack(tx, kind, True) and (entry := tx.entry(kind.entry)):
            was_a_hold = any(each.wrestler.links() for each in entry.before.values())
            is_a_hold = any(now.wrestler.links() for now in filter(None, map(tx.get, entry.before)))
            if age > 1 or (was_a_hold and not is_a_hold):
                tx.dismiss(key)
                _skip(tx, entry, who)


def _how_it_fell(adjustment: BlowAdjustment) -> str:
    result = adjustment.result
    if result.hit != result.was_hit:
        return _("Hit, with the grapple") if result.hit else _("Miss, with the grapple")
    if result.by_margin:
        return _("Hit, by {margin} or more").format(margin=result.margin)
    if result.face in (1, 20):
        return _("Natural {face}").format(face=result.face)
    if result.at_least:
        return _("Hit, with {face} or more on the die").format(face=result.face)
    return _("Hit")


def _label(audience: Audience, kind: SheetAttack, move: Move, adjustment: BlowAdjustment) -> str:
    """Return an answer's label: the target, the result or both, whichever the roll left unsaid."""
    if move.target:
        return _how_it_fell(adjustment) if kind.unread_roll else _("Apply")
    if not kind.unread_roll:
        return audience.name(adjustment.move.target)
    return audience.say(N_("{who}: {how}"), adjustment.move.target, how=_how_it_fell(adjustment))


def _offer(audience: Audience, adjustment: BlowAdjustment) -> str:
    says = [
        audience.say(sentence_for(each), each.who, each.target, detail=each.detail)
        for each in adjustment.says
    ]
    return _("{title}. {changes}").format(
        title=move_title(audience, adjustment.move), changes=" ".join(says)
    )


def sheet_attack(tx: Transaction, kind: SheetAttack, for_dm: bool) -> Ask | None:
    entry, who = tx.entry(kind.entry), kind.adjustments[0].move.who
    in_force = {
        f"{YES} {index}" if index else YES: each
        for index, each in enumerate(kind.adjustments)
        if (target := tx.get(each.move.target)) and not target.wrestler.out
    }
    if not (entry and in_force and tx.get(who) and tx.settings.sheet_attacks) or entry.undone:
        return None
    move = entry.heading
    assert isinstance(move, Move)
    involves = tuple(dict.fromkeys([who, *[each.move.target for each in in_force.values()]]))
    audience = tx.audience({each: tx[each] for each in involves}, for_dm=for_dm)
    if unread := kind.unread_roll or not move.target:
        text = audience.say(_HOW if move.target else _WHOM, who, move.target)
    else:
        text = _offer(audience, in_force[YES])
    choices = {
        name: PromptChoice(
            _label(audience, kind, move, each),
            rolls=partial(_apply, tx, entry, each, unread=unread),
        )
        for name, each in in_force.items()
    }
    choices[NO] = PromptChoice(
        _("None of these") if unread else _("Skip"), partial(_skip, tx, entry, who)
    )
    owner = who if kind.for_owner and tx[who].info.player_owned else ""
    return Ask(text, choices, owner=owner, card=entry.card_id, involves=involves)
