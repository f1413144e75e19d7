"""The automatic copies never lose what they are for."""

import shutil
from pathlib import Path

import pytest

from bridge.protocol import commands as asks
from bridge.store.database import Database
from bridge.store.files import FILE_NAME, copies_in
from tests.support.data_folder import (
    doctors_finding,
    entries_by_world,
    entries_in,
    play,
    restart_after,
    run,
    second_world,
    spoil,
)

TABLES = ["tables", "records", "corrections", "entries", "deliveries", "requests"]
SAMPLES = Path(__file__).parents[1] / "store"


async def test_each_day_of_play_gets_a_copy_and_the_last_seven_are_kept(game, copy_on):
    assert copy_on(1) == set()
    for day in range(2, 11):
        await game.ask(asks.Correct("ann", "token", {"strength": day + 3}), "ann")
        copy_on(day)
    assert copy_on(11) == {f"{day:02}" for day in range(4, 11)}


async def test_many_copies_in_one_day_push_out_no_other_day(game, copy_on):
    for day in (1, *[2] * 9):
        await play(game)
        copy_on(day)
    listed = run(game.bridge.folder, "restore", "--list").stdout.splitlines()[1:]
    assert [line.partition("(")[2].split()[0] for line in listed] == ["10", "2", "1"]


async def test_a_copy_in_which_a_move_waits_is_not_taken_for_lost_play(game, copy_on):
    await game.act("grab", "ann", "bugbear")
    copy_on(1)
    await game.answer("yes", 1, 1)
    assert doctors_finding(game.bridge.folder).startswith("PASS")


async def test_a_campaign_outlasts_a_fresh_start_with_more_play(game, copy_on):
    folder = game.bridge.folder
    await play(game, 2)
    copy_on(1)
    await restart_after(game, Path.unlink)
    await game.connect()
    for day in range(1, 11):
        await play(game)
        copy_on(day)
        assert doctors_finding(folder).startswith("FAIL")
    await (await second_world(game.bridge)).hold("ann", "orc")
    await game.bridge.stop()
    assert "Now: Keep (10 entries" in run(folder, "restore").stderr
    run(folder, "restore", "--yes")
    assert (entries_by_world(folder), doctors_finding(folder)[:4]) == ([2, 1], "PASS")


async def test_a_copy_from_a_wrong_clock_is_not_the_newest_for_ever(game, copy_on):
    folder = game.bridge.folder
    await play(game)
    copy_on(1, year=2031)
    await play(game)
    for day in range(2, 12):
        names = copy_on(day)
    assert names == {"2031-05-01", "02"}
    (folder / FILE_NAME).unlink()
    run(folder, "restore")
    assert entries_in(folder) == 2


async def test_after_going_back_the_new_play_ranks_above_the_longer_old(game, copy_on):
    folder = game.bridge.folder
    for day, entries in enumerate([1, 5], 1):
        await play(game, entries)
        copy_on(day)
    await restart_after(game, lambda _: run(folder, "restore", "2030-05-01"))
    await play(await game.connect())
    assert (copy_on(3), doctors_finding(folder)[:4]) == ({"01", "02", "03"}, "PASS")
    (folder / FILE_NAME).unlink()
    run(folder, "restore")
    assert entries_in(folder) == 2


def test_a_second_migration_on_one_day_keeps_the_first_copy(tmp_path):
    for number in (1, 2):
        shutil.copy(SAMPLES / f"format-{number}.sqlite3", tmp_path / FILE_NAME)
        Database.open(tmp_path).close()
    assert len({copy.read_bytes() for copy in copies_in(tmp_path)}) == 2


async def test_a_file_with_a_damaged_page_is_not_copied(game):
    await game.hold("ann", "orc")
    store = game.bridge.database
    store.value("PRAGMA writable_schema = ON")
    store.value("UPDATE sqlite_master SET rootpage = 2 WHERE name = 'deliveries'")
    assert "is damaged" in game.bridge.lobby.keeper.look().copy_failure
    assert not copies_in(game.bridge.folder)


@pytest.fixture
async def isle(game, copy_on, table):
    """A second world, beside a first that has a sound copy and then a damaged row."""
    await game.ask(asks.Correct("ann", "token", {"strength": 15}), "ann")
    await play(game, 2)
    await game.hold("ann", "orc")
    copy_on(1)
    await restart_after(game, lambda file: spoil(file, table))
    return await second_world(game.bridge)


@pytest.mark.parametrize("table", TABLES)
async def test_a_damaged_row_stops_no_copy_and_costs_no_other_world(isle, copy_on, table, tmp_path):
    folder = isle.bridge.folder
    for day in range(2, 11):
        await play(isle)
        names = copy_on(day)
    assert names == {"01", *(f"{day:02}" for day in range(4, 11))}
    assert doctors_finding(folder).startswith("FAIL")

    run(tmp_path / "elsewhere", "restore", folder / "copies/2030-05-10.sqlite3")
    history = run(tmp_path / "elsewhere", "history", "--json")
    lost = table == "entries"
    assert len(history.stdout.splitlines()) == 12 - lost
    assert (history.exit_code, "Entry 1 of Keep is damaged" in history.stderr) == (0, lost)

    await isle.bridge.stop()
    assert run(folder, "restore").exit_code == 0
    assert (entries_by_world(folder), doctors_finding(folder)[:4]) == ([3, 9], "PASS")


@pytest.mark.parametrize(
    ("old", "new"), [(b'"detail":"weapon"', b'"detail":"weapoe"'), (b"513532.8", b"5135e100")]
)
def test_a_row_that_is_still_json_but_makes_no_sense_costs_only_its_card(tmp_path, old, new):
    sound = (SAMPLES / "format-2.sqlite3").read_bytes()
    (tmp_path / FILE_NAME).write_bytes(sound.replace(old, new, 1))
    history = run(tmp_path, "history", "--json")
    assert (len(history.stdout.splitlines()), history.stderr.count("is damaged")) == (11, 1)


def test_a_damaged_commit_of_format_3_does_not_stop_its_migration(tmp_path):
    spoil(Path(shutil.copy(SAMPLES / "format-3.sqlite3", tmp_path / FILE_NAME)), "commits")
    assert entries_in(tmp_path) == 3
    assert "data for Keep is damaged" in doctors_finding(tmp_path)
