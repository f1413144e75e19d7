"""What a handler knows of its request, beside the command."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from bridge.game.state.committed import GameState
from bridge.game.state.transaction import TOKEN_GONE
from bridge.protocol.messages import ProblemError, Request
from bridge.protocol.world import Token
from bridge.translate import _
from engine import Reach, WrestlerPair


class Host(Protocol):
    """The server, for the commands that are about the bridge and not about one world."""

    def worlds_connected(self) -> int: ...

    def unpair(self, state: GameState) -> None: ...


@dataclass(frozen=True)
class Context:
    request: Request
    host: Host
    soon_adjacent: tuple[WrestlerPair, ...] = ()
    """Each follower whose move is pending, paired with a token that it will end beside."""

    @property
    def for_dm(self) -> bool:
        return self.request.sender is None

    @cached_property
    def measured(self) -> Reach:
        """Return who reaches whom where the tokens stand now."""
        walled = [(pair, None) for pair in self.request.walled or ()]
        return Reach([*walled, *((gap.between, gap.squares) for gap in self.request.gaps)])

    @cached_property
    def reach(self) -> Reach:
        return self.measured.with_joined(self.soon_adjacent)

    def token(self, who: str) -> Token:
        for token in self.request.tokens:
            if token.uuid == who:
                return token
        raise ProblemError("refused", _(TOKEN_GONE))
