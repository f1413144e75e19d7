"""Ends rounds. A group remembers its highest round in each combat, so none ends twice."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

import engine
from bridge.game import history, undo
from bridge.game.commands import step_back
from bridge.game.commands.move import check_fresh, remark_on
from bridge.game.commands.switches import repeat_orders_of
from bridge.game.state.clock import needs_the_dm, played_in, round_of, tracker_of
from bridge.game.state.committed import Group
from bridge.game.state.context import Context
from bridge.game.state.orders import situation_of
from bridge.game.state.transaction import Transaction
from bridge.game.sync.tokens import sync_twins
from bridge.protocol.commands import NextRound, Observe
from bridge.protocol.messages import ProblemError
from bridge.protocol.views import Remark
from bridge.store.format import NO_COMBAT, CombatOver, TokenRecord
from bridge.text.cards import ROUND_ENDS
from bridge.translate import _
from engine import LiveDice, Reach


def _end_round(
    tx: Transaction, group: Group, faces: Mapping[str, list[int]] | None = None
) -> LiveDice:
    """However far the tracker has jumped, one round ends. Returns its dice."""
    combat, played = round_of(group)
    tracker = tracker_of(group)
    upcoming = tracker.round if tracker else played + 1
    group = tx.set_round(group, combat, min(played, upcoming - 1), round_end_deferred=False)
    action = tx.action(group, faces)
    ended = engine.end_round(action, repeat_orders_of(group), situation_of(group, Reach(())))
    if action.events or any(action[who] != record.wrestler for who, record in group.items()):
        history.add_entry(tx, group, action, ROUND_ENDS)
    if ended:
        tx.set_round(group, combat, upcoming)
    else:
        tx.set_round(group, combat, upcoming - 1, round_end_deferred=True)
    return history.typed_dice(action)


def _busy_groups(tx: Transaction) -> list[Group]:
    return list(tx.groups(filter(tx.is_busy, tx.everyone())))


def next_round(tx: Transaction, command: NextRound, context: Context) -> Remark | None:
    check_fresh(tx, command.seen, command.who)
    own = tx.group(command.who)
    if not needs_the_dm(own):
        return None
    if command.modifier:
        cause = _(
            "The round has not ended: a modifier is for one move. Make that move, or clear it."
        )
        raise ProblemError("refused", cause)
    combat = round_of(own)[0]
    others = [
        group
        for group in _busy_groups(tx)
        if command.who not in group and round_of(group)[0] == combat and needs_the_dm(group)
    ]
    left, rolled = command.dice, False
    for group in [own, *others]:
        dice = _end_round(tx, group, left)
        left, rolled = dice.spare(), rolled or bool(dice.rolled)
    if left and not rolled:  # To refuse after a roll would give it a second try.
        cause = _("The round has not ended: it rolls none of the dice that you typed. Clear them.")
        raise ProblemError("refused", cause)
    # Even a round in which nothing changed must make a second click stale.
    tx.change(command.who, revision=tx[command.who].revision + 1)
    return remark_on(left)


def finish_deferred_round_ends(tx: Transaction) -> None:
    """Finish the round ends that a question held up, now that it is gone."""
    owing = [
        who for who, record in tx.changes.records.items() if record and record.round_end_deferred
    ]
    if any(not (was := tx.state.records.get(who)) or not was.round_end_deferred for who in owing):
        tx.change_header(deferred_entry=tx.undo_step)
    if owing:  # The answer's copies to twins are no part of the round end's undo step.
        sync_twins(tx)
    for group in tx.groups(owing):
        if needs_the_dm(group):
            if not (tx.undo_step or tx.fight(group).question()):
                undo.rejoin_step(tx, tx.header.deferred_entry)
            _end_round(tx, group)
        else:  # The tracker has been put back since.
            tx.set_round(group, *round_of(group), round_end_deferred=False)


def _moved(tx: Transaction, news: Observe) -> list[str]:
    """Return the combats whose round has really changed. After a reload all are `advanced`."""
    known = {key: at for key, at in news.rounds.items() if tx.header.trackers.get(key) == at}
    moved = [combat for combat in news.advanced if combat not in known]
    tx.change_header(
        trackers=known | {key: news.rounds[key] for key in moved if key in news.rounds}
    )
    return moved


def sync_trackers(tx: Transaction, news: Observe) -> None:
    moved = _moved(tx, news)
    step_back.offer_undo(tx, moved)
    for group in _busy_groups(tx):
        # An inactive encounter that moves on is being played after all.
        tracker = tracker_of(group) or tracker_of(group, idle=True)
        if not tracker:
            continue
        if tracker.combat in moved and played_in(group, tracker.combat, 0) < tracker.round:
            _end_round(tx, group)
            if tracker.idle:
                tx.set_round(group, tracker.combat, tracker.round)
        else:  # To join a combat in mid-round is no new round.
            tx.set_round(group, tracker.combat, played_in(group, tracker.combat, tracker.round))


def _combats_of(record: TokenRecord) -> set[str]:
    clock = record.info.clock
    return {*record.rounds, clock.combat if clock and clock.round else NO_COMBAT}


def _within(record: TokenRecord, live: Collection[str]) -> TokenRecord:
    """Without the combats that have ended."""
    clock = record.info.clock
    return replace(
        record,
        info=replace(record.info, clock=clock if clock and clock.combat in live else None),
        rounds={combat: played for combat, played in record.rounds.items() if combat in live},
    )


def close_combats(tx: Transaction, existing: Collection[str]) -> None:
    """Those whose combat has ended finish their fight, and the DM is asked about their holds."""
    live = {NO_COMBAT, *existing}
    leavers = [who for who, record in tx.everyone().items() if not _combats_of(record) <= live]
    finished: list[str] = []
    for members in tx.groups(leavers):
        group = {who: _within(record, live) for who, record in members.items()}
        for who, record in group.items():
            tx[who] = record
        if tracker_of(group):  # Only an old encounter has gone, and their fight goes on.
            continue
        action = tx.action(group)
        engine.end_fight(action)
        finished += group
        for who, record in group.items():
            revision = record.revision + 1
            tx.change(who, wrestler=action[who], revision=revision, round_end_deferred=False)
    undo.seal(tx, finished)
    if still_linked := [who for who in finished if tx[who].wrestler.links()]:
        tx.add_prompt(CombatOver(tuple(still_linked)))
