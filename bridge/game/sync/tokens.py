"""Brings records up to date with their tokens. Foundry owns the sheets and the hit points."""

from collections.abc import Iterable

from msgspec.structs import replace

from bridge.game.core import history
from bridge.game.core.transaction import Group, Transaction
from bridge.game.sync.token_stats import read_token
from bridge.protocol.deliveries import Equip, Harm, Heal, Shift
from bridge.protocol.world import CORE_STATUSES, CoreStatus, Point, Token
from bridge.store.format import TokenInfo, TokenRecord, WaitingDamage
from engine import Action, Creature, Item, Outcome, Wrestler, adjust

OUTSIDE = "Meanwhile"

Statuses = dict[str, tuple[CoreStatus, ...]]
"""Those that each wrestler has from other hands than ours."""

_GEAR_FIELDS: dict[Item, tuple[str, ...]] = {
    "weapon": ("weapon", "weapon_bonus", "two_handed", "natural_weapon"),
    "shield": ("shield",),
}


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
    for chore in tx.header.prompts.values():
        if isinstance(chore, WaitingDamage) and (victim := tx.get(chore.target)):
            total += chore.amount if victim.info.actor == token.actor else 0
    return total


def _destination(tx: Transaction, token: Token) -> Point:
    """A token that is about to be moved for us has not been dragged from there."""
    shifts = [delivery.write for delivery in tx.pending() if isinstance(delivery.write, Shift)]
    return next((shift.to for shift in reversed(shifts) if shift.token == token.uuid), token.place)


def _read(tx: Transaction, token: Token) -> TokenRecord:
    reading, creature = read_token(tx, token)
    info = TokenInfo(
        name=token.name,
        actor=token.actor,
        edition=reading.edition,
        write_back=reading.write_back,
        place=_destination(tx, token),
        player_owned=token.player_owned,
        hidden=token.hidden,
        clock=token.clock,
        set_by_others=token.set_by_others,
        doubts=reading.doubts,
    )
    hp = reading.stats["hp"]
    hp += (reading.temporary_hp if hp > 0 else 0) - _damage_on_its_way(tx, token)
    return TokenRecord(info, Wrestler(creature, hp))


def _within_two_hands(wrestler: Wrestler) -> Wrestler:
    """What is equipped while the hands grip a foe is not in hand yet."""
    if wrestler.free_hands < 0 and wrestler.armed:
        wrestler = replace(wrestler, creature=replace(wrestler.creature, weapon=None))
    if wrestler.free_hands < 0:
        wrestler = replace(wrestler, creature=replace(wrestler.creature, shield=False))
    return wrestler


def _merged(tx: Transaction, old: TokenRecord, read: TokenRecord) -> TokenRecord:
    """The new sheet, but for gear on the floor: the sheet no longer shows that, so we must."""
    creature: Creature = read.wrestler.creature
    write_back, dropped = read.info.write_back, old.wrestler.dropped
    in_transit = any(
        isinstance(delivery.write, Equip) and delivery.write.actor == old.info.actor
        for delivery in tx.pending()
    )
    for item in _GEAR_FIELDS if in_transit else old.wrestler.dropped:
        was, now = getattr(old.info.write_back, item), getattr(write_back, item)
        if not in_transit:
            spares = [each for each in was.equipped if each != was.in_hand]
            if not set(now.equipped) <= set(spares):  # Someone has re-armed him on the sheet.
                dropped -= {item}
                continue
            was = replace(was, equipped=now.equipped)
        write_back = replace(write_back, **{item: was})
        kept = {field: getattr(old.wrestler.creature, field) for field in _GEAR_FIELDS[item]}
        creature = replace(creature, **kept)
    wrestler = replace(old.wrestler, creature=creature, hp=read.wrestler.hp, dropped=dropped)
    info = replace(read.info, write_back=write_back)
    return replace(old, info=info, wrestler=_within_two_hands(wrestler))


def keep_outside_change(tx: Transaction, group: Group, action: Action) -> None:
    """Only a change that ends or alters a hold is an entry, and it cannot be undone."""
    action.settle()
    ties_changed = any(
        (action[who].grips, action[who].helping, action[who].waiting)
        != (each.wrestler.grips, each.wrestler.helping, each.wrestler.waiting)
        for who, each in group.items()
    )
    if ties_changed:
        action.events[:0] = [
            Outcome("out" if action[who].out else "passed_out", who)
            for who in group
            if action[who].helpless
        ]
        history.enter(tx, group, action, OUTSIDE, undoable=False)
    else:
        for who in group:
            tx.change(who, wrestler=action[who])


def follow_statuses(tx: Transaction, group: Group, before: Statuses) -> None:
    """Sleep, death and prone that come and go by other hands than ours."""
    action = tx.action(group)
    for who, record in group.items():
        for status in CORE_STATUSES:
            if status in record.info.set_by_others:
                action.update(who, **{status: True})
            elif status in before.get(who, ()):
                adjust.lift(action, who, status)
    keep_outside_change(tx, group, action)


def refresh(tx: Transaction, tokens: Iterable[Token]) -> None:
    before: Statuses = {}
    unsettled = []
    for token in tokens:
        old, record = tx.get(token.uuid), _read(tx, token)
        if old:
            before[token.uuid] = old.info.set_by_others
            record = _merged(tx, old, record)
        tx[token.uuid] = record
        clock = token.clock
        if (
            clock
            and record.rounds.get(clock.combat, clock.round) < clock.round
            and not tx.is_busy(token.uuid)
        ):
            tx.change(token.uuid, rounds=record.rounds | {clock.combat: clock.round})
        if record.wrestler.helpless or token.set_by_others or before.get(token.uuid):
            unsettled.append(token.uuid)
    for group in tx.groups(unsettled):
        follow_statuses(tx, group, before)
