"""Brings records up to date with their tokens. Foundry owns the sheets and the hit points."""

from collections.abc import Iterable

from msgspec.structs import replace

from bridge.protocol.deliveries import Equip, Harm, Heal, Shift
from bridge.protocol.world import CORE_STATUSES, CoreStatus, Point, Token
from bridge.store.rows import Figure, Record, WaitingDamage
from bridge.table import journal
from bridge.table.draft import Draft, Group
from bridge.table.readings import read_token
from engine import overrule
from engine.creature import Creature
from engine.events import Happened
from engine.moves import Item
from engine.play import Play
from engine.state import Wrestler

OUTSIDE = "Meanwhile"

Statuses = dict[str, tuple[CoreStatus, ...]]
"""Those that each wrestler has from other hands than ours."""

_GEAR_FIELDS: dict[Item, tuple[str, ...]] = {
    "weapon": ("weapon", "weapon_bonus", "two_handed", "natural_weapon"),
    "shield": ("shield",),
}


def _damage_on_its_way(draft: Draft, token: Token) -> int:
    landed = token.mark.delivered if token.mark.epoch == draft.header.epoch else 0
    total = 0
    for parcel in draft.pending():
        write = parcel.write
        if isinstance(write, Harm | Heal) and write.actor == token.actor and parcel.number > landed:
            total += (
                write.amount if isinstance(write, Harm) else -write.taken.hp - write.taken.temporary
            )
    for chore in draft.header.chores.values():
        if isinstance(chore, WaitingDamage) and (victim := draft.get(chore.target)):
            total += chore.amount if victim.figure.actor == token.actor else 0
    return total


def _destination(draft: Draft, token: Token) -> Point:
    """A token that is about to be moved for us has not been dragged from there."""
    shifts = [parcel.write for parcel in draft.pending() if isinstance(parcel.write, Shift)]
    return next((shift.to for shift in reversed(shifts) if shift.token == token.uuid), token.place)


def _read(draft: Draft, token: Token) -> Record:
    reading, creature = read_token(draft, token)
    figure = Figure(
        name=token.name,
        actor=token.actor,
        edition=reading.edition,
        write_back=reading.write_back,
        place=_destination(draft, token),
        player_owned=token.player_owned,
        hidden=token.hidden,
        clock=token.clock,
        set_by_others=token.set_by_others,
        doubts=reading.doubts,
    )
    hp = reading.stats["hp"]
    hp += (reading.temporary_hp if hp > 0 else 0) - _damage_on_its_way(draft, token)
    return Record(figure, Wrestler(creature, hp))


def _within_two_hands(wrestler: Wrestler) -> Wrestler:
    """What is equipped while the hands grip a foe is not in hand yet."""
    if wrestler.free_hands < 0 and wrestler.armed:
        wrestler = replace(wrestler, creature=replace(wrestler.creature, weapon=None))
    if wrestler.free_hands < 0:
        wrestler = replace(wrestler, creature=replace(wrestler.creature, shield=False))
    return wrestler


def _merged(draft: Draft, old: Record, read: Record) -> Record:
    """The new sheet, but for gear on the floor: the sheet no longer shows that, so we must."""
    creature: Creature = read.wrestler.creature
    write_back, dropped = read.figure.write_back, old.wrestler.dropped
    in_transit = any(
        isinstance(parcel.write, Equip) and parcel.write.actor == old.figure.actor
        for parcel in draft.pending()
    )
    for item in _GEAR_FIELDS if in_transit else old.wrestler.dropped:
        was, now = getattr(old.figure.write_back, item), getattr(write_back, item)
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
    figure = replace(read.figure, write_back=write_back)
    return replace(old, figure=figure, wrestler=_within_two_hands(wrestler))


def keep_outside_change(draft: Draft, group: Group, play: Play) -> None:
    """Only a change that ends or alters a hold is an entry, and it cannot be undone."""
    play.settle()
    ties_changed = any(
        (play[who].grips, play[who].helping, play[who].waiting)
        != (each.wrestler.grips, each.wrestler.helping, each.wrestler.waiting)
        for who, each in group.items()
    )
    if ties_changed:
        play.events[:0] = [
            Happened("out" if play[who].out else "passed_out", who)
            for who in group
            if play[who].helpless
        ]
        journal.enter(draft, group, play, OUTSIDE, undoable=False)
    else:
        for who in group:
            draft.change(who, wrestler=play[who])


def follow_statuses(draft: Draft, group: Group, before: Statuses) -> None:
    """Sleep, death and prone that come and go by other hands than ours."""
    play = draft.play(group)
    for who, record in group.items():
        for status in CORE_STATUSES:
            if status in record.figure.set_by_others:
                play.change(who, **{status: True})
            elif status in before.get(who, ()):
                overrule.lift(play, who, status)
    keep_outside_change(draft, group, play)


def refresh(draft: Draft, tokens: Iterable[Token]) -> None:
    before: Statuses = {}
    unsettled = []
    for token in tokens:
        old, record = draft.get(token.uuid), _read(draft, token)
        if old:
            before[token.uuid] = old.figure.set_by_others
            record = _merged(draft, old, record)
        draft[token.uuid] = record
        clock = token.clock
        if (
            clock
            and record.rounds.get(clock.combat, clock.round) < clock.round
            and not draft.is_busy(token.uuid)
        ):
            draft.change(token.uuid, rounds=record.rounds | {clock.combat: clock.round})
        if record.wrestler.helpless or token.set_by_others or before.get(token.uuid):
            unsettled.append(token.uuid)
    for group in draft.groups(unsettled):
        follow_statuses(draft, group, before)
