"""The `answer` and `pause` commands. The first answer counts; a late one does nothing."""

from bridge.game.commands.move import remark_on
from bridge.game.prompts.registry import asks
from bridge.game.state.context import Context
from bridge.game.state.own_dice import own_faces
from bridge.game.state.transaction import Transaction
from bridge.protocol.commands import Answer, Overruling, Pause
from bridge.protocol.messages import ProblemError
from bridge.protocol.views import Remark
from bridge.translate import _


def answer(tx: Transaction, command: Answer, context: Context) -> Remark | None:
    sender = context.request.sender
    ask = asks(tx, for_dm=True).get(command.prompt)
    if not ask:
        raise ProblemError("stale", _("That question has already been answered."))
    if sender and ask.owner not in sender.owns:
        raise ProblemError("forbidden", _("That question is for someone else."))
    if sender:  # A player has only the choices that he was shown.
        ask = asks(tx, for_dm=False)[command.prompt]
    if command.choice not in ask.choices:
        *first, last = (f'"{name}"' for name in ask.choices)
        cure = _("Answer {choices} or {last}.").format(choices=", ".join(first), last=last)
        raise ProblemError("refused", cure)
    ruled = command.overruling or Overruling()
    if ruled != Overruling(dice=ruled.dice):
        cure = _("An answer can use typed dice, but no other overrule. Clear the rest first.")
        raise ProblemError("refused", cure)
    choice = ask.choices[command.choice]
    typed = {roller: faces for roller, faces in ruled.dice.items() if faces}
    typed |= own_faces(tx, command.own_dice, lambda: {ask.owner: 1} if choice.rolls_a_d20 else {})
    tx.dismiss(command.prompt)
    return remark_on(choice.take(command.spot, typed))


def pause(tx: Transaction, command: Pause, context: Context) -> None:
    others = set(tx.header.paused) - {command.prompt}
    paused = others | {command.prompt} if command.paused else others
    tx.change_header(paused=tuple(sorted(paused & asks(tx, for_dm=True).keys())))
