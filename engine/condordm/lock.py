"""Keeping a lock: one option a round (C3), never skipped (C4), to hold, choke or hurt."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.common import NO_HOLD
from engine.condordm import choke
from engine.condordm.grab import hangs_on
from engine.events import Modifier
from engine.formula import Formula
from engine.moves import Move
from engine.play import Play
from engine.rolls import deal_damage, dms_modifier
from engine.ruleset import MoveRule
from engine.state import Fight, Lock, Mode


def _lock_of(fight: Fight, who: str) -> Lock | None:
    return next((grip for grip in fight[who].grips if isinstance(grip, Lock)), None)


def _switch(play: Play, lock: Lock, mode: Mode) -> None:
    play.set_grip(replace(lock, mode=mode, choke_count=0, rounds_to_die=None))


def _hold(play: Play, lock: Lock) -> None:
    _switch(play, lock, "hold")
    play.tell("holding", lock.holder, lock.target)


def _hurt(play: Play, lock: Lock) -> None:
    _switch(play, lock, "hurt")
    play.tell("hurting", lock.holder, lock.target, lock.part)
    strength = Modifier("Strength", "C7", max(0, play[lock.holder].creature.strength_damage))
    deal_damage(play, lock.holder, lock.target, [Formula(1, 6, 1)], [strength])


def _option(
    rule: str,
    does: Callable[[Play, Lock], None],
    forbids: Callable[[Fight, Lock], str | None] = lambda fight, lock: None,
) -> MoveRule:
    def needs(fight: Fight, move: Move) -> str | None:
        lock = _lock_of(fight, move.who)
        if not lock or move.target not in ("", lock.target):
            return NO_HOLD if move.target else "{who} has no lock on anyone."
        if fight[move.who].round.took_option:
            return "{who} has already chosen an option this round."
        return forbids(fight, lock)

    def take(play: Play, move: Move) -> None:
        lock = _lock_of(play.fight, move.who)
        assert lock is not None
        play.spend_all(move.who)
        play.note(move.who, took_option=True)
        if lock.made_this_round or hangs_on(play, move.who, lock.target, dms_modifier(move)):
            play.succeeded = True
            does(play, lock)

    return MoveRule(rule, needs, take, free=True, aim="optional")


HOLD = _option("C5", _hold)
CHOKE = _option("C6", choke.tighten, choke.impossible)
HURT = _option("C7", _hurt)


def make_skipped_checks(play: Play) -> None:
    """Stops at a death to confirm. Called again, it goes on from the next lock."""
    for holder in [grip.holder for grip in play.fight.grips()]:
        lock = _lock_of(play.fight, holder)
        if not lock or lock.made_this_round or play[holder].round.took_option:
            continue
        if lock.mode == "choke":
            CHOKE.does(play, Move("choke", holder))
        else:
            HOLD.does(play, Move("hold", holder))
        if play[holder].waiting:
            return


def age_locks(play: Play) -> None:
    for lock in play.fight.grips():
        if isinstance(lock, Lock) and lock.made_this_round:
            play.set_grip(replace(lock, made_this_round=False))
