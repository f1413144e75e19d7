"""The d20s that a player rolls himself: which are wanted, and whether his faces fit."""

from collections.abc import Callable, Mapping

from bridge.game.state.transaction import Transaction
from bridge.protocol.messages import ProblemError
from bridge.translate import _
from engine import NoSuchFaceError, own_d20s

TypedDice = dict[str, list[int]]
"""Faces that were rolled at the table, by roller."""


class DiceWantedError(Exception):
    """The request has changed nothing, and is to be sent again with these d20s."""

    def __init__(self, d20s: dict[str, int]) -> None:
        self.d20s = d20s


def own_faces(
    tx: Transaction, sent: Mapping[str, list[int]] | None, count: Callable[[], dict[str, int]]
) -> dict[str, list[int]]:
    """Return a command's `own_dice` as given faces. `count` says how many d20s each token needs."""
    for who, faces in (sent or {}).items():
        if impossible := [face for face in faces if not 1 <= face <= 20]:
            raise NoSuchFaceError(who, impossible[0], 20)
    if sent is None or not tx.settings.players_roll or not (wanted := count()):
        return {}
    if not sent:
        raise DiceWantedError(wanted)
    if {who: len(faces) for who, faces in sent.items()} != wanted:
        raise ProblemError(
            "refused", _("These are not the dice that the move needs. Try it again.")
        )
    return {own_d20s(who): faces for who, faces in sent.items()}
