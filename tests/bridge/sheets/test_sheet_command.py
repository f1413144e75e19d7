"""`grapple-bridge sheet`, and the reading of exported files."""

import json

import pytest
from click.testing import CliRunner

from bridge.cli.subcommands.sheet import sheet
from tests.bridge.sheets import actors

STAMPED = actors.OSE_MONSTER | {"_stats": {"systemId": "ose"}}


@pytest.fixture
def run(tmp_path):
    def run(*contents, options=("--json",), encoding="utf-8"):
        paths = [tmp_path / f"actor{index}.json" for index in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_text(content if isinstance(content, str) else json.dumps(content), encoding)
        return CliRunner().invoke(sheet, [*map(str, paths), *options])

    return run


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_gives_a_line_for_each_file_on_its_own_scale(run):
    result = run(STAMPED, actors.FIFTH_MONSTER, options=("--json", "--system", "DND5E"))
    first, second = lines(result)
    assert result.exit_code == 0
    assert (first["system"], first["edition"], first["thac0"]) == ("ose", "classic", 16)
    assert (second["system"], second["edition"], second["attack_bonus"]) == ("dnd5e", "d20", 3)
    assert "attack_bonus" not in first
    assert "strength" in first["guessed"]


@pytest.mark.parametrize(
    "stamp",
    [
        {"_stats": {"systemId": "ose-dev"}},
        {"_stats": {"exportSource": {"systemId": "ose"}}},
        {"flags": {"exportSource": {"system": "ose"}}},
    ],
)
def test_the_exports_own_stamp_wins(run, stamp):
    result = run(actors.OSE_MONSTER | stamp, options=("--json", "--system", "dnd5e"))
    assert lines(result)[0]["system"] == "ose"


def test_a_misspelt_system_is_refused_even_beside_a_stamp(run):
    result = run(STAMPED, options=("--json", "--system", "dnd5"))
    assert result.exit_code == 2
    assert 'Did you mean "dnd5e"?' in lines(result)[0]["error"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name = 'Ogre'", "is not JSON (line 1, column 1)"),
        ("[" * 100_000, "too deeply nested"),
        ([STAMPED], "is not a Foundry actor"),
        (STAMPED | {"type": "weapon"}, "is an item"),
        (actors.OSE_MONSTER, "does not say which game system"),
        (STAMPED | {"_stats": {"systemId": "gurps"}}, '"gurps" is not a known game system'),
    ],
    ids=["toml", "nested", "list", "item", "no stamp", "unknown stamp"],
)
def test_a_bad_file_is_named_and_the_rest_are_still_read(run, content, cause):
    result = run(content, STAMPED)
    bad, good = lines(result)
    assert result.exit_code == 2
    assert "actor0.json: " in bad["error"]
    assert cause in bad["error"]
    assert good["hp"] == 14


def test_a_missing_file_is_reported_on_standard_error(run, tmp_path):
    result = run(options=[str(tmp_path / "gone.json")])
    assert result.exit_code == 2
    assert "gone.json: there is no such file" in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_notepad_is_read(run, encoding):
    assert lines(run(STAMPED, encoding=encoding))[0]["hp"] == 14


def test_the_table_shows_guesses_doubts_and_names_as_they_are(run):
    actor = actors.changed(STAMPED, {"hp.value": None}) | {"name": "[bold]Grub\ud83d"}
    output = run(actor, options=()).stdout
    rows = [row.split() for row in output.splitlines()]
    assert output.startswith("[bold]Grub\N{REPLACEMENT CHARACTER} (ose, edition classic)")
    assert ["strength", "14", "guess", "from", "its", "Hit", "Dice"] in rows
    assert "unarmoured 9, Dexterity +0, no magic" in output
    assert "Check: The sheet has nothing for hit points" in output
