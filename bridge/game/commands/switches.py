"""The panel's switches: Subdue, and a holder's repeat order."""

from msgspec.structs import replace

import engine
from bridge.game.state.committed import Group
from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.protocol.commands import SetSwitch
from bridge.protocol.messages import ProblemError
from engine import N_


def _set(tx: Transaction, who: str, **fields: bool | int | None) -> None:
    """Change a token's switches, and raise its revision so that older buttons go stale."""
    record = tx[who]
    if (switches := replace(record.switches, **fields)) != record.switches:
        tx.change(who, switches=switches, revision=record.revision + 1)


def set_switch(tx: Transaction, command: SetSwitch, context: Context) -> None:
    chosen = [command.who, *command.helpers]
    fight = tx.fight(tx.group(*chosen))
    orders = {who: engine.repeat_order(fight, who) for who in chosen}
    if command.name == "keep_up" and command.on and not any(orders.values()):
        nothing = N_("{who} has no move to keep making. Only a pinner can keep crushing.")
        raise ProblemError("refused", tx.say(nothing, command.who, for_dm=context.for_dm))
    for who, order in orders.items():
        if command.name == "subdue":
            _set(tx, who, subdue=command.on)
        else:
            _set(tx, who, keeps_up=order.grip_number if order and command.on else None)


def repeat_orders_of(group: Group) -> dict[str, int]:
    """Return the grip's number for each holder who has a repeat order."""
    numbers = {who: record.switches.keeps_up for who, record in group.items()}
    return {who: number for who, number in numbers.items() if number is not None}
