"""`grapple-bridge play`."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from bridge.cli import commands
from tests.bridge.bouts.samples import HOLD, PAIR, retyped, step

ROOT = Path(__file__).parents[3]
BOUTS = sorted(ROOT.glob("tests/bouts/*.toml"))
EXAMPLES = sorted(ROOT.glob("docs/examples/*.toml"))
TAKE_DOWN = HOLD + step("brand", "take_down", "orc", "dice = { brand = [15], orc = [7] }")


@pytest.mark.parametrize("path", BOUTS + EXAMPLES, ids=lambda path: path.stem)
def test_a_bout_goes_as_it_expects_with_no_spare_dice(path):
    result = CliRunner().invoke(commands, ["play", str(path)])
    assert (result.exit_code, result.stderr) == (0, "")
    assert "At the end" in result.stdout


def test_the_real_process_gives_a_line_of_json_for_each_file():
    arguments = [sys.executable, "-m", "bridge", "play", "--json", *BOUTS, *EXAMPLES]
    done = subprocess.run(arguments, cwd=ROOT, capture_output=True, check=True)
    assert BOUTS
    assert EXAMPLES
    assert len([json.loads(line) for line in done.stdout.splitlines()]) == len(BOUTS + EXAMPLES)


def test_the_manuals_bout_prints_what_the_manual_shows(command):
    manual = (ROOT / "docs" / "bouts.md").read_text("utf-8")
    bout, narration = re.findall(r"```(?:toml|text)\n(.*?)```", manual, re.DOTALL)[:2]
    result = command("play", bout)
    assert (result.exit_code, result.stdout.strip()) == (0, narration.strip())


def test_json_gives_the_state_after_each_step(command):
    bout = TAKE_DOWN + step("brand", "pin", "orc") + '[[steps]]\nmove = "next_round"'
    result = command("play", bout, "--json")
    played, refused, next_round = json.loads(result.stdout)["steps"]
    unhurt = {"hp": 20, "subdual": 0, "armed": False, "acts_last": False, "shoved": False}
    down = {"hands": 2, "position": "taken_down", "restrained": False}
    assert played == {
        "round": 1,
        "refused": None,
        "dice": {"brand": [15], "orc": [7]},
        "creatures": {
            "brand": unhurt | {"conditions": ["grappling", "prone"]},
            "orc": unhurt | {"conditions": ["grabbed", "prone", "taken_down"]},
        },
        "holds": [{"holder": "brand", "target": "orc"} | down],
        "clutches": [],
    }
    assert refused == played | {"refused": "brand has no attack left this round.", "dice": {}}
    assert next_round == played | {"round": 2, "dice": {}}
    assert result.exit_code == 0


def test_json_gives_a_locks_part_and_mode_and_the_dice_of_a_rounds_end(command):
    bout = (
        retyped(HOLD, "davidson", "condordm") + '[[steps]]\nmove = "next_round"\ndice.brand = [3]'
    )
    (entry,) = json.loads(command("play", bout, "--json").stdout)["steps"]
    assert entry["holds"] == [{"holder": "brand", "target": "orc", "part": "body", "mode": "hold"}]
    assert entry["dice"] == {"brand": [3]}


def test_a_seed_fixes_the_dice_that_are_not_given(command):
    bout = HOLD + step("brand", "restrain", "orc") + step("orc", "punch", "brand")
    first, again, other = (command("play", bout, "--json", "--seed", n).stdout for n in "112")
    assert first == again != other


@pytest.mark.parametrize(
    ("bout", "status", "message"),
    [
        (TAKE_DOWN + "expect.orc.hp = 19", 1, "step 1: expected orc.hp to be 19, but it is 20"),
        (TAKE_DOWN + "refused = true", 1, "step 1: expected the move to be refused"),
        (PAIR + step("orc", "pin", "brand", "refused = false"), 1, "but it was refused: orc must"),
        (retyped(TAKE_DOWN, "[7]", "[7, 4]"), 0, "step 1: warning: spare dice for orc"),
        (retyped(TAKE_DOWN, "[7]", "[21]"), 2, "step 1: dice.orc: a d20 has no 21"),
    ],
    ids=["expect", "played", "refused", "spare", "face"],
)
def test_the_exit_status_says_how_it_went(command, bout, status, message):
    result = command("play", bout)
    assert result.exit_code == status
    assert message in result.stderr


def test_a_file_that_cannot_be_used_does_not_stop_the_others(tmp_path):
    files = [tmp_path / "missing.toml", tmp_path, BOUTS[0]]
    result = CliRunner().invoke(commands, ["play", "--json", *map(str, files)])
    missing, folder, good = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 2
    assert "missing.toml: there is no such file" in missing["error"]
    assert "cannot be opened" in folder["error"]
    assert good["steps"]


@pytest.mark.parametrize("arguments", [["play"], ["odds", "--who", "brand", "--target", "orc"]])
@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("[bold]Grub[/] :smile: {who}", "[bold]Grub[/] :smile: {who}"),
        ("Grub\x1b[2J\x07\r\n\u202e!", "Grub\ufffd[2J\ufffd\ufffd\ufffd\ufffd!"),
        ("Grub \ud83d", "Grub \ufffd"),
    ],
    ids=["markup", "controls", "half an emoji"],
)
def test_a_name_prints_as_text(command, tmp_path, arguments, name, shown):
    actor = {"name": name, "type": "monster", "system": {}, "_stats": {"systemId": "ose"}}
    (tmp_path / "orc.json").write_text(json.dumps(actor))
    bout = retyped(HOLD, "[creatures.orc]", '[creatures.orc]\nsheet = "orc.json"')
    result = command(arguments[0], bout + step("orc", "pin", "brand"), *arguments[1:])
    assert result.exit_code == 0
    assert shown in result.stdout
