"""The DM's commands for prisoners, and ropes that are set through a token's icons."""

from collections.abc import Collection, Iterable

import engine
from bridge.game import history, undo
from bridge.game.commands.overrule import record_overrule
from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.game.sync.tokens import OUTSIDE
from bridge.protocol.commands import SetRopes, TimePasses
from bridge.protocol.messages import ProblemError
from bridge.protocol.views import Remark
from bridge.store.format import RopeTry
from bridge.text.cards import TIME_PASSES
from bridge.translate import _
from engine import ROPES, Action, Condition


def _rope_named(word: str) -> Condition:
    for part, rope in ROPES.items():
        if word.strip().casefold() in (part, rope):
            return rope
    cause = _("Nothing was changed: “{word}” is no part that can be tied. Name any of: {parts}.")
    raise ProblemError("refused", cause.format(word=word, parts=", ".join(ROPES)))


def set_ropes(tx: Transaction, command: SetRopes, context: Context) -> None:
    who, wanted = command.who, [_rope_named(word) for word in command.ropes]

    def change(action: Action) -> None:
        for rope in ROPES.values():
            (engine.overrule_condition if rope in wanted else engine.lift)(action, who, rope)

    record_overrule(tx, tx.group(who), change)


def impose_by_ruling(tx: Transaction, who: str, conditions: Collection[Condition]) -> None:
    def change(action: Action) -> None:
        for condition in conditions:
            engine.overrule_condition(action, who, condition)

    record_overrule(tx, tx.group(who), change)


def arrive(tx: Transaction, who: str, conditions: Iterable[Condition]) -> None:
    """Give a new token the ropes and statuses that its icons show, with no card and no Undo."""
    group = tx.group(who)
    action = tx.action(group)
    for condition in conditions:
        engine.impose(action, who, condition)
    action.settle()
    history.add_entry(tx, group, action, OUTSIDE, undoable=False)
    undo.seal(tx, group)


def _prisoners(tx: Transaction) -> list[str]:
    """Return the most recently played token of each actor that has ropes or a tally."""
    records = sorted(tx.everyone().items(), key=lambda item: item[1].last_entry or 0)
    latest = {each.info.actor: who for who, each in records if any(engine.captivity(each.wrestler))}
    return sorted(latest.values(), key=lambda who: tx[who].info.name)


def time_passes(tx: Transaction, command: TimePasses, context: Context) -> Remark | None:
    if not (prisoners := _prisoners(tx)):
        return Remark(_("Nobody is tied or has subduing damage, so time changes nothing."))
    group = tx.group(*prisoners)
    action = tx.action(group)
    if action.fight.question():
        raise ProblemError("refused", _("A question is waiting. Answer it before time passes."))
    action.emit("time_passed", prisoners[0])
    engine.time_passes(action)
    history.add_entry(tx, group, action, TIME_PASSES)
    tx.dismiss(*tx.prompts_of(RopeTry))
    for who in prisoners:
        if action[who].ropes:
            tx.add_prompt(RopeTry(tx.last_entry, who))
    return None
