"""The `undo` and `withdraw` commands."""

from bridge.game import history, undo
from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.game.sync.tokens import apply_statuses
from bridge.protocol.commands import Undo, Withdraw
from bridge.protocol.messages import ProblemError
from bridge.translate import _
from engine import N_, Outcome

_PARTLY_UNDONE = N_("Undone, but not for everyone")


def undo_step(tx: Transaction, step: undo.Step) -> None:
    """Take back a ready step, tell the DM who was left out, and keep what Foundry has set since."""
    restored = undo.take_back(tx, step)
    if step.left_out:
        warnings = [Outcome("not_undone", who) for who in step.left_out]
        history.tell_the_dm(tx, tx.group(*restored), _PARTLY_UNDONE, *warnings, roles=step.left_out)
    # Someone may have fallen to an arrow or a spell since.
    statuses = {who: snapshot.set_by_others for who, snapshot in restored.items()}
    for group in tx.groups(restored):
        apply_statuses(tx, group, statuses)


def undo_entry(tx: Transaction, command: Undo, context: Context) -> None:
    if not (step := undo.step_of(tx, command.entry)).is_ready:
        raise ProblemError("stale", _("That is no longer the latest move. Look again, then undo."))
    undo_step(tx, step)


def withdraw(tx: Transaction, command: Withdraw, context: Context) -> None:
    """Refuse the request. This handler runs only if no earlier request had the same id."""
    raise ProblemError("refused", _("Your last move never arrived, and changed nothing."))
