"""Short codes that work once, and the long tokens that they are exchanged for."""

import hashlib
import secrets
import time

from bridge.store.database import Database

CODE_MINUTES = 30

_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # Nothing that looks like something else.


def _hash(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()


def _code_hash(typed: str) -> bytes:
    return _hash("".join(letter for letter in typed.upper() if letter.isalnum()))


class Pairings:
    def __init__(self, database: Database) -> None:
        self._database = database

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

    def exchange(self, code: str) -> str | None:
        """A new token, or None if the code is wrong, used or expired."""
        token = secrets.token_urlsafe(32)
        with self._database.transaction() as sql:
            spent = sql.execute(
                "DELETE FROM secrets WHERE hash = ? AND kind = 'code' AND expires >= ?",
                (_code_hash(code), time.time()),
            )
            if not spent.rowcount:
                return None
            sql.execute("INSERT INTO secrets VALUES (?, 'token', NULL)", (_hash(token),))
        return token

    def admits(self, token: str) -> bool:
        query = "SELECT 1 FROM secrets WHERE hash = ? AND kind = 'token'"
        return bool(self._database.value(query, _hash(token)))

    def count(self) -> int:
        return int(self._database.value("SELECT count(*) FROM secrets WHERE kind = 'token'"))

    def revoke_all(self) -> None:
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM secrets")
