"""A renamed field or a changed default would lose stored data with every other test green."""

import json

import pytest

from bridge.store.database import FORMAT
from schemas import stored


def committed(version):
    return json.loads(stored.file_of(version).read_bytes())


def test_only_optional_fields_have_been_added_to_this_format():
    assert stored.changes(committed(FORMAT), stored.schema()) == []


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_the_rows_of_every_format_are_still_read_as_they_were_meant(version):
    assert stored.losses(committed(version), stored.schema()) == []


def edited(old, new):
    text = json.dumps(committed(1))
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
    assert stored.losses(committed(1), edited(old, new))
    assert stored.changes(committed(1), edited(old, new))


def test_a_new_value_needs_a_new_format_but_loses_nothing():
    grown = edited('["shield", "weapon"]', '["rope", "shield", "weapon"]')
    assert stored.changes(committed(1), grown)
    assert not stored.losses(committed(1), grown)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"thrown_last_round":', '"winded": {"type": "boolean"}, "thrown_last_round":'),
        ("ThisRound", "Marks"),
    ],
    ids=["an optional field", "a class's name"],
)
def test_a_harmless_change_passes(old, new):
    assert not stored.changes(committed(1), edited(old, new))
