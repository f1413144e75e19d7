"""Cab Davidson's wrestling for classic D&D."""

from engine.core.ruleset import Ruleset
from engine.rulesets.basic_moves import BASIC_MOVES
from engine.rulesets.davidson import grab, ground, intentions, limits, teams, upright

DAVIDSON = Ruleset(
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
        **BASIC_MOVES,
        "declare": intentions.DECLARE,
    },
    limits=lambda fight, move: limits.situation(fight, move) or intentions.limit(fight, move),
    attack_bonus=limits.attack_bonus,
    answer=grab.answer_free_attack,
    goals=("pinned", "taken_down", "restrained"),
    ladder=("pin", "take_down", "grab", "restrain", "escape", "throw"),
    single_attack=lambda fight: not fight.options.multiple_attacks,
    before_out=teams.hand_over,
    begin_round=intentions.assume,
)
