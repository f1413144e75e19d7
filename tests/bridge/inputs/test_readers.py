"""Values as people type them."""

import pytest

from bridge.inputs import creature_fields, readers
from bridge.inputs.readers import InputError


def test_an_exact_word_wins_over_one_that_only_sounds_alike():
    assert [readers.one_of(word, ["orc-1", "orc_1"]) for word in ("orc-1", "orc_1")] == [
        "orc-1",
        "orc_1",
    ]


@pytest.mark.parametrize("value", [-3, -3.0, " -3 ", "\N{MINUS SIGN}3"])
def test_a_whole_number_may_come_in_any_form(value):
    assert readers.whole_number(-5, 5)(value) == -3


@pytest.mark.parametrize(
    "value", [6, 1.5, True, "three", "", "9" * 5000, float("nan"), [1]], ids=type
)
def test_anything_else_is_refused_in_a_short_message_with_the_range(value):
    with pytest.raises(InputError, match=r"^.{1,60} will not do. Write a whole number, -5 to 5"):
        readers.whole_number(-5, 5)(value)


def test_truth_takes_yes_and_off_but_no_number():
    assert [readers.truth(word) for word in (True, "Yes", " OFF")] == [True, True, False]
    with pytest.raises(InputError, match="Write true or false"):
        readers.truth(1)


@pytest.mark.parametrize(("value", "clean"), [("18 / 5", "18/05"), ("18/100", "18/00"), ("17", 17)])
def test_exceptional_strength_has_one_clean_form(value, clean):
    assert creature_fields.READERS["strength"](value) == clean


def test_a_value_worked_out_from_a_sheets_score_goes_when_the_score_is_overwritten():
    sheet = {"dexterity": 16, "dexterity_bonus": 2, "grab_ac": 7, "strength_hit": 1}
    assert creature_fields.overlay(sheet, {"dexterity": 9}) == {"dexterity": 9, "strength_hit": 1}


@pytest.mark.parametrize(
    ("edition", "grab_ac"), [("classic", 5), ("2e", 5), ("basic_fantasy", 15), ("d20", 15)]
)
def test_the_grab_ac_follows_from_dexterity_and_magic(edition, grab_ac):
    assert creature_fields.complete({"dexterity": 17, "magic_ac": 2}, edition)["grab_ac"] == grab_ac
