"""The protocol spells out two lists of conditions, which must follow the engine's table."""

from bridge.protocol.world import CORE_STATUSES, PRISONER_STATUSES
from engine import CONDITIONS


def test_every_condition_that_outlives_a_hold_can_be_reported_and_kept():
    lasting = {name: rule for name, rule in CONDITIONS.items() if rule.outlives_hold}
    assert set(CORE_STATUSES) == {name for name in lasting if lasting[name].base_game}
    assert set(PRISONER_STATUSES) == lasting.keys() - set(CORE_STATUSES)
