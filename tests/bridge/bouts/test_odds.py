"""`grapple-bridge odds`."""

import json
import re
import sys
from fractions import Fraction
from itertools import count

import pytest

from engine.odds import MAX_ROUNDS
from tests.bridge.bouts.samples import HOLD, PAIR, retyped, step

PAIRING = ("--who", "brand", "--target", "orc")
PIN = (*PAIRING, "--goal", "pinned")


def test_json_gives_exact_fractions(command):
    assert json.loads(command("odds", HOLD, *PIN, "--rounds", "2", "--json").stdout) == {
        "moves": {"restrain": "19/40", "throw": "31/100", "take_down": "31/80", "shove": "19/40"},
        "forecast": ["0", "28861/256000"],
    }


def test_the_bouts_steps_are_played_first(command):
    bout = HOLD + step("brand", "release", "orc")
    line = json.loads(command("odds", bout, *PAIRING, "--json").stdout)
    assert line == {"moves": {"grab": "11/20", "shove": "19/40", "punch": "11/20"}}


@pytest.mark.parametrize(("charset", "bar"), [("utf-8", "━"), ("cp1252", "-")])
def test_bars_show_when_piped_and_without_colour(command, charset, bar):
    options = ("--who", "Brand", "--target", "ORC", "--goal", "Taken-down")
    shown = command("odds", HOLD, *options, charset=charset, env={"NO_COLOR": "1"}).stdout
    rows = [line.split() for line in shown.splitlines()]
    assert ["Throw", "31.0%", bar * 6, "31/100"] in rows
    assert "Taken down within" in shown
    assert "Best next move: Take down" in shown


def test_a_near_certainty_is_not_shown_as_one(command):
    bout = retyped(HOLD, "thac0 = 19", "thac0 = 1")
    shown = command("odds", bout, *PIN, "--rounds", "20").stdout
    assert ">99.9%" in shown
    assert "100.0%" not in shown


def test_a_grab_that_is_closed_is_explained(command):
    laden = retyped(PAIR, "hp = 20", "hp = 20\ncarrying = 2")
    assert re.search("No grab is open. .*hand", command("odds", laden, *PAIRING).stdout)
    assert "No grab" not in command("odds", HOLD, *PAIRING).stdout


def test_with_no_move_open_it_suggests_the_next_round(command):
    assert "next_round" in command("odds", PAIR + step("brand", "punch", "orc"), *PAIRING).stdout


@pytest.mark.parametrize(("goal", "explained"), [("dead", True), ("pinned", False)])
def test_only_a_goal_of_the_other_ruleset_has_its_zeros_explained(command, goal, explained):
    shown = command("odds", HOLD, *PAIRING, "--goal", goal, "--rounds", "1").stdout
    assert " 0.0%" in shown
    assert ("Try --goal with: pinned" in shown) == explained


def test_the_longest_forecast_only_rises(command):
    bout = retyped(HOLD, "hp = 20", 'hp = 20\nattacks = "5/2"\nhasted = true')
    line = json.loads(command("odds", bout, *PIN, "--rounds", str(MAX_ROUNDS), "--json").stdout)
    chances = [Fraction(chance) for chance in line["forecast"]]
    assert len(chances) == MAX_ROUNDS
    assert chances == sorted(set(chances))
    assert chances[-1] < 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ((*PIN, "--rounds", "51"), "1<=x<=50"),
        ((*PIN, "--rounds", "0"), "1<=x<=50"),
        ((*PAIRING, "--rounds", "3"), "--rounds needs a goal"),
        (
            (*PAIRING, "--goal", "pined"),
            '--goal: "pined" is not a known goal. Did you mean "pinned"',
        ),
        (("--who", "brnad", "--target", "orc"), 'Did you mean "brand"?'),
        (("--who", "orc", "--target", "orc"), "Name two creatures"),
    ],
)
def test_a_bad_option_is_refused_with_its_cure(command, options, message):
    result = command("odds", HOLD, *options)
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.fixture
def slow_clock(monkeypatch):
    """Makes time run out after so many looks at the clock."""

    def run_out_after(looks):
        ticks = count()
        clock = lambda: next(ticks) / looks  # noqa: E731
        monkeypatch.setattr(sys.modules["bridge.cli.subcommands.odds"], "process_time", clock)

    return run_out_after


def test_a_slow_forecast_gives_the_rounds_that_it_has_and_says_so(command, slow_clock):
    whole = json.loads(command("odds", PAIR, *PIN, "--json").stdout)["forecast"]
    slow_clock(40)
    line = json.loads(command("odds", PAIR, *PIN, "--json", "--seconds", "1").stdout)
    assert line["cut_short"]
    assert line["forecast"] in [whole[:rounds] for rounds in range(1, 5)]
    slow_clock(40)
    assert "there was time for only" in command("odds", PAIR, *PIN, "--seconds", "1").stdout


def test_a_forecast_with_no_time_for_one_round_is_refused(command, slow_clock):
    slow_clock(1)
    result = command("odds", HOLD, *PIN, "--json")
    assert result.exit_code == 2
    assert "too many futures" in json.loads(result.stdout)["error"]


@pytest.mark.parametrize(("goal", "escaper"), [("bound", "orc"), ("free", "brand")])
def test_a_forecast_is_printed_with_what_it_assumes(command, goal, escaper):
    shown = command("odds", HOLD, *PAIRING, "--goal", goal).stdout
    assert f"if {escaper} only tries to escape" in shown
