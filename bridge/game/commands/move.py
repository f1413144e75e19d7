"""The `act` command, and what `act_each` shares with it."""

from collections.abc import Mapping, Sequence

import engine
from bridge.game import history
from bridge.game.state.committed import Group
from bridge.game.state.context import Context
from bridge.game.state.orders import plan_of, situation_of
from bridge.game.state.own_dice import own_faces
from bridge.game.state.transaction import Transaction
from bridge.game.views.waiting_notes import why_closed
from bridge.protocol.commands import Act, ActEach, Overruling
from bridge.protocol.messages import ProblemError
from bridge.protocol.views import Remark
from bridge.translate import _
from engine import N_, Action, Outcome, Plan, RefusedError, Ruling, Situation


def check_fresh(tx: Transaction, seen: Mapping[str, int], *wrestlers: str) -> None:
    for who in filter(None, wrestlers):
        if seen.get(who) != tx.state.revision_of(who):
            raise ProblemError("stale", _("The grapple has just changed. Look again, then choose."))


def unasked_in(tx: Transaction, group: Group) -> list[str]:
    """Return the monsters whose free attacks the settings make automatic."""
    monsters = [who for who, record in group.items() if not record.info.player_owned]
    return monsters if tx.settings.monsters_answer else []


def _why_unusable(ruled: Overruling, used: Sequence[Ruling], action: Action) -> str | None:
    """Return why part of an overrule could not apply to this move on any roll, or None."""
    outcomes = {event.what for event in action.events if isinstance(event, Outcome)}
    draws_no_attack = outcomes.isdisjoint({"no_free_attack", "unresisting"})
    rolls = history.typed_dice(action).rolled or action.fight.question()
    if ruled.modifier and not any(each.modifier for each in used):
        return N_("This move makes no roll that takes a modifier. Clear it, or choose another.")
    if ruled.reason and not ruled.modifier:
        return N_("A reason goes with a modifier. Type one, or clear the reason.")
    if ruled.unaware and draws_no_attack:
        return N_("This move draws no free attack, so untick “Target is unaware”.")
    if any(ruled.dice.values()) and not rolls:
        return N_("This move rolls no dice. Clear those that you typed, or choose another.")
    return None


def check_used(ruled: Overruling | None, used: Sequence[Ruling], action: Action) -> Remark | None:
    """Refuse an overrule that did nothing. Dice that were merely left over get a remark."""
    if not ruled:
        return None
    if reason := _why_unusable(ruled, used, action):
        raise ProblemError("refused", _(reason))
    return None if action.fight.question() else remark_on(history.typed_dice(action).spare())


def remark_on(spare: Mapping[str, list[int]]) -> Remark | None:
    if not spare:
        return None
    faces = ", ".join(str(face) for each in spare.values() for face in each)
    return Remark(_("These typed dice were not called for: {faces}.").format(faces=faces))


def faces_for(
    tx: Transaction,
    command: Act | ActEach,
    group: Group,
    plans: Sequence[Plan],
    situation: Situation,
) -> dict[str, list[int]]:
    """Return the faces that were rolled at the table: typed by the DM, or a player's own."""
    own = own_faces(
        tx, command.own_dice, lambda: engine.d20s_wanted(tx.fight(group), plans, situation)
    )
    return own | (command.overruling.dice if command.overruling else {})


def act(tx: Transaction, command: Act, context: Context) -> Remark | None:
    order, ruled = command.order, command.overruling
    check_fresh(tx, command.seen, order.who, order.target)
    group = tx.group(order.who, order.target, *order.helpers)
    plan, situation = plan_of(order, ruled), situation_of(group, context.reach)
    action = tx.action(group, faces_for(tx, command, group, [plan], situation))
    try:
        move, used = engine.play(action, plan, situation)
    except RefusedError as error:
        raise ProblemError("refused", why_closed(tx, group, error, for_dm=context.for_dm)) from None
    engine.answer_unasked(action, order.who, situation, unasked_in(tx, group))
    remark = check_used(ruled, [used], action)
    history.add_entry(tx, group, action, move)
    return remark
