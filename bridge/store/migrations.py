"""All that is known of the stored formats of earlier releases, and the steps from each to the next.

The steps move rows as bytes, so they do not depend on today's structs.
"""

from pathlib import Path
from sqlite3 import Connection

import msgspec
from msgspec import Raw, Struct, field
from msgspec.structs import asdict

from bridge.store.files import parts_of
from bridge.store.schema import DELIVERIES_INDEX, FORMAT

# Places in the header of a SQLite file.
_JOURNAL_MARK, _USER_VERSION = slice(18, 20), slice(60, 64)
_ROLLBACK, _WAL = b"\1\1", b"\2\2"


def _header(path: Path, place: slice) -> bytes | None:
    if not path.exists():
        return None
    with path.open("rb") as file:
        return file.read(place.stop)[place]


def _log_of(path: Path) -> list[Path]:
    return [part for part in parts_of(path) if part.name.endswith(("-wal", "-shm"))]


def uses_wal(path: Path) -> bool:
    """Whether the file has a write-ahead log, in which format 1 kept its latest changes."""
    return bool(_log_of(path)) or _header(path, _JOURNAL_MARK) == _WAL


def stray_log(path: Path) -> list[Path]:
    """Return the log of a deleted or replaced file, which SQLite would apply to the new one."""
    return _log_of(path) if _header(path, _JOURNAL_MARK) in (None, _ROLLBACK) else []


def is_outdated(path: Path) -> bool:
    """Whether an earlier release wrote the file last, and so may still be running with it."""
    version = int.from_bytes(_header(path, _USER_VERSION) or b"")
    return _header(path, _JOURNAL_MARK) == _WAL or 0 < version < FORMAT


class _Commit(Struct):
    """A row of format 3's `commits`: the rows that one request changed, by SQL table."""

    header: Raw = Raw()
    records: dict[str, Raw] = {}
    corrections: dict[str, Raw] = {}
    entries: dict[int, Raw] = {}
    deliveries: dict[int, Raw] = {}
    requests: dict[str, Raw] = field(default_factory=dict, name="replies")


def _apply(sql: Connection, table_id: int, commit: _Commit) -> None:
    tables = asdict(commit)
    if header := bytes(tables.pop("header")):
        sql.execute("UPDATE tables SET body = ? WHERE id = ?", (header, table_id))
    for table, bodies in tables.items():
        rows = [(table_id, key, bytes(body)) for key, body in bodies.items()]
        sql.executemany(f"REPLACE INTO {table} VALUES (?, ?, ?)", rows)


def _fold_commits(sql: Connection) -> None:
    """Move each world's last 100 commits, which format 3 kept apart, into the other tables."""
    query = "SELECT table_id, slot, CAST(body AS BLOB) FROM commits ORDER BY table_id, slot"
    for table_id, slot, body in sql.execute(query).fetchall():
        try:
            commit = msgspec.json.decode(body, type=_Commit)
        except (msgspec.DecodeError, UnicodeError):
            # Kept as an unreadable record, so that its world is known to be damaged, and no other.
            commit = _Commit(records={f"commit {slot}": Raw(body)})
        _apply(sql, table_id, commit)
    sql.execute("DELETE FROM records WHERE body = CAST('null' AS BLOB)")
    sql.execute("DROP TABLE commits")


def migrate(sql: Connection, version: int) -> None:
    """Bring a database of an earlier format up to date, inside the caller's transaction."""
    sql.execute("DROP INDEX IF EXISTS deliveries_of_entry")  # Format 1 lacks it.
    if version == 3:
        _fold_commits(sql)
    sql.execute(DELIVERIES_INDEX)
    sql.execute(f"PRAGMA user_version = {FORMAT}")
