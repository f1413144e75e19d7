"""Keeping a lock: one option a round (C3), never skipped (C4), to hold, choke or hurt."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.core.action import Action
from engine.core.rolls import deal_damage, dms_modifier
from engine.core.ruleset import MoveRule
from engine.model.events import Modifier
from engine.model.formula import Formula
from engine.model.moves import Move
from engine.model.state import Fight, Lock, Mode
from engine.rulesets.basic_moves import NO_HOLD
from engine.rulesets.condordm import choke
from engine.rulesets.condordm.grab import hangs_on


def _lock_of(fight: Fight, who: str) -> Lock | None:
    return next((grip for grip in fight[who].grips if isinstance(grip, Lock)), None)


def _switch(action: Action, lock: Lock, mode: Mode) -> None:
    action.set_grip(replace(lock, mode=mode, choke_count=0, rounds_to_die=None))


def _hold(action: Action, lock: Lock) -> None:
    _switch(action, lock, "hold")
    action.emit("holding", lock.holder, lock.target)


def _hurt(action: Action, lock: Lock) -> None:
    _switch(action, lock, "hurt")
    action.emit("hurting", lock.holder, lock.target, lock.part)
    strength = Modifier("Strength", "C7", max(0, action[lock.holder].creature.strength_damage))
    deal_damage(action, lock.holder, lock.target, [Formula(1, 6, 1)], [strength])


def _option(
    rule: str,
    does: Callable[[Action, Lock], None],
    forbids: Callable[[Fight, Lock], str | None] = lambda fight, lock: None,
) -> MoveRule:
    def needs(fight: Fight, move: Move) -> str | None:
        lock = _lock_of(fight, move.who)
        if not lock or move.target not in ("", lock.target):
            return NO_HOLD if move.target else "{who} has no lock on anyone."
        if fight[move.who].round.took_option:
            return "{who} has already chosen an option this round."
        return forbids(fight, lock)

    def take(action: Action, move: Move) -> None:
        lock = _lock_of(action.fight, move.who)
        assert lock is not None
        action.spend_all(move.who)
        action.mark_round(move.who, took_option=True)
        if lock.made_this_round or hangs_on(action, move.who, lock.target, dms_modifier(move)):
            action.succeeded = True
            does(action, lock)

    return MoveRule(rule, needs, take, free=True, aim="optional")


HOLD = _option("C5", _hold)
CHOKE = _option("C6", choke.tighten, choke.impossible)
HURT = _option("C7", _hurt)


def make_skipped_checks(action: Action) -> None:
    """Stops at a death to confirm. Called again, it goes on from the next lock."""
    for holder in [grip.holder for grip in action.fight.grips()]:
        lock = _lock_of(action.fight, holder)
        if not lock or lock.made_this_round or action[holder].round.took_option:
            continue
        if lock.mode == "choke":
            CHOKE.does(action, Move("choke", holder))
        else:
            HOLD.does(action, Move("hold", holder))
        if action[holder].waiting:
            return


def age_locks(action: Action) -> None:
    for lock in action.fight.grips():
        if isinstance(lock, Lock) and lock.made_this_round:
            action.set_grip(replace(lock, made_this_round=False))
