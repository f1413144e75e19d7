"""Whatever JSON a sheet holds, it gives a creature that the engine can use."""

from copy import deepcopy

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bridge.inputs import creature_fields
from bridge.sheets import paths_for, read_sheet
from bridge.sheets.systems import SYSTEMS
from bridge.sheets.types import Bar, SheetContext
from tests.bridge.sheets import actors

NEAR_MISSES = ["", "0", "-4", "18/00", "3/2", "1d0", "9-2", "100d1000+1000", "flat", "shield"]
SCALARS = (
    st.none()
    | st.booleans()
    | st.integers(-120, 120)
    | st.sampled_from([10**8, -(10**8), 10**400, *NEAR_MISSES])
    | st.floats()
    | st.text(max_size=8)
)
KEYS = st.sampled_from(["name", "type", "system", "items", "effects", "live", "changes", "value"])
JSON = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner), max_leaves=6
)
CONTEXTS = st.builds(
    SheetContext,
    settings=st.fixed_dictionaries({"ascendingAC": st.booleans()}),
    token_width=st.none() | st.floats(),
    bar=st.none() | st.builds(Bar, st.just("system.hp"), st.none() | st.floats()),
    edition=st.sampled_from(["classic", "2e", "basic_fantasy", "d20"]),
)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=30)


def assert_usable(sheet):
    values = sheet.stats
    expected = set(creature_fields.READERS) - {"thac0", "attack_bonus"}
    assert (
        set(values)
        == set(sheet.sources)
        == expected | {creature_fields.attack_field(sheet.edition)}
    )
    assert set(sheet.guessed) <= set(values)
    for field, value in values.items():
        if field != "name" and value is not None:
            assert creature_fields.READERS[field](value) == value
    creature_fields.check_edition(values, sheet.edition)
    creature = creature_fields.creature_from(values, sheet.edition)
    assert not (creature.two_handed and creature.shield)
    assert creature.weapon or not creature.natural_weapon
    assert sheet.temporary_hp >= 0
    msgspec.json.encode(sheet)


def places(node):
    """Every (container, key) in a document."""
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(child, dict | list):
            yield from places(child)


@st.composite
def damaged(draw, actor, system):
    """A sound actor with odd stored values, live values and effects."""
    actor, paths = deepcopy(actor), paths_for(system)
    numbers = st.dictionaries(st.sampled_from(paths.live or paths.stored), SCALARS, max_size=4)
    actor["live"] = draw(numbers)
    actor["effects"].append(actors.effect(draw(numbers), version=14))
    for path, value in draw(st.dictionaries(st.sampled_from(paths.stored), SCALARS)).items():
        actors.put(actor, path, value)
    spots = list(places(actor))
    for index in draw(st.lists(st.integers(0, len(spots) - 1), max_size=6)):
        container, key = spots[index]
        container[key] = draw(JSON)
    return actor


@pytest.mark.parametrize("label", actors.SAMPLES)
@seeded
@given(data=st.data(), context=CONTEXTS)
def test_a_damaged_sheet_is_still_usable(label, data, context):
    actor, system = actors.sample(label)
    assert_usable(read_sheet(data.draw(damaged(actor, system)), system, context))


@seeded
@given(actor=st.dictionaries(KEYS, JSON), context=CONTEXTS)
def test_any_json_is_usable_in_any_system(actor, context):
    for system in (*SYSTEMS, "homebrew"):
        assert_usable(read_sheet(actor, system, context))


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_empty_sheet_asks_the_dm(system):
    sheet = read_sheet({}, system)
    assert_usable(sheet)
    assert "hp" in sheet.guessed
    assert sheet.doubts
