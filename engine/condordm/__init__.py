"""CondorDM's grappling proficiency for AD&D 2e."""

from engine.common import COMMON_MOVES
from engine.condordm import choke, grab, limits, lock
from engine.ruleset import Ruleset

CONDORDM = Ruleset(
    moves={
        "grab": grab.GRAB,
        "hold": lock.HOLD,
        "choke": lock.CHOKE,
        "hurt": lock.HURT,
        **COMMON_MOVES,
    },
    limits=limits.situation,
    edge=limits.edge,
    answer=choke.answer_death,
    goals=("unconscious", "dead"),
    parts=(choke.NECK, "body", "arm", "leg", "tail"),
    ladder=("choke", "hold", "grab"),
    end_round=lock.make_skipped_checks,
    begin_round=lock.age_locks,
)
