"""What an opposed roll does to a hold (D2, D13), and the bonuses that it gets (D17 to D20)."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.action import Action
from engine.core.contest import roll_opposed
from engine.core.rolls import check, strength_to_hit
from engine.model.events import Modifier, Winner
from engine.model.moves import Move
from engine.model.text import N_
from engine.rulesets.davidson import numbers, teams
from engine.rulesets.davidson.hold import Hold, known_hold
from engine.rulesets.prisoners import yields


def training(action: Action, who: str) -> list[Modifier]:
    """D18 to D20: what skill, mastery and helpers add. Makes the skill check, once a fight."""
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


def contest_bonus(action: Action, who: str) -> list[Modifier]:
    modifiers = training(action, who)
    if action.fight.options.monk_bonus and action[who].creature.monk:
        modifiers.append(Modifier(N_("monk"), "D17", numbers.MONK_BONUS))
    return modifiers


def oppose(action: Action, move: Move, hold: Hold, movers: Sequence[Modifier]) -> Winner:
    """Make the opposed roll, and give the target what a lone 20 wins."""
    verdict = roll_opposed(action, move, hold, movers)
    if verdict == "target_twenty":
        if action.fight.options.defender_twenty == "step":
            shed(action, hold)
        else:
            _break_free(action, hold)
    return verdict


def holder_wins(action: Action, move: Move, *penalty: Modifier) -> bool:
    """The opposed roll of a holder who tries for more."""
    if yields(action, move.target):
        action.succeeded = True
        return True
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
