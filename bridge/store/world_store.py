"""One world's rows.

A commit fills the next slot of `commits`, which costs the disk far less than a row in each of five
tables. When the slots are full, a checkpoint moves their changes into those tables. Reads see both.
"""

import heapq
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from contextvars import copy_context
from operator import attrgetter
from typing import Any, Self, TypeVar

import msgspec

from bridge.inputs.creature_fields import Stats
from bridge.protocol.world import World
from bridge.store.database import ENTRY_OF_DELIVERY, Database, damaged
from bridge.store.errors import StorageError
from bridge.store.format import (
    Changes,
    Entry,
    StoredDelivery,
    StoredReply,
    TokenRecord,
    WorldHeader,
)

Body = TypeVar("Body")
Result = TypeVar("Result")
Numbered = TypeVar("Numbered", Entry, StoredDelivery)

SLOTS = 100
_SLOT_BYTES = 4000  # What fits in one of SQLite's pages.

_BODIES: dict[str, type[Any]] = {
    "records": TokenRecord,
    "corrections": Stats,
    "entries": Entry,
    "deliveries": StoredDelivery,
    "requests": StoredReply,
}

_encode = msgspec.json.Encoder().encode
_second_thread = ThreadPoolExecutor(1)


def _slot_of(changes: Changes) -> bytes:
    """Padded, because SQLite overwrites a row of the same size without touching another page."""
    return _encode(changes).ljust(_SLOT_BYTES)


def _in_order(
    older: Iterator[tuple[int, Numbered]], recent: Mapping[int, Numbered]
) -> Iterator[Numbered]:
    kept = (body for number, body in older if number not in recent)
    return heapq.merge(kept, map(recent.__getitem__, sorted(recent)), key=attrgetter("number"))


