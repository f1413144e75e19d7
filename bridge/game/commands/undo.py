"""Undo is a new commit: it restores an entry's wrestlers and reverses its deliveries."""

from msgspec.structs import replace

from bridge.game.core import history
from bridge.game.core.transaction import Transaction
from bridge.game.sync.tokens import follow_statuses
from bridge.protocol.deliveries import Equip, Harm, Heal, Post, Retract, Shift
from bridge.protocol.messages import ProblemError
from bridge.store.format import Entry, StoredDelivery, TokenRecord, UndoSnapshot, WaitingDamage
from engine import Damage


def _last_entries(tx: Transaction, entry: Entry) -> list[int | None]:
    return [record.last_entry if (record := tx.get(who)) else None for who in entry.before]


def next_to_undo(tx: Transaction, who: str) -> Entry | None:
    """His latest entry, or the later one of someone else's that must go first."""
    number = tx[who].last_entry
    while number and (entry := tx.state.store.entry(number)):
        standing = _last_entries(tx, entry)
        if None in standing:
            return None
        number = max(filter(None, standing))
        if number == entry.number:
            return entry
    return None


def _reverse(tx: Transaction, delivery: StoredDelivery) -> None:
    match delivery.write:
        case Harm(actor, hit_points) if delivery.taken:
            tx.deliver(Heal(actor, hit_points, delivery.taken))
            tx.give_back(actor, delivery.taken.hp + delivery.taken.temporary, hit_points.floor)
        case Harm() if delivery.number > tx.header.acknowledged:
            raise ProblemError("refused", "That damage is still being written. Try again shortly.")
        case Equip() as equip:
            tx.deliver(replace(equip, value=equip.before, before=equip.value))
        case Shift(token, _, before):
            history.shift(tx, None, token, before)
        case Post(card):
            tx.deliver(Retract(card))


def _restore(tx: Transaction, who: str, snapshot: UndoSnapshot, *, was_hurt: bool) -> None:
    now = tx[who]
    gear = replace(now.info.write_back, weapon=snapshot.weapon, shield=snapshot.shield)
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


def undo(tx: Transaction, number: int) -> None:
    entry = tx.state.store.entry(number)
    if not entry or set(_last_entries(tx, entry)) != {number}:
        raise ProblemError("stale", "That is no longer the latest move. Look again, then undo.")
    tx.changes.entries[number] = replace(entry, undone=True)
    hurt = {event.target for event in entry.events if isinstance(event, Damage)}
    for who, snapshot in entry.before.items():
        _restore(tx, who, snapshot, was_hurt=who in hurt)
    for delivery in reversed(tx.state.store.deliveries_after(entry.first_delivery - 1)):
        if delivery.entry == number:
            _reverse(tx, delivery)
    for prompt, chore in tx.header.prompts.items():
        if isinstance(chore, WaitingDamage) and chore.entry == number:
            tx.give_back(tx[chore.target].info.actor, chore.amount)
            tx.dismiss(prompt)
    # Someone may have fallen to an arrow or a spell since.
    statuses = {who: snapshot.set_by_others for who, snapshot in entry.before.items()}
    for group in tx.groups(entry.before):
        follow_statuses(tx, group, statuses)
