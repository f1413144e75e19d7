"""Ends rounds. A group remembers its highest round in each combat, so none ends twice."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from bridge.protocol.commands import NextRound
from bridge.store.rows import NO_COMBAT, CombatOver, Record
from bridge.table import journal
from bridge.table.draft import Draft, Group, round_of, tracker_of
from bridge.table.orders import TYPED_DICE, check_fresh, keep_spare_dice
from engine import overrule, referee

ROUND_ENDS = "As the round ends"


def _is_behind(group: Group) -> bool:
    """Whether the combat tracker shows a round that this group has not begun."""
    tracker = tracker_of(group)
    return tracker is not None and all(
        record.rounds.get(tracker.combat, 0) < tracker.round for record in group.values()
    )


def needs_the_dm(group: Group) -> bool:
    """Outside a combat, or after a round's end was undone, no tracker will end this round."""
    tracker = tracker_of(group)
    return not tracker or round_of(group)[1] < tracker.round


def _mark(draft: Draft, group: Group, combat: str, played: int, **more: bool) -> Group:
    for who in group:
        draft.change(who, rounds=draft[who].rounds | {combat: played}, **more)
    return {who: draft[who] for who in group}


def _advance(draft: Draft, group: Group, faces: Mapping[str, list[int]]) -> None:
    """However far the tracker has jumped, one round ends."""
    combat, played = round_of(group)
    tracker = tracker_of(group)
    ending = tracker.round - 1 if tracker else played
    group = _mark(draft, group, combat, ending, owes_round=False)
    play = draft.play(group, faces)
    ended = referee.next_round(play)
    if play.events or any(play[who] != record.wrestler for who, record in group.items()):
        typed = any(faces.get(who) for who in group)
        journal.enter(draft, group, play, ROUND_ENDS, notes=[TYPED_DICE] if typed else [])
        keep_spare_dice(draft, play)
    _mark(draft, group, combat, ending + ended, owes_round=not ended)


def _busy_groups(draft: Draft) -> list[Group]:
    return list(draft.groups(filter(draft.is_busy, draft.everyone())))


def next_round(draft: Draft, command: NextRound) -> None:
    check_fresh(draft, command.seen, command.who)
    own = draft.group(command.who)
    if not needs_the_dm(own):
        return
    groups = [own]
    if not tracker_of(own):
        groups += [g for g in _busy_groups(draft) if not tracker_of(g) and command.who not in g]
    for group in groups:
        _advance(draft, group, command.dice)
    # Even a round in which nothing changed must make a second click stale.
    draft.change(command.who, revision=draft[command.who].revision + 1)


def pay_owed_rounds(draft: Draft) -> None:
    """Finish the round ends that a question held up, now that it is gone."""
    owing = [who for who, record in draft.changes.records.items() if record and record.owes_round]
    for group in draft.groups(owing):
        if needs_the_dm(group):
            _advance(draft, group, {})
        else:  # The tracker has been put back since.
            _mark(draft, group, *round_of(group), owes_round=False)


def follow_trackers(draft: Draft, advanced: Collection[str]) -> None:
    for group in _busy_groups(draft):
        tracker = tracker_of(group)
        if tracker and tracker.combat in advanced and _is_behind(group):
            _advance(draft, group, {})
        elif tracker:
            # Joining a combat in mid-round is no new round.
            _mark(draft, group, *round_of(group))


def _combats_of(record: Record) -> set[str]:
    clock = record.figure.clock
    return {*record.rounds, clock.combat if clock and clock.round else NO_COMBAT}


def _within(record: Record, live: Collection[str]) -> Record:
    """Without the combats that have ended."""
    clock = record.figure.clock
    return replace(
        record,
        figure=replace(record.figure, clock=clock if clock and clock.combat in live else None),
        revision=record.revision + 1,
        rounds={combat: played for combat, played in record.rounds.items() if combat in live},
        last_entry=None,
    )


def close_combats(draft: Draft, existing: Collection[str]) -> None:
    """Those whose combat has ended finish their fight, and the DM is asked about their holds."""
    live = {NO_COMBAT, *existing}
    leavers = [who for who, record in draft.everyone().items() if not _combats_of(record) <= live]
    still_tied: list[str] = []
    for members in draft.groups(leavers):
        group = {who: _within(record, live) for who, record in members.items()}
        play = draft.play(group)
        if not tracker_of(group):
            overrule.end_fight(play)
            still_tied += [who for who in group if play[who].ties()]
        for who, record in group.items():
            draft[who] = replace(record, wrestler=play[who], owes_round=False)
    if still_tied:
        draft.ask(CombatOver(tuple(still_tied)))
