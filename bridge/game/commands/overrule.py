"""The DM's own changes to holds."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec.structs import replace

import engine
from bridge.game import history
from bridge.game.state.committed import Group
from bridge.game.state.context import Context
from bridge.game.state.orders import SAME_ACTOR, share_an_actor
from bridge.game.state.transaction import Transaction, own_statuses
from bridge.protocol.commands import EndHold, Lift, SetHold, SetRuling
from bridge.protocol.messages import ProblemError
from bridge.store.format import SheetAttack
from engine import N_, Action, Condition


def record_overrule(tx: Transaction, group: Group, change: Callable[[Action], None]) -> None:
    action = tx.action(group)
    change(action)
    action.settle()
    if any(action[who] != record.wrestler for who, record in group.items()):
        history.add_entry(tx, group, action, history.BY_THE_DM)


def set_ruling(tx: Transaction, command: SetRuling, context: Context) -> None:
    """Store a token's rulings with no entry and no new revision, so that no question goes stale."""
    wrestler = replace(
        tx[command.who].wrestler,
        modifier=command.modifier,
        modifier_reason=command.reason.strip(),
        unaware=command.unaware,
    )
    tx.change(command.who, wrestler=wrestler)


def set_hold(tx: Transaction, command: SetHold, context: Context) -> None:
    who, target = command.who, command.target
    group, kind = tx.group(who, target), engine.RULESETS[tx.settings.ruleset].grip
    given = replace(command, part=command.part.casefold())
    # A ruleset's grip may have fields that the command lacks.
    details = {f.name: getattr(given, f.name, f.default) for f in engine.described_fields(kind)}
    grip = kind.from_details(who, target, **details)
    try:
        if who != target and share_an_actor(group, who, target):
            raise engine.ImpossibleError(SAME_ACTOR.reason)
        record_overrule(
            tx, group, lambda action: engine.overrule_grip(action, grip, drops=command.drop)
        )
    except engine.ImpossibleError as error:
        audience = tx.audience(group, for_dm=True)
        raise ProblemError("refused", audience.say(str(error), who, target)) from None


def end_hold(tx: Transaction, command: EndHold, context: Context) -> None:
    who, target = command.who, command.target
    end = partial(engine.end_grip, holder=who, target=target, one_arm=command.one_arm)
    record_overrule(tx, tx.group(who), end)


def set_tally(tx: Transaction, who: str, tally: int) -> None:
    record_overrule(tx, tx.group(who), lambda action: engine.set_subdual(action, who, tally))


def lift_all(tx: Transaction, who: str, conditions: Iterable[Condition]) -> None:
    def lift_each(action: Action) -> None:
        for condition in conditions:
            engine.lift(action, who, condition)

    record_overrule(tx, tx.group(who), lift_each)


def lift(tx: Transaction, command: Lift, context: Context) -> None:
    if command.condition in tx[command.who].info.set_by_others:
        reason = N_("{who} has this from a status of Foundry's. Take it off on the token.")
        raise ProblemError("refused", tx.say(reason, command.who, for_dm=True))
    lift_all(tx, command.who, [command.condition])


def end_holds(tx: Transaction, holds: Sequence[tuple[str, str]]) -> None:
    def end_each(action: Action) -> None:
        for holder, target in holds:
            engine.end_grip(action, holder, target)

    record_overrule(tx, tx.group(*[holder for holder, _target in holds]), end_each)


def part(tx: Transaction, wrestlers: Iterable[str]) -> None:
    """End these wrestlers' holds and teams. The prone stay prone."""
    record_overrule(tx, tx.group(*filter(tx.get, wrestlers)), engine.part_all)


def clear_all(tx: Transaction) -> None:
    """Remove every hold, team, question, rope, tally, ruling and icon of ours, as one entry."""
    ruled = [who for who, e in tx.everyone().items() if e.wrestler.modifier or e.wrestler.unaware]
    group = tx.group(*filter(tx.is_busy, tx.everyone()), *ruled)

    def clear(action: Action) -> None:
        engine.part_all(action)
        for who, record in group.items():
            for status in own_statuses(record):
                engine.lift(action, who, status)
            engine.set_free(action, who)
            action.update(who, modifier=0, modifier_reason="", unaware=False)
        engine.end_fight(action)

    record_overrule(tx, group, clear)
    tx.dismiss(*tx.prompts_of(SheetAttack))
