"""Plays a bout's steps, and compares what follows with what the file expects."""

import json
from random import Random
from typing import Any

from msgspec import Struct

import engine
from bridge.bouts.file import Bout
from bridge.bouts.steps import NEXT_ROUND, Step
from bridge.inputs.readers import InputError
from bridge.translate import _
from engine import (
    Action,
    Event,
    Fight,
    Grip,
    LiveDice,
    Move,
    NoSuchFaceError,
    Outcome,
    RefusedError,
)


def _describe_grip(grip: Grip) -> dict[str, Any]:
    details = [field.name for field in engine.described_fields(type(grip))]
    return {field: getattr(grip, field) for field in ("holder", "target", *details)}


class PlayedStep(Struct, frozen=True):
    step: Step
    round: int
    refused: str | None
    events: list[Event]
    rolled: dict[str, list[int]]
    spare: dict[str, list[int]]
    after: Fight

    def creature(self, who: str) -> dict[str, Any]:
        return {
            "hp": self.after[who].hp,
            "subdual": self.after[who].subdual,
            "conditions": sorted(self.after.conditions(who)),
            "armed": self.after[who].armed,
            "acts_last": self.after.acts_last(who),
            "shoved": any(
                isinstance(each, Outcome) and (each.what, each.target) == ("shoved", who)
                for each in self.events
            ),
        }

    def as_json(self) -> dict[str, Any]:
        return {
            "round": self.round,
            "refused": self.refused,
            "dice": self.rolled,
            "creatures": {who: self.creature(who) for who in self.after.wrestlers},
            "holds": [_describe_grip(grip) for grip in self.after.grips()],
            "clutches": [
                {"holder": each.holder, "target": each.target, "kind": each.kind}
                for each in self.after.clutches()
            ],
        }

    def surprises(self) -> list[str]:
        """Return a sentence for each `expect` or `refused` that does not hold."""
        differs = _("expected {field} to be {expected}, but it is {actual}")
        found = [
            differs.format(
                field=f"{who}.{field}", expected=json.dumps(expected), actual=json.dumps(actual)
            )
            for who, fields in self.step.expect.items()
            for field, expected in fields.items()
            if (actual := self.creature(who)[field]) != expected
        ]
        if self.step.refused and not self.refused:
            found.append(_("expected the move to be refused, but it was played"))
        if self.step.refused is False and self.refused:
            refused = _("expected the move to be played, but it was refused: {reason}")
            found.append(refused.format(reason=self.refused))
        return found

    def warnings(self) -> list[str]:
        unused = _('"{field}" means nothing to this move')
        spare = _("spare dice for {who} were not used: {faces}")
        return [
            *[unused.format(field=field) for field in self.step.unused],
            *[spare.format(who=who, faces=faces) for who, faces in self.spare.items()],
        ]


def _answer(action: Action, step: Step) -> None:
    if not (waiting := action.fight.question()):
        return
    (who, question), aim = waiting, step.free_attack_on
    if aim not in ("", who, *question.other_aims(action.fight, who)):
        stranger = _('free_attack_on: "{aim}" is no helper of "{who}". Name one, or none.')
        raise InputError(stranger.format(aim=aim, who=who))
    yes = step.answers.get(question.STEP_FIELD, True)
    engine.answer(action, yes, aim, subdue=step.free_attack_subdues)


def _take(action: Action, step: Step) -> None:
    if isinstance(step.move, Move):
        engine.make_move(action, step.move)
        _answer(action, step)
    elif step.move == NEXT_ROUND:
        while not engine.next_round(action):
            _answer(action, step)
    else:
        engine.time_passes(action)


def run(bout: Bout, seed: int | None) -> list[PlayedStep]:
    random, fight, round_number = Random(seed), bout.opening, bout.first_round
    played = []
    for number, step in enumerate(bout.steps, 1):
        dice, where = LiveDice(random, step.dice), _("step {number}").format(number=number)
        action, refused = engine.begin(fight, dice), None
        try:
            _take(action, step)
        except RefusedError as error:
            refused = bout.audience.refusal(error.move, error.refusal)
        except InputError as error:
            raise error.at(where) from None
        except NoSuchFaceError as error:
            wrong = _(
                "a d{sides} has no {face}. "
                "Write a face from 1 to {sides}, and check the order of the dice."
            ).format(sides=error.sides, face=error.face)
            raise InputError(wrong).at(f"dice.{error.roller}").at(where) from None
        fight = action.fight
        if step.move == NEXT_ROUND:
            round_number += 1
        played.append(
            PlayedStep(step, round_number, refused, action.events, dice.rolled, dice.spare(), fight)
        )
    return played
