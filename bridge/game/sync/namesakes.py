"""Tells tokens of one name apart. A token keeps its number until it is renamed."""

from collections import defaultdict
from functools import cached_property
from itertools import count

from bridge.game.state.transaction import Transaction
from bridge.protocol.world import Token


def _scene(uuid: str) -> str:
    return uuid.rpartition(".")[0]


class Names:
    """Gives the tokens of one request their display names."""

    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    @cached_property
    def _bearers(self) -> defaultdict[tuple[str, str], dict[str, bool]]:
        """Return, by scene and name, each actor and whether it is hidden. Reads every record."""
        bearers = defaultdict[tuple[str, str], dict[str, bool]](dict)
        for who, record in self._tx.everyone().items():
            bearers[_scene(who), record.info.name][record.info.actor] = record.info.hidden
        return bearers

    def _is_free(self, name: str, token: Token) -> bool:
        """Whether the token may take this name. A visible one may take a hidden one's number."""
        # A skipped number would give the hidden token away.
        bearers = self._bearers[_scene(token.uuid), name].items()
        return all(
            actor == token.actor or (hidden and not token.is_unseen) for actor, hidden in bearers
        )

    def of(self, token: Token) -> str:
        record = self._tx.get(token.uuid)
        known = record.info if record and record.info.token_name == token.name else None
        if known and known.suffix and not known.hidden:
            return known.name
        if known and known.suffix and self._is_free(known.name, token):
            name = known.name
        elif token.namesake:
            numbered = (f"{token.name} {number}" for number in count(token.namesake))
            name = next(each for each in numbered if self._is_free(each, token))
        else:
            return token.name
        self._bearers[_scene(token.uuid), name][token.actor] = token.is_unseen
        return name
