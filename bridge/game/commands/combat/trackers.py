"""Follows the combat trackers as they begin, go on, jump, go back and end."""

from collections.abc import Collection

from msgspec.structs import replace

import engine
from bridge.game import undo
from bridge.game.commands.combat import rounds, step_back
from bridge.game.commands.move import remark_on
from bridge.game.state.clock import is_behind, played_in, tracker_of
from bridge.game.state.committed import Group
from bridge.game.state.transaction import Transaction
from bridge.protocol.commands import Observe
from bridge.protocol.views import Remark
from bridge.protocol.world import Clock
from bridge.store.format import NO_COMBAT, CombatOver, Diverged, MissedRounds, TokenRecord


def _moved(tx: Transaction, news: Observe) -> dict[str, int]:
    """Return the combats whose round has really changed, each with the round that it was in."""
    known, now = tx.header.trackers, news.ended | news.rounds
    listed = [*news.advanced, *news.ended]  # After a reload, all are listed.
    moved = [combat for combat in listed if combat not in now or known.get(combat) != now[combat]]
    kept = {combat: known[combat] for combat in known if combat in now}
    tx.change_header(trackers=kept | {combat: now[combat] for combat in moved if combat in now})
    return {combat: known.get(combat, 0) for combat in moved}


def _if_behind(
    tx: Transaction, group: Group, clock: Clock, was: int, asked: Collection[str]
) -> Group | None:
    """Return the group if it has rounds to play, now that the tracker has left round `was`.

    A round end that the DM undid, and did not play again, is skipped.
    """
    if not any(who in asked or record.round_end_deferred for who, record in group.items()):
        played = max(played_in(group, clock.combat, 0), min(was, clock.round))
        group = tx.set_round(group, clock.combat, played)
    return group if is_behind(group, clock) else None


def _ask_about_ended(tx: Transaction, clock: Clock, was: int, asked: Collection[str]) -> None:
    """Ask about the last rounds of a combat that ended before they could be played."""
    # Anyone may have been in a combat that began and ended unreported, unless the data is new.
    unseen = not was and not tx.prompts_of(Diverged)
    lagging = [
        _if_behind(tx, group, clock, was, asked)
        for group in rounds.busy_groups(tx)
        if played_in(group, clock.combat, 0)
        or (unseen and clock.round > 1 and not tracker_of(group))
        if rounds.has_upkeep(tx, group)
    ]
    rounds.ask_about_missed(tx, clock, [group for group in lagging if group], over=True)


def sync_rounds(tx: Transaction, news: Observe) -> Remark | None:
    """Bring each group to its tracker's round. Return a remark if typed dice were taken."""
    known, moved = tx.header.trackers, _moved(tx, news)
    missed = tx.prompts_of(MissedRounds)
    asked = {who for kind in missed.values() for who in kind.wrestlers}
    outdated = {*moved, *known.keys() - news.combats}
    tx.dismiss(
        *[k for k, kind in missed.items() if kind.clock.combat in outdated and not kind.over]
    )
    remembered = {combat for record in tx.everyone().values() for combat in _combats_of(record)}
    gone = remembered - {NO_COMBAT, *news.combats}
    for combat in sorted(gone | (moved.keys() & news.ended.keys())):
        if not any(kind.over and kind.clock.combat == combat for kind in missed.values()):
            was = known.get(combat, 0)
            _ask_about_ended(tx, Clock(combat, news.ended.get(combat, was)), was, asked)
    close_combats(tx, gone)
    step_back.rewind_combats(tx, moved.keys() - news.ended.keys())

    lagging: dict[Clock, list[Group]] = {}
    for group in rounds.busy_groups(tx):
        # An inactive encounter that moves on is being played after all.
        if not (tracker := tracker_of(group) or tracker_of(group, idle=True)):
            continue
        if tracker.combat not in moved:  # To join a combat in mid-round is no new round.
            tx.set_round(group, tracker.combat, played_in(group, tracker.combat, tracker.round))
        elif behind := _if_behind(tx, group, tracker, moved[tracker.combat], asked):
            lagging.setdefault(tracker, []).append(behind)
    typed = news.dice
    for clock, groups in lagging.items():
        typed = rounds.catch_up(tx, clock, groups, typed)
    return remark_on(typed) or Remark("") if lagging and news.dice else None


def _combats_of(record: TokenRecord) -> set[str]:
    clock = record.info.clock
    return {*record.rounds, clock.combat if clock and clock.round else NO_COMBAT}


def _without(record: TokenRecord, combats: Collection[str]) -> TokenRecord:
    clock = record.info.clock
    return replace(
        record,
        info=replace(record.info, clock=clock if clock and clock.combat not in combats else None),
        rounds={key: played for key, played in record.rounds.items() if key not in combats},
    )


def close_combats(tx: Transaction, gone: set[str]) -> None:
    """Finish the fights of these combats, and ask the DM about the holds that remain.

    A combat stays open while the DM is asked about its last rounds.
    """
    gone = gone - {kind.clock.combat for kind in tx.prompts_of(MissedRounds).values()}
    leavers = [who for who, record in tx.everyone().items() if _combats_of(record) & gone]
    finished: list[str] = []
    for members in tx.groups(leavers):
        group = {who: _without(record, gone) for who, record in members.items()}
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
