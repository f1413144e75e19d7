"""What an opposed roll does to a hold (D2, D13), and the bonuses that it gets (D17 to D20)."""

from msgspec.structs import replace

from engine.core.action import Action
from engine.core.contest import roll_opposed
from engine.core.rolls import check, strength_to_hit
from engine.model.events import Modifier, OutcomeName, Winner
from engine.model.grip import Grip
from engine.model.moves import Move
from engine.model.text import N_
from engine.rulesets.davidson import numbers, teams
from engine.rulesets.davidson.hold import Hold, known_hold
from engine.rulesets.prisoners import yields


def training(action: Action, who: str) -> list[Modifier]:
    """D18 to D20: return the modifiers for skill, mastery and helpers.

    The skill check is made here, once a fight.
    """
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


def holder_wins(action: Action, move: Move, *penalty: Modifier) -> bool:
    """Make the opposed roll of a holder who tries for more, and return whether he wins."""
    if yields(action, move.target):
        action.succeeded = True
        return True
    modifiers = [strength_to_hit(action, move.who), *penalty]
    verdict = roll_opposed(action, move, modifiers, as_holder=True)
    if verdict == "target_twenty":
        hold = known_hold(action.fight, move.who, move.target)
        action.emit(shed(action, hold, verdict), move.target, move.who)
    elif verdict != "holder":
        action.emit("resisted", move.target, move.who)
    action.succeeded = verdict == "holder"
    return action.succeeded


def shed(action: Action, hold: Grip, verdict: Winner) -> OutcomeName:
    """D13 and D2: loosen a hold by one step, or end it after a lone 20. Return the outcome."""
    assert isinstance(hold, Hold)
    one_step = verdict == "target" or action.fight.options.defender_twenty == "step"
    if one_step and hold.position == "pinned":
        action.set_grip(replace(hold, position="taken_down"))
        return "shed_pin"
    if one_step and hold.restrained:
        action.set_grip(replace(hold, restrained=False))
        return "shed_restraint"
    action.end_grip(hold)
    return "broke_free"
