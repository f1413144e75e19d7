"""The opposed roll (D1, D2), which escapes from a clutch use under every ruleset (N4)."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct

from engine.core.action import Action
from engine.core.rolls import dms_modifier, nonzero, strength_to_hit
from engine.model.events import D20, Modifier, OpposedRoll, Winner
from engine.model.grip import Grip
from engine.model.moves import Move
from engine.model.text import N_


class _Contest(Struct, frozen=True):
    holders_lead: int
    resisting: Winner
    """The end of the grip that did not start the roll. A tie changes as little as his win."""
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
    """His Dexterity bonus where that beats his Strength's."""
    strength = strength_to_hit(action, who)
    dexterity = Modifier(N_("Dexterity"), rule, action[who].creature.dexterity_bonus)
    return dexterity if dexterity.value > strength.value else strength


def _side(action: Action, who: str, own: Sequence[Modifier]) -> tuple[tuple[Modifier, ...], int]:
    named, bonus = nonzero([*own, *action.ruleset.contest_bonus(action, who)])
    return named, bonus + action[who].creature.attack_bonus


def roll_opposed(action: Action, move: Move, grip: Grip, movers: Sequence[Modifier]) -> Winner:
    """Roll for both ends of the grip. `movers` are the mover's modifiers, his ability's too."""
    own = {
        move.who: [*movers, dms_modifier(move)],
        move.target: [strength_to_hit(action, move.target)],
    }
    holders, holders_bonus = _side(action, grip.holder, own[grip.holder])
    targets, targets_bonus = _side(action, grip.target, own[grip.target])
    stakes = _Contest(
        holders_bonus - targets_bonus, "target" if move.who == grip.holder else "holder"
    )
    faces = action.dice.decide(stakes, grip.holder, grip.target)
    verdict = stakes.verdict(faces)
    action.events.append(
        OpposedRoll(
            D20(grip.holder, faces[0], holders, faces[0] + holders_bonus),
            D20(grip.target, faces[1], targets, faces[1] + targets_bonus),
            verdict,
        )
    )
    return verdict
