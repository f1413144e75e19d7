"""Handles a request: checks who may ask, acts on each id once, and commits before it replies."""

from typing import NamedTuple

from bridge.game import updates
from bridge.game.map import following
from bridge.game.reconcile import reconcile
from bridge.game.routes import ROUTES, Route, SlowResult
from bridge.game.state.committed import GameState
from bridge.game.state.context import Context, Host
from bridge.game.state.own_dice import DiceWantedError
from bridge.game.state.transaction import Transaction
from bridge.game.sync.tokens import refresh
from bridge.protocol.commands import Resume
from bridge.protocol.messages import ProblemError, Reply, Request, Update
from bridge.protocol.views import DiceWanted, Result
from bridge.store.format import StoredReply
from bridge.translate import _, speaking
from engine import NoSuchFaceError


class Handled(NamedTuple):
    reply: Reply | SlowResult
    update: Update | None = None


def authorise(state: GameState, request: Request, *, from_controller: bool) -> None:
    route, sender = ROUTES[type(request.command)], request.sender
    if (sender or route.kind == "report") and not from_controller:
        raise ProblemError("forbidden", _("Only the table's controller may send that."))
    if not sender:
        return
    tokens = route.players_own(request.command, state.header.settings)
    if tokens is None:
        raise ProblemError("forbidden", _("Only the DM may do that."))
    if not tokens <= set(sender.owns):
        raise ProblemError("forbidden", _("You can act only for a token that you own."))


def _run(tx: Transaction, route: Route, context: Context) -> Result | SlowResult | None:
    if route.plays and tx.settings.game_paused and not context.for_dm:
        raise ProblemError("refused", _("The game is paused. Try again when the DM resumes it."))
    if route.refreshes:
        refresh(tx, context.request.tokens)
    try:
        return route.handler(tx, context.request.command, context)
    except NoSuchFaceError as error:
        cause = _("Check the dice that you typed: a d{sides} has no {face}.")
        raise ProblemError("refused", cause.format(sides=error.sides, face=error.face)) from None


def _worked_out(state: GameState, route: Route, context: Context) -> tuple[Transaction, Reply]:
    tx, request_id = Transaction(state), context.request.id
    try:
        result = _run(tx, route, context)
    except ProblemError as error:
        return Transaction(state), Reply(request_id, problem=error.problem)
    assert not callable(result)  # Only a query can be slow.
    reconcile(tx, context)
    return tx, Reply(request_id, result)


def handle(state: GameState, request: Request, host: Host) -> Handled:
    """Answer an authorised request. Raises ProblemError or StorageError, with nothing changed."""
    context = Context(request, host, following.soon_adjacent(state))
    route = ROUTES[type(request.command)]
    if route.kind == "query":
        result = _run(Transaction(state), route, context)
        return Handled(result if callable(result) else Reply(request.id, result))
    # Ids are kept apart by sender, so a player cannot use up another's or read its answer.
    key = f"{request.sender.user if request.sender else ''}/{request.id}"
    if route.kind == "change" and (first := state.store.reply(key)):
        return Handled(Reply(first.id, problem=first.problem))
    try:
        tx, reply = _worked_out(state, route, context)
    except DiceWantedError as wanted:
        return Handled(Reply(request.id, DiceWanted(wanted.d20s)))
    if route.kind == "change":
        tx.changes.replies[key] = StoredReply(reply.id, problem=reply.problem)
    # Worded before the commit, so that a bug in the wording changes nothing.
    with speaking(tx.settings.language):
        resumes = isinstance(request.command, Resume)
        update = updates.everything(tx) if resumes else updates.news_of(tx)
    state.commit(tx.changes)
    return Handled(reply, update)
