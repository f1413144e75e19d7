"""The opposed roll (D1, D2), which clutches (N4) and force (F1, F2) use under every ruleset."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct

from engine.core.action import Action
from engine.core.rolls import nonzero, strength_to_hit, take_dms_modifiers
from engine.model.events import D20, Modifier, OpposedRoll, Winner
from engine.model.moves import Move
from engine.model.text import N_


class _Contest(Struct, frozen=True):
    holders_lead: int
    resisting: Winner
    """The side that did not start the roll. A tie has the same outcome as its win."""
    sides: ClassVar[int] = 20

    def outcome(self, faces: tuple[int, ...]) -> Winner:
        verdict = self.verdict(faces)
        return self.resisting if verdict == "tie" else verdict

    def verdict(self, faces: tuple[int, ...]) -> Winner:
        holder, target = faces
        if (holder == 20) != (target == 20):
            return "holder" if holder == 20 else "target_twenty"
        margin = holder + self.holders_lead - target
        return "holder" if margin > 0 else "target" if margin < 0 else "tie"


def nimbler(action: Action, who: str, rule: str) -> Modifier:
    """Return a wrestler's Dexterity or Strength modifier, whichever is higher."""
    strength = strength_to_hit(action, who)
    dexterity = Modifier(N_("Dexterity"), rule, action[who].creature.dexterity_bonus)
    return dexterity if dexterity.value > strength.value else strength


def _side(action: Action, who: str, own: Sequence[Modifier]) -> tuple[tuple[Modifier, ...], int]:
    named, bonus = nonzero([*own, *action.ruleset.contest_bonus(action, who)])
    return named, bonus + action[who].creature.attack_bonus


def roll_opposed(
    action: Action,
    move: Move,
    movers: Sequence[Modifier],
    *,
    as_holder: bool,
    resisting: Modifier | None = None,
) -> Winner:
    """Make the opposed roll of a move's mover and target, and return the winner.

    `movers` are the mover's modifiers, his ability's too. `resisting` is the other's ability,
    if that is not Strength.
    """
    own = {
        move.who: [*movers, *take_dms_modifiers(action, move.who, move)],
        move.target: [
            resisting or strength_to_hit(action, move.target),
            *take_dms_modifiers(action, move.target),
        ],
    }
    holder, target = (move.who, move.target) if as_holder else (move.target, move.who)
    holders, holders_bonus = _side(action, holder, own[holder])
    targets, targets_bonus = _side(action, target, own[target])
    stakes = _Contest(holders_bonus - targets_bonus, "target" if as_holder else "holder")
    faces = action.dice.decide(stakes, holder, target)
    verdict = stakes.verdict(faces)
    action.events.append(
        OpposedRoll(
            D20(holder, faces[0], holders, faces[0] + holders_bonus),
            D20(target, faces[1], targets, faces[1] + targets_bonus),
            verdict,
        )
    )
    return verdict
