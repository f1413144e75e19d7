"""Each prisoner's try at the ropes, offered when time has passed."""

from collections.abc import Iterator
from functools import partial

import engine
from bridge.game import history, undo
from bridge.game.prompts.types import NO, YES, Ask, PromptChoice
from bridge.game.state.own_dice import TypedDice
from bridge.game.state.transaction import Transaction
from bridge.store.format import RopeTry
from bridge.translate import _
from engine import N_, Refusal

_HELD = N_("{who} is held by {target}, and cannot try the ropes until let go.")


def _is_due(tx: Transaction, kind: RopeTry) -> bool:
    record, entry = tx.get(kind.who), tx.entry(kind.entry)
    return bool(record and entry and not entry.undone and engine.is_owed_a_try(record.wrestler))


def _hindrance(tx: Transaction, who: str) -> Refusal | None:
    return engine.refusal(tx.fight(tx.group(who)), engine.free_try(who))


def _try(tx: Transaction, kinds: list[RopeTry], typed: TypedDice) -> TypedDice:
    undo.rejoin_step(tx, kinds[0].entry)
    for kind in kinds:
        group = tx.group(kind.who)
        action = tx.action(group, typed)
        move = engine.take_free_try(action, kind.who)
        history.add_entry(tx, group, action, move)
        typed = history.typed_dice(action).spare()
    return typed


def _monsters_ready(tx: Transaction) -> Iterator[RopeTry]:
    for kind in tx.prompts_of(RopeTry).values():
        if _is_due(tx, kind) and not (tx[kind.who].info.player_owned or _hindrance(tx, kind.who)):
            yield kind


def rope_try(tx: Transaction, kind: RopeTry, for_dm: bool) -> Ask | None:
    if not _is_due(tx, kind):
        return None
    who, stay = kind.who, {NO: PromptChoice(_("No try"))}
    if grips := tx.fight(tx.group(who)).all_grips_on(who):
        return Ask(tx.say(_HELD, who, grips[0].holder, for_dm=for_dm), stay, owner=who)
    if refusal := _hindrance(tx, who):
        return Ask(tx.say(refusal.reason, who, for_dm=for_dm), stay, owner=who)
    label = _("Try")
    if for_dm or tx.settings.players_see_odds:
        odds = engine.chance(tx.fight(tx.group(who)), engine.free_try(who)) or 0
        label = _("Try ({percent}%)").format(percent=round(100 * odds))
    choices = {YES: PromptChoice(label, rolls=partial(_try, tx, [kind]), rolls_a_d20=True)}
    if kind == next(_monsters_ready(tx), None) and len(monsters := [*_monsters_ready(tx)]) > 1:
        choices["all"] = PromptChoice(_("Every monster tries"), rolls=partial(_try, tx, monsters))
    text = tx.say(N_("{who} may try to slip the ropes."), who, for_dm=for_dm)
    return Ask(text, choices | stay, owner=who)
