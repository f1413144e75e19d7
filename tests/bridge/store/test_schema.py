"""A renamed field or a changed default would lose stored data with every other test green."""

import json

import pytest

from bridge.store.schema import FORMAT
from schemas import stored


def committed():
    return json.loads(stored.FILE.read_bytes())


def test_the_schema_and_a_sample_are_of_this_format():
    assert committed()["$lock"]["format"] == FORMAT
    assert stored.FILE.with_name(f"format-{FORMAT}.sqlite3").exists()


def test_only_optional_fields_have_been_added_to_this_format():
    assert stored.changes(committed(), stored.schema()) == []


def test_the_rows_of_every_format_are_still_read_as_they_were_meant():
    assert stored.losses(committed(), stored.schema()) == []


def edited(old, new):
    text = json.dumps(committed())
    assert old in text
    return {key: each for key, each in json.loads(text.replace(old, new)).items() if key != "$lock"}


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
    with pytest.raises(SystemExit, match="would be misread"):
        stored.relocked(committed(), edited(old, new), committed()["$lock"]["by"])


def test_a_new_value_needs_a_new_format_in_any_later_release():
    grown = edited('["object", "shield", "weapon"]', '["object", "rope", "shield", "weapon"]')
    lock = committed()["$lock"]
    assert stored.relocked(committed(), grown, lock["by"]) == {"$lock": lock} | grown
    with pytest.raises(SystemExit, match="Raise FORMAT"):
        stored.relocked(committed(), grown, "9.0.0")
    raised = stored.relocked(committed(), grown, "9.0.0", FORMAT + 1)
    assert raised["$lock"] == {"format": FORMAT + 1, "by": "9.0.0"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"thrown_last_round":', '"winded": {"type": "boolean"}, "thrown_last_round":'),
        ("ThisRound", "Marks"),
    ],
    ids=["an optional field", "a class's name"],
)
def test_a_harmless_change_passes(old, new):
    assert stored.relocked(committed(), edited(old, new), "9.0.0")["$lock"] == committed()["$lock"]
