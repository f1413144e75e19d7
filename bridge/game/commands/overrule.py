"""The DM's own changes to holds."""

from collections.abc import Callable, Iterable

from bridge.game.commands.move import SAME_ACTOR, share_an_actor
from bridge.game.core import history
from bridge.game.core.transaction import Group, Transaction, own_statuses
from bridge.protocol.commands import EndHold, SetHold
from bridge.protocol.messages import ProblemError
from engine import Action, Condition, Grip, Hold, Lock, adjust


def _overrule(tx: Transaction, group: Group, change: Callable[[Action], None]) -> None:
    action = tx.action(group)
    change(action)
    action.settle()
    if any(action[who] != record.wrestler for who, record in group.items()):
        history.enter(tx, group, action, history.BY_THE_DM)


def set_hold(tx: Transaction, command: SetHold) -> None:
    who, target = command.who, command.target
    group = tx.group(who, target)
    grip: Grip = Hold(who, target, 0, command.hands, command.position, command.restrained)
    if tx.settings.ruleset == "condordm":
        grip = Lock(who, target, 0, command.part.casefold(), command.mode, made_this_round=True)
    try:
        if who != target and share_an_actor(group, who, target):
            raise adjust.ImpossibleError(SAME_ACTOR.reason)
        _overrule(tx, group, lambda action: adjust.set_grip(action, grip))
    except adjust.ImpossibleError as error:
        audience = tx.audience(group, for_dm=True)
        raise ProblemError("refused", audience.say(str(error), who, target)) from None


def end_hold(tx: Transaction, command: EndHold) -> None:
    def end(action: Action) -> None:
        action.break_grips(
            grip for grip in action[command.who].grips if grip.target == command.target
        )

    _overrule(tx, tx.group(command.who), end)


def lift(tx: Transaction, who: str, conditions: Iterable[Condition]) -> None:
    def lift_each(action: Action) -> None:
        for condition in conditions:
            adjust.lift(action, who, condition)

    _overrule(tx, tx.group(who), lift_each)


def cut_loose(tx: Transaction, who: str) -> None:
    """End the holds by him and on him."""

    def cut(action: Action) -> None:
        action.break_grips([*action[who].grips, *action.fight.grips_on(who)])

    _overrule(tx, tx.group(who), cut)


def part(tx: Transaction, wrestlers: Iterable[str]) -> None:
    """End these wrestlers' holds and teams. The prone stay prone."""
    _overrule(tx, tx.group(*filter(tx.get, wrestlers)), adjust.part_all)


def clear_all(tx: Transaction) -> None:
    """Take away every hold, team, question and icon of ours, as one entry."""
    group = tx.group(*filter(tx.is_busy, tx.everyone()))

    def clear(action: Action) -> None:
        adjust.part_all(action)
        for who, record in group.items():
            for status in own_statuses(record):
                adjust.lift(action, who, status)
        adjust.end_fight(action)

    _overrule(tx, group, clear)
