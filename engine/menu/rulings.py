"""Plays a move, and records only the parts of the DM's ruling that it used."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from engine import referee
from engine.core.action import Action
from engine.menu.plans import Plan, Situation, attempt, prepare
from engine.model.events import Began, Check, Event, HitRoll, Modifier, OpposedRoll, Outcome
from engine.model.moves import Move, RefusedError, Ruling


def _modifiers(events: Iterable[Event]) -> Iterator[Modifier]:
    for event in events:
        match event:
            case HitRoll():
                yield from event.roll.modifiers
            case OpposedRoll():
                yield from event.holder.modifiers + event.target.modifiers
            case Check():
                yield from event.modifiers


def _is_modified(events: Iterable[Event]) -> bool:
    return any(modifier.rule == "DM" for modifier in _modifiers(events))


def without_idle_modifiers(events: Sequence[Event]) -> list[Event]:
    """Return the events without the DM's modifier on any move that never came to its roll."""
    kept = list(events)
    for index, event in enumerate(events):
        if not (isinstance(event, Began) and event.move.ruling.modifier):
            continue
        if not _is_modified(takewhile(lambda e: not isinstance(e, Began), events[index + 1 :])):
            ruling = replace(event.move.ruling, modifier=0, reason="")
            kept[index] = Began(replace(event.move, ruling=ruling))
    return kept


def _caught_unaware(event: Event) -> bool:
    denied = isinstance(event, Outcome) and event.what == "no_free_attack" and event.detail
    return denied == "unaware"


def play(action: Action, plan: Plan, situation: Situation) -> tuple[Move, Ruling]:
    """Play a plan, and return its move and the part of its ruling that was used.

    A move that now waits for an answer has its rolls still to make, so its modifier counts. Raises
    RefusedError.
    """
    ruling = plan.move.ruling
    unforced = replace(plan, move=replace(plan.move, ruling=Ruling()))
    forced = ruling.forced and isinstance(attempt(action.fight, unforced, situation), RefusedError)
    move = prepare(action, plan, situation)
    began = len(action.events)
    referee.carry_out(action, move)
    events, question = action.events[began:], action[move.who].waiting
    modified = (question is not None and question.heading == move) or _is_modified(events)
    used = Ruling(forced, any(map(_caught_unaware, events)))
    if modified and ruling.modifier:
        used = replace(used, modifier=ruling.modifier, reason=ruling.reason)
    action.events[began] = Began(replace(move, ruling=used))
    return move, used
