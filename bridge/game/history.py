"""Records an action: its entry in the history, its card, and what Foundry must now write."""

import time
from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

import engine
from bridge.game import undo
from bridge.game.state import dm_notes, public_events
from bridge.game.state.clock import lags, round_of, rounds_now
from bridge.game.state.committed import Group
from bridge.game.state.transaction import Transaction
from bridge.protocol.deliveries import Equip, Harm, Post, Resolved
from bridge.store.format import DeathDue, Entry, Landing, TokenRecord, WaitingDamage
from bridge.text.audience import Audience, Visibility
from bridge.text.cards import Card, Narrator, move_title
from bridge.translate import _
from engine import EDITIONS, N_, Action, Damage, Event, LiveDice, Move, Outcome, Wrestler

BY_THE_DM = N_("The DM overrules")
DAMAGE_WAITS = N_("The damage waits for the DM.")
_TYPED_DICE = N_("The DM typed in dice from the table.")
_NO_SUCH_FACE = N_("A typed number was not on its die, so that die was rolled.")
_LEFT_OVER = N_("Some of the dice that the DM typed were not called for.")


def title_of(entry: Entry, *, for_dm: bool) -> str:
    heading = entry.heading
    return (
        _(heading)
        if isinstance(heading, str)
        else move_title(Audience(entry.roles, for_dm), heading)
    )


def card_of(entry: Entry, *, for_dm: bool) -> Card:
    narrator = Narrator(Audience(entry.roles, for_dm), EDITIONS[entry.edition])
    events = entry.events if for_dm else public_events.public_events(entry)
    if entry.events and not events:
        return Card(_("For the DM"), ())
    card = narrator.card(title_of(entry, for_dm=for_dm), events, entry.notes)
    return replace(card, lines=(*card.lines, *dm_notes.lines(entry))) if for_dm else card


def card_id(epoch: str, entry: int) -> str:
    """Return a card's id: sixteen letters and digits, like Foundry's own."""
    return f"{epoch}{entry:08}"


def entry_number(card: str) -> int:
    return int(card[-8:]) if card[-8:].isdecimal() else 0


def harm(tx: Transaction, entry: int, who: str, amount: int) -> None:
    record = tx[who]
    if hit_points := record.info.write_back.hit_points:
        has_none = record.info.hp_is_blank or hit_points.unrolled_path
        assumed = record.wrestler.hp + amount if has_none else 0
        tx.deliver(Harm(record.info.actor, hit_points, amount, assumed), entry)


def _deal(tx: Transaction, entry: int, events: Iterable[Event]) -> list[str]:
    """Send the damage, or hold it for the DM. Return notes for the card."""
    amounts: Counter[str] = Counter()
    for event in events:
        if isinstance(event, Damage) and event.amount and not event.subdues:
            amounts[event.target] += event.amount
    notes = set()
    for who, amount in amounts.items():
        if not tx[who].info.write_back.hit_points:
            notes.add(N_("The token has no hit point bar, so take this damage off by hand."))
        elif tx.settings.damage_waits:
            notes.add(DAMAGE_WAITS)
            tx.add_prompt(WaitingDamage(entry, who, amount))
        else:
            harm(tx, entry, who, amount)
    return sorted(notes)


def _re_equip(tx: Transaction, entry: int, before: TokenRecord, after: Wrestler) -> None:
    write_back = before.info.write_back
    for item in sorted(before.wrestler.dropped ^ after.dropped):
        gear = getattr(write_back, item)
        if (how := write_back.equipping) and gear.in_hand:
            value, old = (how.off, how.on) if item in after.dropped else (how.on, how.off)
            tx.deliver(Equip(before.info.actor, gear.in_hand, how.path, value, old), entry)


def resolved_by(action: Action, heading: Move | str) -> Resolved | None:
    if isinstance(heading, str):
        return None
    success = action.succeeded or not action.ruleset.moves[heading.name].can_fail
    return Resolved(heading.name, heading.who, heading.target, success)


def typed_dice(action: Action) -> LiveDice:
    assert isinstance(action.dice, LiveDice)  # Only the odds roll any other kind.
    return action.dice


def _notes_on_dice(dice: LiveDice) -> list[str]:
    applies = {_TYPED_DICE: dice.used_given, _NO_SUCH_FACE: dice.rolled_over_given}
    return [note for note in applies if applies[note]]


def _post(entry: Entry, resolved: Resolved | None, *, amends: bool = False) -> Post:
    for_gms = not public_events.public_events(entry) or all(
        role.hidden for role in entry.roles.values()
    )
    card = Card("", ())  # It is worded from its entry when it is sent.
    if entry.seen_by is not None:
        return Post(entry.card_id, card, None, True, amends, () if for_gms else entry.seen_by)
    return Post(entry.card_id, card, None if entry.unseen_tries else resolved, for_gms, amends)


def _with_moves(post: Post, entry: Entry, several: Iterable[Resolved]) -> Post:
    known = set(entry.roles) if post.gm_only else public_events.noticed_in(entry)
    known -= set(entry.unseen_tries)
    return replace(post, several=tuple(each for each in several if each.who in known))


def amend(tx: Transaction, entry: Entry, several: Iterable[Resolved] = ()) -> None:
    """Store the entry as it is now, and reword its card."""
    tx.changes.entries[entry.number] = entry
    if entry.card_id:
        tx.deliver(_with_moves(_post(entry, None, amends=True), entry, several))


