"""Undo is a new commit: it restores an entry's wrestlers and reverses its deliveries."""

from msgspec.structs import replace

from bridge.protocol.deliveries import Equip, Harm, Heal, Post, Retract, Shift
from bridge.protocol.messages import ProblemError
from bridge.store.rows import Entry, Parcel, Prior, Record, WaitingDamage
from bridge.table import journal
from bridge.table.draft import Draft
from bridge.table.refresh import follow_statuses
from engine.events import Damage


def _last_entries(draft: Draft, entry: Entry) -> list[int | None]:
    return [record.last_entry if (record := draft.get(who)) else None for who in entry.before]


def next_to_undo(draft: Draft, who: str) -> Entry | None:
    """His latest entry, or the later one of someone else's that must go first."""
    number = draft[who].last_entry
    while number and (entry := draft.table.ledger.entry(number)):
        standing = _last_entries(draft, entry)
        if None in standing:
            return None
        number = max(filter(None, standing))
        if number == entry.number:
            return entry
    return None


def _reverse(draft: Draft, parcel: Parcel) -> None:
    match parcel.write:
        case Harm(actor, hit_points) if parcel.taken:
            draft.deliver(Heal(actor, hit_points, parcel.taken))
            draft.give_back(actor, parcel.taken.hp + parcel.taken.temporary, hit_points.floor)
        case Harm() if parcel.number > draft.header.acknowledged:
            raise ProblemError("refused", "That damage is still being written. Try again shortly.")
        case Equip() as equip:
            draft.deliver(replace(equip, value=equip.before, before=equip.value))
        case Shift(token, _, before):
            journal.shift(draft, None, token, before)
        case Post(card):
            draft.deliver(Retract(card))


def _restore(draft: Draft, who: str, prior: Prior, *, was_hurt: bool) -> None:
    now = draft[who]
    gear = replace(now.figure.write_back, weapon=prior.weapon, shield=prior.shield)
    # A game system that marked him dead for this damage has yet to see it healed.
    statuses = prior.set_by_others if was_hurt else now.figure.set_by_others
    draft[who] = Record(
        figure=replace(now.figure, write_back=gear, set_by_others=statuses),
        wrestler=replace(prior.wrestler, hp=now.wrestler.hp),
        revision=now.revision + 1,
        rounds=prior.rounds,
        owes_round=prior.owes_round,
        dice_left=prior.dice_left,
        last_entry=prior.last_entry,
    )


def undo(draft: Draft, number: int) -> None:
    entry = draft.table.ledger.entry(number)
    if not entry or set(_last_entries(draft, entry)) != {number}:
        raise ProblemError("stale", "That is no longer the latest move. Look again, then undo.")
    draft.changes.entries[number] = replace(entry, undone=True)
    hurt = {event.target for event in entry.events if isinstance(event, Damage)}
    for who, prior in entry.before.items():
        _restore(draft, who, prior, was_hurt=who in hurt)
    for parcel in reversed(draft.table.ledger.parcels_after(entry.first_delivery - 1)):
        if parcel.entry == number:
            _reverse(draft, parcel)
    for prompt, chore in draft.header.chores.items():
        if isinstance(chore, WaitingDamage) and chore.entry == number:
            draft.give_back(draft[chore.target].figure.actor, chore.amount)
            draft.dismiss(prompt)
    # Someone may have fallen to an arrow or a spell since.
    statuses = {who: prior.set_by_others for who, prior in entry.before.items()}
    for group in draft.groups(entry.before):
        follow_statuses(draft, group, statuses)
