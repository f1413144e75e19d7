"""The offer of what a grapple changes about an attack from a sheet."""

from functools import partial

from msgspec.structs import replace

import engine
from bridge.game.core import history
from bridge.game.core.transaction import Transaction
from bridge.game.prompts.ask import NO, YES, Ask, Choice, Faces
from bridge.store.format import Entry, SheetAttack
from bridge.text.audience import Audience
from bridge.text.cards import move_title
from bridge.translate import _
from engine import N_, Amendment, Move, Outcome, sentence_for

_WHOM = N_("Whom did {who} attack?")
_HOW = N_("How did the blow of {who} at {target} fall?")


def _apply(
    tx: Transaction, entry: Entry, amendment: Amendment, typed: Faces, *, unread: bool
) -> Faces:
    move = amendment.move
    # The attack and its answer are one card and one undo, unless something came between them.
    alone = not (entry.leader or entry.followers or history.newer_than(tx, [entry]))
    group = tx.group(*entry.before) if alone else {}
    continues = entry if group.keys() == entry.before.keys() else None
    group = group if continues else tx.group(move.who, move.target)
    action = tx.action(group, typed)
    if unread:
        action.events += amendment.says
    engine.amend(action, amendment)
    history.add_entry(tx, group, action, move, continues=continues, seen_by=entry.seen_by)
    return history.typed_dice(action).spare()


def _skip(tx: Transaction, entry: Entry, who: str) -> None:
    history.amend(tx, replace(entry, events=[*entry.events, Outcome("left_as_rolled", who)]))


def _how_it_fell(amendment: Amendment) -> str:
    verdict = amendment.verdict
    if verdict.hit != verdict.was_hit:
        return _("Hit, with the grapple") if verdict.hit else _("Miss, with the grapple")
    if verdict.face in (1, 20):
        return _("Natural {face}").format(face=verdict.face)
    if verdict.at_least:
        return _("Hit, with {face} or more on the die").format(face=verdict.face)
    return _("Hit")


def _label(audience: Audience, kind: SheetAttack, move: Move, amendment: Amendment) -> str:
    """An answer says what the roll did not: the target, how it fell, or both."""
    if move.target:
        return _how_it_fell(amendment) if kind.unread_roll else _("Apply")
    if not kind.unread_roll:
        return audience.name(amendment.move.target)
    return audience.say(N_("{who}: {how}"), amendment.move.target, how=_how_it_fell(amendment))


def _offer(audience: Audience, amendment: Amendment) -> str:
    says = [
        audience.say(sentence_for(each), each.who, each.target, detail=each.detail)
        for each in amendment.says
    ]
    return _("{title}. {changes}").format(
        title=move_title(audience, amendment.move), changes=" ".join(says)
    )


def sheet_attack(tx: Transaction, kind: SheetAttack, for_dm: bool) -> Ask | None:
    entry, who = tx.entry(kind.entry), kind.amendments[0].move.who
    standing = {
        f"{YES} {index}" if index else YES: each
        for index, each in enumerate(kind.amendments)
        if (target := tx.get(each.move.target)) and not target.wrestler.out
    }
    if not (entry and standing and tx.get(who) and tx.settings.sheet_attacks) or entry.undone:
        return None
    move = entry.heading
    assert isinstance(move, Move)
    involves = tuple(dict.fromkeys([who, *[each.move.target for each in standing.values()]]))
    audience = tx.audience({each: tx[each] for each in involves}, for_dm=for_dm)
    if unread := kind.unread_roll or not move.target:
        text = audience.say(_HOW if move.target else _WHOM, who, move.target)
    else:
        text = _offer(audience, standing[YES])
    choices = {
        name: Choice(
            _label(audience, kind, move, each),
            rolls=partial(_apply, tx, entry, each, unread=unread),
        )
        for name, each in standing.items()
    }
    choices[NO] = Choice(
        _("None of these") if unread else _("Skip"), partial(_skip, tx, entry, who)
    )
    owner = who if kind.for_owner else ""
    return Ask(text, choices, owner=owner, card=entry.card_id, involves=involves)
