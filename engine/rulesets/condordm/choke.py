"""C6: choking, which takes some rounds to knock out, and a secret d4 more to kill."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from engine.core.action import Action
from engine.core.dice import DM
from engine.model.events import DeathDie
from engine.model.state import Fight, Question, Reply
from engine.model.text import N_
from engine.rulesets.condordm.lock import Lock, lock_of

NECK = "neck"
NECK_TOO_LARGE = N_("That neck is too large for {who} to choke.")
CANNOT_BE_CHOKED = N_("That creature cannot be choked.")


class Death(Question, frozen=True, tag="death"):
    """C6: a choke waits for the DM to confirm the death."""

    target: str

    TEXT: ClassVar = N_("{who} has choked {target} long enough to kill.")
    YES: ClassVar = N_("Confirm the death")
    NO: ClassVar = N_("Not yet")
    STEP_FIELD: ClassVar = "confirm_death"

    @property
    def subject(self) -> str:
        return self.target

    @property
    def heading(self) -> str:
        return N_("A death by choking")

    def is_moot(self, fight: Fight, who: str) -> bool:
        lock = lock_of(fight, who)
        return not (lock and lock.target == self.target and lock.rounds_to_die)


class _RoundsToDie(Struct, frozen=True):
    sides: ClassVar[int] = 4

    def outcome(self, faces: tuple[int, ...]) -> int:
        return faces[0]


def impossible(fight: Fight, lock: Lock) -> str | None:
    victim = fight[lock.target].creature
    if lock.part not in (NECK, "throat"):
        return N_("{who} needs a lock on the neck to choke.")
    if victim.chokeable is None and victim.sizes_above(fight[lock.holder].creature.size) > 1:
        return NECK_TOO_LARGE
    return CANNOT_BE_CHOKED if victim.chokeable is False else None


def tighten(action: Action, lock: Lock) -> None:
    lock = replace(lock, mode="choke", choke_count=lock.choke_count + 1)
    action.set_grip(lock)
    action.emit("choking", lock.holder, lock.target, str(lock.choke_count))
    rounds_to_pass_out = action.house_rule("choke_rounds")
    if lock.choke_count < rounds_to_pass_out:
        return
    if lock.rounds_to_die is None:
        (face,) = action.dice.decide(_RoundsToDie(), DM)
        action.set_grip(replace(lock, rounds_to_die=face))
        action.update(lock.target, unconscious=True)
        action.emit("passed_out", lock.target)
        action.events.append(DeathDie(lock.target, face))
        action.settle()
    elif lock.choke_count >= rounds_to_pass_out + lock.rounds_to_die:
        action.update(lock.holder, waiting=Death(lock.target))


def choke_to_death(action: Action, target: str) -> None:
    action.emit("died", target)
    action.update(target, dead=True)
    action.settle()


def answer_death(action: Action, who: str, reply: Reply) -> None:
    question = action[who].waiting
    assert isinstance(question, Death)
    action.update(who, waiting=None)
    if reply.yes:  # Announcing a reprieve would tell the players that the d4 has run out.
        choke_to_death(action, question.target)
