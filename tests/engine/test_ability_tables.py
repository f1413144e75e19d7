"""Every row of every ability table, as the rulebooks print them: first score, last score, value."""

import pytest

from engine import EDITIONS

CLASSIC = [(1, 3, -3), (4, 5, -2), (6, 8, -1), (9, 12, 0), (13, 15, 1), (16, 17, 2), (18, 25, 3)]
D20 = [
    (1, 1, -5), (2, 3, -4), (4, 5, -3), (6, 7, -2), (8, 9, -1), (10, 11, 0), (12, 13, 1),
    (14, 15, 2), (16, 17, 3), (18, 19, 4), (20, 21, 5), (22, 23, 6), (24, 25, 7), (30, 30, 10),
]  # fmt: skip
DEXTERITY_2E = [
    (1, 2, -5), (3, 3, -4), (4, 4, -3), (5, 5, -2), (6, 6, -1), (7, 14, 0), (15, 15, 1),
    (16, 16, 2), (17, 17, 3), (18, 20, 4), (21, 23, 5), (24, 25, 6),
]  # fmt: skip
STRENGTH_2E = [
    (1, 1, (-5, -4)), (2, 2, (-3, -2)), (3, 3, (-3, -1)), (4, 5, (-2, -1)), (6, 7, (-1, 0)),
    (8, 15, (0, 0)), (16, 16, (0, 1)), (17, 17, (1, 1)), (18, 18, (1, 2)), (19, 19, (3, 7)),
    (20, 20, (3, 8)), (21, 21, (4, 9)), (22, 22, (4, 10)), (23, 23, (5, 11)), (24, 24, (6, 12)),
    (25, 25, (7, 14)),
]  # fmt: skip
EXCEPTIONAL_2E = [
    (1, 50, (1, 3)), (51, 75, (2, 3)), (76, 90, (2, 4)), (91, 99, (2, 5)), (100, 100, (3, 6)),
]  # fmt: skip


def by_score(rows):
    return {score: value for first, last, value in rows for score in range(first, last + 1)}


@pytest.mark.parametrize(
    ("name", "rows"), [("classic", CLASSIC), ("basic_fantasy", CLASSIC), ("d20", D20)]
)
def test_one_table_gives_hit_damage_and_dexterity(name, rows):
    edition = EDITIONS[name]
    for score, modifier in by_score(rows).items():
        found = (*edition.strength_modifiers(score, 0), edition.dexterity_bonus(score))
        assert found == (modifier,) * 3, score


def test_2e_has_a_table_for_dexterity():
    table = by_score(DEXTERITY_2E)
    assert {score: EDITIONS["2e"].dexterity_bonus(score) for score in table} == table


def test_2e_has_a_table_for_strength():
    table = by_score(STRENGTH_2E)
    assert {score: EDITIONS["2e"].strength_modifiers(score, 0) for score in table} == table


def test_2e_has_a_table_for_exceptional_strength():
    table = by_score(EXCEPTIONAL_2E)
    assert {percent: EDITIONS["2e"].strength_modifiers(18, percent) for percent in table} == table
