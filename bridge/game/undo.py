"""Undo: what is saved, which entries make one step, what bars the way, and how a step goes back.

Each entry holds a snapshot of its wrestlers, and each snapshot names that wrestler's entry before.
So every wrestler has his own chain, and one pair's Undo costs no other pair its dice.
"""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

import engine
from bridge.game.state.committed import Group
from bridge.game.state.transaction import Transaction
from bridge.protocol.deliveries import (
    Comeback,
    Equip,
    Harm,
    Heal,
    Post,
    Retract,
    Revive,
    Shift,
    Write,
)
from bridge.protocol.messages import ProblemError
from bridge.protocol.world import CoreStatus
from bridge.store.format import (
    DeathDue,
    Entry,
    Landing,
    Recovery,
    StoredDelivery,
    TokenRecord,
    UndoSnapshot,
    WaitingDamage,
)
from bridge.text.audience import Visibility
from bridge.translate import _

_FALLEN_STATUSES: tuple[CoreStatus, ...] = ("unconscious", "dead")


class Step(NamedTuple):
    """What one click on Undo takes back. It is worked out from the entries, and never stored."""

    number: int
    """The number of the step's first entry."""
    entries: list[Entry]
    """The entries that still have someone to restore, oldest first."""
    blocked_by: set[int]
    """Later entries of the same wrestlers, which must be undone first."""
    left_out: dict[str, Visibility]
    """The wrestlers who stay as they are, because they are deleted or sealed."""

    @property
    def is_ready(self) -> bool:
        return bool(self.entries) and not self.blocked_by


def _restorable(tx: Transaction, entry: Entry) -> dict[str, UndoSnapshot]:
    """Return the entry's snapshots, less the deleted, the sealed and all then linked to them."""
    lost = [
        who
        for who in entry.before
        if not (now := tx.get(who)) or not now.sealed_at < entry.number <= (now.last_entry or 0)
    ]
    links = {who: snapshot.wrestler.links() for who, snapshot in entry.before.items()}
    left_out = set(engine.linked(links, lost))
    return {who: snapshot for who, snapshot in entry.before.items() if who not in left_out}


def step_of(tx: Transaction, number: int) -> Step:
    """Return the step that has this entry. It is empty if the entry cannot be undone."""
    first = tx.entry(number)
    if first and first.first_of_step:
        first = tx.entry(first.first_of_step)
    if not first or first.undone:
        return Step(number, [], set(), {})
    entries, newest, left_out = [], dict[str, int](), dict[str, Visibility]()
    for entry in (first, *filter(None, map(tx.entry, first.rest_of_step))):
        if restorable := _restorable(tx, entry):
            entries.append(entry)
        newest |= dict.fromkeys(restorable, entry.number)
        left_out |= {who: entry.roles[who] for who in entry.before if who not in restorable}
    later = {tx[who].last_entry for who, own in newest.items() if tx[who].last_entry != own}
    return Step(first.number, entries, set(filter(None, later)), left_out)


def next_step(tx: Transaction, wrestlers: Iterable[str]) -> Step | None:
    """Return these wrestlers' newest step, or the later one that must be undone before it."""
    records = [tx[who] for who in wrestlers]
    numbers = {last for each in records if (last := each.last_entry or 0) > each.sealed_at}
    while numbers:
        if (step := step_of(tx, max(numbers))).is_ready:
            return step
        numbers = step.blocked_by
    return None


def add_to_step(tx: Transaction, number: int) -> None:
    """Put a new entry in the request's step, or begin that step with it."""
    if tx.undo_step and (first := tx.entry(tx.undo_step)):
        entries = tx.changes.entries
        entries[first.number] = replace(first, rest_of_step=(*first.rest_of_step, number))
        entries[number] = replace(entries[number], first_of_step=first.number)
    else:
        tx.undo_step = number


def rejoin_step(tx: Transaction, number: int) -> bool:
    """Add the request's next entries to that entry's step. Return False if the step is blocked."""
    if (step := step_of(tx, number)).is_ready:
        tx.undo_step = step.number
    return step.is_ready


