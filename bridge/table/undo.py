"""Undo is a new commit: it restores an entry's wrestlers and reverses its deliveries."""

from msgspec.structs import replace

from bridge.protocol.deliveries import Equip, Harm, Heal, Post, Retract, Shift
from bridge.protocol.messages import ProblemError
from bridge.store.rows import Entry, Parcel, WaitingDamage
from bridge.table import journal
from bridge.table.draft import Draft
from bridge.table.refresh import keep_outside_change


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


def _give_back(draft: Draft, actor: str, amount: int) -> None:
    for who in draft.table.tokens_of[actor]:
        wrestler = draft[who].wrestler
        draft.change(who, wrestler=replace(wrestler, hp=wrestler.hp + amount))


def _reverse(draft: Draft, parcel: Parcel) -> None:
    match parcel.write:
        case Harm(actor, hit_points) if parcel.taken:
            draft.deliver(Heal(actor, hit_points, parcel.taken))
            _give_back(draft, actor, parcel.taken.hp + parcel.taken.temporary)
        case Harm() if parcel.number > draft.header.acknowledged:
            raise ProblemError("refused", "That damage is still being written. Try again shortly.")
        case Equip() as equip:
            draft.deliver(replace(equip, value=equip.before, before=equip.value))
        case Shift(token, _, before):
            journal.shift(draft, None, token, before)
        case Post(card):
            draft.deliver(Retract(card))


def undo(draft: Draft, number: int) -> None:
    entry = draft.table.ledger.entry(number)
    if not entry or set(_last_entries(draft, entry)) != {number}:
        raise ProblemError("stale", "That is no longer the latest move. Look again, then undo.")
    draft.changes.entries[number] = replace(entry, undone=True)
    for who, prior in entry.before.items():
        now = draft[who]
        draft[who] = replace(
            prior,
            figure=replace(
                now.figure,
                write_back=prior.figure.write_back,
                set_by_others=prior.figure.set_by_others,
            ),
            wrestler=replace(prior.wrestler, hp=now.wrestler.hp),
            revision=now.revision + 1,
        )
    for parcel in reversed(draft.table.ledger.parcels_after(entry.first_delivery - 1)):
        if parcel.entry == number:
            _reverse(draft, parcel)
    for prompt, chore in draft.header.chores.items():
        if isinstance(chore, WaitingDamage) and chore.entry == number:
            _give_back(draft, draft[chore.target].figure.actor, chore.amount)
            draft.dismiss(prompt)
    # Someone may have fallen to an arrow since.
    for group in draft.groups(entry.before):
        keep_outside_change(draft, group, draft.play(group))
