"""CondorDM's grappling proficiency for AD&D 2e."""

from engine.core.ruleset import Ruleset
from engine.model.moves import PARTS
from engine.model.text import N_
from engine.rulesets import monsters
from engine.rulesets.basic_moves import BASIC_MOVES
from engine.rulesets.condordm import choke, grab, limits, numbers, upkeep
from engine.rulesets.condordm.lock import Lock
from engine.rulesets.condordm.tactics import TACTICS
from engine.rulesets.force import FORCE_MOVES
from engine.rulesets.prisoners import ROPE_MOVES

CONDORDM = Ruleset(
    label=N_("CondorDM's grappling (AD&D 2e)"),
    edition="2e",
    grip=Lock,
    moves={
        "grab": grab.GRAB,
        "hold": upkeep.HOLD,
        "choke": upkeep.CHOKE,
        "hurt": upkeep.HURT,
        "escape": monsters.ESCAPE,
        "bind": upkeep.BIND,
        **ROPE_MOVES,
        **FORCE_MOVES,
        **BASIC_MOVES,
    },
    goals=("unconscious", "dead", "bound", "free"),
    tactics=TACTICS,
    questions={choke.Death: choke.answer_death},
    numbers=vars(numbers),
    parts=tuple(PARTS),
    dm_rolls=True,
    one_grip_each=True,
    limits=limits.forbidden_by_condition,
    attack_bonus=limits.attack_bonus,
    reminders=upkeep.reminders,
    end_round=upkeep.make_skipped_checks,
    begin_round=upkeep.age_locks,
)  # fmt: skip