class WorldStore:
    """It remembers the commits since the checkpoint, so only one may write to each world."""

    def __init__(self, database: Database, table_id: int) -> None:
        self._database = database
        self._id = table_id
        self._recent, self._filled = Changes(), 0
        query = "SELECT slot, body FROM commits WHERE table_id = ? ORDER BY slot"
        for _, changes in self._read(Changes, query):
            if changes:
                self._remember(changes)

    @classmethod
    def of(cls, database: Database, world: World) -> Self:
        """A copy of a world keeps the table's id but not the world's, so it gets its own rows."""
        key = (world.table, world.id)
        table_id = database.value("SELECT id FROM tables WHERE key = ? AND world = ?", *key)
        if table_id is None:
            with database.transaction() as sql:
                row = (*key, _encode(WorldHeader(world)))
                table_id = sql.execute("INSERT INTO tables VALUES (NULL, ?, ?, ?)", row).lastrowid
        return cls(database, table_id)

    @classmethod
    def all(cls, database: Database) -> list[Self]:
        rows = list(database.rows("SELECT id FROM tables ORDER BY id"))
        return [cls(database, table_id) for (table_id,) in rows]

    def _decode(self, kind: type[Body], body: bytes) -> Body:
        try:
            return msgspec.json.decode(body, type=kind)
        except (msgspec.DecodeError, UnicodeError, TypeError):
            raise damaged(self._database.path) from None

    def _read(self, kind: type[Body], query: str, *values: object) -> Iterator[tuple[Any, Body]]:
        with closing(self._database.rows(query, self._id, *values)) as rows:
            yield from ((key, self._decode(kind, body)) for key, body in rows)

    def _find(self, kind: type[Body], query: str, key: object) -> Body | None:
        body = self._database.value(query, self._id, key)
        return None if body is None else self._decode(kind, body)

    def header(self) -> WorldHeader:
        body = self._database.value("SELECT body FROM tables WHERE id = ?", self._id)
        older = self._decode(WorldHeader, body)
        return self._recent.header or older

    def records(self) -> dict[str, TokenRecord]:
        older = self._read(TokenRecord, "SELECT token, body FROM records WHERE table_id = ?")
        return {who: each for who, each in (dict(older) | self._recent.records).items() if each}

    def corrections(self) -> dict[str, Stats]:
        older = self._read(Stats, "SELECT subject, body FROM corrections WHERE table_id = ?")
        return dict(older) | self._recent.corrections

    def entry(self, number: int) -> Entry | None:
        query = "SELECT body FROM entries WHERE table_id = ? AND number = ?"
        return self._recent.entries.get(number) or self._find(Entry, query, number)

    def entries(self) -> Iterator[Entry]:
        query = "SELECT number, body FROM entries WHERE table_id = ? ORDER BY number"
        return _in_order(self._read(Entry, query), self._recent.entries)

    def deliveries_after(self, number: int) -> list[StoredDelivery]:
        query = "SELECT number, body FROM deliveries WHERE table_id = ? AND number > ? ORDER BY 1"
        found = _in_order(self._read(StoredDelivery, query, number), self._recent.deliveries)
        return [delivery for delivery in found if delivery.number > number]

    def deliveries_of(self, entry: int) -> list[StoredDelivery]:
        query = f"""SELECT number, body FROM deliveries INDEXED BY deliveries_of_entry
            WHERE table_id = ? AND {ENTRY_OF_DELIVERY} = ? ORDER BY 1"""
        found = _in_order(self._read(StoredDelivery, query, entry), self._recent.deliveries)
        return [delivery for delivery in found if delivery.entry == entry]

    def reply(self, key: str) -> StoredReply | None:
        query = "SELECT body FROM requests WHERE table_id = ? AND id = ?"
        return self._recent.replies.get(key) or self._find(StoredReply, query, key)

    def count_replies(self) -> int:
        query = "SELECT count(*) FROM requests WHERE table_id = ?"
        return int(self._database.value(query, self._id)) + len(self._recent.replies)

    def read_every_row(self) -> None:
        """Raises StorageError if one cannot be decoded."""
        self.header()
        for table, kind in _BODIES.items():
            deque(self._read(kind, f"SELECT 0, body FROM {table} WHERE table_id = ?"), maxlen=0)

    def last_entry(self) -> int:
        query = "SELECT max(number) FROM entries WHERE table_id = ?"
        return max([self._database.value(query, self._id) or 0, *self._recent.entries])

    def last_delivery(self) -> int:
        query = "SELECT max(number) FROM deliveries WHERE table_id = ?"
        return max([self._database.value(query, self._id) or 0, *self._recent.deliveries])

    def commit(
        self, changes: Changes, meanwhile: Callable[[], Result] | None = None
    ) -> Result | None:
        """Returns the result of `meanwhile`, which a second thread calls while the disk syncs.

        `meanwhile` may only read, and only memory: it runs on unheeded if the write fails.
        If it raises, the commit is taken back.
        """
        if not changes:
            return meanwhile() if meanwhile else None
        if self._filled >= SLOTS:
            self.checkpoint()
        body = _slot_of(changes)
        # Right before the write, as the two threads run side by side only once SQLite has it.
        work = _second_thread.submit(copy_context().run, meanwhile) if meanwhile else None
        self._write_next_slot(body)
        try:
            result = work.result() if work else None
        except Exception:
            with suppress(StorageError):  # The next commit would overwrite the slot too.
                self._write_next_slot(_slot_of(Changes()))
            raise
        self._remember(changes)
        return result

    def _write_next_slot(self, body: bytes) -> None:
        statement = """INSERT INTO commits VALUES (?, ?, ?)
            ON CONFLICT (table_id, slot) DO UPDATE SET body = excluded.body"""
        self._database.execute(statement, self._id, self._filled, body)

    def _remember(self, changes: Changes) -> None:
        self._recent.update(changes)
        self._filled += 1

    def checkpoint(self) -> None:
        with self._database.transaction() as sql:
            if header := self._recent.header:
                sql.execute("UPDATE tables SET body = ? WHERE id = ?", (_encode(header), self._id))
            for table, bodies in self._recent.by_table().items():
                for key, body in bodies.items():
                    if body is None:
                        sql.execute(
                            "DELETE FROM records WHERE table_id = ? AND token = ?", (self._id, key)
                        )
                    else:
                        sql.execute(
                            f"REPLACE INTO {table} VALUES (?, ?, ?)", (self._id, key, _encode(body))
                        )
            blank = _slot_of(Changes())
            sql.execute("UPDATE commits SET body = ? WHERE table_id = ?", (blank, self._id))
        self._recent, self._filled = Changes(), 0
