"""What the held and the helping may do (D15, D20), and how the held hit back (D14)."""

from engine.core.ruleset import AttackBonus
from engine.model.events import Modifier
from engine.model.formula import Formula
from engine.model.moves import Move, Refusal
from engine.model.state import Fight


def situation(fight: Fight, move: Move) -> Refusal | None:
    name = move.name
    if name in ("drop", "release", "declare"):
        return None
    if fight[move.who].helping and name != "stand":
        return Refusal("D20", "{who} is helping, and must leave the team to do that.")
    if name == "escape":
        return None
    imposed = fight.imposed_on(move.who)
    if "pinned" in imposed:
        return Refusal("D15", "{who} is pinned, and can only try to escape.")
    if "pummelled" in imposed and name not in ("strike", "punch"):
        return Refusal("D15", "{who} is being pummelled, and can only escape, strike or punch.")
    if "restrained" in imposed:
        if not fight.options.restrained_wrestles_back:
            return Refusal("D15", "{who} is restrained, and can only try to escape.")
        if name not in ("grab", "restrain"):
            return Refusal("D15", "{who} is restrained, and can only escape, grab or restrain.")
    return None


def attack_bonus(fight: Fight, blow: Move) -> AttackBonus:
    if "pummelled" in fight.imposed_on(blow.who):
        return AttackBonus((Modifier("pummelled", "D15", -4),))
    helping = fight[blow.target].helping
    if blow.name == "strike" and fight.grip(helping.leader if helping else blow.target, blow.who):
        return AttackBonus((Modifier("against a holder", "D14", 4),), (Formula(1, 6),))
    return AttackBonus()
