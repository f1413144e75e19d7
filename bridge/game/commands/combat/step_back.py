"""Takes back round ends, as far as is safe, when the combat tracker goes back."""

from collections.abc import Collection

from msgspec.structs import replace

import engine
from bridge.game import undo
from bridge.game.commands.switches import repeat_orders_of
from bridge.game.commands.undo import undo_step
from bridge.game.state.clock import played_in
from bridge.game.state.committed import Group
from bridge.game.state.orders import situation_of
from bridge.game.state.transaction import Transaction
from bridge.protocol.world import Clock
from bridge.store.format import Entry, SteppedBack
from bridge.text.cards import ROUND_ENDS
from engine import HouseRule, Outcome, Reach


def _last_round_end(tx: Transaction, group: Group) -> Entry | None:
    """Return the group's latest entry, if that is a round's end."""
    entry = tx.entry(max(record.last_entry or 0 for record in group.values()))
    return entry if entry and entry.heading == ROUND_ENDS else None


def _round_ended_by(entry: Entry, combat: str) -> int:
    return max(snapshot.rounds.get(combat, -1) for snapshot in entry.before.values())


def _is_at_rest(tx: Transaction, group: Group) -> bool:
    situation = situation_of(group, Reach(()))
    return engine.is_at_rest(tx.fight(group), repeat_orders_of(group), situation)


def _rewind(tx: Transaction, who: str, clock: Clock) -> None:
    """Take back a group's round ends, but ask first about one that rolled or dealt anything."""
    while played_in(group := tx.group(who), clock.combat, 0) > clock.round:
        last = _last_round_end(tx, group)
        too_late = last and _round_ended_by(last, clock.combat) >= clock.round
        step = undo.step_of(tx, last.number) if last and too_late else None
        if not step or not step.is_ready or who in step.left_out:
            if (last and not too_late) or _is_at_rest(tx, group):
                tx.set_round(group, clock.combat, clock.round)
            return
        events = [event for entry in step.entries for event in entry.events]
        if not all(isinstance(event, Outcome | HouseRule) for event in events):
            tx.add_prompt(SteppedBack(step.number, clock))
            return
        undo_step(tx, step)


def rewind(tx: Transaction, clock: Clock) -> None:
    """Bring back everyone who is ahead of this round of this combat."""
    ahead = []
    for who, record in tx.everyone().items():
        own = record.info.clock
        is_in_it = own.combat == clock.combat if own else not clock.round  # Round 0 is no combat.
        if is_in_it and record.rounds.get(clock.combat, 0) > clock.round:
            # The module reports no clock for a token that is in no grapple.
            if own:
                tx.change(who, info=replace(record.info, clock=replace(own, round=clock.round)))
            ahead.append(who)
    for who in ahead:
        _rewind(tx, who, clock)


def rewind_combats(tx: Transaction, moved: Collection[str]) -> None:
    asked = tx.prompts_of(SteppedBack)
    tx.dismiss(*[key for key, kind in asked.items() if kind.clock.combat in moved])
    for combat in moved:
        if combat in tx.header.trackers:
            rewind(tx, Clock(combat, tx.header.trackers[combat]))
