"""Cab Davidson's wrestling for classic D&D."""

from engine.core.ruleset import Ruleset
from engine.model.text import N_
from engine.rulesets.basic_moves import BASIC_MOVES
from engine.rulesets.davidson import (
    contest,
    grab,
    ground,
    intentions,
    limits,
    numbers,
    teams,
    upright,
)
from engine.rulesets.davidson.hold import Hold
from engine.rulesets.davidson.tactics import TACTICS
from engine.rulesets.force import FORCE_MOVES
from engine.rulesets.prisoners import ROPE_MOVES

DAVIDSON = Ruleset(
    label=N_("Cab Davidson's wrestling (classic D&D)"),
    edition="classic",
    grip=Hold,
    moves={
        "grab": grab.GRAB,
        "restrain": upright.RESTRAIN,
        "throw": upright.THROW,
        "take_down": upright.TAKE_DOWN,
        "pin": ground.PIN,
        "crush": ground.CRUSH,
        "pummel": ground.PUMMEL,
        "disarm": upright.DISARM,
        "escape": upright.ESCAPE,
        "assist": teams.ASSIST,
        "bind": upright.BIND,
        **ROPE_MOVES,
        **FORCE_MOVES,
        **BASIC_MOVES,
        "declare": intentions.DECLARE,
    },
    limits=lambda fight, move: (
        limits.forbidden_by_condition(fight, move) or intentions.limit(fight, move)
    ),
    attack_bonus=limits.attack_bonus,
    questions={grab.FreeAttack: grab.answer_free_attack},
    reminders=ground.reminders,
    numbers=vars(numbers),
    teams=lambda options: options.teams,
    goals=("pinned", "taken_down", "restrained", "bound", "free"),
    tactics=TACTICS,
    single_attack=lambda fight: not fight.options.multiple_attacks,
    contest_bonus=contest.contest_bonus,
    shed=contest.shed,
    after_overruled_grip=ground.after_overruled_grip,
    before_giving_up=teams.hand_over,
    begin_round=intentions.assume,
)  # fmt: skip
