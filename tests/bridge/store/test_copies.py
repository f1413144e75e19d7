"""The automatic copies, and `restore`."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from bridge.cli import commands, startup_offers
from bridge.protocol import commands as asks
from bridge.store import copies
from bridge.store.database import Database
from bridge.store.errors import DamageError
from bridge.store.files import FILE_NAME, copies_in
from bridge.store.lock import sole_use_of
from bridge.store.world_store import WorldStore


@pytest.fixture
def copy_on(bridge, monkeypatch):
    """Lets the bridge look on this day of May. Returns the days that have a copy."""

    def copy_on(day):
        monkeypatch.setattr(copies, "date", SimpleNamespace(today=lambda: date(2030, 5, day)))
        copies.keep_daily_copy(bridge.folder)
        return [int(copy.stem[-2:]) for copy in copies_in(bridge.folder)]

    return copy_on


@pytest.fixture
async def folder(game, copy_on, tmp_path):
    """With no bridge running: copies with one and two entries, and a file with three."""
    await game.hold("ann", "orc")
    copy_on(1)
    await game.act("drop", "guard1")
    copy_on(2)
    await game.act("drop", "bob")
    return shutil.copytree(game.bridge.folder, tmp_path / "stopped")


def run(folder, *arguments):
    return CliRunner().invoke(commands, [*map(str, arguments), "--data-dir", str(folder)])


def entries_in(folder):
    with closing(Database.open(folder)) as database:
        return sum(len(list(store.entries())) for store in WorldStore.all(database))


async def test_each_day_of_play_gets_one_copy_and_the_last_seven_are_kept(game, copy_on):
    assert copy_on(1) == []
    for day in range(2, 11):
        await game.ask(asks.Correct("ann", "token", {"strength": day + 3}), "ann")
        copy_on(day)
    assert copy_on(11) == [10, 9, 8, 7, 6, 5, 4]


async def test_a_damaged_file_is_not_copied(game, copy_on):
    await game.hold("ann", "orc")
    store = game.bridge.database
    store.value("PRAGMA writable_schema = ON")
    store.value("UPDATE sqlite_master SET rootpage = 2 WHERE name = 'deliveries'")
    with pytest.raises(DamageError):
        copy_on(1)
    assert not copies_in(game.bridge.folder)


@pytest.mark.parametrize("table", ["tables", "records", "entries", "requests"])
def test_a_row_that_cannot_be_read_is_neither_copied_nor_put_back(folder, monkeypatch, table):
    monkeypatch.setattr(copies, "date", SimpleNamespace(today=lambda: date(2030, 5, 3)))
    for file in (folder / FILE_NAME, copies_in(folder)[0]):
        with closing(sqlite3.connect(file)) as connection, connection:
            connection.execute(f"UPDATE {table} SET body = substr(body, 2)")
    with pytest.raises(DamageError):
        copies.keep_daily_copy(folder)
    run(folder, "restore")
    assert entries_in(folder) == 1


@pytest.mark.parametrize("remains", [b"", b"Dear diary." * 100])
def test_the_cure_that_the_damaged_message_names_works_and_destroys_nothing(folder, remains):
    (folder / FILE_NAME).write_bytes(remains)
    assert 'Run the "restore" command' in run(folder, "pair").stderr
    assert run(folder, "restore").exit_code == 0
    (kept,) = folder.glob(f"copies/replaced-*/{FILE_NAME}")
    assert (entries_in(folder), kept.read_bytes()) == (2, remains)


def test_a_damaged_copy_is_passed_over_and_refused_by_name(folder):
    copies_in(folder)[0].write_bytes(b"Dear diary." * 100)
    assert "Name another copy" in run(folder, "restore", "2030-05-02").stderr
    assert entries_in(folder) == 3
    run(folder, "restore")
    assert entries_in(folder) == 1


def test_a_copy_is_chosen_from_the_list_and_that_can_be_taken_back(folder):
    oldest = run(folder, "restore", "--list").stdout.splitlines()[-1].partition(",")[0]
    run(folder, "restore", oldest)
    assert entries_in(folder) == 1
    (replaced,) = folder.glob("copies/replaced-*")
    run(folder, "restore", replaced.name)
    assert entries_in(folder) == 3


def test_a_backup_of_the_whole_folder_can_be_named(folder, tmp_path):
    run(tmp_path / "new computer", "restore", folder)
    assert entries_in(tmp_path / "new computer") == 3


def test_the_newest_copy_is_known_after_the_folder_was_copied_in_any_order(folder):
    os.utime(folder / "copies/2030-05-02.sqlite3", (1e9, 1e9))
    assert "saved on 2030-05-02" in run(folder, "restore").stdout
    assert entries_in(folder) == 2


@pytest.fixture
def killed(folder, tmp_path):
    """As 1.0.0 left it, with a write-ahead log. This one holds the loss of every entry."""
    with closing(Database.open(folder)) as database:
        database.value("PRAGMA journal_mode = WAL")
        database.value("DELETE FROM entries")
        return shutil.copytree(folder, tmp_path / "killed")


def test_a_left_over_log_is_not_played_over_the_copy(killed):
    run(killed, "restore")
    assert entries_in(killed) == 2


def test_a_copy_that_is_pasted_back_by_hand_is_used_and_the_old_log_kept(killed):
    log = (killed / f"{FILE_NAME}-wal").read_bytes()
    shutil.copy(copies_in(killed)[0], killed / FILE_NAME)
    assert "No fights yet" not in run(killed, "history").stdout
    assert entries_in(killed) == 2
    assert [kept.read_bytes() for kept in killed.glob("copies/replaced-*/*-wal")] == [log]


def test_the_log_of_a_file_that_was_moved_away_is_kept(killed):
    (killed / FILE_NAME).unlink()
    assert (entries_in(killed), len(list(killed.glob("copies/replaced-*/*-wal")))) == (0, 1)


@pytest.mark.parametrize("command", [["history"], ["pair"], ["doctor", "--port", "0"]])
def test_a_file_that_has_gone_is_not_taken_for_one_that_never_was(folder, command):
    (folder / FILE_NAME).unlink()
    assert f"{FILE_NAME} is missing" in run(folder, *command).output


@pytest.mark.parametrize(("at_keyboard", "yes"), [(True, True), (True, False), (False, False)])
def test_the_bridge_does_not_start_afresh_in_silence(folder, monkeypatch, capsys, at_keyboard, yes):
    (folder / FILE_NAME).unlink()
    monkeypatch.setattr(startup_offers, "can_ask", lambda: at_keyboard)
    monkeypatch.setattr(startup_offers, "hear_yes", lambda: yes)
    startup_offers.open_or_offer_copy(folder).close()
    is_warned = '"restore"' in capsys.readouterr().err
    assert (entries_in(folder), is_warned) == ((2, False) if yes else (0, True))


def test_nothing_is_put_back_under_a_running_bridge(folder):
    with sole_use_of(folder):
        assert "The bridge is running" in run(folder, "restore").stderr
    assert entries_in(folder) == 3


@pytest.mark.parametrize(("copy", "words"), [([], "no sound copy"), (["typo"], "no file")])
def test_with_nothing_to_put_back_nothing_is_made(tmp_path, copy, words):
    assert words in run(tmp_path / "mistyped", "restore", *copy).stderr
    assert not list(tmp_path.iterdir())


def test_a_dm_at_the_keyboard_is_offered_the_newest_copy(folder, monkeypatch):
    (folder / FILE_NAME).write_bytes(b"Dear diary." * 100)
    monkeypatch.setattr(startup_offers, "can_ask", lambda: True)
    monkeypatch.setattr(startup_offers, "hear_yes", iter([False, True]).__next__)
    with pytest.raises(DamageError):
        startup_offers.open_or_offer_copy(folder)
    startup_offers.open_or_offer_copy(folder).close()
    assert entries_in(folder) == 2
