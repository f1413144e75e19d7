"""The goals for which a forecast makes sense."""

from engine.core.tactics import Goal
from engine.menu.advice import is_a_beast, tactic_of
from engine.menu.plans import Situation
from engine.model.clutch import Clutch
from engine.model.state import Fight
from engine.rulesets import RULESETS


def _could_overcome(fight: Fight, situation: Situation, who: str, target: str) -> bool:
    if fight.grip(who, target):
        return True
    hindered = fight.swallower_of(who) or fight.swallower_of(target) or not fight[who].resists
    if hindered or is_a_beast(fight, situation, who) or "pinned" in fight.imposed_on(who):
        return False
    is_a_foe = not fight.same_side(who, target) or target in fight.foes(who)
    moves = RULESETS[fight.ruleset].tactics.overcome(fight, who, target)
    return is_a_foe and fight[target].creature.holdable and bool(moves)


def sensible_goals(fight: Fight, situation: Situation, who: str, target: str) -> list[Goal]:
    """Return the goals that a wrestler could want and has yet to reach, the likeliest first."""
    if target in ("", who) or fight[who].out or fight[target].out:
        return []
    every, reached = RULESETS[fight.ruleset].goals, fight.conditions(target)
    unwanted = {"free", *reached}
    if tactic_of(fight, situation, who) != "maul":
        unwanted.add("dead")
    if is_a_beast(fight, situation, who):
        unwanted.add("bound")
    wanted = [goal for goal in every if goal not in unwanted]
    if every[0] in reached or not fight[target].resists:
        wanted.sort(key=lambda goal: goal != "bound")
    goals = wanted if _could_overcome(fight, situation, who, target) else []
    grips = fight.all_grips_on(who)
    is_stuck = any(isinstance(grip, Clutch) and not grip.rule.escapable for grip in grips)
    if grips and fight[who].resists and not is_stuck:
        goals.insert(len(goals) if fight.grip(who, target) else 0, "free")
    return goals
