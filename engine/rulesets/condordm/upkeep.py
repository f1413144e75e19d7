"""Keeping a lock: one option a round (C3), never skipped (C4), to hold, choke or hurt."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from engine.core.action import Action
from engine.core.rolls import deal_damage, dms_modifier
from engine.core.ruleset import MoveRule
from engine.model.events import Modifier
from engine.model.moves import Move
from engine.model.state import Fight
from engine.model.text import N_
from engine.rulesets.basic_moves import NO_HOLD
from engine.rulesets.condordm import choke, numbers
from engine.rulesets.condordm.grab import hangs_on
from engine.rulesets.condordm.lock import Lock, lock_of


def _hold(action: Action, lock: Lock) -> None:
    action.set_grip(lock.in_mode("hold"))
    action.emit("holding", lock.holder, lock.target)


def _hurt(action: Action, lock: Lock) -> None:
    action.set_grip(lock.in_mode("hurt"))
    action.emit("hurting", lock.holder, lock.target, lock.part)
    strength = Modifier(N_("Strength"), "C7", max(0, action[lock.holder].creature.strength_damage))
    deal_damage(action, lock.holder, lock.target, [numbers.HURT_DAMAGE], [strength])


def _option(
    rule: str,
    hint: str,
    does: Callable[[Action, Lock], None],
    forbids: Callable[[Fight, Lock], str | None] = lambda fight, lock: None,
) -> MoveRule:
    def needs(fight: Fight, move: Move) -> str | None:
        lock = lock_of(fight, move.who)
        if not lock or move.target not in ("", lock.target):
            return NO_HOLD if move.target else N_("{who} has no lock on anyone.")
        if fight[move.who].round.took_option:
            return N_("{who} has already chosen an option this round.")
        return forbids(fight, lock)

    def take(action: Action, move: Move) -> None:
        lock = lock_of(action.fight, move.who)
        assert lock is not None
        action.spend_all(move.who)
        action.mark_round(move.who, took_option=True)
        if lock.made_this_round or hangs_on(action, move.who, lock.target, dms_modifier(move)):
            action.succeeded = True
            does(action, lock)

    return MoveRule(rule, hint, needs, take, free=True, aim="optional")


HOLD = _option("C5", N_("Keep the foe in place, with AC {AC_PENALTY} worse."), _hold)
CHOKE = _option(
    "C6", N_("{CHOKE_ROUNDS} rounds of it and the foe passes out."), choke.tighten, choke.impossible
)
HURT = _option("C7", N_("{HURT_DAMAGE} and any Strength bonus, with no roll to hit."), _hurt)


def make_skipped_checks(action: Action) -> None:
    """Stops at a death to confirm. Called again, it goes on from the next lock."""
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
