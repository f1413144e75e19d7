"""What a card adds for the DM alone: new doubts about a sheet, and riders to rule on."""

from collections.abc import Iterator

from msgspec.structs import replace

from bridge.game.state.transaction import Transaction
from bridge.store.format import Entry
from bridge.text.audience import Audience
from bridge.text.cards import Line
from engine import N_, Began, HitRoll, Move, Turn

_CHECK = N_("Check the wrestling sheet of {who}. {doubts}")
_RULE_ON = N_("On the sheet of {who}, for you to rule on:")


def _attackers(entry: Entry) -> Iterator[str]:
    for each in (entry.heading, *entry.events):
        match each:
            case HitRoll("strike" | "free_attack", roll):
                yield roll.who
            case Move() | Began() | Turn():
                move = each if isinstance(each, Move) else each.move
                if move.name in ("strike", "seize"):
                    yield move.who


def _untold_doubts(tx: Transaction, who: str) -> tuple[str, ...]:
    """Mark a wrestler's doubts as told, and return those that are new for his actor."""
    record = tx[who]
    doubts, actor = record.info.doubts, record.info.base_actor
    if doubts == record.doubts_told:
        return ()
    everyone = filter(None, (tx.state.records | tx.changes.records).values())
    alike = [each for each in everyone if actor and each.info.base_actor == actor]
    told = {doubt for each in (record, *alike) for doubt in each.doubts_told}
    tx.change(who, doubts_told=doubts)
    return tuple(doubt for doubt in doubts if doubt not in told)


def noted(tx: Transaction, entry: Entry) -> Entry:
    """Return the entry with its doubts and riders. A pack's shared riders are listed once."""
    if not entry.events:
        return entry
    doubts = {who: new for who in entry.roles if (new := _untold_doubts(tx, who))}
    packs = {tx[who].info.riders: who for who in reversed([*_attackers(entry)]) if tx.get(who)}
    riders = {who: each for each, who in reversed(packs.items()) if each}
    return replace(entry, doubts=entry.doubts | doubts, riders=riders)


def lines(entry: Entry) -> Iterator[Line]:
    say = Audience(entry.roles, for_dm=True).say
    for who, riders in entry.riders.items():
        yield Line("ruling", say(_RULE_ON, who), folds=tuple((r.name, r.text) for r in riders))
    for who, doubts in entry.doubts.items():
        yield Line("doubt", say(_CHECK, who, doubts=" ".join(doubts)))
