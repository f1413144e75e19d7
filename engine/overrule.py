"""Changes that come from outside the rules: the DM's hand, and life around the grapple."""

from msgspec.structs import replace

from engine import referee
from engine.play import Play
from engine.state import Condition, Grip, Hold, Lock


class ImpossibleError(Exception):
    """No fight can look like that. In the message, {who} and {target} are the grip's two ends."""


def set_grip(play: Play, grip: Grip) -> None:
    """Put a grip in place with no roll, keeping the age of any that it replaces."""
    holder, old = play[grip.holder], play.fight.grip(grip.holder, grip.target)
    if grip.holder == grip.target:
        raise ImpossibleError("{who} needs someone else to hold.")
    if holder.helpless or play[grip.target].out:
        raise ImpossibleError("No hold can involve a creature that is out of the fight.")
    if isinstance(grip, Lock) and holder.grips and not old:
        raise ImpossibleError("{who} can have only one lock at a time.")
    if grip.hands > holder.free_hands + (old.hands if old else 0):
        raise ImpossibleError("{who} has too few hands free. Drop a weapon, a shield or a hold.")
    play.leave_team(grip.holder)
    play.set_grip(replace(grip, since=old.since if old else play.fight.next_since()))
    if grip.on_ground:
        play.change(grip.holder, prone=True)
        play.change(grip.target, prone=True)
    play.tell("hold_set", grip.holder, grip.target)
    play.settle()


def _loosened(grip: Grip, condition: Condition) -> Grip | None:
    """The grip without that one condition; None if nothing is left of it."""
    if isinstance(grip, Lock) and condition == "choked":
        return replace(grip, mode="hold", choke_count=0, rounds_to_die=None)
    if isinstance(grip, Hold) and condition == "restrained":
        return replace(grip, restrained=False)
    if isinstance(grip, Hold) and condition != "grabbed":
        return replace(grip, position="grabbed" if condition == "taken_down" else "taken_down")
    return None


def lift(play: Play, who: str, condition: Condition) -> None:
    """Take one condition off, and with it whatever would put it straight back."""
    if condition not in play.fight.conditions(who):
        return
    play.tell("lifted", who, detail=condition)
    for grip in play.fight.grips_on(who):
        if condition in grip.conditions():
            if loosened := _loosened(grip, condition):
                play.set_grip(loosened)
            else:
                play.break_grips([grip])
        elif condition == "unconscious" and isinstance(grip, Lock):
            play.set_grip(replace(grip, choke_count=0, rounds_to_die=None))
    if condition == "grappling":
        play.break_grips(play[who].grips)
        play.leave_team(who)
    elif condition == "prone":
        play.raise_from_ground([*play.fight.grips_on(who), *play[who].grips])
    if condition in ("prone", "unconscious", "dead"):
        play.change(who, **{condition: False})
    play.settle()


def part_all(play: Play) -> None:
    """End every grip, team and question."""
    play.break_grips(play.fight.grips())
    for who in play.fight.wrestlers:
        play.leave_team(who)
        play.change(who, waiting=None)


def end_fight(play: Play) -> None:
    """Skill checks (D18) and the round's marks lapse. Holds stay."""
    for who in play.fight.wrestlers:
        play.change(who, skill_passed=None)
        play.note(who, thrown=False)
    referee.fresh_round(play)
