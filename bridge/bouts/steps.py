"""Reads one step of a bout."""

from collections.abc import Collection
from typing import Any, get_args

from msgspec import Struct

from bridge import typed
from bridge.typed import InputError
from engine.dice import DM
from engine.formula import MAX_SIDES
from engine.moves import Intent, Item, Move, MoveName
from engine.options import RulesetName
from engine.referee import RULESETS
from engine.ruleset import Ruleset
from engine.state import Condition

NEXT_ROUND = "next_round"


class Step(Struct, frozen=True):
    move: Move | None
    """None ends the round."""
    free_attack: bool = True
    confirm_death: bool = True
    dice: dict[str, list[int]] = {}
    expect: dict[str, dict[str, Any]] = {}
    refused: bool | None = None
    unused: tuple[str, ...] = ()
    """Fields that were written, but mean nothing to this move."""


def body_part(value: object) -> str:
    return typed.text(value).casefold()


def _faces(value: object) -> list[int]:
    faces = value if isinstance(value, list) else [value]
    return [typed.whole_number(1, MAX_SIDES)(face) for face in faces]


def _conditions(value: object) -> list[str]:
    return sorted(
        {typed.one_of(word, get_args(Condition), "condition") for word in typed.listing(value)}
    )


def _expectation(value: object) -> dict[str, Any]:
    readers: dict[str, typed.Reader] = {
        "hp": typed.whole_number(-999_999, 999_999),
        "conditions": _conditions,
        "armed": typed.truth,
        "acts_last": typed.truth,
    }
    return typed.fields(value, readers)


def _unused(name: MoveName, details: Collection[str], ruleset: Ruleset) -> tuple[str, ...]:
    rule = ruleset.moves.get(name)
    used = {
        "target": not rule or rule.aim != "none",
        "hands": name == "grab" and not ruleset.parts,
        "part": name == "grab" and bool(ruleset.parts),
        "item": name in ("drop", "pick_up"),
        "intent": name == "declare",
    }
    return tuple(field for field in details if not used.get(field, True))


def step_reader(creatures: Collection[str], ruleset: RulesetName) -> typed.Reader:
    creature = typed.choice(creatures, "creature")
    rollers: dict[str, typed.Reader] = dict.fromkeys([*creatures, DM], _faces)
    expected: dict[str, typed.Reader] = dict.fromkeys(creatures, _expectation)
    of_the_move: dict[str, typed.Reader] = {
        "who": creature,
        "target": creature,
        "hands": typed.whole_number(1, 2),
        "part": body_part,
        "item": typed.choice(get_args(Item), "item"),
        "intent": typed.choice(get_args(Intent), "intent"),
    }
    readers = of_the_move | {
        "move": typed.choice([*get_args(MoveName), NEXT_ROUND], "move"),
        "free_attack": typed.truth,
        "confirm_death": typed.truth,
        "dice": lambda value: typed.fields(value, rollers, "creature"),
        "expect": lambda value: typed.fields(value, expected, "creature"),
        "refused": typed.truth,
    }

    def read(value: object) -> Step:
        written = typed.fields(value, readers)
        typed.require(written, "move")
        name = written.pop("move")
        details = {field: written.pop(field) for field in of_the_move if field in written}
        if name != NEXT_ROUND:
            typed.require(details, "who")
            unused = _unused(name, details, RULESETS[ruleset])
            kept = {field: details[field] for field in details if field not in unused}
            return Step(Move(name, **kept), unused=unused, **written)
        if details:
            raise InputError(f'{NEXT_ROUND} has no "{next(iter(details))}". Take it out.')
        return Step(None, **written)

    return read
