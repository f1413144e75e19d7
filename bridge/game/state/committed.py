"""A world's committed state, kept in memory beside its store."""

from collections import defaultdict
from random import Random

from bridge.sheets.types import ParsedSheet
from bridge.store.format import NO_COMBAT, Changes, TokenRecord
from bridge.store.world_store import WorldStore
from engine import Creature

Group = dict[str, TokenRecord]
"""Wrestlers who are linked by holds, teams or a question."""


def attacked_in(record: TokenRecord | None) -> str | None:
    """Return the token's combat if it has spent an attack this round, or else None."""
    if not record or not record.wrestler.round.attacks_spent:
        return None
    clock = record.info.clock
    return clock.combat if clock and clock.round and not clock.idle else NO_COMBAT


class GameState:
    def __init__(self, store: WorldStore, random: Random) -> None:
        self.store = store
        self.random = random
        self.header = store.header()
        self.corrections = store.corrections()
        self.pending = store.deliveries_after(self.header.acknowledged)
        self.last_entry = store.last_entry()
        self.last_delivery = store.last_delivery()
        self.records: dict[str, TokenRecord] = {}
        # Indexes, so that a move costs the same however many others are wrestling.
        self.linked_by: defaultdict[str, set[str]] = defaultdict(set)
        self.tokens_of: defaultdict[str, set[str]] = defaultdict(set)
        self.attackers: defaultdict[str, set[str]] = defaultdict(set)
        self.waiting: set[str] = set()
        self.parsed_sheets: dict[bytes, tuple[ParsedSheet, Creature]] = {}
        """Recently parsed sheets, by a digest of all that went into each."""
        for who, record in store.records().items():
            self._index(who, record)

    def revision_of(self, who: str) -> int:
        return self.records[who].revision if who in self.records else 0

    def commit(self, changes: Changes) -> None:
        """Write the changes to the store, and only then to memory. Raises StorageError."""
        self.store.commit(changes)
        self.header = changes.header or self.header
        self.corrections.update(changes.corrections)
        new = [
            delivery
            for delivery in changes.deliveries.values()
            if delivery.number > self.last_delivery
        ]
        self.pending = [p for p in self.pending + new if p.number > self.header.acknowledged]
        self.last_entry = max([self.last_entry, *changes.entries])
        self.last_delivery += len(new)
        for who, record in changes.records.items():
            self._unindex(who)
            if record:
                self._index(who, record)

    def _index(self, who: str, record: TokenRecord) -> None:
        self.records[who] = record
        self.tokens_of[record.info.actor].add(who)
        for other in record.wrestler.links():
            self.linked_by[other].add(who)
        if (combat := attacked_in(record)) is not None:
            self.attackers[combat].add(who)
        if record.wrestler.waiting:
            self.waiting.add(who)

    def _unindex(self, who: str) -> None:
        if record := self.records.pop(who, None):
            self.tokens_of[record.info.actor].discard(who)
            for other in record.wrestler.links():
                self.linked_by[other].discard(who)
            if (combat := attacked_in(record)) is not None:
                self.attackers[combat].discard(who)
            self.waiting.discard(who)
