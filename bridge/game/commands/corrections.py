"""The `correct` command, with which the DM changes a token's numbers."""

from typing import Any

from bridge.game.core.context import Context
from bridge.game.core.transaction import Transaction
from bridge.game.sync.token_stats import (
    corrections_for,
    plain_reading,
    subject_of,
    with_corrections,
)
from bridge.game.sync.tokens import refresh
from bridge.game.views.sheet import EDITABLE
from bridge.inputs import readers
from bridge.inputs.creature_fields import Stats
from bridge.protocol.commands import Correct
from bridge.protocol.messages import ProblemError
from bridge.translate import _


def _without(values: Stats, names: dict[str, Any]) -> Stats:
    return {name: value for name, value in values.items() if name not in names}


def correct(tx: Transaction, command: Correct, context: Context) -> None:
    token = context.token(command.who)
    given = {name: value for name, value in command.values.items() if value is not None}
    forgotten = _without(command.values, given)
    try:
        read = readers.fields(given, EDITABLE)
        # A token's own correction would hide a new one for its actor.
        own = _without(corrections_for(tx, token, "token"), forgotten | read)
        shared = _without(corrections_for(tx, token, "actor"), forgotten)
        (own if command.scope == "token" else shared).update(read)
        with_corrections(plain_reading(tx, token), shared | own)
    except readers.InputError as error:
        raise ProblemError("refused", _("Nothing was saved. {cause}").format(cause=error)) from None
    tx.changes.corrections[subject_of(token, "token")] = own
    tx.changes.corrections[subject_of(token, "actor")] = shared
    refresh(tx, context.request.tokens)
