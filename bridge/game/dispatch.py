"""Takes a table's requests: who may ask, each id once, and commit before any reply."""

from typing import NamedTuple

from bridge.game.commands import corrections, overrule, resume, rounds
from bridge.game.commands.answer import answer
from bridge.game.commands.move import Reach, act
from bridge.game.commands.observe import observe
from bridge.game.commands.undo import undo
from bridge.game.core import history
from bridge.game.core.state import GameState
from bridge.game.core.transaction import TOKEN_GONE, Transaction
from bridge.game.sync.tokens import refresh
from bridge.game.views import update
from bridge.game.views.menu import MenuBuilder
from bridge.game.views.prompts import drop_moot_chores, pause
from bridge.protocol import commands as asks
from bridge.protocol.messages import ProblemError, Reply, Request, Update
from bridge.protocol.views import Cards, Result
from bridge.protocol.world import Token
from engine import NoSuchFaceError

_HARMLESS_TWICE = (asks.Resume, asks.Configure, asks.Observe, asks.Done)
"""The controller's reports. Their ids need not be kept."""


class Handled(NamedTuple):
    reply: Reply
    update: Update | None = None


def authorise(state: GameState, request: Request, *, from_controller: bool) -> None:
    command, sender = request.command, request.sender
    if (sender or isinstance(command, _HARMLESS_TWICE)) and not from_controller:
        raise ProblemError("forbidden", "Only the table's controller may send that.")
    if not sender or isinstance(command, asks.Answer):
        return
    if isinstance(command, asks.Act) and not command.overruling:
        movers = {command.order.who, *command.order.helpers}
    elif isinstance(command, asks.Look) or (
        isinstance(command, asks.Odds) and state.header.settings.players_see_odds
    ):
        movers = {command.who, *command.helpers}
    else:
        raise ProblemError("forbidden", "Only the DM may do that.")
    if not movers <= set(sender.owns):
        raise ProblemError("forbidden", "You can act only for a token that you own.")


def situation(
    state: GameState, request: Request, about: asks.Look | asks.Odds | asks.Foresee
) -> MenuBuilder:
    tx = Transaction(state)
    refresh(tx, request.tokens)
    return MenuBuilder(tx, about, Reach(request.gaps), for_dm=not request.sender)


def _token(request: Request, who: str) -> Token:
    for token in request.tokens:
        if token.uuid == who:
            return token
    raise ProblemError("refused", TOKEN_GONE)


def _read(state: GameState, request: Request) -> Result | None:
    """The answer to a request that changes nothing; None if it is of another kind."""
    match request.command:
        case asks.Look() as about:
            return situation(state, request, about).menu()
        case asks.Odds() as about:
            return situation(state, request, about).chances()
        case asks.Inspect(who):
            return corrections.inspect(Transaction(state), _token(request, who))
        case asks.ReadCards(ids):
            entries = filter(None, [state.store.entry(history.entry_number(card)) for card in ids])
            return Cards(
                {e.card_id: history.card_of(e, for_dm=True) for e in entries if e.card_id in ids}
            )
    return None


def _report(tx: Transaction, request: Request) -> Result | None:
    match request.command:
        case asks.Resume() as command:
            return resume.resume(tx, command, request.tokens)
        case asks.Configure(settings):
            resume.configure(tx, settings)
        case asks.Observe() as news:
            observe(tx, news, request.tokens, Reach(request.gaps))
        case asks.Done() as done:
            resume.acknowledge(tx, done)
    return None


def _overrule(tx: Transaction, command: asks.Command) -> None:
    match command:
        case asks.Undo(entry):
            undo(tx, entry)
        case asks.SetHold():
            overrule.set_hold(tx, command)
        case asks.EndHold():
            overrule.end_hold(tx, command)
        case asks.Lift(who, condition):
            overrule.lift(tx, who, [condition])
        case asks.ClearAll():
            overrule.clear_all(tx)


def _carry_out(tx: Transaction, request: Request) -> None:
    command = request.command
    if isinstance(command, asks.Correct):
        corrections.correct(tx, _token(request, command.who), command)
    refresh(tx, request.tokens)
    match command:
        case asks.Act():
            act(tx, command, Reach(request.gaps), for_dm=not request.sender)
        case asks.Answer():
            answer(tx, command, request.sender)
        case asks.Pause(prompt, paused):
            pause(tx, prompt, paused)
        case asks.NextRound():
            rounds.next_round(tx, command)
        case _:
            _overrule(tx, command)


def _worked_out(state: GameState, request: Request) -> tuple[Transaction, Reply]:
    tx, result = Transaction(state), None
    try:
        if isinstance(request.command, _HARMLESS_TWICE):
            result = _report(tx, request)
        else:
            _carry_out(tx, request)
    except NoSuchFaceError as error:
        problem = ProblemError("refused", f"Check the dice that you typed: {error}.").problem
        return Transaction(state), Reply(request.id, problem=problem)
    except ProblemError as error:
        return Transaction(state), Reply(request.id, problem=error.problem)
    rounds.pay_owed_rounds(tx)
    drop_moot_chores(tx)
    return tx, Reply(request.id, result)


def handle(state: GameState, request: Request) -> Handled:
    """Answer an authorised request. Raises ProblemError or StorageError, with nothing changed."""
    if result := _read(state, request):
        return Handled(Reply(request.id, result))
    # Ids are kept apart by sender, so a player cannot use up another's or read its answer.
    key = f"{request.sender.user if request.sender else ''}/{request.id}"
    remembered = not isinstance(request.command, _HARMLESS_TWICE)
    if remembered and (first_reply := state.store.reply(key)):
        return Handled(first_reply)

    tx, reply = _worked_out(state, request)
    changes, old = tx.changes, state.header
    if remembered:
        changes.replies[key] = reply
    actors = [state.records[who].info.actor for who in changes.records if who in state.records]
    new = [
        delivery
        for delivery in changes.deliveries.values()
        if delivery.number > state.last_delivery
    ]
    state.commit(changes)

    if isinstance(request.command, asks.Resume):
        return Handled(reply, update.whole_update(state))
    prompts_changed = (state.header.prompts, state.header.paused) != (old.prompts, old.paused)
    if changes.records or new or prompts_changed:
        return Handled(reply, update.update(state, changes.records, actors, new))
    return Handled(reply)
