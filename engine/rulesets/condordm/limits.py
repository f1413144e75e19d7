"""What the two ends of a lock may do (C3, C9, C10), and blows at the held (C5)."""

from engine.core.ruleset import AttackBonus
from engine.model.moves import Move, Refusal
from engine.model.state import Fight
from engine.model.text import N_
from engine.rulesets.condordm.lock import Lock

_WITH_A_LOCK = ("hold", "choke", "hurt", "bind", "escape", "release", "drop")


def _cannot_swing(fight: Fight, who: str) -> bool:
    locks = [grip for grip in fight.grips_on(who) if isinstance(grip, Lock)]
    return not fight[who].has_natural_weapon and any(lock.is_on_the_weapon_arm for lock in locks)


def forbidden_by_condition(fight: Fight, move: Move) -> Refusal | None:
    if fight[move.who].grips and move.name not in _WITH_A_LOCK:
        return Refusal("C3", N_("{who} has a lock, and can only hold, choke, hurt or let go."))
    attacks = move.name in ("strike", "punch", "grab")
    if attacks and not fight.options.held_may_attack and "held" in fight.imposed_on(move.who):
        return Refusal("C9", N_("{who} is held, and cannot attack."))
    if move.name == "strike" and _cannot_swing(fight, move.who):
        return Refusal("C10", N_("{who} cannot strike: the weapon arm is in a lock."))
    return None


def attack_bonus(fight: Fight, blow: Move) -> AttackBonus:
    return AttackBonus(fumbles_and_doubles="held" in fight.imposed_on(blow.target))
