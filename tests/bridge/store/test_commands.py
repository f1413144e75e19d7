"""`history` and `pair`, beside a running bridge."""

import json
import re

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from bridge.cli import commands
from bridge.store.database import FILE_NAME, Database
from tests.support.game import Game, keep


def run(folder, *arguments):
    return CliRunner().invoke(commands, [*arguments, "--data-dir", str(folder)])


@pytest.fixture
async def folder(game):
    game.world.pieces["bugbear"].name = "[bold]Grol\x1b[2J"
    game.world.pieces["bugbear"].hidden = True
    await game.act("strike", "bugbear", "ann", 19, 3)
    await game.next_round("ann")
    await game.act("punch", "ann", "orc", 1)
    await game.undo("ann")
    other = Game(game.bridge, keep())
    other.world.identity = replace(other.world.identity, id="isle", title="Isle of Dread")
    await (await other.connect()).hold("orc", "bob")
    return game.bridge.folder


def test_history_prints_the_dms_view_of_every_world(folder):
    text = run(folder, "history").output
    for words in ("Keep, ", "[bold]Grol", "reaches AC", "Orc (undone)", "Isle of Dread, "):
        assert words in text
    assert "\x1b" not in text


def test_history_of_one_world_as_json(folder):
    output = run(folder, "history", "--json", "--world", "KEEP").output
    cards = [json.loads(line) for line in output.splitlines()]
    assert [(card["world"], card["undone"]) for card in cards] == [("keep", False), ("keep", True)]
    assert cards[0]["lines"][0]["dice"] == [[20, 19]]


def test_history_of_an_unknown_world_lists_the_known(folder):
    result = run(folder, "history", "--world", "Atlantis")
    assert (result.exit_code, "Isle of Dread, Keep" in result.stderr) == (1, True)


def test_history_before_any_fight(game):
    assert run(game.bridge.folder, "history").output == "No fights yet.\n"


def test_history_makes_no_database_in_a_wrong_folder(tmp_path):
    assert run(tmp_path, "history").exit_code == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", ["history", "pair"])
def test_a_damaged_file_is_one_sentence(tmp_path, command):
    (tmp_path / FILE_NAME).write_text("Dear diary. " * 100)
    result = run(tmp_path, command)
    assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)


def test_so_is_one_of_which_sqlites_own_complaint_is_not_text(tmp_path):
    Database.open(tmp_path).close()
    file = tmp_path / FILE_NAME
    file.write_bytes(file.read_bytes().replace(b"NOT NULL", b"NOT N\xd5LL"))
    assert "is damaged" in run(tmp_path, "history").stderr


@pytest.mark.parametrize("revoke", [[], ["--revoke"]])
def test_pair_shows_a_code_that_the_running_bridge_takes(bridge, revoke):
    old = bridge.new_token()
    code = re.search(r"code: (\S+)", run(bridge.folder, "pair", *revoke).output)[1]
    assert bridge.lobby.pairings.admits(bridge.lobby.pairing_desk.pair(code))
    assert bridge.lobby.pairings.admits(old) == (not revoke)
