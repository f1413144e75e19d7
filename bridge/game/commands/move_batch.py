"""The `act_each` command: several moves as one card and one undo.

A question, such as a free attack, makes the rest wait in a queue. Its answer carries on with
them, and their card grows.
"""

from collections.abc import Sequence
from itertools import combinations

import engine
from bridge.game.commands.move import check_fresh, check_used, let_monsters_answer
from bridge.game.state import history
from bridge.game.state.committed import Group
from bridge.game.state.context import Context
from bridge.game.state.orders import plan_of, situation_of
from bridge.game.state.transaction import Transaction
from bridge.game.views.waiting_notes import why_closed
from bridge.protocol.commands import ActEach
from bridge.protocol.deliveries import Resolved
from bridge.protocol.messages import ProblemError
from bridge.protocol.views import Remark
from bridge.store.format import Entry, Queue
from engine import N_, Action, LiveDice, Move, Plan, Reach, RefusedError, Ruling, Turn

EACH_OF_THEM = N_("Each of them")


def _ends(plans: Sequence[Plan]) -> list[str]:
    moves = [(plan.move.who, plan.move.target, *plan.helpers) for plan in plans]
    return [who for named in moves for who in named if who]


class _Turns:
    """Plays a queue's moves into one action, and writes their one entry."""

    def __init__(self, tx: Transaction, group: Group, action: Action) -> None:
        self._tx, self._group, self._action = tx, group, action
        self._resolved: list[Resolved] = []
        self.used: list[Ruling] = []
        """What each move that was made used of its ruling."""
        self.refusals: list[RefusedError] = []

    def note(self, heading: Move | str) -> None:
        """Keep how a move went, unless it waits half-way for an answer."""
        action, waiting = self._action, self._action.fight.question()
        if not waiting or waiting[1].heading != heading:
            self._resolved += filter(None, [history.resolved_by(action, heading)])
        action.succeeded = False

    def play(self, queue: Queue) -> None:
        """Play its moves, up to the next question."""
        tx, group, action = self._tx, self._group, self._action
        situation = situation_of(group, Reach((pair, 0) for pair in queue.near))
        for place, plan in enumerate(queue.plans):
            fight, told, who = action.fight, len(action.events), plan.move.who
            try:
                move, used = engine.play(action, plan, situation)
            except RefusedError as error:
                action.fight, action.events[told:] = fight, [Turn(error.move, error.refusal.reason)]
                self.refusals.append(error)
                continue
            self.used.append(used)
            action.events.insert(told, Turn(move))
            let_monsters_answer(tx, group, action, who)
            self.note(move)
            if action[who].waiting:
                rest = Queue(queue.entry, queue.plans[place + 1 :], queue.near)
                tx.change_header(queues=tx.header.queues | {who: rest})
                return

    def record(self, continues: Entry | None = None) -> None:
        tx, group, several = self._tx, self._group, self._resolved
        history.add_entry(
            tx, group, self._action, EACH_OF_THEM, continues=continues, several=several
        )


def act_each(tx: Transaction, command: ActEach, context: Context) -> Remark | None:
    ruled = command.overruling
    plans = tuple(plan_of(order, ruled) for order in command.orders)
    check_fresh(tx, command.seen, *_ends(plans))
    group = tx.group(*_ends(plans))
    action = tx.action(group, ruled.dice if ruled else {})
    near = tuple(pair for pair in combinations(group, 2) if context.reach.joins(*pair))
    turns = _Turns(tx, group, action)
    turns.play(Queue(tx.last_entry + 1, plans, near))
    if not turns.used:
        reason = why_closed(tx, group, turns.refusals[0], for_dm=context.for_dm)
        raise ProblemError("refused", reason)
    remark = check_used(ruled, turns.used, action)
    turns.record()
    return remark


def queued_behind(tx: Transaction, who: str) -> tuple[str, ...]:
    """Those whose moves wait for the answer to his question, and their targets."""
    queue = tx.header.queues.get(who)
    return tuple(dict.fromkeys(_ends(queue.plans))) if queue else ()


def _take(tx: Transaction, who: str) -> Queue:
    queues = dict(tx.header.queues)
    queue = queues.pop(who)
    tx.change_header(queues=queues)
    return queue


def _untouched(tx: Transaction, queue: Queue) -> Entry | None:
    """Its entry, if nothing has happened to its wrestlers since."""
    entry = tx.entry(queue.entry)
    return entry if entry and not history.newer_than(tx, [entry]) else None


def answer(tx: Transaction, who: str, dice: LiveDice, yes: bool, aim: str) -> bool:
    """Answer his question on the queue's card, and play on. False if no such card can take it."""
    entry = _untouched(tx, tx.header.queues[who]) if who in tx.header.queues else None
    if not entry:
        return False
    group = tx.group(*entry.before)
    action = engine.begin(tx.fight(group), dice)
    turns, question = _Turns(tx, group, action), action[who].waiting
    assert question is not None
    engine.answer(action, yes, aim)
    turns.note(question.heading)
    turns.play(_take(tx, who))
    turns.record(continues=entry)
    return True


def resume_queued_moves(tx: Transaction) -> None:
    """Play, on a new card, what is left of a queue that something else has come into."""
    for who in list(tx.header.queues):
        if (record := tx.get(who)) and record.wrestler.waiting:
            continue
        queue = _take(tx, who)
        entry = tx.entry(queue.entry)
        plans = tuple(plan for plan in queue.plans if all(map(tx.get, _ends([plan]))))
        if plans and entry and not entry.undone:
            group = tx.group(*_ends(plans))
            turns = _Turns(tx, group, tx.action(group))
            turns.play(Queue(tx.last_entry + 1, plans, queue.near))
            turns.record()
