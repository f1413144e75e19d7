"""The harness writes hit points as the module does: `node --test` runs the same table."""

import json
from pathlib import Path

import msgspec
import pytest

from bridge.protocol.deliveries import Harm, Heal
from tests.harness.hit_points import hit_point_changes

CASES = json.loads((Path(__file__).parents[2] / "module" / "hit-points.json").read_bytes())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_harness_follows_the_table(case):
    changes, taken = hit_point_changes(msgspec.convert(case["write"], Harm | Heal), case["sheet"])
    assert (changes, msgspec.to_builtins(taken)) == (case["changes"], case["taken"])
