"""Which moves a wrestler most likely wants next. No rule depends on it."""

from engine.menu.plans import Plan, Situation
from engine.model.moves import Move
from engine.model.state import Fight
from engine.rulesets import RULESETS

Rank = tuple[int, int]
"""The lower, the likelier."""

_TO_HELP, _OWN_HOLD, _ANY_OTHER = range(3)
_FOR_A_CAPTIVE = ("hands", "mouth", "grab", "feet")
"""The parts to tie, and the grab by which he is led away."""


def leader_of(fight: Fight, who: str) -> str:
    """Himself, unless he is helping."""
    helping = fight[who].helping
    return helping.leader if helping else who


def partners(fight: Fight, who: str) -> list[str]:
    """Those whom he wrestles, himself or as a helper."""
    return fight.foes(leader_of(fight, who))


def _helps_a_friend(fight: Fight, move: Move, situation: Situation) -> bool:
    enemies = [foe for foe in fight.foes(move.target) if not situation.same_side(move.who, foe)]
    return situation.same_side(move.who, move.target) and bool(enemies)


def _for_a_captive(fight: Fight, plan: Plan) -> int | None:
    move = plan.move
    if move.name == "bind":
        return _FOR_A_CAPTIVE.index(move.part)
    if move.name == "grab" and (plan.rise or not fight.grip(move.who, move.target)):
        return _FOR_A_CAPTIVE.index("grab")
    return len(_FOR_A_CAPTIVE) if move.name == "hold" else None


def _worth_striking(fight: Fight, move: Move) -> bool:
    """A plain blow is the game system's business, unless a hold is in it or may come of it."""
    return move.target in fight.foes(move.who) or fight[move.who].creature.clutch is not None


def _worth_tying(move: Move, situation: Situation) -> bool:
    """Of one who resists, the hands come first. Few monsters set out to take a hero alive."""
    takes_a_hero = move.target in situation.party and move.who not in situation.party
    return move.part == _FOR_A_CAPTIVE[0] and (
        bool(situation.subdues.get(move.who)) or not takes_a_hero
    )


def _is_a_beast(fight: Fight, who: str, situation: Situation) -> bool:
    """One that fights tooth and claw takes no prisoners, unless it is told to subdue."""
    wild = fight[who].has_natural_weapon or fight[who].creature.clutch is not None
    return wild and who not in situation.party and not situation.subdues.get(who)


def _position(fight: Fight, plan: Plan, situation: Situation) -> int | None:
    move, likeliest = plan.move, RULESETS[fight.ruleset].likeliest
    is_a_beast = _is_a_beast(fight, move.who, situation)
    if move.target and not (is_a_beast or fight[move.target].resists):
        return _for_a_captive(fight, plan)
    if move.name == "bind" and (is_a_beast or not _worth_tying(move, situation)):
        return None
    if move.name == "strike" and not _worth_striking(fight, move):
        return None
    return likeliest.index(move.name) if move.name in likeliest else None


def rank(fight: Fight, plan: Plan, situation: Situation) -> Rank | None:
    """None for a move that is not to be suggested."""
    move = plan.move
    if move.name == "assist":
        return (_TO_HELP, 0) if move.target and _helps_a_friend(fight, move, situation) else None
    if {move.who, move.target} <= set(situation.party) and fight[move.target].ropes:
        return (_TO_HELP, 0) if move.name == "untie" else None
    if move.target and leader_of(fight, move.who) == leader_of(fight, move.target):
        return None
    if (place := _position(fight, plan, situation)) is None:
        return None
    return _OWN_HOLD if move.target in partners(fight, move.who) else _ANY_OTHER, place
