"""A creature's field that means nothing without another."""

import pytest

from tests.bridge.bouts.samples import PAIR

SNAKE = f"{PAIR}\n[creatures.snake]\nthac0 = 19\nac = 9\nhp = 9\n"


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ('clutch_damage = "1d4"', "clutch damage without clutch"),
        ('clutch = "none"\nclutch_roll = 18', "clutch roll without clutch"),
        ("weapon_bonus = 1", "weapon bonus without weapon damage"),
    ],
)
def test_it_draws_a_warning_and_the_bout_is_played(command, fields, warning):
    result = command("play", SNAKE + fields)
    assert result.exit_code == 0
    assert f"creatures.snake: warning: There is no use for {warning}." in result.stderr


def test_it_draws_none_beside_the_field_that_it_needs(command):
    result = command("play", SNAKE + 'clutch = "coils"\nclutch_damage = "1d4"\nclutch_roll = 18')
    assert (result.exit_code, result.stderr) == (0, "")
