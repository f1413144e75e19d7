"""The moves of every ruleset: gear, letting go and getting up, listed with the blows."""

from engine.core.action import Action
from engine.core.ruleset import MoveRule
from engine.model.grip import Grip
from engine.model.moves import Item, Move, MoveName
from engine.model.state import Fight
from engine.model.text import N_
from engine.rulesets import blows, monsters

NO_FREE_HAND = N_("{who} has no free hand.")
NO_HOLD = N_("{who} has no hold on {target}.")
STAND_FIRST = N_("{who} must stand up first.")
_NOT_IN_HAND: dict[Item, str] = {
    "weapon": N_("{who} has no weapon in hand."),
    "shield": N_("{who} has no shield in hand."),
    "object": N_("{who} has no object in hand."),
}
_NOT_DROPPED: dict[Item, str] = {
    "weapon": N_("{who} has not dropped a weapon."),
    "shield": N_("{who} has not dropped a shield."),
    "object": N_("{who} has not dropped an object."),
}


def _drop_needs(fight: Fight, move: Move) -> str | None:
    return None if fight[move.who].holds_item(move.item) else _NOT_IN_HAND[move.item]


def _drop(action: Action, move: Move) -> None:
    action.update(move.who, dropped=action[move.who].dropped | {move.item})
    action.emit("dropped", move.who, detail=move.item)


def _pick_up_needs(fight: Fight, move: Move) -> str | None:
    wrestler = fight[move.who]
    if move.item not in wrestler.dropped:
        return _NOT_DROPPED[move.item]
    if fight.all_grips_on(move.who):
        return N_("{who} cannot pick anything up while held.")
    if wrestler.free_hands < wrestler.hands_for(move.item):
        return N_("{who} has too few hands free to pick that up.")
    return None


def _pick_up(action: Action, move: Move) -> None:
    action.update(move.who, dropped=action[move.who].dropped - {move.item})
    action.emit("picked_up", move.who, detail=move.item)


def _on_target(fight: Fight, move: Move) -> list[Grip]:
    return [grip for grip in fight[move.who].all_grips if grip.target == move.target]


def _release_needs(fight: Fight, move: Move) -> str | None:
    if move.target:
        return None if _on_target(fight, move) else NO_HOLD
    return (
        None if fight[move.who].helping else N_("{who} is helping nobody. Name whom to let go of.")
    )


def _release(action: Action, move: Move) -> None:
    if grips := _on_target(action.fight, move):
        for grip in grips:
            action.end_grip(grip)
        action.emit("set_down" if action[move.target].out else "released", move.who, move.target)
    else:
        action.leave_team(move.who)


def _stand_needs(fight: Fight, move: Move) -> str | None:
    if not fight[move.who].prone:
        return N_("{who} is not prone.")
    if "restrained" in fight.imposed_on(move.who):
        return N_("{who} is restrained.")
    if fight.on_the_ground(move.who):
        return N_("{who} is still wrestling on the ground.")
    return None


def _stand(action: Action, move: Move) -> None:
    action.update(move.who, prone=False)
    action.emit("stood", move.who)


BASIC_MOVES: dict[MoveName, MoveRule] = {
    "strike": blows.STRIKE,
    "punch": blows.PUNCH,
    "seize": monsters.SEIZE,
    "release": MoveRule(
        "B4",
        N_("Let go. It costs no attack."),
        _release_needs,
        _release,
        free=True,
        aim="optional",
        can_fail=False,
        reaches_the_fallen=True,
    ),
    "stand": MoveRule(
        "B8",
        N_("Get up. It costs no attack."),
        _stand_needs,
        _stand,
        free=True,
        aim="none",
        can_fail=False,
        applies=lambda fight, move: fight[move.who].prone,
    ),
    "drop": MoveRule(
        "B4",
        N_("Free the hand. It costs no attack."),
        _drop_needs,
        _drop,
        free=True,
        aim="none",
        can_fail=False,
        details=("item",),
        applies=lambda fight, move: fight[move.who].holds_item(move.item),
    ),
    "pick_up": MoveRule(
        "B4",
        N_("Take it up again. It costs an attack."),
        _pick_up_needs,
        _pick_up,
        aim="none",
        can_fail=False,
        details=("item",),
        applies=lambda fight, move: move.item in fight[move.who].dropped,
    ),
}
