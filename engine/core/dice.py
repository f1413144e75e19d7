"""The dice that the rules roll.

A rule never asks for a bare die. It hands over the `Stakes`, which say what each face would mean,
so that the odds can follow each meaning once in place of each face.
"""

from collections import deque
from collections.abc import Hashable, Iterable, Mapping
from random import Random
from typing import Protocol

from engine.stats.formula import Formula

DM = "dm"
"""The roller of the dice that no creature rolls."""
_OWN = "#d20"


def own_d20s(who: str) -> str:
    """Return the key for the given d20s that a creature's player has rolled himself."""
    return who + _OWN


class Stakes(Protocol):
    """What each face of a roll would mean. It must be hashable.

    The fight's next state may depend on the outcome, and never on the face itself.
    With two rollers, a lone highest face may count, or else only the difference of the faces.
    """

    @property
    def sides(self) -> int: ...

    def outcome(self, faces: tuple[int, ...]) -> Hashable: ...


class Dice(Protocol):
    def decide(self, stakes: Stakes, *rollers: str) -> tuple[int, ...]:
        """Return one face for each roller."""

    def damage(self, formula: Formula, roller: str) -> tuple[int, ...] | None:
        """Return the faces of a damage roll, or None if these dice leave damage out."""


class NoSuchFaceError(Exception):
    def __init__(self, roller: str, face: int, sides: int) -> None:
        super().__init__(f"a d{sides} has no {face}")
        self.roller = roller
        self.face = face
        self.sides = sides


class LiveDice:
    """Real dice, which use each roller's given faces in order and roll the rest.

    A given face that the die lacks raises NoSuchFaceError, or if `forgiving` is rolled anew.
    """

    def __init__(
        self,
        random: Random,
        given: Mapping[str, Iterable[int]] | None = None,
        *,
        forgiving: bool = False,
    ) -> None:
        self._forgiving = forgiving
        self.used_given = self.rolled_over_given = False
        self._random = random
        self._given = {roller: deque(faces) for roller, faces in (given or {}).items()}
        self.rolled: dict[str, list[int]] = {}
        self.own_used: dict[str, list[int]] = {}
        """The faces of each roller's `own_d20s` that have been used."""

    def decide(self, stakes: Stakes, *rollers: str) -> tuple[int, ...]:
        return tuple(
            self._own(roller, stakes.sides) or self._roll(roller, stakes.sides)
            for roller in rollers
        )

    def damage(self, formula: Formula, roller: str) -> tuple[int, ...]:
        return tuple(self._roll(roller, formula.sides) for _ in range(formula.count))

    def unused(self) -> dict[str, list[int]]:
        """Return the given faces that were not used."""
        return {roller: list(faces) for roller, faces in self._given.items() if faces}

    def spare(self) -> dict[str, list[int]]:
        """Return the unused faces except `own_d20s`, of which a surplus is expected."""
        return {key: faces for key, faces in self.unused().items() if not key.endswith(_OWN)}

    def _own(self, roller: str, sides: int) -> int | None:
        if sides != 20 or not (faces := self._given.get(own_d20s(roller))):
            return None
        self.own_used.setdefault(roller, []).append(faces[0])
        return faces.popleft()

    def _roll(self, roller: str, sides: int) -> int:
        given = self._given.get(roller)
        if given and self._forgiving and not 1 <= given[0] <= sides:
            given.popleft()
            given, self.rolled_over_given = None, True
        self.used_given |= bool(given)
        face = given.popleft() if given else self._random.randint(1, sides)
        if not 1 <= face <= sides:
            raise NoSuchFaceError(roller, face, sides)
        self.rolled.setdefault(roller, []).append(face)
        return face
