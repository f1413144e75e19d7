"""A table's committed state, kept in memory beside its ledger."""

from collections import defaultdict
from random import Random

from bridge.sheets.model import Reading
from bridge.store.ledger import Changes, Ledger
from bridge.store.rows import Record
from engine.creature import Creature


class Table:
    def __init__(self, ledger: Ledger, random: Random) -> None:
        self.ledger = ledger
        self.random = random
        self.header = ledger.header()
        self.corrections = ledger.corrections()
        self.pending = ledger.parcels_after(self.header.acknowledged)
        self.last_entry = ledger.last_entry()
        self.last_parcel = ledger.last_parcel()
        self.records: dict[str, Record] = {}
        # Indexes, so that a move costs the same however many others are wrestling.
        self.tied_by: defaultdict[str, set[str]] = defaultdict(set)
        self.tokens_of: defaultdict[str, set[str]] = defaultdict(set)
        self.waiting: set[str] = set()
        self.readings: dict[bytes, tuple[Reading, Creature]] = {}
        """Of recent sheets, by a digest of all that went into each."""
        for who, record in ledger.records().items():
            self._file(who, record)

    def revision_of(self, who: str) -> int:
        return self.records[who].revision if who in self.records else 0

    def commit(self, changes: Changes) -> None:
        """Memory follows only once the disk has it. Raises StorageError."""
        self.ledger.commit(changes)
        self.header = changes.header or self.header
        self.corrections.update(changes.corrections)
        new = [parcel for parcel in changes.parcels.values() if parcel.number > self.last_parcel]
        self.pending = [p for p in self.pending + new if p.number > self.header.acknowledged]
        self.last_entry = max([self.last_entry, *changes.entries])
        self.last_parcel += len(new)
        for who, record in changes.records.items():
            self._unfile(who)
            if record:
                self._file(who, record)

    def _file(self, who: str, record: Record) -> None:
        self.records[who] = record
        self.tokens_of[record.figure.actor].add(who)
        for other in record.wrestler.ties():
            self.tied_by[other].add(who)
        if record.wrestler.waiting:
            self.waiting.add(who)

    def _unfile(self, who: str) -> None:
        if record := self.records.pop(who, None):
            self.tokens_of[record.figure.actor].discard(who)
            for other in record.wrestler.ties():
                self.tied_by[other].discard(who)
            self.waiting.discard(who)
