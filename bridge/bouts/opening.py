"""Puts in place what a bout opens with: clutches, holds, teams, and a round already under way."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from random import Random
from typing import Any, get_args

from msgspec.structs import fields, replace

import engine
from bridge.inputs import readers
from bridge.inputs.creature_fields import Stats
from bridge.inputs.option_readers import readers_of
from bridge.inputs.readers import InputError
from bridge.text.audience import Audience
from bridge.translate import _
from engine import (
    CLUTCHES,
    N_,
    Action,
    Clutch,
    Fight,
    Grip,
    Intent,
    LiveDice,
    Move,
    MoveRule,
    ThisRound,
)

_LIVE_ONLY = ("struck", "asked")
ROUND_STATE = {each.name: each.default for each in fields(ThisRound) if each.name not in _LIVE_ONLY}
"""The defaults of the `ThisRound` fields that a bout may set."""


def _reader_like(default: object) -> readers.Reader:
    return readers.truth if isinstance(default, bool) else readers.whole_number(0, 999)


def state_fields_of(grip: type[Grip]) -> dict[str, readers.Reader]:
    """Return readers for the fields of a grip that only play sets, such as a choke's count."""
    described = readers_of(grip)
    return {
        field.name: _reader_like(field.default)
        for field in fields(grip)
        if not field.required and field.name not in described
    }


class _Opening:
    def __init__(self, fight: Fight, audience: Audience) -> None:
        self._groups, self._dice = engine.Groups(fight), LiveDice(Random())
        self._ruleset, self._stamp = engine.RULESETS[fight.ruleset], 1
        self._audience = audience
        self._creature = readers.choice(fight.wrestlers, readers.UNKNOWN_CREATURE)
        self._grip_states: list[tuple[Grip, dict[str, Any]]] = []

    @property
    def fight(self) -> Fight:
        return self._groups.whole

    @contextmanager
    def _acting(self, *members: str) -> Iterator[Action]:
        """Yield an action on these creatures' group, and keep what it does."""
        group = replace(self._groups.around(*members), stamp=self._stamp)
        yield (action := engine.begin(group, self._dice))
        self._groups.put_back(action.fight)
        self._stamp = action.fight.next_since()

    def _ends(self, value: object, known: Mapping[str, readers.Reader], unknown: str) -> Stats:
        ends = dict.fromkeys(("holder", "target"), self._creature)
        written = readers.fields(value, {**ends, **known}, unknown)
        readers.require(written, *ends)
        return written

    def _error(self, template: str, who: str, target: str = "") -> InputError:
        return InputError(self._audience.say(template, who, target))

    def _creatures(self, value: object) -> list[str]:
        return [self._creature(each) for each in readers.listing(value)]

    def clutch(self, value: object) -> None:
        written = self._ends(
            value, state_fields_of(Clutch), N_("{value} is not a known field of a clutch.")
        )
        holder, target = written.pop("holder"), written.pop("target")
        kind = self.fight[holder].creature.clutch
        if not kind or not CLUTCHES[kind].lasts:
            raise self._error(
                N_('{who} has no clutch that lasts. Give it one, such as "coils".'), holder
            )
        with self._acting(holder, target) as action:
            if refusal := engine.refusal(action.fight, Move("seize", holder, target)):
                raise self._error(refusal.reason, holder, target)
            if CLUTCHES[kind].engulfs and action.fight.foes(target):
                raise self._error(
                    N_("{who} is swallowed, and so in no other clutch. Take that out."), target
                )
            engine.adopt(action, [Clutch(holder, target, 0, kind)], {})
        self._grip_states.append((self.fight[holder].clutches[-1], written))

    def hold(self, value: object) -> None:
        kind = self._ruleset.grip
        known = readers_of(kind) | state_fields_of(kind)
        written = self._ends(
            value, known, N_("{value} is not a known field of a hold under these rules.")
        )
        state = {name: written.pop(name) for name in state_fields_of(kind) if name in written}
        grip = kind.from_details(**written)
        if self.fight.grip(grip.holder, grip.target):
            raise InputError(_("this hold is given twice. Keep one."))
        try:
            with self._acting(grip.holder, grip.target) as action:
                engine.set_grip(action, grip)
        except engine.ImpossibleError as error:
            raise self._error(str(error), grip.holder, grip.target) from None
        self._grip_states.append((action[grip.holder].grips[-1], state))

    def team(self, value: object) -> None:
        written = readers.fields(value, {"leader": self._creature, "helpers": self._creatures})
        readers.require(written, "leader", "helpers")
        leader = written["leader"]
        if not (assist := self._ruleset.moves.get("assist")):
            raise InputError(_("these rules have no teams. Take this out."))
        for who in written["helpers"]:
            if who == leader or self.fight[who].helping:
                raise self._error(N_("{who} is named twice. Keep one."), who)
            if not (self.fight[who].resists and self.fight[leader].resists):
                raise InputError(
                    _("one who is out, helpless or bound is in no team. Take him out.")
                )
            self._make(assist, Move("assist", who, leader))

    def carries(self, who: str, value: object) -> None:
        for target in self._creatures(value):
            if not self.fight[who].resists:
                raise self._error(N_("{who} is helpless, and can hold nobody."), who)
            self._make(self._ruleset.moves["carry"], Move("carry", who, target))

    def _make(self, rule: MoveRule, move: Move) -> None:
        with self._acting(move.who, move.target) as action:
            if reason := rule.needs(action.fight, move):
                raise self._error(reason, move.who, move.target)
            rule.does(action, move)

    def this_round(self, who: str, value: object) -> None:
        known = {name: _reader_like(default) for name, default in ROUND_STATE.items()}
        known["free_attacks_on"] = lambda value: tuple(self._creatures(value))
        known["intent"] = readers.choice(get_args(Intent), N_("{value} is not a known intent."))
        with self._acting(who) as action:
            action.update_round(who, **readers.fields(value, known))

    def begin_round(self) -> None:
        """Begin the round, and only then set the grips' state, some of which that would reset."""
        engine.fresh_round(action := engine.begin(self.fight, self._dice))
        state = {grip.since: written for grip, written in self._grip_states}
        for who, each in action.fight.wrestlers.items():
            grips, clutches = (
                tuple(replace(grip, **state[grip.since]) for grip in kind)
                for kind in (each.grips, each.clutches)
            )
            self.fight.wrestlers[who] = replace(each, grips=grips, clutches=clutches)


def open_fight(
    fight: Fight, audience: Audience, top: Mapping[str, Any], creatures: Mapping[str, Stats]
) -> Fight:
    """Return the fight with the grips and teams of the file's `top` level. Raises InputError."""
    opening = _Opening(fight, audience)
    for key, written in creatures.items():
        where, carried = f"creatures.{key}: carries", written.get("carries", [])
        readers.read_at(where, partial(opening.carries, key), carried)
    for section, where, reader in (
        ("clutches", _("clutch {number}"), opening.clutch),
        ("holds", _("hold {number}"), opening.hold),
        ("teams", _("team {number}"), opening.team),
    ):
        for number, value in enumerate(top.get(section, []), 1):
            readers.read_at(where.format(number=number), reader, value)
    opening.begin_round()
    for key, written in creatures.items():
        where, state = f"creatures.{key}: this_round", written.get("this_round", {})
        readers.read_at(where, partial(opening.this_round, key), state)
    return opening.fight
