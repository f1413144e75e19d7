"""However a bridge of this release or the last one ended, nothing is lost."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from bridge.cli import commands
from bridge.store.database import FORMAT, Database
from bridge.store.errors import DamageError
from bridge.store.files import FILE_NAME, copies_in
from bridge.store.world_store import WorldStore

FORMAT_1 = Path(__file__).with_name("format-1.sqlite3")
ENTRIES = "SELECT count(*) FROM entries"


def read(file, query):
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as connection:
        return connection.execute(query).fetchone()[0]


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def old_bridge(tmp_path):
    """A connection as 1.0.0 held it, with everything still in the write-ahead log."""
    (tmp_path / "running").mkdir()
    with (
        closing(sqlite3.connect(f"{FORMAT_1.as_uri()}?immutable=1", uri=True)) as sample,
        closing(sqlite3.connect(tmp_path / "running" / FILE_NAME)) as connection,
    ):
        connection.execute("PRAGMA journal_mode = WAL")
        sample.backup(connection)
        yield connection


@pytest.fixture
def window_closed(old_bridge, tmp_path):
    return shutil.copytree(tmp_path / "running", tmp_path / "window closed")


@pytest.fixture
def stopped(old_bridge, tmp_path):
    old_bridge.close()
    return tmp_path / "running"


@pytest.fixture
def killed_in_a_commit(tmp_path):
    (tmp_path / "running").mkdir()
    shutil.copy(FORMAT_1, tmp_path / "running" / FILE_NAME)
    with closing(Database.open(tmp_path / "running")) as database, database.transaction() as sql:
        sql.execute("PRAGMA cache_size = 1")  # So that half of it reaches the file.
        sql.execute("DELETE FROM entries")
        sql.execute("UPDATE requests SET body = zeroblob(9000)")
        return shutil.copytree(tmp_path / "running", tmp_path / "killed")


@pytest.fixture(params=["window_closed", "stopped", "killed_in_a_commit"])
def folder(request):
    return request.getfixturevalue(request.param)


async def test_the_one_file_is_whole_between_requests(game, tmp_path):
    await game.hold("ann", "orc")
    with closing(Database.snapshot(Path(shutil.copy(game.bridge.database.path, tmp_path)))) as copy:
        assert WorldStore.all(copy)[0].records()["ann"].wrestler.grips


def test_it_opens_whole_as_one_file_with_a_copy_from_before_the_migration(folder, tmp_path):
    with closing(Database.open(folder)):
        alone = Path(shutil.copy(folder / FILE_NAME, tmp_path))
    Database.open(folder).close()
    (copy,) = copies_in(folder)
    assert [read(file, "PRAGMA user_version") for file in (alone, copy)] == [FORMAT, 1]
    assert read(alone, ENTRIES) == read(copy, ENTRIES) == read(FORMAT_1, ENTRIES) > 0
    assert list(copy.parent.iterdir()) == [copy]


@pytest.mark.parametrize(
    ("command", "words"), [(["history"], "Bob: Disarm"), (["doctor", "--port", "0"], "is sound")]
)
def test_a_command_that_only_reads_sees_it_all_and_changes_no_file(folder, command, words):
    before = contents(folder)
    assert words in CliRunner().invoke(commands, [*command, "--data-dir", str(folder)]).stdout
    assert contents(folder) == before


def test_pair_does_not_migrate_under_an_older_bridge(old_bridge, tmp_path):
    result = CliRunner().invoke(commands, ["pair", "--data-dir", str(tmp_path / "running")])
    assert (result.exit_code, old_bridge.execute("PRAGMA user_version").fetchone()) == (1, (1,))
    assert "start this one" in result.stderr


def test_a_file_that_was_copied_without_its_log_is_not_taken_for_a_new_one(window_closed):
    (window_closed / f"{FILE_NAME}-wal").unlink()
    with pytest.raises(DamageError):
        Database.open(window_closed)


async def test_a_slow_reader_does_not_hold_up_play(game):
    await game.hold("ann", "orc")
    await game.act("drop", "guard1")
    with closing(Database.snapshot(game.bridge.database.path)) as reader:
        entries = WorldStore.all(reader)[0].entries()
        next(entries)
        await game.act("drop", "bob")
        assert [entry.number for entry in entries] == [2]
