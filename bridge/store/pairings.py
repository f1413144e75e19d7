"""Short codes that work once, and the long tokens that they are exchanged for.

The tokens' hashes are also listed in a file of their own, which overrules the database. So no copy
that is put back revives a revoked token, and a lost database unpairs nobody.
"""

import hashlib
import os
import secrets
import time
from sqlite3 import Connection

from bridge.store.database import Database
from bridge.store.files import PAIRINGS_NAME

CODE_MINUTES = 30

_HASH_BYTES = 32
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # Nothing that looks like something else.


def _hash(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()


def _code_hash(typed: str) -> bytes:
    return _hash("".join(letter for letter in typed.upper() if letter.isalnum()))


def _tokens(sql: Connection) -> set[bytes]:
    return {each for (each,) in sql.execute("SELECT hash FROM secrets WHERE kind = 'token'")}


class Pairings:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._list = database.path.with_name(PAIRINGS_NAME)
        with database.transaction() as sql:
            if self._list.exists():
                self._apply_list(sql)
            elif _tokens(sql) or sql.execute("SELECT 1 FROM tables").fetchall():
                self._write_list(sql)

    def _apply_list(self, sql: Connection) -> None:
        with self._list.open("rb") as file:
            listed, known = set(iter(lambda: file.read(_HASH_BYTES), b"")), _tokens(sql)
        sql.executemany("DELETE FROM secrets WHERE hash = ?", zip(known - listed))
        sql.executemany("REPLACE INTO secrets VALUES (?, 'token', NULL)", zip(listed - known))

    def _write_list(self, sql: Connection) -> None:
        unfinished = self._list.with_suffix(".unfinished")
        with unfinished.open("wb") as file:
            file.write(b"".join(_tokens(sql)))
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(self._list)

    def new_code(self) -> str:
        code = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(2))
        now = time.time()
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM secrets WHERE expires < ?", (now,))
            row = (_code_hash(code), now + CODE_MINUTES * 60)
            sql.execute("INSERT INTO secrets VALUES (?, 'code', ?)", row)
        return code

    def has_live_code(self) -> bool:
        return bool(self._database.value("SELECT 1 FROM secrets WHERE expires >= ?", time.time()))

    def is_live(self, code: str) -> bool:
        query = "SELECT 1 FROM secrets WHERE hash = ? AND expires >= ?"
        return bool(self._database.value(query, _code_hash(code), time.time()))

    def exchange(self, code: str) -> str | None:
        """Return a new token, or None if the code is wrong, used or expired."""
        token = secrets.token_urlsafe(32)
        with self._database.transaction() as sql:
            spent = sql.execute(
                "DELETE FROM secrets WHERE hash = ? AND kind = 'code' AND expires >= ?",
                (_code_hash(code), time.time()),
            )
            if not spent.rowcount:
                return None
            sql.execute("INSERT INTO secrets VALUES (?, 'token', NULL)", (_hash(token),))
            self._write_list(sql)
        return token

    def admits(self, token: str) -> bool:
        query = "SELECT 1 FROM secrets WHERE hash = ? AND kind = 'token'"
        return bool(self._database.value(query, _hash(token)))

    def count(self) -> int:
        return int(self._database.value("SELECT count(*) FROM secrets WHERE kind = 'token'"))

    def revoke_all(self) -> None:
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM secrets")
            self._write_list(sql)
