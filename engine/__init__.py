"""The rules: a state and a move go in, events and the next state come out.

The bridge imports only the names below. Rule ids (B1, D3, C6...) are those of docs/rules.md.
"""

from engine.core.action import Action
from engine.core.dice import DM, LiveDice, NoSuchFaceError
from engine.core.ruleset import Goal, Ruleset, attacks_left
from engine.model.creature import HANDS, SIZES, Creature, Mastery, Size, Whiplash
from engine.model.editions import EDITIONS, Edition, EditionName
from engine.model.events import (
    D20,
    Began,
    Check,
    CheckPurpose,
    Damage,
    DeathDie,
    Die,
    DisarmRoll,
    Event,
    HitPurpose,
    HitRoll,
    Modifier,
    OpposedRoll,
    Outcome,
    OutcomeName,
)
from engine.model.formula import MAX_BONUS, MAX_SIDES, Formula
from engine.model.moves import Intent, Item, Move, MoveName, Refusal, RefusedError, Ruling
from engine.model.options import USUAL_EDITION, Options, RulesetName
from engine.model.state import (
    AC_PENALTY,
    EXPOSING,
    Condition,
    Fight,
    FreeAttack,
    Grip,
    Help,
    Hold,
    Lock,
    Mode,
    Position,
    ThisRound,
    Wrestler,
)
from engine.model.text import N_
from engine.odds import GOALS, MAX_ROUNDS, Forecast, TooTangledError, chance
from engine.referee import RULESETS
