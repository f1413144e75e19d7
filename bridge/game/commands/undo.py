"""Undo is a new commit: it restores the wrestlers of one request, and reverses its deliveries."""

from msgspec.structs import replace

from bridge.game.state import history
from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.game.sync.tokens import Statuses, apply_statuses
from bridge.protocol.commands import Undo, Withdraw
from bridge.protocol.deliveries import Equip, Harm, Heal, Post, Retract, Revive, Shift
from bridge.protocol.messages import ProblemError
from bridge.protocol.world import CoreStatus
from bridge.store.format import Entry, StoredDelivery, UndoSnapshot, WaitingDamage
from bridge.translate import _
from engine import felled

_OF_THE_FALLEN: tuple[CoreStatus, ...] = ("unconscious", "dead")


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


def _restore(tx: Transaction, who: str, snapshot: UndoSnapshot) -> None:
    now = tx[who]
    gear = replace(
        now.info.write_back, weapon=snapshot.weapon, shield=snapshot.shield, object=snapshot.object
    )
    wrestler = replace(snapshot.wrestler, hp=now.wrestler.hp)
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


def _revive(tx: Transaction, who: str, snapshot: UndoSnapshot) -> None:
    """Take off the statuses that the DM or the game system gave one whom the undone blow felled."""
    info = tx[who].info
    marks = tuple(each for each in _OF_THE_FALLEN if each not in snapshot.set_by_others)
    tx.deliver(Revive(who, info.actor, marks))
    kept = tuple(each for each in info.set_by_others if each not in marks)
    # One who is in a grapple is read again at once, perhaps before the skull is off.
    tx.change(
        who, info=replace(info, set_by_others=kept), outdated=marks if tx.is_busy(who) else ()
    )


def _take_back(tx: Transaction, entry: Entry) -> None:
    tx.changes.entries[entry.number] = replace(entry, undone=True)
    for who, snapshot in entry.before.items():
        _restore(tx, who, snapshot)
    for delivery in reversed(tx.state.store.deliveries_of(entry.number)):
        _reverse(tx, delivery)
    for prompt, kind in tx.header.prompts.items():
        if isinstance(kind, WaitingDamage) and kind.entry == entry.number:
            tx.give_back(tx[kind.target].info.actor, kind.amount)
            tx.dismiss(prompt)
    for landing in entry.lapsed:
        tx.add_prompt(landing)
    for who in felled(entry.events):
        if not tx[who].wrestler.out:
            _revive(tx, who, entry.before[who])


def take_back(tx: Transaction, entries: list[Entry]) -> None:
    """`entries` are those of one request, and nothing has happened to their wrestlers since."""
    if entries[0].number == tx.header.deferred_entry:
        for who, record in tx.everyone().items():
            tx[who] = replace(record, round_end_deferred=False)
    statuses: Statuses = {}
    for entry in reversed(entries):
        _take_back(tx, entry)
        statuses |= {who: snapshot.set_by_others for who, snapshot in entry.before.items()}
    # Someone may have fallen to an arrow or a spell since.
    for group in tx.groups(statuses):
        apply_statuses(tx, group, statuses)


def withdraw(tx: Transaction, command: Withdraw, context: Context) -> None:
    """Refuse, since this is reached only if no earlier request had the same id."""
    raise ProblemError("refused", _("Your last move never arrived, and changed nothing."))


def undo(tx: Transaction, command: Undo, context: Context) -> None:
    entries = history.undone_with(tx, command.entry)
    if not entries or not entries[0].before or history.newer_than(tx, entries):
        raise ProblemError("stale", _("That is no longer the latest move. Look again, then undo."))
    take_back(tx, entries)
