"""A third ruleset, which test_toy_ruleset.py adds to a copy of the engine."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from engine.core.ruleset import MoveRule, Ruleset
from engine.core.tactics import Tactics
from engine.model.fields import About
from engine.model.grip import Grip
from engine.model.moves import Move
from engine.model.state import Question
from engine.rulesets.basic_moves import BASIC_MOVES


class Cuddle(Grip, frozen=True, tag="cuddle"):
    snug: Annotated[bool, About("Snug")] = False
    password: str = ""

    PUBLIC: ClassVar = ("snug",)

    def conditions(self):
        return {"grabbed", "pinned"} if self.snug else {"grabbed"}

    def labels(self):
        return ["snug" if self.snug else "loose"]


class Consent(Question, frozen=True, tag="consent"):
    move: Move

    TEXT: ClassVar = "May {who} cuddle {target}?"
    YES: ClassVar = "Go on"
    NO: ClassVar = "Rather not"
    STEP_FIELD: ClassVar = "consent"

    subject = property(lambda self: self.move.target)
    heading = property(lambda self: self.move)


def _ask(action, move):
    action.update(move.who, waiting=Consent(move))


def _answer(action, who, reply):
    target = action[who].waiting.subject
    action.update(who, waiting=None)
    if reply.yes:
        action.set_grip(Cuddle(who, target, action.fight.next_since(), password="swordfish"))
        action.emit("hold_set", who, target)


def _needs_a_cuddle(fight, move):
    return None if fight.grip(move.who, move.target) else "{who} must cuddle {target} first."


def _squeeze(action, move):
    action.set_grip(replace(action.fight.grip(move.who, move.target), snug=True))
    action.emit("holding", move.who, move.target)


TOY = Ruleset(
    label="Cuddling",
    edition="classic",
    grip=Cuddle,
    moves={
        "grab": MoveRule("T1", "Ask nicely.", lambda fight, move: None, _ask),
        "hold": MoveRule("T2", "AC {SQUEEZE} worse.", _needs_a_cuddle, _squeeze, free=True),
        **BASIC_MOVES,
    },
    goals=("pinned",),
    tactics=Tactics(
        towards=lambda moment: [Move("hold", moment.who, moment.target), None],
        overcome=lambda fight, who, foe: ("hold",) if fight.grip(who, foe) else ("grab",),
    ),
    questions={Consent: _answer},
    numbers={"SQUEEZE": 4},
    reminders=lambda fight, who, is_open: ["Squeeze."] if fight[who].grips else [],
)