def _new_entry(
    tx: Transaction,
    group: Group,
    heading: Move | str,
    roles: Mapping[str, Visibility] | None = None,
) -> Entry:
    """Return the next entry of the history, with nothing in it yet."""
    tx.last_entry += 1
    return Entry(
        number=tx.last_entry,
        time=round(time.time(), 3),
        heading=heading,
        edition=next(iter(group.values())).info.edition,
        roles=dict(roles or tx.audience(group, for_dm=True).roles),
        events=[],
        notes=[],
        card_id="",
        before={},
    )


def _rounds_after(tx: Transaction, group: Group, action: Action) -> dict[str, dict[str, int]]:
    """Return the rounds that each wrestler is in after the action.

    Those with rounds still to play keep their own count, and whoever joins them takes it on.
    """
    apart = list(tx.groups(group))
    lagging = [each for each in apart if lags(each) and any(map(tx.is_busy, each))]
    if not lagging:
        return dict.fromkeys(group, rounds_now(group))
    rounds = {who: rounds_now(each) for each in apart for who in each}
    behind = {who for each in lagging for who in each}
    for who in group:
        for other in action[who].links():
            if (who in behind) != (other in behind):
                late, joiner = (who, other) if who in behind else (other, who)
                rounds |= dict.fromkeys(tx.group(joiner), rounds[late])
    return rounds


def _store_wrestlers(tx: Transaction, entry: Entry, group: Group, action: Action) -> None:
    rounds, spare = _rounds_after(tx, group, action), typed_dice(action).unused()
    for who, record in group.items():
        dice_left = record.dice_left if record.wrestler.waiting else spare
        tx[who] = replace(
            record,
            wrestler=action[who],
            revision=record.revision + 1,
            rounds=record.rounds | rounds[who],
            dice_left=dice_left if action[who].waiting else {},
            last_entry=entry.number if entry.before else record.last_entry,
        )
        _re_equip(tx, entry.number, record, action[who])


def add_entry(
    tx: Transaction,
    group: Group,
    action: Action,
    heading: Move | str,
    *,
    undoable: bool = True,
    continues: Entry | None = None,
    seen_by: tuple[str, ...] | None = None,
    several: Iterable[Resolved] = (),
) -> None:
    """Store the action's wrestlers and its entry, and queue its damage, prompts and card.

    `group` is as it was before the action. An entry that this `continues` is rewritten. Undo
    passes over one that is not `undoable`, unless the caller seals its wrestlers.
    """
    old = continues or replace(
        _new_entry(tx, group, heading), before=undo.save(group) if undoable else {}
    )
    old = undo.with_used_rulings(old, group, action)
    number, dice, waiting = old.number, typed_dice(action), action.fight.question()
    own = [
        Outcome("own_dice", who, detail=", ".join(map(str, faces)))
        for who, faces in dice.own_used.items()
    ]
    events, notes = [*old.events, *engine.without_declarations(action.events), *own], [*old.notes]
    if not waiting:
        events = engine.without_idle_modifiers(events)
        if continues and dice.spare():  # It is too late for a remark to whoever typed them.
            notes.append(_LEFT_OVER)
    _store_wrestlers(tx, old, group, action)
    notes += [*_notes_on_dice(dice), *_deal(tx, number, action.events)]
    for who, by, how in engine.displaced(action.events):
        origin, start = tx[by].info.place, tx[who].info.place
        asked = None if how == "flung" else round_of(tx.group(by))  # A fling may end the round.
        tx.add_prompt(
            Landing(number, by, who, how == "flung", origin, start, how == "shoved", asked)
        )
    for who, target in action.deaths_due:
        tx.add_prompt(DeathDue(number, who, target), secret_id=f"{target}@death")

    # A move that waits half-way for an answer is posted whole, once that comes.
    unfinished = waiting is not None and waiting[1].heading == heading
    entry = replace(
        old,
        heading=heading,
        roles=dict(tx.audience(group, for_dm=True).roles),
        events=events,
        notes=list(dict.fromkeys(notes)),
        card_id=card_id(tx.header.epoch, number) if events and not unfinished else "",
        seen_by=seen_by,
        unseen_tries=public_events.failed_tries(group, events),
    )
    entry = tx.changes.entries[number] = dm_notes.noted(tx, entry)
    if old.card_id:
        amend(tx, entry, several)
    elif entry.card_id:
        post = _post(entry, resolved_by(action, heading))
        tx.deliver(_with_moves(post, entry, several), number)
    if undoable and not continues:
        undo.add_to_step(tx, number)


def tell_the_dm(
    tx: Transaction,
    group: Group,
    heading: str,
    *warnings: Event,
    roles: Mapping[str, Visibility] | None = None,
) -> None:
    """Post a card for the GMs alone, which never blocks an Undo.

    `roles` names its creatures in place of the group, for tokens that may be gone.
    """
    entry = _new_entry(tx, group, heading, roles)
    card = card_id(tx.header.epoch, entry.number)
    entry = replace(entry, events=list(warnings), card_id=card, seen_by=())
    tx.changes.entries[entry.number] = entry
    tx.deliver(_post(entry, None), entry.number)
