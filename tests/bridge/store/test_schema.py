"""A renamed field or a changed default would lose stored data with every other test green."""

import json

import pytest

from schemas import stored


def committed():
    return json.loads(stored.FILE.read_bytes())


def test_only_optional_fields_have_been_added_to_this_format():
    assert stored.changes(committed(), stored.schema()) == []


def test_the_rows_of_every_format_are_still_read_as_they_were_meant():
    assert stored.losses(committed(), stored.schema()) == []


def edited(old, new):
    text = json.dumps(committed())
    assert old in text
    return json.loads(text.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"thrown_last_round"', '"was_thrown"'),
        ('"integer", "default": 11', '"integer", "default": 10'),
        ('"enum": ["landing"]', '"enum": ["landed"]'),
        ('"required": ["creature", "hp"]', '"required": ["creature", "hp", "prone"]'),
        ('{"type": "string"}, {"type": "integer"}]', '{"type": "integer"}, {"type": "string"}]'),
    ],
    ids=["a field's name", "a default", "a tag", "a field now required", "a position"],
)
def test_a_change_that_loses_data_is_caught(old, new):
    assert stored.losses(committed(), edited(old, new))
    assert stored.changes(committed(), edited(old, new))


def test_a_new_value_needs_a_new_format_but_loses_nothing():
    grown = edited('["object", "shield", "weapon"]', '["object", "rope", "shield", "weapon"]')
    assert stored.changes(committed(), grown)
    assert not stored.losses(committed(), grown)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"thrown_last_round":', '"winded": {"type": "boolean"}, "thrown_last_round":'),
        ("ThisRound", "Marks"),
    ],
    ids=["an optional field", "a class's name"],
)
def test_a_harmless_change_passes(old, new):
    assert not stored.changes(committed(), edited(old, new))
