"""A closed pipe, an over-long name and a full disk end a command plainly."""

import os
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from bridge.store import files
from tests.support.data_folder import entries_in, run

BOUT = Path(__file__).parents[3] / "docs/examples/take-an-ogre-alive.toml"
LONG = "x" * 300


@pytest.mark.parametrize("command", ["history", "history --json", "restore --list", "pair", "play"])
def test_a_reader_that_has_had_enough_causes_no_traceback(folder, command):
    more = [BOUT] if command == "play" else ["--data-dir", folder]
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as closed:
        program = [sys.executable, "-m", "bridge", *command.split(), *more]
        ended = subprocess.run(program, stdout=closed, stderr=subprocess.PIPE, check=False)
    assert ended.stderr == b""


@pytest.mark.parametrize(
    "command", ["history", "pair", "restore", "restore --list", "serve --port 0"]
)
def test_an_over_long_data_folder_is_one_sentence(tmp_path, command):
    result = run(tmp_path / LONG, *command.split())
    assert (result.exit_code, result.stderr.count("\n"), "too long" in result.stderr) == (
        1,
        1,
        True,
    )


def test_an_over_long_name_of_a_copy_is_one_sentence(folder):
    assert "too long" in run(folder, "restore", LONG).stderr


@pytest.mark.parametrize(("full", "blamed"), [("", "a temporary file"), ("unfinished", "stopped")])
def test_a_full_disk_is_not_blamed_on_the_backups_folder(
    folder, tmp_path, monkeypatch, full, blamed
):
    def connect(name, *more, **options):
        connection = real_connect(name, *more, **options)
        if name == full or (full and f"{full}?" in str(name)):
            connection.execute("PRAGMA max_page_count = 2")
        return connection

    backup = (tmp_path / "on a stick").with_suffix(".sqlite3")
    backup.write_bytes(files.copies_in(folder)[0].read_bytes())
    real_connect = sqlite3.connect
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", connect)
        said = run(folder, "restore", backup).stderr
    assert ("is full" in said, blamed in said, f"{tmp_path} " in said) == (True, True, False)
    assert (entries_in(folder), list(folder.glob("copies/unfinished*"))) == (3, [])
