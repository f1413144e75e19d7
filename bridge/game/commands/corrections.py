"""The `correct` command, which applies the DM's corrections to a token's numbers."""

from collections.abc import Collection, Mapping
from contextlib import suppress

from msgspec.structs import asdict, replace

import engine
from bridge.game.commands.overrule import set_tally
from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.game.sync.token_stats import (
    Scope,
    corrections_for,
    corrections_of,
    plain_sheet,
    subject_of,
    with_corrections,
)
from bridge.game.sync.tokens import refresh
from bridge.game.views.sheet import EDITABLE, TALLY, TALLY_LABEL
from bridge.inputs import readers
from bridge.inputs.creature_fields import FIELDS, NONE, Stats, creature_from, label_of
from bridge.inputs.readers import InputError
from bridge.protocol.commands import Correct
from bridge.protocol.messages import ProblemError
from bridge.protocol.world import Token
from bridge.sheets.types import ParsedSheet
from bridge.translate import _
from engine import N_

Corrections = dict[Scope, Stats]

_MAY_BE_NONE = ("weapon", "routine", "clutch_damage")
_read_tally = readers.whole_number(0, 999_999)


def _without(values: Stats, names: Collection[str]) -> Stats:
    return {name: value for name, value in values.items() if name not in names}


def _read(typed: Mapping[str, object]) -> tuple[Stats, list[str]]:
    """Return the values given and the fields to forget. Empty means "none" where that is valid."""
    given, forgotten = {}, []
    for written, value in typed.items():
        name = readers.one_of(written, [*EDITABLE, TALLY], N_("{value} is not a known field."))
        if name == TALLY:
            given[name] = readers.read_at(
                _(TALLY_LABEL), _read_tally, 0 if value is None else value
            )
        elif value == "" and name in _MAY_BE_NONE:
            given[name] = FIELDS[name].read(NONE)
        elif value in (None, ""):
            forgotten.append(name)
        else:
            given[name] = readers.read_at(label_of(name), FIELDS[name].read, value)
    return given, forgotten


def _moved(old: Corrections, scope: Scope) -> Corrections:
    """Return the corrections with all those in force for the token moved to `scope`."""
    now: Scope = "token" if old["token"] else "actor"
    if scope == now or not old[now]:
        raise InputError(_("Nothing has been changed."))
    return {"token": {}, "actor": {}, scope: old["actor"] | old["token"]}


def _changed(old: Corrections, scope: Scope, given: Stats, forgotten: list[str]) -> Corrections:
    """Return the new corrections. Forgetting removes the token's own first, else its actor's."""
    shared = [name for name in forgotten if name in old["actor"] and name not in old["token"]]
    if shared and scope == "token":
        cause = _(
            "The correction of {field} is for every token of this actor. "
            "Forget it for all of them, or type another value for this one."
        )
        raise InputError(cause.format(field=label_of(shared[0])))
    # A token's own correction would hide a new one for its actor.
    new: Corrections = {
        "token": _without(old["token"], [*forgotten, *given]),
        "actor": _without(old["actor"], shared),
    }
    return new | {scope: new[scope] | given}


def _check_used(plain: ParsedSheet, stats: Stats, given: Stats) -> None:
    if "hp" in given and not plain.hp_is_blank:
        raise InputError(_("Its hit points are on its own sheet, so change them there."))
    for name, value in given.items():
        needed = FIELDS[name].needs
        if value and needed and not stats[needed]:
            cause = _("There is no use for {field} without {needed}. Fill that in too.")
            raise InputError(cause.format(field=label_of(name), needed=label_of(needed)))
    if reason := engine.contradiction(stats, given):
        raise InputError(_(reason))


def _bring_up_to_date(
    tx: Transaction, who: str, plain: ParsedSheet, old: Stats, new: Stats
) -> None:
    """Apply a change of corrections to a token's record.

    `plain` also serves for the actor's other tokens, whose sheets are much the same. Otherwise they
    would keep their old numbers until next read, and so would dropped gear.
    """
    before = plain
    with suppress(InputError):  # The old corrections no longer fitted, and were ignored.
        before = with_corrections(plain, old)
    after = with_corrections(plain, new)
    was, now = (asdict(creature_from(each.stats, each.edition)) for each in (before, after))
    typed = {name for name in new if name not in old or new[name] != old[name]}
    changes = {name: now[name] for name in now if now[name] != was[name] or name in typed}
    wrestler, hit_points = tx[who].wrestler, tx[who].info.write_back.hit_points
    is_unhurt = hit_points is None or hit_points.unrolled_path
    hp = wrestler.hp + (after.stats["hp"] - before.stats["hp"] if is_unhurt else 0)
    corrected = replace(wrestler, creature=replace(wrestler.creature, **changes), hp=hp)
    tx.change(who, wrestler=corrected.within_two_hands())


def _save(tx: Transaction, token: Token, old: Corrections, new: Corrections, given: Stats) -> None:
    plain, in_force = plain_sheet(tx, token), new["actor"] | new["token"]
    _check_used(plain, with_corrections(plain, in_force).stats, given)
    for who, record in tx.everyone().items():
        if who == token.uuid:
            _bring_up_to_date(tx, who, plain, old["actor"] | old["token"], in_force)
        elif record.info.base_actor == token.base_actor and old["actor"] != new["actor"]:
            own = corrections_of(tx, who)
            try:
                _bring_up_to_date(tx, who, plain, old["actor"] | own, new["actor"] | own)
            except InputError as error:
                cause = _("That does not go with your corrections for {name}: {cause}")
                raise InputError(cause.format(name=record.info.name, cause=error)) from None
    for scope, values in new.items():
        tx.changes.corrections[subject_of(token, scope)] = values


def correct(tx: Transaction, command: Correct, context: Context) -> None:
    token, scope = context.token(command.who), command.scope
    old: Corrections = {
        "token": corrections_for(tx, token, "token"),
        "actor": corrections_for(tx, token, "actor"),
    }
    try:
        given, forgotten = _read(command.values)
        tally = given.pop(TALLY, None)
        new = _changed(old, scope, given, forgotten) if command.values else _moved(old, scope)
        if new != old or given:
            _save(tx, token, old, new, given)
    except InputError as error:
        raise ProblemError("refused", _("Nothing was saved. {cause}").format(cause=error)) from None
    refresh(tx, context.request.tokens)
    if tally is not None:
        set_tally(tx, token.uuid, tally)
