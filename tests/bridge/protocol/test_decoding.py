import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bridge.protocol import commands as asks
from bridge.protocol.messages import Pair, ProblemError, decode, encode, outline
from schemas import protocol
from tests.support.game import keep, refused

ACT = asks.Act(asks.Order("grab", "ann", "orc"), {"ann": 0}, asks.Overruling(dice={"ann": [3]}))
REQUEST = encode(replace(keep().request(ACT, ["ann", "orc"]), id="1")).decode()

seeded = settings(max_examples=200, derandomize=True, deadline=None)
any_text = st.text(st.characters(exclude_categories=()) | st.sampled_from("\\u\ud83d\ude00"))
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | any_text,
    lambda inner: st.lists(inner) | st.dictionaries(any_text, inner),
    max_leaves=5,
)


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value) * isinstance(value, list))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def decodes_or_is_refused(frame):
    outline(frame)
    try:
        message = decode(frame)
    except ProblemError as error:
        return error.problem.code == "malformed" and bool(encode(error.problem))
    return decode(encode(message).decode()) == message


@seeded
@given(st.integers(0, 10_000), any_json)
def test_any_value_in_any_place(place, value):
    message = json.loads(REQUEST)
    places = list(places_in(message))
    holder, key = places[place % len(places)]
    holder[key] = value
    assert decodes_or_is_refused(json.dumps(message))


@seeded
@given(st.integers(0, len(REQUEST)), st.integers(0, 20), st.text() | st.sampled_from('[]{}"\\,'))
def test_any_damage_to_the_text(start, length, patch):
    assert decodes_or_is_refused(REQUEST[:start] + patch + REQUEST[start + length :])


@pytest.mark.parametrize("text", ["Ann\ud83d", "\ud83d and more text", "\ude00", "\ud83d\xe9"])
def test_half_an_emoji_is_refused_with_its_cure(text):
    with pytest.raises(ProblemError, match="toWellFormed"):
        decode(json.dumps({"type": "pair", "code": text}))
    assert outline(json.dumps({"id": text})).id is None


def test_a_field_from_a_later_version_is_ignored():
    assert decode('{"type": "pair", "code": "A", "colour": "red"}') == Pair("A")


def test_a_fault_is_named_by_its_place():
    with refused("malformed", "$.command.order.move"):
        decode(REQUEST.replace('"grab"', '"suplex"'))


@pytest.mark.parametrize("frame", ["[" * 100_000, '{"a":' * 100_000], ids=["lists", "objects"])
def test_deep_nesting(frame):
    with refused("malformed", "nested too deeply"):
        decode(f'{{"x": {frame}')


def test_the_schema_is_current():
    assert json.loads(protocol.FILE.read_bytes()) == protocol.schema(), "Run scripts/schema.py."
