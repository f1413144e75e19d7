"""The rules: a state and a move go in, events and the next state come out.

>>> from random import Random
>>> from engine import Creature, Fight, LiveDice, Move, Options, Wrestler, begin, make_move
>>> brawler = Wrestler(Creature(attack_bonus=1, ac=12, grab_ac=10), hp=8)
>>> fight = Fight("davidson", Options(), {"brand": brawler, "orc": brawler})
>>> action = begin(fight, LiveDice(Random(), given={"brand": [15, 12]}))
>>> make_move(action, Move("grab", "brand", "orc"))
>>> action.events[-1]
Outcome(what='two_hands', who='brand', target='orc', detail='')
>>> fight.conditions("orc"), action.fight.conditions("orc")
(set(), {'grabbed'})

The bridge imports only the names below. Rule ids (B1, D3, C6...) are those of docs/rules.md.
"""

from engine.adjust import (
    ImpossibleError,
    adopt,
    captive_as,
    captivity,
    end_fight,
    end_grip,
    expire,
    free_try,
    impose,
    lift,
    outlasts_sleep,
    overrule_condition,
    overrule_grip,
    part_all,
    set_free,
    set_grip,
    set_subdual,
    settle,
    take_free_try,
    with_sheet,
)
from engine.core.action import Action
from engine.core.dice import DM, LiveDice, NoSuchFaceError, own_d20s
from engine.core.groups import Groups
from engine.core.rolls import DMS_MODIFIER
from engine.core.ruleset import MoveRule, attacks_left
from engine.core.tactics import Goal, Tactic
from engine.dice_wanted import d20s_wanted
from engine.intentions import (
    asked_for_intent,
    intent_beside,
    may_be_asked,
    with_intent,
    without_declarations,
)
from engine.landings import Displaced, Displacement, displaced, landing_followers, why_not_there
from engine.menu.advice import free_attack_subdues, partners, would_wrestle
from engine.menu.crowds import Crowd, crowd_offers, lead, likeliest
from engine.menu.goals import sensible_goals
from engine.menu.offers import Offer, next_moves, offers
from engine.menu.plans import Plan, Situation, would_fall
from engine.menu.repeat_orders import repeat_order
from engine.menu.rulings import play, without_idle_modifiers
from engine.model.clutch import CLUTCHES, Clutch
from engine.model.conditions import AC_PENALTY, CONDITIONS, ROPES, Condition, worsens_ac
from engine.model.events import (
    D20,
    Began,
    Check,
    Damage,
    DeathDie,
    Die,
    DisarmRoll,
    Event,
    HitRoll,
    HouseRule,
    Modifier,
    OpposedRoll,
    Outcome,
    Turn,
)
from engine.model.fields import Field, described_fields
from engine.model.grip import Carry, Grip
from engine.model.moves import (
    ITEMS,
    PARTS,
    Intent,
    Item,
    Move,
    MoveName,
    Refusal,
    RefusedError,
    Ruling,
)
from engine.model.options import Options
from engine.model.sentences import CHECKS, HIT_ROLLS, sentence_for
from engine.model.sheet_blow import BlowAdjustment, SheetBlow
from engine.model.state import Fight, Help, Question, Reply, ThisRound, Wrestler, linked
from engine.model.text import N_
from engine.odds import (
    GOALS,
    MAX_ROUNDS,
    Estimate,
    Forecast,
    Sides,
    TrialStats,
    chance,
    fight_out,
    forecast,
)
from engine.odds.comparison import (
    ENOUGH_RUNS,
    TRIAL_ROUNDS,
    Comparison,
    compare,
    lined_up,
    sides_of,
)
from engine.placement import (
    Follower,
    Hindrance,
    Manner,
    Reach,
    WrestlerPair,
    drop_strays,
    followers,
    helps_with_a_hold,
    hindrance,
    let_fall,
    pace,
    swallowed_or_freed,
)
from engine.queries import felled, has_wrestled, in_round, numbers, reminders
from engine.recovery import is_at_ease, may_need_recovery, recover, recovery_moves
from engine.referee import (
    NO_ATTACK_LEFT,
    QUESTION_WAITS,
    answer,
    begin,
    candidates,
    fresh_round,
    make_move,
    next_round,
    refusal,
)
from engine.rulesets import DEFAULT_RULESET, RULESETS, AnyGrip, RulesetName
from engine.rulesets.condordm.choke import Death, choke_to_death
from engine.rulesets.condordm.lock import Mode  # For protocol 1's `set_hold`.
from engine.rulesets.davidson.hold import Position  # For protocol 1's `set_hold`.
from engine.rulesets.prisoners import is_owed_a_try, still_tied, time_passes
from engine.rulesets.sheet_fields import field_behind
from engine.sheet_attacks.adjustments import apply_adjustment
from engine.sheet_attacks.counting import entangled, uncount
from engine.sheet_attacks.judging import judge
from engine.sheet_attacks.warnings import attack_notes, shot_warning, spell_warning
from engine.sheet_attacks.weapons import routine_indexes, strike_or_punch
from engine.sheet_notes import clutch_notes, contradiction
from engine.stats.creature import HANDS, SIZES, ClutchKind, Creature, Size
from engine.stats.editions import EDITIONS, Edition, EditionName
from engine.stats.formula import MAX_BONUS, MAX_DICE, MAX_SIDES, Formula
from engine.turns import Turns, answer_unasked, end_round, has_upkeep, is_at_rest, play_in_turn
from engine.waiting_rulings import with_rulings_of, with_used_rulings, without_rulings
