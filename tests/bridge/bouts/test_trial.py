"""`grapple-bridge trial`, and `--language`."""

import json
import sys
from pathlib import Path

import pytest

from bridge import translate
from tests.bridge.bouts.samples import retyped, step

OGRE = (Path(__file__).parents[3] / "docs/examples/take-an-ogre-alive.toml").read_text("utf-8")
FEW = ("--runs", "40", "--seed", "7")


def figures(command, bout, *options):
    return json.loads(command("trial", bout, *options, "--json").stdout)


def test_json_has_shares_that_add_up_and_a_margin_for_each(command):
    line = figures(command, OGRE, *FEW)
    assert (line["runs"], line["seed"]) == (40, 7)
    assert sum(line["wins"].values()) + line["undecided"] == pytest.approx(1)
    assert line["creatures"]["ogre"] == {"captured": line["wins"]["party"], "out": 0, "damage": 0}
    assert 0 < line["margins"]["wins"]["party"] < 0.2


def test_the_seed_that_is_printed_gives_the_same_result_again(command):
    first = figures(command, OGRE, "--runs", "20")
    assert figures(command, OGRE, "--runs", "20", "--seed", str(first["seed"])) == first


def test_a_deadlier_club_costs_the_party_more(command):
    deadly = OGRE.replace('"large"\nweapon = "1d10"', '"large"\nweapon = "100d100"')
    usual, worse = (figures(command, bout, *FEW)["creatures"]["ysolde"] for bout in (OGRE, deadly))
    assert worse["out"] > usual["out"]


def test_the_steps_are_played_once_before_the_fights(command):
    blow = step("dorn", "strike", "ogre") + "dice = { dorn = [20, 10] }\n"
    line = figures(command, retyped(OGRE, "hp = 19", "hp = 5") + blow, *FEW)
    assert (line["wins"]["party"], line["rounds"], line["creatures"]["ogre"]["out"]) == (1, 0, 1)


def test_the_figures_are_labelled_as_sampled(command):
    shown = command("trial", OGRE, *FEW).stdout
    assert "Sampled from 40 fights, with --seed 7." in shown
    assert "% ±" in shown
    assert "holds 95 times in 100" in shown
    assert "nobody casts a spell" in shown
    assert "only a rough guide" in command("trial", OGRE, "--runs", "2").stdout


def test_a_side_is_the_same_whatever_its_case(command):
    bout = retyped(OGRE, '"Pike"\nside = "party"', '"Pike"\nside = " Party"')
    assert figures(command, bout, *FEW) == figures(command, OGRE, *FEW)


@pytest.mark.parametrize(
    ("clean", "typed", "options", "message"),
    [
        ('side = "ogre"', 'side = "party"', (), 'two sides, and this has 1: "party"'),
        ('side = "party"', 'side = "patry"', (), 'has 3: "patry", "party", "ogre"'),
        ('side = "ogre"', "", (), 'creatures.ogre: "side" is missing'),
        ('tactic = "capture"', 'tactic = "captrue"', (), 'tactic. Did you mean "capture"?'),
        ("", "", ("--runs", "100001"), "1<=x<=100000"),
        ("", "", ("--rounds", "0"), "1<=x<=200"),
        ("", "", ("--language", "klingon"), 'there is no "klingon". Use one of: en'),
    ],
)
def test_a_trial_that_cannot_be_run_is_refused_with_its_cure(
    command, clean, typed, options, message
):
    result = command("trial", OGRE.replace(clean, typed, 1), *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_ctrl_c_stops_it_with_no_half_result(command, monkeypatch):
    def interrupted(*arguments):
        yield from ()
        raise KeyboardInterrupt

    monkeypatch.setattr(sys.modules["bridge.cli.subcommands.trial"], "fight_out", interrupted)
    result = command("trial", OGRE, "--json")
    assert (result.exit_code, result.stdout) == (130, "")
    assert "Stopped after 0 of 2000" in result.stderr


@pytest.fixture
def shouting(tmp_path, monkeypatch):
    """The language "xx" has a few sentences, in capitals."""
    words = {text: text.upper() for text in ("At the end", "Chance", "Winner")}
    words["{who} is not prone."] = "{who} STANDS."
    entries = [f'msgid "{english}"\nmsgstr "{text}"\n' for english, text in words.items()]
    (tmp_path / "xx.po").write_text("\n".join(entries))
    monkeypatch.setattr(translate, "LOCALE", tmp_path)
    translate.languages.cache_clear()
    yield ("--language", "XX_yy")
    translate.languages.cache_clear()


@pytest.mark.parametrize(
    ("name", "options", "shown"),
    [
        ("play", (), "Pike STANDS."),
        ("odds", ("--who", "pike", "--target", "ogre"), "CHANCE"),
        ("trial", FEW, "WINNER"),
    ],
)
def test_the_language_changes_the_words_and_never_the_json(command, shouting, name, options, shown):
    bout = OGRE + '[[steps]]\nwho = "pike"\nmove = "stand"\n'
    assert shown in command(name, bout, *options, *shouting).stdout
    english = command(name, bout, *options, "--json").stdout
    assert command(name, bout, *options, "--json", *shouting).stdout == english
