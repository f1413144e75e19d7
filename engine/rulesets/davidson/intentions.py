"""D22: saying what one will do before the round's first attack."""

from engine.core.action import Action
from engine.core.ruleset import MoveRule
from engine.model.moves import Intent, Move, MoveName, Refusal
from engine.model.state import Fight
from engine.model.text import N_

_GRAPPLING: frozenset[MoveName] = frozenset({
    "grab", "restrain", "throw", "take_down", "pin", "pummel", "disarm", "assist", "bind",
    "shove", "rescue",
})  # fmt: skip
_OTHER: frozenset[MoveName] = frozenset({"strike", "punch", "pick_up"})
_TOO_LATE = Refusal(
    "D22", N_("It is too late to declare: an attack has been made this round."), forceable=True
)


def limit(fight: Fight, move: Move) -> Refusal | None:
    """Return what D22 has against the move. No reason names the intent, which may be secret."""
    if not fight.options.intentions:
        return None
    if move.name == "declare" and not (fight.may_declare(move.who) or move.ruling.forced):
        return _TOO_LATE
    intent = fight[move.who].round.intent
    if move.name in _GRAPPLING and intent != "grapple" and not fight.grip(move.target, move.who):
        return Refusal("D22", N_("{who} has not declared the intent to grapple this round."))
    if move.name in _OTHER and intent != "other":
        return Refusal("D22", N_("{who} has another intent this round."))
    return None


def assume(action: Action) -> None:
    """Give everyone the intent that goes without saying as a round begins."""
    if not action.fight.options.intentions:
        return
    for who in action.fight.wrestlers:
        intent: Intent = "grapple" if action[who].grips or action[who].helping else "other"
        action.update_round(who, intent="escape" if action.fight.grips_on(who) else intent)


def _declare_needs(fight: Fight, move: Move) -> str | None:
    if not fight.options.intentions:
        return N_("This table does not declare intentions.")
    if move.intent is None:
        return N_("{who} must name an intent: grapple, escape or other.")
    return None


def _declare(action: Action, move: Move) -> None:
    action.update_round(move.who, intent=move.intent, declared=True)
    action.emit("declared", move.who, detail=str(move.intent))


DECLARE = MoveRule(
    "D22",
    N_("Say what you will do this round."),
    _declare_needs,
    _declare,
    free=True,
    aim="none",
    can_fail=False,
    details=("intent",),
    applies=lambda fight, move: fight.options.intentions,
)
