"""One world's rows. A commit is one SQL transaction, and a read is one SELECT."""

from collections.abc import Container, Iterator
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
from bridge.store.schema import ENTRY_OF_DELIVERY, REINDEX
from engine import N_

Body = TypeVar("Body")

WorldKey = tuple[str, str]
"""A world's `table` and `id`."""

UNKNOWN_TIME = 0.0

_TABLES: dict[str, tuple[str, type[Any]]] = {
    "records": ("token", TokenRecord),
    "corrections": ("subject", Stats),
    "entries": ("number", Entry),
    "deliveries": ("number", StoredDelivery),
    "requests": ("id", StoredReply),
}
"""The key and the body of each SQL table that has many rows for a world."""
_SET_HEADER = "UPDATE tables SET body = ? WHERE id = ?"

_encode = msgspec.json.Encoder().encode


def _decoded(kind: type[Body], body: bytes) -> Body | None:
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeError, TypeError):
        return None


def _is_misnamed(who: str, record: TokenRecord, tokens: Container[str]) -> bool:
    """Whether damage to a token's name has left a record that decodes, but fits no fight."""
    holders = {grip.holder for grip in record.wrestler.all_grips}
    return bool(holders - {who}) or any(each not in tokens for each in record.wrestler.links())


def _blank_entry(number: int) -> Entry:
    """Return a placeholder for a damaged entry. It has no card, and cannot be undone."""
    return Entry(number, UNKNOWN_TIME, N_("A damaged entry"), "classic", {}, [], [], "", {})


class WorldStore:
    def __init__(self, database: Database, table_id: int) -> None:
        self._database = database
        self._id = table_id

    @classmethod
    def of(cls, database: Database, world: World) -> Self:
        """Find or add a world. A copy of a world has an id of its own, and so its own rows."""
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
        if (decoded := _decoded(kind, body)) is None:
            raise damaged(self._database.path)
        return decoded

    def _read(self, kind: type[Body], query: str, *values: object) -> Iterator[tuple[Any, Body]]:
        for key, body in list(self._database.rows(query, self._id, *values)):
            yield key, self._decode(kind, body)

    def _rows(self, table: str) -> Iterator[tuple[Any, bytes]]:
        query = f"SELECT {_TABLES[table][0]}, body FROM {table} WHERE table_id = ? ORDER BY 1"
        return self._database.rows(query, self._id)

    def key(self) -> WorldKey:
        ((table, world),) = self._database.rows(
            "SELECT key, world FROM tables WHERE id = ?", self._id
        )
        return table, world

    def _header_body(self) -> Any:
        return self._database.value("SELECT body FROM tables WHERE id = ?", self._id)

    def header(self) -> WorldHeader:
        return self._decode(WorldHeader, self._header_body())

    def world(self) -> World:
        """Return the world. If its header is damaged, its id stands in for its title."""
        header, (table, name) = _decoded(WorldHeader, self._header_body()), self.key()
        return header.world if header else World(table, name, name, "unknown")

    def records(self) -> dict[str, TokenRecord]:
        if self._misnamed_records():
            raise damaged(self._database.path)
        return dict(self._read(TokenRecord, "SELECT token, body FROM records WHERE table_id = ?"))

    def _misnamed_records(self) -> list[str]:
        header = _decoded(WorldHeader, self._header_body())
        if header and header.mended:  # Its holds are about to be read back from the map.
            return []
        found = {who: _decoded(TokenRecord, body) for who, body in self._rows("records")}
        return [who for who, each in found.items() if each and _is_misnamed(who, each, found)]

    def corrections(self) -> dict[str, Stats]:
        return dict(self._read(Stats, "SELECT subject, body FROM corrections WHERE table_id = ?"))

    def entry(self, number: int) -> Entry | None:
        query = "SELECT body FROM entries WHERE table_id = ? AND number = ?"
        body = self._database.value(query, self._id, number)
        return None if body is None else _decoded(Entry, body) or _blank_entry(number)

    def entries(self) -> Iterator[Entry]:
        for number, body in self._rows("entries"):
            yield _decoded(Entry, body) or _blank_entry(number)

    def deliveries_after(self, number: int) -> list[StoredDelivery]:
        query = "SELECT number, body FROM deliveries WHERE table_id = ? AND number > ? ORDER BY 1"
        return [delivery for _, delivery in self._read(StoredDelivery, query, number)]

    def deliveries_of(self, entry: int) -> list[StoredDelivery]:
        query = f"""SELECT number, body FROM deliveries INDEXED BY deliveries_of_entry
            WHERE table_id = ? AND {ENTRY_OF_DELIVERY} = ? ORDER BY 1"""
        return [delivery for _, delivery in self._read(StoredDelivery, query, entry)]

    def reply(self, key: str) -> StoredReply | None:
        query = "SELECT body FROM requests WHERE table_id = ? AND id = ?"
        body = self._database.value(query, self._id, key)
        return None if body is None else self._decode(StoredReply, body)

    def count_replies(self) -> int:
        query = "SELECT count(*) FROM requests WHERE table_id = ?"
        return int(self._database.value(query, self._id))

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
                sql.execute(_SET_HEADER, (_encode(header), self._id))
            for table, bodies in changes.by_table().items():
                kept = {key: body for key, body in bodies.items() if body is not None}
                rows = [(self._id, key, _encode(body)) for key, body in kept.items()]
                sql.executemany(f"REPLACE INTO {table} VALUES (?, ?, ?)", rows)
            deleted = [(self._id, who) for who, record in changes.records.items() if not record]
            sql.executemany("DELETE FROM records WHERE table_id = ? AND token = ?", deleted)

    def damaged_rows(self) -> list[tuple[str, Any]]:
        """Return the SQL table and key of each row that cannot be used."""
        found = [] if _decoded(WorldHeader, self._header_body()) else [("tables", self._id)]
        for table, (_, kind) in _TABLES.items():
            found += [
                (table, key) for key, body in self._rows(table) if _decoded(kind, body) is None
            ]
        return found + [("records", who) for who in self._misnamed_records()]

    def drop_damaged_rows(self) -> None:
        """Blank damaged history, and delete other damaged rows.

        If the present state is hit, the header starts anew, so holds are read back from the map.
        """
        header = _decoded(WorldHeader, self._header_body())
        with self._database.transaction() as sql:
            sql.execute(REINDEX)
            for table, key in self.damaged_rows():
                if table in ("entries", "requests"):
                    blank = _blank_entry(key) if table == "entries" else StoredReply(key)
                    sql.execute(
                        f"REPLACE INTO {table} VALUES (?, ?, ?)", (self._id, key, _encode(blank))
                    )
                elif table != "tables":
                    query = f"DELETE FROM {table} WHERE table_id = ? AND {_TABLES[table][0]} = ?"
                    sql.execute(query, (self._id, key))
                    if header and (table != "deliveries" or key > header.acknowledged):
                        header = None
            header = header or WorldHeader(
                self.world(), acknowledged=self.last_delivery(), mended=True
            )
            sql.execute(_SET_HEADER, (_encode(header), self._id))

    def replace_with(self, other: Self) -> None:
        """Replace all this world's rows with those of a world in another database."""
        with self._database.transaction() as sql:
            sql.execute(REINDEX)
            sql.execute(_SET_HEADER, (other._header_body(), self._id))
            for table in _TABLES:
                sql.execute(f"DELETE FROM {table} WHERE table_id = ?", (self._id,))
                rows = ((self._id, *row) for row in other._rows(table))
                sql.executemany(f"INSERT INTO {table} VALUES (?, ?, ?)", rows)
