"""A fight to write rules down in, on the classic scale and with every die given."""

from random import Random

import pytest

from bridge.inputs import creature_fields
from engine import adjust, referee
from engine.core.dice import LiveDice
from engine.model.moves import Move, RefusedError
from engine.model.options import Options
from engine.model.state import Fight, Wrestler
from engine.rulesets.condordm.lock import Lock
from engine.rulesets.davidson.hold import Hold

PLAIN = {"thac0": 19, "ac": 9, "hp": 20, "grappling": True}
"""Hits or grabs its like on a 10, and passes a grappling check on an 11."""
SWORD = {"weapon": "1d8"}
BUSY = {"attacks": 9}


def wrestler(**fields):
    full = creature_fields.complete(PLAIN | fields, "classic")
    return Wrestler(creature_fields.creature_from(full, "classic"), full["hp"], prone=full["prone"])


def hold(holder="a", target="b", position="grabbed", hands=2, restrained=False):
    return Hold(holder, target, 0, hands, position, restrained)


def lock(holder="a", target="b", part="neck", **fields):
    return Lock(holder, target, 0, part, **fields)


def move(words, **details):
    """From "who move target"."""
    who, name, *target = words.split()
    return Move(name, who, *target, **details)


class Ring:
    """Wrestlers a, b, c and d, plain unless described, and any others who are described."""

    def __init__(self, *grips, rules="davidson", options=None, **creatures):
        fields = {who: {} for who in "abcd"} | creatures
        wrestlers = {who: wrestler(**each) for who, each in fields.items()}
        self.fight = Fight(rules, Options(**options or {}), wrestlers)
        for grip in grips:
            self.apply(adjust.set_grip, grip)
        self.apply(referee.fresh_round)

    def __getitem__(self, who):
        return self.fight[who]

    def apply(self, step, *arguments, **faces):
        """Exactly the given faces must be rolled."""
        dice = LiveDice(Random(0), faces)
        action = referee.begin(self.fight, dice)
        step(action, *arguments)
        assert dice.rolled == faces
        self.fight, self.events = action.fight, action.events
        return self

    def do(self, attempt, *, answer=None, **faces):
        """Make the move. Its question, if it is meant to ask one, gets the answer."""

        def step(action):
            referee.make_move(action, move(attempt) if isinstance(attempt, str) else attempt)
            if answer is not None:
                referee.answer(action, answer)

        return self.apply(step, **faces)

    def next_round(self, **faces):
        return self.apply(referee.next_round, **faces)

    def refuses(self, attempt):
        """The id of the rule that refuses the move, which must leave no trace."""
        dice = LiveDice(Random(0))
        action = referee.begin(self.fight, dice)
        with pytest.raises(RefusedError) as refused:
            referee.make_move(action, move(attempt) if isinstance(attempt, str) else attempt)
        assert (action.fight, action.events, dice.rolled) == (self.fight, [], {})
        return refused.value.refusal.rule

    def open_to(self, who, target):
        moves = referee.candidates(self.fight, who, target)
        return {each.name for each in moves if not referee.refusal(self.fight, each)}

    def has(self, who):
        return " ".join(sorted(self.fight.conditions(who)))

    def grip(self, holder="a", target="b"):
        return self.fight.grip(holder, target)

    def grips(self):
        """Oldest first, as "ab" for a's grip on b."""
        return [grip.holder + grip.target for grip in self.fight.grips()]

    def told(self):
        return [event.what for event in self.events if hasattr(event, "what")]
