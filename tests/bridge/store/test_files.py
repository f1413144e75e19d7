"""Files that the bridge must refuse, and leave as they are."""

import sqlite3
from contextlib import closing

import pytest

from bridge.store import database
from bridge.store.database import FILE_NAME, FORMAT, Database, StorageError
from bridge.store.lock import FolderInUseError, sole_use_of
from tests.support.game import refused


def run(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def from_a_newer_version(path):
    run(path, f"PRAGMA user_version = {FORMAT + 1}")


def of_another_program(path):
    path.unlink()
    run(path, "CREATE TABLE recipes (name)")


def no_database(path):
    path.write_text("Dear diary. " * 100)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:6000])


def with_a_bad_page(path):
    ((page,),) = run(path, "SELECT rootpage FROM sqlite_master WHERE name = 'records'")
    ((size,),) = run(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * 64)


@pytest.mark.parametrize("is_large", [False, True])
@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (from_a_newer_version, "saved by a newer"),
        (of_another_program, "is damaged"),
        (no_database, "is damaged"),
        (cut_short, "is damaged"),
        (with_a_bad_page, "is damaged"),
    ],
)
def test_a_file_is_refused_untouched(tmp_path, monkeypatch, spoil, words, is_large):
    if is_large:
        monkeypatch.setattr(database, "_CHECK_WHOLE_BELOW", 0)
    Database.open(tmp_path).close()
    Database.open(tmp_path).close()
    path = tmp_path / FILE_NAME
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=words):
        Database.open(tmp_path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("body", ["x'7b'", "x'ff'", "'{}'", "7"])
async def test_a_damaged_row_keeps_its_table_shut(game, body):
    await game.hold("ann", "orc")
    await game.bridge.stop()
    run(game.bridge.folder / FILE_NAME, f"UPDATE records SET body = {body}")
    await game.bridge.start()
    with refused("storage", "is damaged"):
        await game.connect()


def test_an_empty_file_becomes_a_database_that_commits_durably(tmp_path):
    (tmp_path / FILE_NAME).touch()
    with closing(Database.open(tmp_path)) as opened:
        pragmas = [opened.value(f"PRAGMA {name}") for name in ("journal_mode", "synchronous")]
    assert pragmas == ["wal", 2]


def test_a_transaction_that_fails_leaves_nothing(tmp_path):
    def insert_twice():
        with opened.transaction() as sql:
            for _ in range(2):
                sql.execute("INSERT INTO secrets VALUES ('a', 'token', NULL)")

    with closing(Database.open(tmp_path)) as opened:
        with pytest.raises(StorageError):
            insert_twice()
        assert opened.value("SELECT count(*) FROM secrets") == 0


@pytest.mark.parametrize("folder", ["notes.txt", "notes.txt/data"])
def test_a_file_in_place_of_the_folder_is_named_as_the_cause(tmp_path, folder):
    (tmp_path / "notes.txt").write_text("Dear diary.")
    with pytest.raises(StorageError, match="A file is in the way"):
        Database.open(tmp_path / folder)
    assert (tmp_path / "notes.txt").read_text() == "Dear diary."


def test_a_folder_has_one_user_at_a_time(tmp_path):
    for _ in range(2):
        with sole_use_of(tmp_path), pytest.raises(FolderInUseError), sole_use_of(tmp_path):
            pass
