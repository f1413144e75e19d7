"""Files that the bridge must refuse, and leave as they are."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

import pytest

from bridge.store import database, files
from bridge.store.database import DURABLY, FILE_NAME, FORMAT, Database
from bridge.store.errors import StorageError
from bridge.store.lock import FolderInUseError, sole_use_of
from bridge.store.pairings import Pairings
from tests.harness import floor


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


@pytest.mark.parametrize("body", ["x'7b'", "x'ff'", "CAST(x'ff' AS TEXT)", "'[]'", "7"])
@pytest.mark.parametrize("table", ["tables", "records"])
async def test_a_damaged_row_is_never_read_as_something_else(game, table, body):
    await game.hold("ann", "orc")
    await game.bridge.stop()
    run(game.bridge.folder / FILE_NAME, f"UPDATE {table} SET body = {body}")
    await game.bridge.start()
    await game.connect()
    assert "was damaged" in game.prompt.text


def test_an_empty_file_becomes_a_database_that_commits_durably(tmp_path):
    (tmp_path / FILE_NAME).touch()
    with closing(Database.open(tmp_path)) as opened:
        pragmas = [
            opened.value(f"PRAGMA {name}") for name in ("journal_mode", "synchronous", "fullfsync")
        ]
    assert pragmas == ["truncate", 2, 1]


def test_the_benchmarks_floor_commits_as_the_store_does():
    assert floor.DURABLY == DURABLY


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


@pytest.mark.parametrize(
    "use", [Database.open, lambda folder: Database.snapshot(folder / FILE_NAME)]
)
def test_a_locked_file_is_blamed_on_the_program_that_holds_it(tmp_path, monkeypatch, use):
    monkeypatch.setattr(files, "_WAIT_FOR_LOCK_SECONDS", 0)
    Database.open(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as viewer:
        viewer.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StorageError, match="Another program has locked"):
            use(tmp_path)
    use(tmp_path).close()


@pytest.fixture
def ordinary_users_folder():
    """The administrator may write to any file, so he steps down for the test."""
    is_root = hasattr(os, "setresuid") and os.getuid() == 0
    if is_root:
        os.setresuid(65534, 65534, 0)
    try:
        with TemporaryDirectory() as folder:
            yield Path(folder)
    finally:
        if is_root:
            os.setresuid(0, 0, 0)


@pytest.mark.parametrize("journal", ["WAL", "TRUNCATE"])
def test_a_read_only_file_is_named_and_works_once_it_is_writable(ordinary_users_folder, journal):
    folder, path = ordinary_users_folder, ordinary_users_folder / FILE_NAME
    Database.open(folder).close()
    run(path, f"PRAGMA journal_mode = {journal}")
    path.chmod(0o444)
    Database.snapshot(path).close()
    with pytest.raises(StorageError, match=f"{FILE_NAME}. Turn off read-only"):
        Database.open(folder)
    path.chmod(0o644)
    with closing(Database.open(folder)) as opened:
        assert Pairings(opened).new_code()


@pytest.mark.skipif(os.name == "nt", reason="Elsewhere the path is only an odd name for a file.")
def test_sqlite_is_given_a_network_path_as_it_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = PureWindowsPath(r"\\nas\D&D 100%?\données")
    with closing(files.connect(path)) as connection:
        connection.execute("CREATE TABLE holds (who)")
    assert [file.name for file in tmp_path.iterdir()] == [str(path)]
