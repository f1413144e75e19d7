"""Cab Davidson's wrestling for classic D&D."""

from engine.common import COMMON_MOVES
from engine.davidson import grab, ground, intentions, limits, standing, teams
from engine.ruleset import Ruleset

DAVIDSON = Ruleset(
    moves={
        "grab": grab.GRAB,
        "restrain": standing.RESTRAIN,
        "throw": standing.THROW,
        "take_down": standing.TAKE_DOWN,
        "pin": ground.PIN,
        "crush": ground.CRUSH,
        "pummel": ground.PUMMEL,
        "disarm": standing.DISARM,
        "escape": standing.ESCAPE,
        "assist": teams.ASSIST,
        **COMMON_MOVES,
        "declare": intentions.DECLARE,
    },
    limits=lambda fight, move: limits.situation(fight, move) or intentions.limit(fight, move),
    edge=limits.edge,
    answer=grab.answer_free_attack,
    goals=("pinned", "taken_down", "restrained"),
    ladder=("pin", "take_down", "grab", "restrain", "escape", "throw"),
    single_attack=lambda fight: not fight.options.multiple_attacks,
    before_out=teams.hand_over,
    begin_round=intentions.assume,
)
