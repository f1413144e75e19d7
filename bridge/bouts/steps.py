"""Reads one step of a bout."""

from collections.abc import Collection
from typing import Any, get_args

from msgspec import Struct

from bridge.inputs import readers
from bridge.inputs.option_readers import body_part
from bridge.inputs.readers import InputError
from bridge.translate import _
from engine import (
    DM,
    MAX_SIDES,
    N_,
    ROPES,
    RULESETS,
    Condition,
    Intent,
    Item,
    Move,
    MoveName,
    MoveRule,
    RulesetName,
)

NEXT_ROUND = "next_round"
TIME_PASSES = "time_passes"
_ANSWERS = [kind.STEP_FIELD for ruleset in RULESETS.values() for kind in ruleset.questions]


class Step(Struct, frozen=True):
    move: Move | str
    """A move, `NEXT_ROUND` or `TIME_PASSES`."""
    answers: dict[str, bool] = {}
    """The answers by `Question.STEP_FIELD`. A question with none here is answered yes."""
    free_attack_on: str = ""
    free_attack_subdues: bool = False
    dice: dict[str, list[int]] = {}
    expect: dict[str, dict[str, Any]] = {}
    refused: bool | None = None
    unused: tuple[str, ...] = ()
    """Fields that were written, but mean nothing to this move."""


def _faces(value: object) -> list[int]:
    faces = value if isinstance(value, list) else [value]
    return [readers.whole_number(1, MAX_SIDES)(face) for face in faces]


def _conditions(value: object) -> list[str]:
    return sorted(
        {
            readers.one_of(word, get_args(Condition), N_("{value} is not a known condition."))
            for word in readers.listing(value)
        }
    )


def _expectation(value: object) -> dict[str, Any]:
    known: dict[str, readers.Reader] = {
        "hp": readers.whole_number(-999_999, 999_999),
        "conditions": _conditions,
        "subdual": readers.whole_number(0, 999_999),
        "armed": readers.truth,
        "acts_last": readers.truth,
        "shoved": readers.truth,
    }
    return readers.fields(value, known)


def _unused(rule: MoveRule | None, details: Collection[str]) -> tuple[str, ...]:
    if not rule:  # The move will be refused, which says more.
        return ()
    used = {"who", "subdue", *["part" if each == "rope" else each for each in rule.details]} | (
        {"target"} if rule.aim != "none" else set()
    )
    return tuple(field for field in details if field not in used)


def step_reader(creatures: Collection[str], ruleset: RulesetName) -> readers.Reader:
    creature = readers.choice(creatures, readers.UNKNOWN_CREATURE)
    rollers: dict[str, readers.Reader] = dict.fromkeys([*creatures, DM], _faces)
    expected: dict[str, readers.Reader] = dict.fromkeys(creatures, _expectation)
    of_the_move: dict[str, readers.Reader] = {
        "who": creature,
        "target": creature,
        "holder": creature,
        "hands": readers.whole_number(1, 2),
        "part": body_part,
        "item": readers.choice(get_args(Item), N_("{value} is not a known item.")),
        "intent": readers.choice(get_args(Intent), N_("{value} is not a known intent.")),
        "subdue": readers.truth,
    }
    known = of_the_move | {
        "move": readers.choice(
            [*get_args(MoveName), NEXT_ROUND, TIME_PASSES], N_("{value} is not a known move.")
        ),
        "free_attack_on": creature,
        "free_attack_subdues": readers.truth,
        **dict.fromkeys(_ANSWERS, readers.truth),
        "dice": lambda value: readers.fields(value, rollers, readers.UNKNOWN_CREATURE),
        "expect": lambda value: readers.fields(value, expected, readers.UNKNOWN_CREATURE),
        "refused": readers.truth,
    }

    def read(value: object) -> Step:
        written = readers.fields(value, known)
        readers.require(written, "move")
        name = written.pop("move")
        details = {field: written.pop(field) for field in of_the_move if field in written}
        written["answers"] = {field: written.pop(field) for field in _ANSWERS if field in written}
        if name not in (NEXT_ROUND, TIME_PASSES):
            readers.require(details, "who")
            rule = RULESETS[ruleset].moves.get(name)
            if rule and "rope" in rule.details and "part" in details:
                tied = readers.choice(ROPES, N_("{value} is not a known part to tie."))
                details["part"] = readers.read_at("part", tied, details["part"])
            unused = _unused(rule, details)
            kept = {field: details[field] for field in details if field not in unused}
            return Step(Move(name, **kept), unused=unused, **written)
        if details:
            needless = _('{move} has no "{field}". Take it out.')
            raise InputError(needless.format(move=name, field=next(iter(details))))
        return Step(name, **written)

    return read
