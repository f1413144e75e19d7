"""What holds after any moves by up to eight creatures, under any options."""

from typing import get_args

import msgspec
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from engine import CLUTCHES, described_fields, referee, time_passes
from engine.core.dice import LiveDice
from engine.model.moves import RefusedError
from engine.model.options import Options
from engine.model.state import Fight
from engine.stats.creature import SIZES, Mastery
from tests.engine.ring import wrestler

GEAR = [
    {},
    {"shield": True},
    {"weapon": "1d8"},
    {"weapon": "1d8", "shield": True},
    {"weapon": "1d10", "two_handed": True},
    {"weapon": "1d4", "natural_weapon": True},
    {"carrying": 1},
    *[
        {
            "weapon": "1d3",
            "natural_weapon": True,
            "routine": ["1d3"] * 3,
            "clutch": kind,
            "clutch_damage": "1",
        }
        for kind in CLUTCHES
    ],
]
TRAITS = st.fixed_dictionaries(
    {
        "hp": st.sampled_from([12, 3, 40]),
        "thac0": st.sampled_from([12, 19]),
        "strength": st.sampled_from([18, 10, 5]),
        "attacks": st.sampled_from([3, 1, "3/2"]),
        "size": st.sampled_from(SIZES),
        "mastery": st.sampled_from(get_args(Mastery)),
        "hasted": st.booleans(),
        "wrestling_skill": st.booleans(),
    }
)
WRESTLERS = st.builds(
    lambda gear, traits: wrestler(**gear, **traits), st.sampled_from(GEAR), TRAITS
)
OPTIONS = st.builds(
    Options,
    **{
        each.name: ...
        for each in described_fields(Options)
        if each.about.choices or isinstance(each.default, bool)
    },
)
# Left to even chances, wrestlers drop and pick up their gear and nobody is ever pinned.
KEENNESS = {
    "release": 1,
    "drop": 3,
    "pick_up": 1,
    "punch": 3,
    "declare": 2,
    "assist": 4,
    "seize": 2,
    "shove": 2,
}
KEENNESS |= dict.fromkeys(["take_down", "pin", "pummel", "choke"], 40)


class Brawl(RuleBasedStateMachine):
    @initialize(
        rules=st.sampled_from(list(referee.RULESETS)),
        options=OPTIONS,
        wrestlers=st.lists(WRESTLERS, min_size=2, max_size=8),
        random=st.randoms(use_true_random=True),
    )
    def gather(self, rules, options, wrestlers, random):
        self.fight = Fight(rules, options, dict(zip("abcdefgh", wrestlers, strict=False)))
        self.random = random

    def begin(self):
        return referee.begin(self.fight, LiveDice(self.random))

    def pair(self):
        """Most often the two ends of a grip."""
        if self.fight.grips() and self.random.random() < 0.6:
            grip = self.random.choice(self.fight.grips())
            return [grip.holder, grip.target][:: self.random.choice([1, 1, -1])]
        return self.random.choices(list(self.fight.wrestlers), k=2)

    def try_every_move(self):
        """The open ones must play. The closed ones must be refused, and change nothing."""
        before = msgspec.json.encode(self.fight)
        for move in referee.candidates(self.fight, *self.pair()):
            action = self.begin()
            if referee.refusal(self.fight, move):
                with pytest.raises(RefusedError):
                    referee.make_move(action, move)
                assert (action.fight, action.events, action.dice.rolled) == (self.fight, [], {})
            else:
                part = "neck" if move.name == "grab" else move.part
                referee.make_move(action, msgspec.structs.replace(move, part=part))
                yield action, KEENNESS.get(move.name, 12)
        assert msgspec.json.encode(self.fight) == before

    @rule()
    def go_on(self):
        choices = list(self.try_every_move())
        action = self.begin()
        if self.fight.question():
            referee.answer(action, self.random.random() < 0.6)
        elif self.random.random() < 0.2:
            referee.next_round(action)
        elif self.random.random() < 0.02:
            time_passes(action)
        elif choices:
            (action,) = self.random.choices(*zip(*choices, strict=True))
        self.fight = action.fight

    @invariant()
    def hands_holds_and_encoding_are_sound(self):
        fight = self.fight
        for each in fight.wrestlers.values():
            weapon = each.armed * (1 + each.creature.two_handed)
            assert weapon + each.holds_item("shield") + sum(g.hands_used for g in each.grips) <= 2
            assert not (each.helping and (each.out or fight[each.helping.leader].out))
            assert not (each.bound and (each.items_in_hand() or each.helping))
        for grip in fight.all_grips():
            assert fight[grip.holder].resists
            assert not fight.swallower_of(grip.holder)
            assert fight.swallower_of(grip.target) in (None, grip.holder)
            assert fight[grip.target].out == (grip in fight.carries())
        for carry in fight.carries():
            assert not fight[carry.holder].prone
            assert not fight.all_grips_on(carry.holder)
        assert msgspec.json.decode(msgspec.json.encode(fight), type=Fight) == fight


TestBrawl = Brawl.TestCase
TestBrawl.settings = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    stateful_step_count=80,
    suppress_health_check=[HealthCheck.too_slow],
)