def reopen_with(tx: Transaction, number: int, prompt: Landing | DeathDue | Recovery) -> None:
    """Have an Undo of that entry, if there is one, open this prompt again."""
    if entry := tx.entry(number):
        tx.changes.entries[number] = replace(entry, lapsed=(*entry.lapsed, prompt))


def open_entry(tx: Transaction, number: int) -> Entry | None:
    """Return the entry if an answer may continue it, to make one card and one undo.

    It must still be the latest of all its wrestlers, and they must be linked to nobody else.
    """
    entry = tx.entry(number)
    if not entry or entry.undone or entry.before.keys() != _restorable(tx, entry).keys():
        return None
    group = tx.group(*entry.before)
    is_latest = all(record.last_entry == number for record in group.values())
    return entry if is_latest and group.keys() == entry.before.keys() else None


def seal(tx: Transaction, wrestlers: Iterable[str]) -> None:
    """Bar Undo from all that has happened to these wrestlers so far.

    Anyone who was once linked to one of them is barred from that entry back, since a hold cannot
    be restored at one end alone.
    """
    old_seals: dict[str, int] = {}
    to_visit: set[int] = set()

    def bar(who: str, up_to: int, earlier: int | None) -> None:
        if earlier and earlier > old_seals.setdefault(who, tx[who].sealed_at):
            to_visit.add(earlier)
        tx.change(who, sealed_at=max(up_to, tx[who].sealed_at))

    for who in wrestlers:
        bar(who, tx.last_entry, tx[who].last_entry)
        tx.change(who, last_entry=None)
    while to_visit and (entry := tx.entry(max(to_visit))):
        to_visit.remove(entry.number)
        for who in filter(tx.get, entry.before.keys() - _restorable(tx, entry).keys()):
            bar(who, entry.number, entry.before[who].last_entry)


def save(group: Group) -> dict[str, UndoSnapshot]:
    """Return the part of each record that `_restore` puts back."""
    return {who: _snapshot(record) for who, record in group.items()}


def with_used_rulings(entry: Entry, group: Group, action: engine.Action) -> Entry:
    """Return the entry with the rulings that this action has used put in its snapshots.

    Undo gives back just those, since the DM makes and takes back rulings outside the history.
    """
    before = dict(entry.before)
    for who in before.keys() & group.keys():
        used = engine.with_used_rulings(group[who].wrestler, action[who])
        wrestler = engine.with_rulings_of(before[who].wrestler, used)
        before[who] = replace(before[who], wrestler=wrestler)
    return replace(entry, before=before)


def _snapshot(record: TokenRecord) -> UndoSnapshot:
    gear = record.info.write_back
    return UndoSnapshot(
        wrestler=engine.without_rulings(record.wrestler),
        weapon=gear.weapon,
        shield=gear.shield,
        object=gear.object,
        set_by_others=record.info.set_by_others,
        rounds=record.rounds,
        round_end_deferred=record.round_end_deferred,
        dice_left=record.dice_left,
        last_entry=record.last_entry,
    )


def _restore(tx: Transaction, who: str, snapshot: UndoSnapshot) -> None:
    """Put a snapshot back. Revisions only rise, and Foundry owns hit points and places."""
    now = tx[who]
    gear = replace(
        now.info.write_back, weapon=snapshot.weapon, shield=snapshot.shield, object=snapshot.object
    )
    wrestler = engine.with_rulings_of(replace(snapshot.wrestler, hp=now.wrestler.hp), now.wrestler)
    if gear == now.info.write_back:  # His numbers may have been corrected since.
        wrestler = replace(wrestler, creature=now.wrestler.creature).within_two_hands()
    tx.change(
        who,
        info=replace(now.info, write_back=gear),
        wrestler=wrestler,
        revision=now.revision + 1,
        rounds=snapshot.rounds,
        round_end_deferred=snapshot.round_end_deferred,
        dice_left=snapshot.dice_left,
        last_entry=snapshot.last_entry,
    )


