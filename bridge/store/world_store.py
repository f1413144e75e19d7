"""One world's rows. A commit is one SQL transaction, and a read is one SELECT."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing
from typing import Any, Self, TypeVar

import msgspec

from bridge.inputs.creature_fields import Stats
from bridge.protocol.world import World
from bridge.store.database import Database
from bridge.store.errors import damaged
from bridge.store.format import (
    Changes,
    Entry,
    StoredDelivery,
    StoredReply,
    TokenRecord,
    WorldHeader,
)
from bridge.store.schema import ENTRY_OF_DELIVERY

Body = TypeVar("Body")

_BODIES: dict[str, type[Any]] = {
    "records": TokenRecord,
    "corrections": Stats,
    "entries": Entry,
    "deliveries": StoredDelivery,
    "requests": StoredReply,
}

_encode = msgspec.json.Encoder().encode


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
        return self._decode(WorldHeader, body)

    def records(self) -> dict[str, TokenRecord]:
        return dict(self._read(TokenRecord, "SELECT token, body FROM records WHERE table_id = ?"))

    def corrections(self) -> dict[str, Stats]:
        return dict(self._read(Stats, "SELECT subject, body FROM corrections WHERE table_id = ?"))

    def entry(self, number: int) -> Entry | None:
        query = "SELECT body FROM entries WHERE table_id = ? AND number = ?"
        return self._find(Entry, query, number)

    def entries(self) -> Iterator[Entry]:
        query = "SELECT number, body FROM entries WHERE table_id = ? ORDER BY number"
        return (entry for _, entry in self._read(Entry, query))

    def deliveries_after(self, number: int) -> list[StoredDelivery]:
        query = "SELECT number, body FROM deliveries WHERE table_id = ? AND number > ? ORDER BY 1"
        return [delivery for _, delivery in self._read(StoredDelivery, query, number)]

    def deliveries_of(self, entry: int) -> list[StoredDelivery]:
        query = f"""SELECT number, body FROM deliveries INDEXED BY deliveries_of_entry
            WHERE table_id = ? AND {ENTRY_OF_DELIVERY} = ? ORDER BY 1"""
        return [delivery for _, delivery in self._read(StoredDelivery, query, entry)]

    def reply(self, key: str) -> StoredReply | None:
        query = "SELECT body FROM requests WHERE table_id = ? AND id = ?"
        return self._find(StoredReply, query, key)

    def count_replies(self) -> int:
        query = "SELECT count(*) FROM requests WHERE table_id = ?"
        return int(self._database.value(query, self._id))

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
        """Write all the changes durably, or raise StorageError and write none."""
        if not changes:
            return
        with self._database.transaction() as sql:
            if header := changes.header:
                sql.execute("UPDATE tables SET body = ? WHERE id = ?", (_encode(header), self._id))
            for table, bodies in changes.by_table().items():
                kept = {key: body for key, body in bodies.items() if body is not None}
                rows = [(self._id, key, _encode(body)) for key, body in kept.items()]
                sql.executemany(f"REPLACE INTO {table} VALUES (?, ?, ?)", rows)
            deleted = [(self._id, who) for who, record in changes.records.items() if not record]
            sql.executemany("DELETE FROM records WHERE table_id = ? AND token = ?", deleted)
