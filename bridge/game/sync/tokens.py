"""Brings records up to date with their tokens. Foundry owns the sheets and the hit points."""

from collections.abc import Iterable

from msgspec.structs import replace

import engine
from bridge.game import history, undo
from bridge.game.state.committed import Group
from bridge.game.state.transaction import Transaction
from bridge.game.sync import twins
from bridge.game.sync.namesakes import Names
from bridge.game.sync.token_stats import read_token
from bridge.protocol.deliveries import Equip, Harm, Heal, Shift
from bridge.protocol.world import CORE_STATUSES, CoreStatus, Point, Token
from bridge.sheets.types import Gear
from bridge.store.format import TokenInfo, TokenRecord, WaitingDamage
from engine import ITEMS, N_, Action, Wrestler

OUTSIDE = N_("Meanwhile")

Statuses = dict[str, tuple[CoreStatus, ...]]
"""The statuses that the DM or the game system has set on each wrestler."""


def _damage_on_its_way(tx: Transaction, token: Token) -> int:
    landed = token.mark.delivered if token.mark.epoch == tx.header.epoch else 0
    total = 0
    for delivery in tx.pending():
        write = delivery.write
        if (
            isinstance(write, Harm | Heal)
            and write.actor == token.actor
            and delivery.number > landed
        ):
            total += (
                write.amount if isinstance(write, Harm) else -write.taken.hp - write.taken.temporary
            )
    for kind in tx.prompts_of(WaitingDamage).values():
        if victim := tx.get(kind.target):
            total += kind.amount if victim.info.actor == token.actor else 0
    return total


def _destination(tx: Transaction, token: Token) -> Point:
    """Return the token's place once its pending shifts have landed."""
    shifts = [delivery.write for delivery in tx.pending() if isinstance(delivery.write, Shift)]
    return next((shift.to for shift in reversed(shifts) if shift.token == token.uuid), token.place)


def _set_by_others(tx: Transaction, token: Token, *, helpless: bool) -> tuple[CoreStatus, ...]:
    """Return the token's core statuses, with `unconscious` for one whose sheet says helpless."""
    statuses, who = set(token.set_by_others), token.uuid
    if helpless:
        statuses.add("unconscious")
    if helpless and (record := tx.get(who)):
        asleep = "unconscious" in record.info.set_by_others
        if engine.outlasts_sleep(tx.fight(tx.group(who)), who, asleep=asleep):
            statuses.remove("unconscious")
    return tuple(status for status in CORE_STATUSES if status in statuses)


def _read(tx: Transaction, token: Token, name: str) -> TokenRecord:
    sheet, creature = read_token(tx, token)
    info = TokenInfo(
        name=name,
        token_name=token.name,
        actor=token.actor,
        base_actor=token.base_actor,
        edition=sheet.edition,
        write_back=sheet.write_back,
        place=_destination(tx, token),
        ground=token.ground,
        player_owned=token.player_owned,
        disposition=token.disposition,
        hidden=token.is_unseen,
        clock=token.clock,
        set_by_others=_set_by_others(tx, token, helpless=sheet.helpless),
        doubts=sheet.doubts,
        riders=sheet.riders,
        attack_name=sheet.attack_name,
        is_monster=not sheet.is_character,
        hp_is_blank=sheet.hp_is_blank,
    )
    hp = sheet.stats["hp"]
    hp += (sheet.temporary_hp if hp > 0 else 0) - _damage_on_its_way(tx, token)
    return TokenRecord(info, Wrestler(creature, hp))


def _is_being_equipped(tx: Transaction, actor: str) -> bool:
    writes = [delivery.write for delivery in tx.pending()]
    return any(isinstance(write, Equip) and write.actor == actor for write in writes)


def _was_rearmed(was: Gear, now: Gear) -> bool:
    """Whether the sheet has something equipped that it did not when the item was dropped."""
    return not set(now.equipped) <= set(was.equipped) - {was.in_hand}


