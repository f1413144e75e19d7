"""Fights in the middle of things, made by playing random moves."""

from random import Random

from msgspec.structs import replace

from engine import referee
from engine.core.dice import LiveDice
from engine.model.moves import Move
from engine.odds.walk import end_round, say_yes
from tests.engine.ring import SWORD, Ring

_TRAITS = [
    SWORD,
    {"shield": True},
    {"carrying": 1},
    {"attacks": "3/2"},
    {"attacks": 2},
    {"strength": 17},
    {"strength": 5, "dexterity": 17},
    {"thac0": 12},
    {"ac": 2},
    {"hp": 3},
    {"size": "large"},
    {"wrestling_skill": True},
    {"grappling": False},
    {"clutch": "coils", "clutch_damage": "1d2"},
    {"clutch": "latch"},
    {"clutch": "swallow"},
    {"clutch": "arms", "weapon": "1d3", "natural_weapon": True, "routine": ["1d3", "1d3"]},
]
_OPTIONS = [
    {"intentions": True},
    {"defender_twenty": "step"},
    {"restrained_wrestles_back": False},
    {"held_may_attack": False},
    {"unarmed_subdues": True},
    {"choke_rounds": 1},
    {"choke_rounds": 2},
    {"throw_sizes": 1},
]
_UNDOING = ("release", "escape", "untie", "slip", "drop", "strike", "punch", "throw")


def _merged(random, choices, count):
    return {name: value for each in random.sample(choices, count) for name, value in each.items()}


def random_fight(seed, rules, cast="abcd"):
    """Most moves are aimed at b, and few undo others."""
    random = Random(seed)
    creatures = {who: _merged(random, _TRAITS, 2) for who in cast}
    ring = Ring(rules=rules, options=_merged(random, _OPTIONS, 2), **creatures)
    fight = replace(ring.fight, wrestlers={who: ring[who] for who in cast})
    action = referee.begin(fight, LiveDice(random))
    for _ in range(random.randrange(8 * len(cast))):
        who, target = random.choice(cast), random.choice("bb" + cast)
        moves = [
            *referee.candidates(action.fight, who, target),
            Move("grab", who, target, part="neck"),
        ]
        moves = [move for move in moves if not referee.refusal(action.fight, move)]
        if random.random() < 0.15:
            end_round(action)
        elif moves:
            weights = [1 if move.name in _UNDOING else 10 for move in moves]
            referee.carry_out(action, *random.choices(moves, weights))
            say_yes(action)
    return action.fight
