"""A bout can open in the middle of things, so any fight can be written down and read back."""

import re

import pytest
from msgspec.structs import replace

from bridge.bouts.file import read_bout
from bridge.bouts.write import write_bout
from engine import EDITIONS, RULESETS
from tests.bridge.bouts.samples import PAIR
from tests.engine.fights import random_fight

SIDES = {"party": {"a": "capture", "c": "fight"}, "foes": {"b": "rearm", "d": "escape"}}


def ageless(fight):
    """All of a fight but its stamps, of which only the order counts."""
    grips = [replace(grip, since=0) for grip in fight.all_grips()]
    teams = {who: fight.helpers(who) for who in fight.wrestlers}
    rest = {
        who: replace(fight[who], grips=(), clutches=(), carries=(), helping=None) for who in teams
    }
    return fight.ruleset, fight.options, fight.even_round, grips, teams, rest


def read_back(tmp_path, fight, names, edition="classic"):
    path = tmp_path / "copied.toml"
    path.write_text(write_bout(fight, edition, names, SIDES), "utf-8")
    return read_bout(path)


@pytest.mark.parametrize("rules", RULESETS)
def test_a_fight_that_is_written_down_reads_back_the_same(tmp_path, rules):
    for seed in range(150):
        fight, edition = random_fight(seed, rules), list(EDITIONS)[seed % len(EDITIONS)]
        bout = read_back(tmp_path, fight, {who: who for who in "abcd"}, edition)
        assert (ageless(bout.opening), bout.sides()) == (ageless(fight), SIDES), seed


def test_any_name_survives_and_gets_a_key_that_can_be_typed(tmp_path):
    names = {"a": 'Zoë "the\\Bold" \x7f# = True', "c": "DM", "b": "鬼", "d": "鬼\n[x]"}
    bout = read_back(tmp_path, random_fight(1, "davidson"), names)
    assert {key: bout.audience.name(key) for key in bout.opening.wrestlers} == {
        "zoe_the_bold_true": names["a"],
        "dm_2": "DM",
        "creature": "鬼",
        "x": names["d"],
    }


SNAKE = '[creatures.snake]\nthac0 = 19\nac = 9\nhp = 9\nclutch = "coils"\n'
COILS = '[[clutches]]\nholder = "snake"\ntarget = "orc"\n'


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (COILS.replace("snake", "brand"), "clutch 1: brand has no clutch that lasts"),
        (SNAKE + COILS * 2, "clutch 2: snake has no room for another clutch"),
        ('[[teams]]\nleader = "orc"\nhelpers = ["orc"]', "team 1: orc is named twice"),
        ('[[teams]]\nleader = "orc"\nhelpers = "brand"', "team 1: helpers: .* square brackets"),
        (SNAKE + 'subdual = "lots"', "creatures.snake: subdual: .* whole number"),
        (SNAKE + 'dropped = ["hat"]', 'creatures.snake: dropped: "hat" is not a known item'),
        (SNAKE + "this_round = { crushd = true }", 'snake: this_round: .* mean "crushed"'),
        (SNAKE + "bound = true\n" + COILS, "clutch 1: snake is bound"),
    ],
)
def test_an_opening_that_cannot_be_is_refused_with_its_place(command, more, message):
    result = command("play", f"{PAIR}\n{more}\n")
    assert result.exit_code == 2
    assert re.search(message, result.stderr)
