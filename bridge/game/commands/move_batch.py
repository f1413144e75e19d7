"""The `act_each` command: several moves as one card and one undo.

A question, such as a free attack, makes the rest wait in a queue. Its answer carries on with
them, and their card grows.
"""

from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace

import engine
from bridge.game import history, undo
from bridge.game.commands.move import check_fresh, check_used, faces_for, unasked_in
from bridge.game.state.committed import Group
from bridge.game.state.context import Context
from bridge.game.state.orders import plan_of, situation_of
from bridge.game.state.transaction import Transaction
from bridge.game.views.waiting_notes import why_closed
from bridge.protocol.commands import ActEach
from bridge.protocol.deliveries import Resolved
from bridge.protocol.messages import ProblemError
from bridge.protocol.views import Remark
from bridge.store.format import Queue
from engine import N_, Action, LiveDice, Move, Plan, Reach, Reply, Turns

EACH_OF_THEM = N_("Each of them")


def _named_in(plans: Sequence[Plan]) -> list[str]:
    moves = [(plan.move.who, plan.move.target, *plan.helpers) for plan in plans]
    return [who for named in moves for who in named if who]


def _play(tx: Transaction, group: Group, action: Action, queue: Queue) -> Turns:
    """Play a queue's moves up to the next question, and keep the rest for its answer."""
    situation = situation_of(group, Reach((pair, 0) for pair in queue.near))
    turns = engine.play_in_turn(action, queue.plans, situation, unasked_in(tx, group))
    if turns.played and action[who := turns.played[-1].move.who].waiting:
        tx.change_header(queues=tx.header.queues | {who: replace(queue, plans=turns.rest)})
    return turns


def _resolved(action: Action, heading: Move | str) -> list[Resolved]:
    """Return how a move went, unless it waits half-way for an answer."""
    waiting = action.fight.question()
    resolved = history.resolved_by(action, heading)
    return [resolved] if resolved and not (waiting and waiting[1].heading == heading) else []


def _all_resolved(turns: Turns) -> list[Resolved]:
    return [each for played in turns.played for each in _resolved(played.action, played.move)]


def act_each(tx: Transaction, command: ActEach, context: Context) -> Remark | None:
    ruled = command.overruling
    plans = tuple(plan_of(order, ruled) for order in command.orders)
    check_fresh(tx, command.seen, *_named_in(plans))
    group = tx.group(*_named_in(plans))
    action = tx.action(
        group, faces_for(tx, command, group, plans, situation_of(group, context.reach))
    )
    near = tuple(pair for pair in combinations(group, 2) if context.reach.joins(*pair))
    turns = _play(tx, group, action, Queue(tx.last_entry + 1, plans, near))
    if not turns.played:
        reason = why_closed(tx, group, turns.refusals[0], for_dm=context.for_dm)
        raise ProblemError("refused", reason)
    remark = check_used(ruled, [each.used for each in turns.played], action)
    history.add_entry(tx, group, action, EACH_OF_THEM, several=_all_resolved(turns))
    return remark


def queued_behind(tx: Transaction, who: str) -> tuple[str, ...]:
    """Return the movers and targets whose moves are queued behind this wrestler's question."""
    queue = tx.header.queues.get(who)
    return tuple(dict.fromkeys(_named_in(queue.plans))) if queue else ()


def _take(tx: Transaction, who: str) -> Queue:
    queues = dict(tx.header.queues)
    queue = queues.pop(who)
    tx.change_header(queues=queues)
    return queue


def answer(tx: Transaction, who: str, dice: LiveDice, reply: Reply) -> bool:
    """Answer a question on its queue's card, and play on. Return False if no such card is open."""
    entry = undo.open_entry(tx, tx.header.queues[who].entry) if who in tx.header.queues else None
    if not entry:
        return False
    group = tx.group(*entry.before)
    action = engine.begin(tx.fight(group), dice)
    question = action[who].waiting
    assert question is not None
    engine.answer(action, reply.yes, reply.aim, subdue=reply.subdue)
    several = _resolved(action, question.heading)
    several += _all_resolved(_play(tx, group, action, _take(tx, who)))
    history.add_entry(tx, group, action, EACH_OF_THEM, continues=entry, several=several)
    return True


def resume_queued_moves(tx: Transaction) -> None:
    """Play the rest of each queue whose question is gone, on a new card."""
    for who in list(tx.header.queues):
        if (record := tx.get(who)) and record.wrestler.waiting:
            continue
        queue = _take(tx, who)
        entry = tx.entry(queue.entry)
        plans = tuple(plan for plan in queue.plans if all(map(tx.get, _named_in([plan]))))
        if plans and entry and not entry.undone:
            group = tx.group(*_named_in(plans))
            action = tx.action(group)
            turns = _play(tx, group, action, Queue(tx.last_entry + 1, plans, queue.near))
            history.add_entry(tx, group, action, EACH_OF_THEM, several=_all_resolved(turns))
