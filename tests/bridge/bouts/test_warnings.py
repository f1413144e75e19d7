"""What `play` says of a file that it can use, but not quite as written."""

import json

from click.testing import CliRunner

from bridge.cli import commands
from tests.bridge.sheets import actors

BOUT = """
rules = "davidson"
creatures.a = {sheet = "lurker.json", system = "ose"}
creatures.b = {sheet = "lurker.json", system = "ose", weapon = "none"}
steps = [{who = "a", move = "punch", target = "b", hands = 1}]
"""


def play(folder, text):
    monster = actors.ose_monster(weapons=[actors.ose_weapon("Claw", "id8")])
    (folder / "lurker.json").write_text(json.dumps(monster))
    (folder / "bout.toml").write_text(text)
    return CliRunner().invoke(commands, ["play", str(folder / "bout.toml")])


def test_odd_sheet_values_and_unused_fields_draw_warnings(tmp_path):
    result = play(tmp_path, BOUT)
    assert result.exit_code == 0
    assert 'creatures.a: warning: The damage of Claw is "id8", taken as 1d8.' in result.stderr
    assert 'step 1: warning: "hands" means nothing to this move' in result.stderr
    assert "Bog Lurker (a): Punch" in result.stdout


def test_an_unstamped_sheet_is_told_where_to_name_its_system(tmp_path):
    result = play(tmp_path, BOUT.replace(', system = "ose"', ""))
    assert (result.exit_code, "write system = one of: ose" in result.stderr) == (2, True)


def test_a_shortened_field_and_an_endless_number_are_refused(tmp_path):
    assert 'Did you mean "strength"?' in play(tmp_path, BOUT + "creatures.c.str = 9").stderr
    assert play(tmp_path, BOUT + "creatures.c.hp = 0x" + "f" * 5000).exit_code == 2