def _merged(tx: Transaction, old: TokenRecord, read: TokenRecord) -> TokenRecord:
    """Return the record with the new sheet, keeping dropped gear, which a sheet no longer shows."""
    was, now = old.info.write_back, read.info.write_back
    lags = _is_being_equipped(tx, old.info.actor)
    rearmed = [item for item in ITEMS if _was_rearmed(getattr(was, item), getattr(now, item))]
    wrestler = engine.with_sheet(old.wrestler, read.wrestler, rearmed=rearmed, gear_lags=lags)
    kept: dict[str, Gear] = {
        item: replace(getattr(was, item), equipped=getattr(was if lags else now, item).equipped)
        for item in (ITEMS if lags else wrestler.dropped)
    }
    info = replace(read.info, write_back=replace(now, **kept))
    statuses = read.info.set_by_others
    outdated = tuple(each for each in statuses if each in old.outdated)
    info = replace(info, set_by_others=tuple(each for each in statuses if each not in outdated))
    return replace(old, info=info, wrestler=wrestler, outdated=outdated)


def keep_outside_change(tx: Transaction, group: Group, action: Action, *left: str) -> None:
    """Store the change. If it alters a hold or drops gear, it gets a card and a seal."""
    if engine.settle(action, tx.fight(group), *left):
        history.add_entry(tx, group, action, OUTSIDE, undoable=False)
        undo.seal(tx, group)
    else:
        for who in group:
            tx.change(who, wrestler=action[who])


def _copy_to_twin(tx: Transaction, source: str, who: str) -> None:
    """Copy ropes and tally, as an entry of the undo step that changed them, if there is one."""
    cause, own_step = tx[source].last_entry or 0, tx.undo_step
    undoable = cause in tx.changes.entries and undo.rejoin_step(tx, cause)
    group = tx.group(who)
    # The entry is made first, so that it saves the twin as he was and writes no gear twice.
    history.add_entry(tx, group, tx.action(group), OUTSIDE, undoable=undoable)
    tx.undo_step = own_step
    tx.change(who, wrestler=engine.captive_as(tx[who].wrestler, tx[source].wrestler))
    group = tx.group(who)
    action = tx.action(group)
    engine.settle(action, action.fight)
    history.add_entry(tx, group, action, OUTSIDE, continues=tx.entry(tx.last_entry))
    if not undoable:
        undo.seal(tx, group)


def sync_twins(tx: Transaction) -> None:
    """Copy each change of ropes or tally to the other tokens of the same actor."""
    for who, source in twins.out_of_step(tx).items():
        _copy_to_twin(tx, source, who)
        tx.twins_synced[tx[who].info.actor] = tx[source].wrestler


def apply_statuses(tx: Transaction, group: Group, before: Statuses) -> None:
    """Apply the sleep, death and prone that the DM or the game system has set or taken off."""
    action = tx.action(group)
    for who, record in group.items():
        for status in CORE_STATUSES:
            if status in record.info.set_by_others:
                engine.impose(action, who, status)
            elif status in before.get(who, ()):
                engine.expire(action, who, status)
    keep_outside_change(tx, group, action)


def refresh(tx: Transaction, tokens: Iterable[Token]) -> None:
    before: Statuses = {}
    unsettled = []
    names = Names(tx)
    for token in tokens:
        old, record = tx.get(token.uuid), _read(tx, token, names.of(token))
        if old:
            before[token.uuid] = old.info.set_by_others
            record = _merged(tx, old, record)
        if not old or old.info.actor != token.actor:
            record = twins.inherit(tx, record)
        tx[token.uuid] = record
        clock = token.clock
        if (
            clock
            and record.rounds.get(clock.combat, clock.round) != clock.round
            and not tx.is_busy(token.uuid)
        ):
            tx.change(token.uuid, rounds=record.rounds | {clock.combat: clock.round})
        affected = record.info.set_by_others or before.get(token.uuid) or (old and old.wrestler.out)
        if affected or not record.wrestler.resists:
            unsettled.append(token.uuid)
    for group in tx.groups(unsettled):
        apply_statuses(tx, group, before)
