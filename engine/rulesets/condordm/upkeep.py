"""Keeping a lock: one option a round (C3), never skipped (C4), to hold, choke or hurt."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from engine.core.action import Action
from engine.core.rolls import deal_damage, subdues
from engine.core.ruleset import Detail, MoveRule
from engine.model.events import Modifier
from engine.model.moves import Move
from engine.model.state import Fight
from engine.model.text import N_
from engine.rulesets.basic_moves import NO_HOLD
from engine.rulesets.condordm import choke
from engine.rulesets.condordm.grab import hangs_on
from engine.rulesets.condordm.lock import Lock, lock_of
from engine.rulesets.prisoners import at_leisure, bind_needs, bind_rule, yields
from engine.stats.formula import Formula

_OPTION_TAKEN = N_("{who} has already chosen an option this round.")


def _hold(action: Action, lock: Lock, move: Move) -> None:
    action.set_grip(lock.in_mode("hold"))
    action.emit("holding", lock.holder, lock.target)


def _hurt(action: Action, lock: Lock, move: Move) -> None:
    action.set_grip(lock.in_mode("hurt"))
    action.emit("hurting", lock.holder, lock.target, lock.part)
    dice = Formula.parse(action.house_rule("hurt_damage"))
    strength = Modifier(N_("Strength"), "C7", max(0, action[lock.holder].creature.strength_damage))
    subdue = subdues(action.fight, move)
    deal_damage(action, lock.holder, lock.target, [dice], [strength], subdue=subdue)


def _take_option(action: Action, who: str) -> None:
    action.spend_all(who)
    action.update_round(who, took_option=True)


def _option(
    rule: str,
    hint: str,
    does: Callable[[Action, Lock, Move], None],
    forbids: Callable[[Fight, Lock], str | None] = lambda fight, lock: None,
    details: tuple[Detail, ...] = (),
) -> MoveRule:
    def needs(fight: Fight, move: Move) -> str | None:
        lock = lock_of(fight, move.who)
        if not lock or move.target not in ("", lock.target):
            return NO_HOLD if move.target else N_("{who} has no lock on anyone.")
        return _OPTION_TAKEN if fight[move.who].round.took_option else forbids(fight, lock)

    def take(action: Action, move: Move) -> None:
        lock = lock_of(action.fight, move.who)
        assert lock is not None
        _take_option(action, move.who)
        if lock.made_this_round or hangs_on(action, move.who, lock.target, move):
            action.succeeded = True
            does(action, lock, move)

    return MoveRule(rule, hint, needs, take, free=True, aim="optional", details=details)


def _bind_needs(fight: Fight, move: Move) -> str | None:
    lock = lock_of(fight, move.who)
    if lock and lock.target != move.target:
        return N_("{who} has a lock on someone else.")
    if lock and fight[move.who].round.took_option and not at_leisure(fight, move):
        return _OPTION_TAKEN
    return bind_needs(fight, move)


def _wins_to_bind(action: Action, move: Move) -> bool:
    """P2: return whether the binder succeeds. With a lock, binding is the round's option."""
    if not (lock := lock_of(action.fight, move.who)):
        return True
    if not at_leisure(action.fight, move):
        _take_option(action, move.who)
    if yields(action, move.target) or hangs_on(action, move.who, move.target, move):
        action.set_grip(lock.in_mode("hold"))
        return True
    return False


HOLD = _option("C5", N_("Keep the foe in place, with AC {AC_PENALTY} worse."), _hold)
CHOKE = _option(
    "C6",
    N_("The foe passes out in round {choke_rounds} of it."),
    lambda action, lock, move: choke.tighten(action, lock),
    choke.impossible,
)
HURT = _option(
    "C7",
    N_("{hurt_damage} and any Strength bonus, with no roll to hit."),
    _hurt,
    details=("subdue",),
)
BIND = bind_rule(
    _wins_to_bind,
    _bind_needs,
    free_if=lambda fight, move: bool(fight[move.who].grips) or at_leisure(fight, move),
)


def make_skipped_checks(action: Action) -> None:
    """C4: make the checks of holders who took no option this round.

    This stops at a death to confirm. Called again, it goes on from the next lock.
    """
    for holder in [grip.holder for grip in action.fight.grips()]:
        lock = lock_of(action.fight, holder)
        if not lock or lock.made_this_round or action[holder].round.took_option:
            continue
        if lock.mode == "choke":
            CHOKE.does(action, Move("choke", holder))
        else:
            HOLD.does(action, Move("hold", holder))
        if action[holder].waiting:
            return


def reminders(fight: Fight, who: str, is_open: Callable[[Move], bool]) -> Iterator[str]:
    lock = lock_of(fight, who)
    if lock and not lock.made_this_round and is_open(Move("hold", who)):
        yield N_("A grip check is due: hold, choke or hurt.")


def age_locks(action: Action) -> None:
    for lock in action.fight.grips():
        if isinstance(lock, Lock) and lock.made_this_round:
            action.set_grip(replace(lock, made_this_round=False))