def _reverse(tx: Transaction, delivery: StoredDelivery) -> None:
    match delivery.write:
        case Harm(actor, hit_points) if delivery.taken:
            tx.give_back(actor, delivery.taken.hp + delivery.taken.temporary, hit_points.floor)
        case Harm() if delivery.number > tx.header.acknowledged:
            raise ProblemError(
                "refused", _("That damage is still being written. Try again shortly.")
            )
        case Equip() as equip:
            tx.deliver(replace(equip, value=equip.before, before=equip.value))
        case Shift(token, _, before):
            partners = tuple(tx.fight(tx.group(token)).foes(token))
            back = None if delivery.shared is None else Comeback(delivery.shared, partners)
            tx.shift(None, token, before, back=back)
        case Post(card):
            tx.deliver(Retract(card))


def _is_for(tx: Transaction, write: Write, wrestlers: Iterable[str]) -> bool:
    """Whether the write is a card, or was made to the token or actor of one of these wrestlers."""
    if isinstance(write, Harm | Equip):
        return any(tx[who].info.actor == write.actor for who in wrestlers)
    return not isinstance(write, Shift) or write.token in wrestlers


def _revive(tx: Transaction, who: str, snapshot: UndoSnapshot) -> None:
    """Remove the dead and unconscious statuses that followed the undone damage."""
    info = tx[who].info
    statuses = tuple(each for each in _FALLEN_STATUSES if each not in snapshot.set_by_others)
    tx.deliver(Revive(who, info.actor, statuses))
    kept = tuple(each for each in info.set_by_others if each not in statuses)
    # A token in a grapple is read again at once, perhaps before Foundry has removed the status.
    tx.change(
        who, info=replace(info, set_by_others=kept), outdated=statuses if tx.is_busy(who) else ()
    )


def _take_back_entry(tx: Transaction, entry: Entry) -> dict[str, UndoSnapshot]:
    snapshots = _restorable(tx, entry)
    for who, snapshot in snapshots.items():
        _restore(tx, who, snapshot)
    # A blow that is taken back heals its victim, even one who is sealed.
    blows = [e for e in entry.events if isinstance(e, engine.Damage) and e.who in snapshots]
    healed = {*snapshots, *filter(tx.get, (blow.target for blow in blows))}
    deliveries = [
        delivery
        for delivery in reversed(tx.state.store.deliveries_of(entry.number))
        if len(snapshots) == len(entry.before)
        or _is_for(tx, delivery.write, healed if isinstance(delivery.write, Harm) else snapshots)
    ]
    for delivery in deliveries:
        _reverse(tx, delivery)
    for prompt, damage in tx.prompts_of(WaitingDamage).items():
        if damage.entry == entry.number and damage.target in healed:
            tx.give_back(tx[damage.target].info.actor, damage.amount)
            tx.dismiss(prompt)
    for lapsed in entry.lapsed:
        tx.add_prompt(lapsed)
    for who in engine.felled(entry.events):
        if who in healed and not tx[who].wrestler.out:
            _revive(tx, who, entry.before[who])
    # Heal last, or a game system that revives the healed would race with `Revive`.
    for delivery in deliveries:
        if isinstance(harm := delivery.write, Harm) and delivery.taken:
            tx.deliver(Heal(harm.actor, harm.hit_points, delivery.taken))
    tx.changes.entries[entry.number] = replace(entry, undone=True)
    return snapshots


def take_back(tx: Transaction, step: Step) -> dict[str, UndoSnapshot]:
    """Restore a ready step's wrestlers and reverse its deliveries. Return the snapshots used."""
    if step.number == tx.header.deferred_entry:
        for who, record in tx.everyone().items():
            tx[who] = replace(record, round_end_deferred=False)
    restored: dict[str, UndoSnapshot] = {}
    for entry in reversed(step.entries):
        restored |= _take_back_entry(tx, entry)
    return restored
