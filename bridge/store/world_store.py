"""One world's rows: reading them, and writing a request's changes in one transaction."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

import msgspec

from bridge.inputs.creature_fields import Stats
from bridge.protocol.world import World
from bridge.store.database import ENTRY_OF_DELIVERY, Database, damaged
from bridge.store.format import Entry, StoredDelivery, StoredReply, TokenRecord, WorldHeader

Body = TypeVar("Body")

_encode = msgspec.json.Encoder().encode


@dataclass
class Changes:
    header: WorldHeader | None = None
    records: dict[str, TokenRecord | None] = field(default_factory=dict)
    corrections: dict[str, Stats] = field(default_factory=dict)
    entries: dict[int, Entry] = field(default_factory=dict)
    deliveries: dict[int, StoredDelivery] = field(default_factory=dict)
    replies: dict[str, StoredReply] = field(default_factory=dict)


_BODIES: dict[str, type[Any]] = {
    "records": TokenRecord,
    "corrections": Stats,
    "entries": Entry,
    "deliveries": StoredDelivery,
    "requests": StoredReply,
}


class WorldStore:
    def __init__(self, database: Database, table_id: int) -> None:
        self._database = database
        self._id = table_id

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
        rows = database.rows("SELECT id FROM tables ORDER BY id")
        return [cls(database, table_id) for (table_id,) in rows]

    def _read(self, kind: type[Body], query: str, *values: object) -> Iterator[tuple[Any, Body]]:
        for key, body in self._database.rows(query, self._id, *values):
            try:
                yield key, msgspec.json.decode(body, type=kind)
            except (msgspec.DecodeError, UnicodeError, TypeError):
                raise damaged(self._database.path) from None

    def _bodies(self, kind: type[Body], query: str, *values: object) -> list[Body]:
        return [body for _, body in self._read(kind, query, *values)]

    def header(self) -> WorldHeader:
        return self._bodies(WorldHeader, "SELECT id, body FROM tables WHERE id = ?")[0]

    def records(self) -> dict[str, TokenRecord]:
        return dict(self._read(TokenRecord, "SELECT token, body FROM records WHERE table_id = ?"))

    def corrections(self) -> dict[str, Stats]:
        return dict(self._read(Stats, "SELECT subject, body FROM corrections WHERE table_id = ?"))

    def entry(self, number: int) -> Entry | None:
        query = "SELECT number, body FROM entries WHERE table_id = ? AND number = ?"
        return next(iter(self._bodies(Entry, query, number)), None)

    def entries(self) -> Iterator[Entry]:
        query = "SELECT number, body FROM entries WHERE table_id = ? ORDER BY number"
        return (entry for _, entry in self._read(Entry, query))

    def deliveries_after(self, number: int) -> list[StoredDelivery]:
        query = "SELECT number, body FROM deliveries WHERE table_id = ? AND number > ? ORDER BY 1"
        return self._bodies(StoredDelivery, query, number)

    def deliveries_of(self, entry: int) -> list[StoredDelivery]:
        query = f"""SELECT number, body FROM deliveries INDEXED BY deliveries_of_entry
            WHERE table_id = ? AND {ENTRY_OF_DELIVERY} = ? ORDER BY 1"""
        return self._bodies(StoredDelivery, query, entry)

    def reply(self, request_id: str) -> StoredReply | None:
        query = "SELECT id, body FROM requests WHERE table_id = ? AND id = ?"
        return next(iter(self._bodies(StoredReply, query, request_id)), None)

    def read_every_row(self) -> None:
        """Raises StorageError if one cannot be decoded."""
        self.header()
        for table, kind in _BODIES.items():
            deque(self._read(kind, f"SELECT 0, body FROM {table} WHERE table_id = ?"), maxlen=0)

    def last_entry(self) -> int:
        query = "SELECT max(number) FROM entries WHERE table_id = ?"
        return self._database.value(query, self._id) or 0

    def last_delivery(self) -> int:
        query = "SELECT max(number) FROM deliveries WHERE table_id = ?"
        return self._database.value(query, self._id) or 0

    def commit(self, changes: Changes) -> None:
        keyed: dict[str, dict[Any, Any]] = {
            "records": changes.records,
            "corrections": changes.corrections,
            "entries": changes.entries,
            "deliveries": changes.deliveries,
            "requests": changes.replies,
        }
        if not changes.header and not any(keyed.values()):
            return
        with self._database.transaction() as sql:
            if changes.header:
                sql.execute(
                    "UPDATE tables SET body = ? WHERE id = ?", (_encode(changes.header), self._id)
                )
            for table, bodies in keyed.items():
                for key, body in bodies.items():
                    if body is None:
                        sql.execute(
                            "DELETE FROM records WHERE table_id = ? AND token = ?", (self._id, key)
                        )
                    else:
                        sql.execute(
                            f"REPLACE INTO {table} VALUES (?, ?, ?)", (self._id, key, _encode(body))
                        )
