"""Ends rounds. A group remembers its highest round in each combat, so none ends twice."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

import engine
from bridge.game.commands.move import TYPED_DICE, check_fresh, keep_spare_dice
from bridge.game.core import history
from bridge.game.core.clock import needs_the_dm, round_of, tracker_of
from bridge.game.core.context import Context
from bridge.game.core.state import Group
from bridge.game.core.transaction import Transaction
from bridge.protocol.commands import NextRound
from bridge.store.format import NO_COMBAT, CombatOver, TokenRecord
from bridge.text.cards import ROUND_ENDS


def _is_behind(group: Group) -> bool:
    """Whether the combat tracker shows a round that this group has not begun."""
    tracker = tracker_of(group)
    return tracker is not None and all(
        record.rounds.get(tracker.combat, 0) < tracker.round for record in group.values()
    )


def _mark(tx: Transaction, group: Group, combat: str, played: int, **more: bool) -> Group:
    for who in group:
        tx.change(who, rounds=tx[who].rounds | {combat: played}, **more)
    return {who: tx[who] for who in group}


def _advance(tx: Transaction, group: Group, faces: Mapping[str, list[int]]) -> None:
    """However far the tracker has jumped, one round ends."""
    combat, played = round_of(group)
    tracker = tracker_of(group)
    ending = tracker.round - 1 if tracker else played
    group = _mark(tx, group, combat, ending, owes_round=False)
    action = tx.action(group, faces)
    ended = engine.next_round(action)
    if action.events or any(action[who] != record.wrestler for who, record in group.items()):
        typed = any(faces.get(who) for who in group)
        history.add_entry(tx, group, action, ROUND_ENDS, notes=[TYPED_DICE] if typed else [])
        keep_spare_dice(tx, action)
    _mark(tx, group, combat, ending + 1 if ended else ending, owes_round=not ended)


def _busy_groups(tx: Transaction) -> list[Group]:
    return list(tx.groups(filter(tx.is_busy, tx.everyone())))


def next_round(tx: Transaction, command: NextRound, context: Context) -> None:
    check_fresh(tx, command.seen, command.who)
    own = tx.group(command.who)
    if not needs_the_dm(own):
        return
    groups = [own]
    if not tracker_of(own):
        groups += [g for g in _busy_groups(tx) if not tracker_of(g) and command.who not in g]
    for group in groups:
        _advance(tx, group, command.dice)
    # Even a round in which nothing changed must make a second click stale.
    tx.change(command.who, revision=tx[command.who].revision + 1)


def pay_owed_rounds(tx: Transaction) -> None:
    """Finish the round ends that a question held up, now that it is gone."""
    owing = [who for who, record in tx.changes.records.items() if record and record.owes_round]
    for group in tx.groups(owing):
        if needs_the_dm(group):
            _advance(tx, group, {})
        else:  # The tracker has been put back since.
            _mark(tx, group, *round_of(group), owes_round=False)


def follow_trackers(tx: Transaction, advanced: Collection[str]) -> None:
    for group in _busy_groups(tx):
        tracker = tracker_of(group)
        if tracker and tracker.combat in advanced and _is_behind(group):
            _advance(tx, group, {})
        elif tracker:
            # Joining a combat in mid-round is no new round.
            _mark(tx, group, *round_of(group))


def _combats_of(record: TokenRecord) -> set[str]:
    clock = record.info.clock
    return {*record.rounds, clock.combat if clock and clock.round else NO_COMBAT}


def _within(record: TokenRecord, live: Collection[str]) -> TokenRecord:
    """Without the combats that have ended."""
    clock = record.info.clock
    return replace(
        record,
        info=replace(record.info, clock=clock if clock and clock.combat in live else None),
        revision=record.revision + 1,
        rounds={combat: played for combat, played in record.rounds.items() if combat in live},
        last_entry=None,
    )


def close_combats(tx: Transaction, existing: Collection[str]) -> None:
    """Those whose combat has ended finish their fight, and the DM is asked about their holds."""
    live = {NO_COMBAT, *existing}
    leavers = [who for who, record in tx.everyone().items() if not _combats_of(record) <= live]
    still_linked: list[str] = []
    for members in tx.groups(leavers):
        group = {who: _within(record, live) for who, record in members.items()}
        action = tx.action(group)
        if not tracker_of(group):
            engine.end_fight(action)
            still_linked += [who for who in group if action[who].links()]
        for who, record in group.items():
            tx[who] = replace(record, wrestler=action[who], owes_round=False)
    if still_linked:
        tx.add_prompt(CombatOver(tuple(still_linked)))
