"""What the held and the helping may do (D15, D20), and how the held hit back (D14)."""

from engine.core.ruleset import AttackBonus
from engine.model.events import Modifier
from engine.model.moves import HELPERS_MOVES, Move, Refusal
from engine.model.state import Fight
from engine.model.text import N_
from engine.rulesets.davidson import numbers


def forbidden_by_condition(fight: Fight, move: Move) -> Refusal | None:
    name = move.name
    if name in ("drop", "release", "declare"):
        return None
    if fight[move.who].helping and name not in HELPERS_MOVES and not fight.live:
        return Refusal("D20", N_("{who} is helping, and must leave the team to do that."))
    if name == "escape":
        return None
    imposed = fight.imposed_on(move.who)
    if "pinned" in imposed:
        return Refusal("D15", N_("{who} is pinned, and can only try to escape."))
    if "pummelled" in imposed and name not in ("strike", "punch"):
        return Refusal("D15", N_("{who} is being pummelled, and can only escape, strike or punch."))
    if "restrained" in imposed:
        if not fight.options.restrained_wrestles_back:
            return Refusal("D15", N_("{who} is restrained, and can only try to escape."))
        if name not in ("grab", "restrain"):
            return Refusal("D15", N_("{who} is restrained, and can only escape, grab or restrain."))
    return None


def attack_bonus(fight: Fight, blow: Move) -> AttackBonus:
    if "pummelled" in fight.imposed_on(blow.who):
        return AttackBonus((Modifier(N_("pummelled"), "D15", numbers.PUMMELLED_TO_HIT),))
    if blow.name == "strike" and fight.grip(fight.leader_of(blow.target), blow.who):
        return AttackBonus(
            (Modifier(N_("against a holder"), "D14", numbers.AT_HOLDER_TO_HIT),),
            (numbers.AT_HOLDER_DAMAGE,),
        )
    return AttackBonus()
