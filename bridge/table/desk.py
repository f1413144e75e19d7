"""Takes a table's requests: who may ask, each id once, and commit before any reply."""

from typing import NamedTuple

from bridge.protocol import commands as asks
from bridge.protocol.messages import ProblemError, Reply, Request, Update
from bridge.protocol.views import Cards, Result
from bridge.protocol.world import Token
from bridge.table import board, corrections, journal, overrules, rounds, setup
from bridge.table.answers import answer
from bridge.table.draft import TOKEN_GONE, Draft
from bridge.table.menu import Situation
from bridge.table.observe import observe
from bridge.table.orders import Reach, act
from bridge.table.prompts import drop_moot_chores, pause
from bridge.table.refresh import refresh
from bridge.table.table import Table
from bridge.table.undo import undo
from engine.dice import NoSuchFaceError

_HARMLESS_TWICE = (asks.Resume, asks.Configure, asks.Observe, asks.Done)
"""The controller's reports. Their ids need not be kept."""


class Handled(NamedTuple):
    reply: Reply
    update: Update | None = None


def authorise(table: Table, request: Request, *, from_controller: bool) -> None:
    command, sender = request.command, request.sender
    if (sender or isinstance(command, _HARMLESS_TWICE)) and not from_controller:
        raise ProblemError("forbidden", "Only the table's controller may send that.")
    if not sender or isinstance(command, asks.Answer):
        return
    if isinstance(command, asks.Act) and not command.overruling:
        movers = {command.order.who, *command.order.helpers}
    elif isinstance(command, asks.Look) or (
        isinstance(command, asks.Odds) and table.header.settings.players_see_odds
    ):
        movers = {command.who, *command.helpers}
    else:
        raise ProblemError("forbidden", "Only the DM may do that.")
    if not movers <= set(sender.owns):
        raise ProblemError("forbidden", "You can act only for a token that you own.")


def situation(
    table: Table, request: Request, about: asks.Look | asks.Odds | asks.Foresee
) -> Situation:
    draft = Draft(table)
    refresh(draft, request.tokens)
    return Situation(draft, about, Reach(request.gaps), for_dm=not request.sender)


def _token(request: Request, who: str) -> Token:
    for token in request.tokens:
        if token.uuid == who:
            return token
    raise ProblemError("refused", TOKEN_GONE)


def _read(table: Table, request: Request) -> Result | None:
    """The answer to a request that changes nothing; None if it is of another kind."""
    match request.command:
        case asks.Look() as about:
            return situation(table, request, about).menu()
        case asks.Odds() as about:
            return situation(table, request, about).chances()
        case asks.Inspect(who):
            return corrections.inspect(Draft(table), _token(request, who))
        case asks.ReadCards(ids):
            entries = filter(None, [table.ledger.entry(journal.entry_number(card)) for card in ids])
            return Cards(
                {e.card_id: journal.card_of(e, for_dm=True) for e in entries if e.card_id in ids}
            )
    return None


def _report(draft: Draft, request: Request) -> Result | None:
    match request.command:
        case asks.Resume() as command:
            return setup.resume(draft, command, request.tokens)
        case asks.Configure(settings):
            setup.configure(draft, settings)
        case asks.Observe() as news:
            observe(draft, news, request.tokens, Reach(request.gaps))
        case asks.Done() as done:
            setup.acknowledge(draft, done)
    return None


def _overrule(draft: Draft, command: asks.Command) -> None:
    match command:
        case asks.Undo(entry):
            undo(draft, entry)
        case asks.SetHold():
            overrules.set_hold(draft, command)
        case asks.EndHold():
            overrules.end_hold(draft, command)
        case asks.Lift(who, condition):
            overrules.lift(draft, who, [condition])
        case asks.ClearAll():
            overrules.clear_all(draft)


def _carry_out(draft: Draft, request: Request) -> None:
    command = request.command
    if isinstance(command, asks.Correct):
        corrections.correct(draft, _token(request, command.who), command)
    refresh(draft, request.tokens)
    match command:
        case asks.Act():
            act(draft, command, Reach(request.gaps), for_dm=not request.sender)
        case asks.Answer():
            answer(draft, command, request.sender)
        case asks.Pause(prompt, paused):
            pause(draft, prompt, paused)
        case asks.NextRound():
            rounds.next_round(draft, command)
        case _:
            _overrule(draft, command)


def _worked_out(table: Table, request: Request) -> tuple[Draft, Reply]:
    draft, result = Draft(table), None
    try:
        if isinstance(request.command, _HARMLESS_TWICE):
            result = _report(draft, request)
        else:
            _carry_out(draft, request)
    except NoSuchFaceError as error:
        problem = ProblemError("refused", f"Check the dice that you typed: {error}.").problem
        return Draft(table), Reply(request.id, problem=problem)
    except ProblemError as error:
        return Draft(table), Reply(request.id, problem=error.problem)
    rounds.pay_owed_rounds(draft)
    drop_moot_chores(draft)
    return draft, Reply(request.id, result)


def handle(table: Table, request: Request) -> Handled:
    """Answer an authorised request. Raises ProblemError or StorageError, with nothing changed."""
    if result := _read(table, request):
        return Handled(Reply(request.id, result))
    # Ids are kept apart by sender, so a player cannot use up another's or read its answer.
    key = f"{request.sender.user if request.sender else ''}/{request.id}"
    remembered = not isinstance(request.command, _HARMLESS_TWICE)
    if remembered and (first_reply := table.ledger.reply(key)):
        return Handled(first_reply)

    draft, reply = _worked_out(table, request)
    changes, old = draft.changes, table.header
    if remembered:
        changes.replies[key] = reply
    actors = [table.records[who].figure.actor for who in changes.records if who in table.records]
    new = [parcel for parcel in changes.parcels.values() if parcel.number > table.last_parcel]
    table.commit(changes)

    if isinstance(request.command, asks.Resume):
        return Handled(reply, board.whole_update(table))
    prompts_changed = (table.header.chores, table.header.paused) != (old.chores, old.paused)
    if changes.records or new or prompts_changed:
        return Handled(reply, board.update(table, changes.records, actors, new))
    return Handled(reply)
