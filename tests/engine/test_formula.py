"""Damage dice, as people write them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.stats.formula import MAX_BONUS, MAX_DICE, MAX_SIDES, Formula

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("d8", "1d8"),
        ("1D8 + 1", "1d8+1"),
        (" 2 d 4\N{NO-BREAK SPACE}\N{MINUS SIGN} 1 ", "2d4-1"),
        ("1d6+0", "1d6"),
        ("3", "3"),
        ("100d1000+1000", "100d1000+1000"),
    ],
)
def test_typed_dice_read_as_the_clean_form(typed, clean):
    assert str(Formula.parse(typed)) == clean


@pytest.mark.parametrize(
    ("typed", "cure"),
    [
        *[(text, "write dice like") for text in ["", "d", "1 0d6", "1d6+1d4", "9" * 9999 + "d6"]],
        *[(text, "1 to 100 dice of 1 to 1000") for text in ["0d6", "101d6", "1d0", "1d1001"]],
        *[(text, "at most 1000") for text in ["1d6-1001", "1001"]],
    ],
    ids=lambda value: value[:20],
)
def test_other_text_is_refused_with_the_cure(typed, cure):
    with pytest.raises(ValueError, match=cure):
        Formula.parse(typed)


@seeded
@given(st.text() | st.text("0123456789dD+- ", max_size=9) | st.from_regex(r"\A\d*d\d+([+-]\d+)?\Z"))
def test_any_text_is_refused_or_read_within_the_limits(text):
    try:
        formula = Formula.parse(text)
    except ValueError:
        return
    assert 0 <= formula.count <= MAX_DICE
    assert 1 <= formula.sides <= MAX_SIDES
    assert abs(formula.bonus) <= MAX_BONUS
    assert Formula.parse(str(formula)) == formula
