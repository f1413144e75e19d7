"""C6: three rounds to pass out, and a secret d4 more to die."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from engine.core.action import Action
from engine.core.dice import DM
from engine.model.events import DeathDie
from engine.model.state import Death, Fight, Lock

NECK = "neck"
ROUNDS_TO_PASS_OUT = 3


class _RoundsToDie(Struct, frozen=True):
    sides: ClassVar[int] = 4

    def outcome(self, faces: tuple[int, ...]) -> int:
        return faces[0]


def impossible(fight: Fight, lock: Lock) -> str | None:
    victim = fight[lock.target].creature
    if lock.part != NECK:
        return "{who} needs a lock on the neck to choke."
    if victim.chokeable is None and victim.sizes_above(fight[lock.holder].creature.size) > 1:
        return "That neck is too large for {who} to choke."
    return "That creature cannot be choked." if victim.chokeable is False else None


def tighten(action: Action, lock: Lock) -> None:
    lock = replace(lock, mode="choke", choke_count=lock.choke_count + 1)
    action.set_grip(lock)
    action.emit("choking", lock.holder, lock.target, str(lock.choke_count))
    if lock.choke_count < ROUNDS_TO_PASS_OUT:
        return
    if lock.rounds_to_die is None:
        (face,) = action.dice.decide(_RoundsToDie(), DM)
        action.set_grip(replace(lock, rounds_to_die=face))
        action.update(lock.target, unconscious=True)
        action.emit("passed_out", lock.target)
        action.events.append(DeathDie(lock.target, face))
        action.settle()
    elif lock.choke_count >= ROUNDS_TO_PASS_OUT + lock.rounds_to_die:
        action.update(lock.holder, waiting=Death(lock.target))


def answer_death(action: Action, who: str, dies: bool) -> None:
    question = action[who].waiting
    assert isinstance(question, Death)
    action.update(who, waiting=None)
    if dies:  # A reprieve is not announced: it would tell the players that the d4 has run out.
        action.emit("died", question.target)
        action.update(question.target, dead=True)
        action.settle()
