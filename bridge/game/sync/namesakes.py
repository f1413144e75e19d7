"""Tells tokens of one name apart. A token keeps its number until it is renamed."""

from collections import defaultdict
from functools import cached_property
from itertools import count

from bridge.game.state.transaction import Transaction
from bridge.protocol.world import Token


def _scene(uuid: str) -> str:
    return uuid.rpartition(".")[0]


class Names:
    """The names to call the tokens of one request by."""

    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    @cached_property
    def _bearers(self) -> defaultdict[tuple[str, str], set[str]]:
        """Actors by scene and name. It reads every record, so it is made only for a new name."""
        bearers = defaultdict(set)
        for who, record in self._tx.everyone().items():
            bearers[_scene(who), record.info.name].add(record.info.actor)
        return bearers

    def of(self, token: Token) -> str:
        known = self._tx.get(token.uuid)
        if known and known.info.token_name == token.name and known.info.suffix:
            return known.info.name
        if not token.namesake:
            return token.name
        scene = _scene(token.uuid)
        numbered = (f"{token.name} {number}" for number in count(token.namesake))
        name = next(each for each in numbered if self._bearers[scene, each] <= {token.actor})
        self._bearers[scene, name].add(token.actor)
        return name
