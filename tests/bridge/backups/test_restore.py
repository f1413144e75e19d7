"""`restore`, and the offer of a copy at the start."""

import os
import shutil
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest

from bridge.cli import console, startup_offers
from bridge.cli.subcommands import restore
from bridge.store.database import Database
from bridge.store.errors import DamageError
from bridge.store.files import FILE_NAME, PAIRINGS_NAME, copies_in
from bridge.store.lock import sole_use_of
from bridge.store.pairings import Pairings
from tests.support.data_folder import doctors_finding, entries_in, run


def test_a_sound_and_newer_file_is_not_rolled_back_unasked(folder):
    result = run(folder, "restore")
    for words in ("Now: Keep (3 entries", "The copy: Keep (2 entries", "--yes"):
        assert words in result.stderr
    assert (result.exit_code, entries_in(folder)) == (1, 3)
    assert (run(folder, "restore", "--yes").exit_code, entries_in(folder)) == (0, 2)


@pytest.mark.parametrize(("typed", "entries"), [(b"\n", 3), (b"n\n", 3), (b"", 3), (b"Y\n", 2)])
def test_a_dm_at_the_keyboard_must_say_yes_to_that(folder, monkeypatch, typed, entries):
    keyboard = SimpleNamespace(read=lambda *_: typed)
    monkeypatch.setattr(restore, "can_ask", lambda: True)
    monkeypatch.setattr(console, "os", keyboard)
    monkeypatch.setattr(console, "sys", SimpleNamespace(stdin=SimpleNamespace(fileno=int)))
    assert "Go ahead?" in run(folder, "restore").stdout
    assert entries_in(folder) == entries


@contextmanager
def pairings_in(folder):
    with closing(Database.open(folder)) as database:
        yield Pairings(database)


@pytest.mark.parametrize("mishap", ["none", "lost", "lost before", "by hand", "earlier release"])
def test_a_revocation_outlasts_a_copy_that_is_put_back(folder, tmp_path, mishap):
    with pairings_in(folder) as pairings:
        revoked, code = pairings.exchange(pairings.new_code()), pairings.new_code()
    backup = shutil.copy(folder / FILE_NAME, tmp_path)
    if mishap == "lost before":
        (folder / FILE_NAME).unlink()
    with pairings_in(folder) as pairings:
        pairings.revoke_all()
        newer = pairings.exchange(pairings.new_code())
    if gone := {"lost": FILE_NAME, "earlier release": PAIRINGS_NAME}.get(mishap):
        (folder / gone).unlink()
    if mishap == "by hand":
        shutil.copy(backup, folder)
    else:
        run(folder, "restore", backup)
    with pairings_in(folder) as pairings:
        assert (pairings.admits(revoked), pairings.admits(newer)) == (False, True)
        assert mishap == "by hand" or not pairings.exchange(code)


def test_an_empty_file_is_not_taken_for_a_first_start(tmp_path, capsys):
    (tmp_path / FILE_NAME).touch()
    assert "is empty" in doctors_finding(tmp_path)
    startup_offers.open_or_offer_copy(tmp_path).close()
    assert "is empty" in capsys.readouterr().err


@pytest.mark.parametrize("remains", [b"", b"Dear diary." * 100])
def test_the_cure_that_the_damaged_message_names_works_and_destroys_nothing(folder, remains):
    (folder / FILE_NAME).write_bytes(remains)
    assert 'Run the "restore" command' in run(folder, "pair").stderr
    assert run(folder, "restore").exit_code == 0
    (kept,) = folder.glob(f"copies/replaced-*/{FILE_NAME}")
    assert (entries_in(folder), kept.read_bytes()) == (2, remains)


def test_a_damaged_copy_is_passed_over_and_refused_by_name(folder):
    copies_in(folder)[-1].write_bytes(b"Dear diary." * 100)
    assert "Name another copy" in run(folder, "restore", "2030-05-02").stderr
    assert entries_in(folder) == 3
    assert "2030-05-02, which cannot be read" in run(folder, "restore", "--list").stdout
    run(folder, "restore", "--yes")
    assert entries_in(folder) == 1


def test_a_copy_is_chosen_from_the_list_and_that_can_be_taken_back(folder):
    oldest = run(folder, "restore", "--list").stdout.splitlines()[-1].partition(",")[0]
    run(folder, "restore", oldest)
    assert entries_in(folder) == 1
    (replaced,) = folder.glob("copies/replaced-*")
    listed = run(folder, "restore", "--list").stdout
    assert f"{replaced.name}, with Keep (3 entries, last played " in listed
    run(folder, "restore", replaced.name)
    assert entries_in(folder) == 3


def test_a_backup_of_the_whole_folder_can_be_named(folder, tmp_path):
    run(tmp_path / "new computer", "restore", folder)
    assert entries_in(tmp_path / "new computer") == 3


def test_the_newest_copy_is_known_after_the_folder_was_copied_in_any_order(folder):
    os.utime(folder / "copies/2030-05-02.sqlite3", (1e9, 1e9))
    assert "2030-05-02" in run(folder, "restore", "--yes").stdout
    assert entries_in(folder) == 2


@pytest.fixture
def killed(folder, tmp_path):
    """As 1.0.0 left it, with a write-ahead log. This one holds the loss of every entry."""
    with closing(Database.open(folder)) as database:
        database.value("PRAGMA journal_mode = WAL")
        database.value("DELETE FROM entries")
        return shutil.copytree(folder, tmp_path / "killed")


def test_a_left_over_log_is_not_played_over_the_copy(killed):
    run(killed, "restore", "2030-05-02")
    assert entries_in(killed) == 2


def test_a_copy_that_is_pasted_back_by_hand_is_used_and_the_old_log_kept(killed):
    log = (killed / f"{FILE_NAME}-wal").read_bytes()
    shutil.copy(copies_in(killed)[-1], killed / FILE_NAME)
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
