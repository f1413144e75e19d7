"""Changes that come from outside the rules: the DM's hand, and life around the grapple."""

from msgspec.structs import replace

from engine import referee
from engine.core.action import Action
from engine.model.state import Condition, Grip, Hold, Lock


class ImpossibleError(Exception):
    """No fight can look like that. In the message, {who} and {target} are the grip's two ends."""


def set_grip(action: Action, grip: Grip) -> None:
    """Put a grip in place with no roll, keeping the age of any that it replaces."""
    holder, old = action[grip.holder], action.fight.grip(grip.holder, grip.target)
    if grip.holder == grip.target:
        raise ImpossibleError("{who} needs someone else to hold.")
    if holder.helpless or action[grip.target].out:
        raise ImpossibleError("No hold can involve a creature that is out of the fight.")
    if isinstance(grip, Lock) and holder.grips and not old:
        raise ImpossibleError("{who} can have only one lock at a time.")
    if grip.hands > holder.free_hands + (old.hands if old else 0):
        raise ImpossibleError("{who} has too few hands free. Drop a weapon, a shield or a hold.")
    action.leave_team(grip.holder)
    action.set_grip(replace(grip, since=old.since if old else action.fight.next_since()))
    if grip.on_ground:
        action.update(grip.holder, prone=True)
        action.update(grip.target, prone=True)
    action.emit("hold_set", grip.holder, grip.target)
    action.settle()


def _loosened(grip: Grip, condition: Condition) -> Grip | None:
    """The grip without that one condition; None if nothing is left of it."""
    if isinstance(grip, Lock) and condition == "choked":
        return replace(grip, mode="hold", choke_count=0, rounds_to_die=None)
    if isinstance(grip, Hold) and condition == "restrained":
        return replace(grip, restrained=False)
    if isinstance(grip, Hold) and condition != "grabbed":
        return replace(grip, position="grabbed" if condition == "taken_down" else "taken_down")
    return None


def lift(action: Action, who: str, condition: Condition) -> None:
    """Take one condition off, and with it whatever would put it straight back."""
    if condition not in action.fight.conditions(who):
        return
    action.emit("lifted", who, detail=condition)
    for grip in action.fight.grips_on(who):
        if condition in grip.conditions():
            if loosened := _loosened(grip, condition):
                action.set_grip(loosened)
            else:
                action.break_grips([grip])
        elif condition == "unconscious" and isinstance(grip, Lock):
            action.set_grip(replace(grip, choke_count=0, rounds_to_die=None))
    if condition == "grappling":
        action.break_grips(action[who].grips)
        action.leave_team(who)
    elif condition == "prone":
        action.raise_from_ground([*action.fight.grips_on(who), *action[who].grips])
    if condition in ("prone", "unconscious", "dead"):
        action.update(who, **{condition: False})
    action.settle()


def part_all(action: Action) -> None:
    """End every grip, team and question."""
    action.break_grips(action.fight.grips())
    for who in action.fight.wrestlers:
        action.leave_team(who)
        action.update(who, waiting=None)


def end_fight(action: Action) -> None:
    """Skill checks (D18) and the round's marks lapse. Holds stay."""
    for who in action.fight.wrestlers:
        action.update(who, skill_passed=None)
        action.mark_round(who, thrown=False)
    referee.fresh_round(action)
