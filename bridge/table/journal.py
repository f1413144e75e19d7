"""Makes a play part of the table: its entry, its card, and what Foundry must now write."""

import time
from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from bridge.protocol.deliveries import Equip, Harm, Post, Resolved, Shift
from bridge.protocol.world import Point
from bridge.store.rows import Entry, Landing, Prior, Record, WaitingDamage
from bridge.table.draft import Draft, Group, round_of
from bridge.wording.cards import Card, Narrator, move_title
from bridge.wording.cast import Cast
from engine.editions import EDITIONS
from engine.events import Damage, Event, Happened
from engine.moves import Move
from engine.play import Play
from engine.state import FreeAttack, Wrestler

BY_THE_DM = "The DM overrules"


def title_of(entry: Entry, *, for_dm: bool) -> str:
    heading = entry.heading
    return heading if isinstance(heading, str) else move_title(Cast(entry.roles, for_dm), heading)


def card_of(entry: Entry, *, for_dm: bool) -> Card:
    narrator = Narrator(Cast(entry.roles, for_dm), EDITIONS[entry.edition])
    return narrator.card(title_of(entry, for_dm=for_dm), entry.events, entry.notes)


def card_id(epoch: str, entry: int) -> str:
    """Sixteen letters and digits, as Foundry's ids are."""
    return f"{epoch}{entry:08}"


def entry_number(card: str) -> int:
    return int(card[-8:]) if card[-8:].isdecimal() else 0


def harm(draft: Draft, entry: int, who: str, amount: int) -> None:
    record = draft[who]
    if hit_points := record.figure.write_back.hit_points:
        assumed = record.wrestler.hp + amount
        draft.deliver(Harm(record.figure.actor, hit_points, amount, assumed), entry)


def shift(draft: Draft, entry: int | None, who: str, to: Point) -> None:
    figure = draft[who].figure
    draft.deliver(Shift(who, to, figure.place), entry)
    draft.change(who, figure=replace(figure, place=to))


def _deal(draft: Draft, entry: int, events: Iterable[Event]) -> list[str]:
    """Send the damage, or hold it for the DM. Returns notes for the card."""
    amounts: Counter[str] = Counter()
    for event in events:
        if isinstance(event, Damage):
            amounts[event.target] += event.amount
    notes = set()
    for who, amount in amounts.items():
        if not draft[who].figure.write_back.hit_points:
            notes.add("The token has no hit point bar, so take this damage off by hand.")
        elif draft.settings.damage_waits:
            notes.add("The damage waits for the DM.")
            draft.ask(WaitingDamage(entry, who, amount))
        else:
            harm(draft, entry, who, amount)
    return sorted(notes)


def _re_equip(draft: Draft, entry: int, before: Record, after: Wrestler) -> None:
    write_back = before.figure.write_back
    for item in sorted(before.wrestler.dropped ^ after.dropped):
        gear = write_back.weapon if item == "weapon" else write_back.shield
        if (how := write_back.equipping) and gear.in_hand:
            value, old = (how.off, how.on) if item in after.dropped else (how.on, how.off)
            draft.deliver(Equip(before.figure.actor, gear.in_hand, how.path, value, old), entry)


def _resolved(play: Play, heading: Move | str) -> Resolved | None:
    if isinstance(heading, str):
        return None
    success = play.succeeded or not play.ruleset.moves[heading.name].can_fail
    return Resolved(heading.name, heading.who, heading.target, success)


def enter(
    draft: Draft,
    group: Group,
    play: Play,
    heading: Move | str,
    *,
    notes: Iterable[str] = (),
    undoable: bool = True,
    continues: Entry | None = None,
) -> None:
    """`group` is as it was before the play. An entry that this `continues` is rewritten."""
    if continues:
        number, first_delivery = continues.number, continues.first_delivery
        before, notes = continues.before, continues.notes
    else:
        number = draft.last_entry = draft.last_entry + 1
        first_delivery = draft.last_parcel + 1
        before = {who: Prior.of(record) for who, record in group.items() if undoable}
    combat, round_number = round_of(group)
    for who, record in group.items():
        draft[who] = replace(
            record,
            wrestler=play[who],
            revision=record.revision + 1,
            rounds=record.rounds | {combat: round_number},
            dice_left=record.dice_left if play[who].waiting else {},
            last_entry=number if before else None,
        )
        _re_equip(draft, number, record, play[who])
    notes = [*notes, *_deal(draft, number, play.events)]
    for event in play.events:
        if isinstance(event, Happened) and event.what == "thrown":
            draft.ask(Landing(number, event.who, event.target))

    # A grab that waits for the free attack is posted whole, once that is answered.
    unfinished = isinstance(heading, Move) and isinstance(play[heading.who].waiting, FreeAttack)
    entry = draft.changes.entries[number] = Entry(
        number=number,
        time=round(time.time(), 3),
        heading=heading,
        edition=next(iter(group.values())).figure.edition,
        roles=dict(draft.cast(group, for_dm=True).roles),
        events=play.events,
        notes=notes,
        card_id=card_id(draft.header.epoch, number) if play.events and not unfinished else "",
        before=before,
        first_delivery=first_delivery,
    )
    if entry.card_id:
        post = Post(entry.card_id, card_of(entry, for_dm=False), _resolved(play, heading))
        draft.deliver(post, number)
