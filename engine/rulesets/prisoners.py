"""Our own rules for prisoners, under every ruleset: the helpless (B10) and ropes (P2 to P5)."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from engine.core.action import Action
from engine.core.rolls import check, take_dms_modifiers
from engine.core.ruleset import MoveRule
from engine.model.conditions import ROPES, Condition
from engine.model.events import Event, Modifier, Outcome, Turn
from engine.model.moves import Move, MoveName, Refusal
from engine.model.state import Fight, Wrestler
from engine.model.text import N_
from engine.rulesets.basic_moves import NO_FREE_HAND

KEPT_STILL: frozenset[Condition] = frozenset({"pinned", "pummelled", "restrained", "held"})

_ALREADY: dict[Condition, str] = {
    "bound": N_("{target} is already bound."),
    "hobbled": N_("{target} is already hobbled."),
    "gagged": N_("{target} is already gagged."),
}


def forbidden(fight: Fight, move: Move) -> Refusal | None:
    mover = fight[move.who]
    if mover.subdued:
        return Refusal("B10", N_("{who} is subdued."))
    if mover.bound and move.name not in ("stand", "slip", "declare"):
        return Refusal("P2", N_("{who} is bound, and can only stand or try to slip the ropes."))
    if move.name == "assist" and move.target and not fight[move.target].resists:
        return Refusal("B10", N_("{target} cannot wrestle, so there is nothing to help with."))
    return None


def yields(action: Action, who: str) -> bool:
    """B10: return whether a wrestler does not resist, and if so tell the card why no die falls."""
    if not action[who].resists:
        action.emit("unresisting", who)
    return not action[who].resists


def at_leisure(fight: Fight, move: Move) -> bool:
    """P6: whether a move costs no attack, being outside a combat and at an unresisting target."""
    return not fight.in_combat and not fight[move.target].resists


def _rope(move: Move) -> Condition | None:
    return ROPES.get("hands" if move.part == "body" else move.part)


def bind_needs(fight: Fight, move: Move) -> str | None:
    rope, target = _rope(move), fight[move.target]
    if not rope:
        return N_("That part cannot be tied. Name the hands, the feet or the mouth.")
    if rope in target.ropes:
        return _ALREADY[rope]
    if target.resists and KEPT_STILL.isdisjoint(fight.imposed_on(move.target)):
        return N_("{target} must first be helpless, or be pinned, restrained or held still.")
    has_a_hand = fight[move.who].free_hands > 0 or fight.grip(move.who, move.target)
    return None if has_a_hand else NO_FREE_HAND


def _bind(wins: Callable[[Action, Move], bool], action: Action, move: Move) -> None:
    rope, target = _rope(move), move.target
    assert rope is not None
    action.succeeded = wins(action, move)
    if action.succeeded:
        in_hand = action[target].items_in_hand()
        action.set_condition(target, rope, True)
        action.emit("tied", move.who, target, rope)
        for item in in_hand:
            if not action[target].holds_item(item):
                action.emit("dropped", target, detail=item)
        action.settle()


def _could_be_bound(fight: Fight, move: Move) -> bool:
    if not move.target or _rope(move) in fight[move.target].ropes:
        return False
    return not fight[move.target].resists or bool(fight.grips_on(move.target))


def bind_rule(
    wins: Callable[[Action, Move], bool],
    needs: Callable[[Fight, Move], str | None] = bind_needs,
    free_if: Callable[[Fight, Move], bool] = at_leisure,
) -> MoveRule:
    """P2: return a ruleset's rule for Bind. `wins` makes whatever roll it asks of the binder."""
    hint = N_("Tie one who is kept still or does not resist.")
    return MoveRule(
        "P2",
        hint,
        needs,
        partial(_bind, wins),
        details=("rope",),
        free_if=free_if,
        led=True,
        applies=_could_be_bound,
    )


def _cut_ropes(action: Action, who: str) -> None:
    action.succeeded = True
    for rope in action[who].ropes:
        action.set_condition(who, rope, False)


def _slip_needs(fight: Fight, move: Move) -> str | None:
    prisoner = fight[move.who]
    if not prisoner.ropes:
        return N_("{who} is not tied.")
    if fight.all_grips_on(move.who):
        return N_("{who} cannot work at the ropes while held.")
    if prisoner.tried_ropes:
        return N_("{who} has tried these ropes, and gets another try when time passes.")
    return None


def _works_free(action: Action, move: Move) -> bool:
    creature = action[move.who].creature
    strength = Modifier(N_("Strength"), "P3", creature.strength)
    dexterity = Modifier(N_("Dexterity"), "P3", creature.dexterity)
    score = max(strength, dexterity, key=lambda score: score.value)
    ropes = Modifier(N_("ropes"), "P3", -action.house_rule("slip_penalty"))
    ruled = take_dms_modifiers(action, move.who, move)
    return check(action, move.who, "slip", [score, ropes, *ruled])


def _slip(action: Action, move: Move) -> None:
    if not action[move.who].bound or _works_free(action, move):
        _cut_ropes(action, move.who)
        action.emit("slipped", move.who)
    else:
        action.update(move.who, tried_ropes=True)
        action.emit("still_tied", move.who)


def _untie_needs(fight: Fight, move: Move) -> str | None:
    if not fight[move.target].ropes:
        return N_("{target} is not tied.")
    return NO_FREE_HAND if fight[move.who].free_hands < 1 else None


def _untie(action: Action, move: Move) -> None:
    _cut_ropes(action, move.target)
    action.emit("untied", move.who, move.target)


def time_passes(action: Action) -> None:
    """P5: clear every tally and give all the bound a new try, as an hour or more goes by."""
    for who, wrestler in action.fight.wrestlers.items():
        action.update(who, subdual=0, tried_ropes=False)
        if wrestler.subdued:
            action.emit("woke", who)


def is_owed_a_try(prisoner: Wrestler) -> bool:
    """P3: whether a prisoner has ropes that he has yet to try."""
    return bool(prisoner.ropes) and not (prisoner.tried_ropes or prisoner.out)


def still_tied(events: Iterable[Event]) -> Iterator[str]:
    """Yield the prisoners who failed to slip their ropes, or were refused the try."""
    for event in events:
        if isinstance(event, Outcome) and event.what == "still_tied":
            yield event.who
        elif isinstance(event, Turn) and event.refused and event.move.name == "slip":
            yield event.move.who


ROPE_MOVES: dict[MoveName, MoveRule] = {
    "slip": MoveRule(
        "P3",
        N_(
            "One try, at Strength or Dexterity less {slip_penalty}. With free hands it needs no "
            "roll."
        ),
        _slip_needs,
        _slip,
        aim="none",
        applies=lambda fight, move: bool(fight[move.who].ropes),
    ),
    "untie": MoveRule(
        "P4",
        N_("Take off every rope."),
        _untie_needs,
        _untie,
        can_fail=False,
        free_if=at_leisure,
        applies=lambda fight, move: bool(move.target and fight[move.target].ropes),
    ),
}
