"""Undo is a new commit: it restores an entry's wrestlers and reverses its deliveries."""

from msgspec.structs import replace

from bridge.game.core import history
from bridge.game.core.context import Context
from bridge.game.core.transaction import Transaction
from bridge.game.sync.tokens import Statuses, follow_statuses
from bridge.protocol.commands import Undo
from bridge.protocol.deliveries import Equip, Harm, Heal, Post, Retract, Shift
from bridge.protocol.messages import ProblemError
from bridge.store.format import Entry, StoredDelivery, TokenRecord, UndoSnapshot, WaitingDamage
from bridge.translate import _
from engine import Damage


def _reverse(tx: Transaction, delivery: StoredDelivery) -> None:
    match delivery.write:
        case Harm(actor, hit_points) if delivery.taken:
            tx.deliver(Heal(actor, hit_points, delivery.taken))
            tx.give_back(actor, delivery.taken.hp + delivery.taken.temporary, hit_points.floor)
        case Harm() if delivery.number > tx.header.acknowledged:
            raise ProblemError(
                "refused", _("That damage is still being written. Try again shortly.")
            )
        case Equip() as equip:
            tx.deliver(replace(equip, value=equip.before, before=equip.value))
        case Shift(token, _, before):
            history.shift(tx, None, token, before)
        case Post(card):
            tx.deliver(Retract(card))


def _restore(tx: Transaction, who: str, snapshot: UndoSnapshot, *, was_hurt: bool) -> None:
    now = tx[who]
    gear = replace(
        now.info.write_back, weapon=snapshot.weapon, shield=snapshot.shield, object=snapshot.object
    )
    # A game system that marked him dead for this damage has yet to see it healed.
    statuses = snapshot.set_by_others if was_hurt else now.info.set_by_others
    tx[who] = TokenRecord(
        info=replace(now.info, write_back=gear, set_by_others=statuses),
        wrestler=replace(snapshot.wrestler, hp=now.wrestler.hp),
        revision=now.revision + 1,
        rounds=snapshot.rounds,
        owes_round=snapshot.owes_round,
        dice_left=snapshot.dice_left,
        last_entry=snapshot.last_entry,
    )


def _take_back(tx: Transaction, entry: Entry) -> None:
    number = entry.number
    tx.changes.entries[number] = replace(entry, undone=True)
    hurt = {event.target for event in entry.events if isinstance(event, Damage)}
    for who, snapshot in entry.before.items():
        _restore(tx, who, snapshot, was_hurt=who in hurt)
    for delivery in reversed(tx.state.store.deliveries_after(entry.first_delivery - 1)):
        if delivery.entry == number:
            _reverse(tx, delivery)
    for prompt, kind in tx.header.prompts.items():
        if isinstance(kind, WaitingDamage) and kind.entry == number:
            tx.give_back(tx[kind.target].info.actor, kind.amount)
            tx.dismiss(prompt)


def undo(tx: Transaction, command: Undo, context: Context) -> None:
    entries = history.undone_with(tx, command.entry)
    if not entries or not entries[0].before or history.newer_than(tx, entries):
        raise ProblemError("stale", _("That is no longer the latest move. Look again, then undo."))
    statuses: Statuses = {}
    for entry in reversed(entries):
        _take_back(tx, entry)
        statuses |= {who: snapshot.set_by_others for who, snapshot in entry.before.items()}
    # Someone may have fallen to an arrow or a spell since.
    for group in tx.groups(statuses):
        follow_statuses(tx, group, statuses)
