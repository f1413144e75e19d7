"""The opposed roll (D1, D2), and the bonuses that it shares with the grab (D17 to D20)."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from engine.core.action import Action
from engine.core.rolls import check, dms_modifier, nonzero, strength_to_hit
from engine.model.events import D20, Modifier, OpposedRoll, Verdict
from engine.model.moves import Move
from engine.model.text import N_
from engine.rulesets.davidson import numbers, teams
from engine.rulesets.davidson.hold import Hold, known_hold


class _Contest(Struct, frozen=True):
    holders_lead: int
    sides: ClassVar[int] = 20

    def outcome(self, faces: tuple[int, ...]) -> Verdict:
        holder, target = faces
        if (holder == 20) != (target == 20):
            return "holder" if holder == 20 else "target_twenty"
        margin = holder + self.holders_lead - target
        return "holder" if margin > 0 else "target" if margin < 0 else "tie"


def training(action: Action, who: str) -> list[Modifier]:
    """D18 to D20. The first call of a fight makes the skill check."""
    options, creature = action.fight.options, action[who].creature
    modifiers = []
    if options.wrestling_skill and creature.wrestling_skill:
        if action[who].skill_passed is None:
            passed = check(
                action, who, "skill", [Modifier(N_("Strength"), "D18", creature.strength)]
            )
            action.update(who, skill_passed=passed)
        if action[who].skill_passed:
            modifiers.append(Modifier(N_("wrestling skill"), "D18", numbers.SKILL_BONUS))
    if options.weapon_mastery and creature.mastery != "basic":
        modifiers.append(Modifier(N_("mastery"), "D19", numbers.MASTERY_BONUS[creature.mastery]))
    return modifiers + teams.bonus(action.fight, who)


def _side(action: Action, who: str, own: Sequence[Modifier]) -> tuple[tuple[Modifier, ...], int]:
    creature = action[who].creature
    modifiers = [*own, *training(action, who)]
    if action.fight.options.monk_bonus and creature.monk:
        modifiers.append(Modifier(N_("monk"), "D17", numbers.MONK_BONUS))
    named, bonus = nonzero(modifiers)
    return named, bonus + creature.attack_bonus


def oppose(action: Action, move: Move, hold: Hold, movers: Sequence[Modifier]) -> Verdict:
    """Make the opposed roll. `movers` are the mover's own modifiers, with his ability's."""
    own = {
        move.who: [*movers, dms_modifier(move)],
        move.target: [strength_to_hit(action, move.target)],
    }
    holders, holders_bonus = _side(action, hold.holder, own[hold.holder])
    targets, targets_bonus = _side(action, hold.target, own[hold.target])
    trial = _Contest(holders_bonus - targets_bonus)
    faces = action.dice.decide(trial, hold.holder, hold.target)
    verdict = trial.outcome(faces)
    action.events.append(
        OpposedRoll(
            D20(hold.holder, faces[0], holders, faces[0] + holders_bonus),
            D20(hold.target, faces[1], targets, faces[1] + targets_bonus),
            verdict,
        )
    )
    if verdict == "target_twenty":
        if action.fight.options.defender_twenty == "step":
            shed(action, hold)
        else:
            _break_free(action, hold)
    return verdict


def holder_wins(action: Action, move: Move, *penalty: Modifier) -> bool:
    """The opposed roll of a holder who tries for more."""
    hold = known_hold(action.fight, move.who, move.target)
    verdict = oppose(action, move, hold, [strength_to_hit(action, move.who), *penalty])
    if verdict in ("target", "tie"):
        action.emit("resisted", move.target, move.who)
    action.succeeded = verdict == "holder"
    return action.succeeded


def shed(action: Action, hold: Hold) -> None:
    """D13: one won escape sheds one thing."""
    if hold.position == "pinned":
        action.set_grip(replace(hold, position="taken_down"))
        action.emit("shed_pin", hold.target, hold.holder)
    elif hold.restrained:
        action.set_grip(replace(hold, restrained=False))
        action.emit("shed_restraint", hold.target, hold.holder)
    else:
        _break_free(action, hold)


def _break_free(action: Action, hold: Hold) -> None:
    action.end_grip(hold)
    action.emit("broke_free", hold.target, hold.holder)
