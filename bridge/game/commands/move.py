"""The `act` command."""

from collections.abc import Mapping

import engine
from bridge.game.core import history
from bridge.game.core.context import Context
from bridge.game.core.orders import prepare
from bridge.game.core.transaction import Transaction
from bridge.protocol.commands import Act
from bridge.protocol.messages import ProblemError
from bridge.translate import _
from engine import N_, Action, LiveDice, RefusedError, Ruling

TYPED_DICE = N_("The DM typed in dice from the table.")


def check_fresh(tx: Transaction, seen: Mapping[str, int], *wrestlers: str) -> None:
    for who in filter(None, wrestlers):
        if seen.get(who) != tx.state.revision_of(who):
            raise ProblemError("stale", _("The grapple has just changed. Look again, then choose."))


def keep_spare_dice(tx: Transaction, action: Action) -> None:
    if (waiting := action.fight.question()) and isinstance(action.dice, LiveDice):
        tx.change(waiting[0], dice_left=action.dice.spare())


def act(tx: Transaction, command: Act, context: Context) -> None:
    order, ruled = command.order, command.overruling
    check_fresh(tx, command.seen, order.who, order.target)
    group = tx.group(order.who, order.target, *order.helpers)
    ruling = (
        Ruling(ruled.forced, ruled.unaware, ruled.modifier, ruled.reason) if ruled else Ruling()
    )
    typed_dice = ruled.dice if ruled else {}
    action = tx.action(group, typed_dice)
    try:
        move = prepare(action, group, order, context.reach, ruling)
    except RefusedError as error:
        audience = tx.audience(group, for_dm=context.for_dm)
        raise ProblemError("refused", audience.refusal(error.move, error.refusal)) from None
    engine.carry_out(action, move)
    question = action[order.who].waiting
    asks_a_monster = (
        question and question.ASKS_SUBJECT and not group[question.subject].info.player_owned
    )
    if asks_a_monster and tx.settings.monsters_answer:
        engine.answer(action, True)
    history.add_entry(
        tx, group, action, move, notes=[TYPED_DICE] if any(typed_dice.values()) else []
    )
    keep_spare_dice(tx, action)
