"""CondorDM's grappling proficiency for AD&D 2e."""

from engine.core.ruleset import Ruleset
from engine.rulesets.basic_moves import BASIC_MOVES
from engine.rulesets.condordm import choke, grab, limits, lock

CONDORDM = Ruleset(
    moves={
        "grab": grab.GRAB,
        "hold": lock.HOLD,
        "choke": lock.CHOKE,
        "hurt": lock.HURT,
        **BASIC_MOVES,
    },
    limits=limits.situation,
    attack_bonus=limits.attack_bonus,
    answer=choke.answer_death,
    goals=("unconscious", "dead"),
    parts=(choke.NECK, "body", "arm", "leg", "tail"),
    ladder=("choke", "hold", "grab"),
    end_round=lock.make_skipped_checks,
    begin_round=lock.age_locks,
)
