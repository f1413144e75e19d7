"""C6: three rounds to pass out, and a secret d4 more to die."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import DM
from engine.events import DeathDie
from engine.play import Play
from engine.state import Death, Fight, Lock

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


def tighten(play: Play, lock: Lock) -> None:
    lock = replace(lock, mode="choke", choke_count=lock.choke_count + 1)
    play.set_grip(lock)
    play.tell("choking", lock.holder, lock.target, str(lock.choke_count))
    if lock.choke_count < ROUNDS_TO_PASS_OUT:
        return
    if lock.rounds_to_die is None:
        (face,) = play.dice.decide(_RoundsToDie(), DM)
        play.set_grip(replace(lock, rounds_to_die=face))
        play.change(lock.target, unconscious=True)
        play.tell("passed_out", lock.target)
        play.events.append(DeathDie(lock.target, face))
        play.settle()
    elif lock.choke_count >= ROUNDS_TO_PASS_OUT + lock.rounds_to_die:
        play.change(lock.holder, waiting=Death(lock.target))


def answer_death(play: Play, who: str, dies: bool) -> None:
    question = play[who].waiting
    assert isinstance(question, Death)
    play.change(who, waiting=None)
    if dies:  # A reprieve is not announced: it would tell the players that the d4 has run out.
        play.tell("died", question.target)
        play.change(question.target, dead=True)
        play.settle()
