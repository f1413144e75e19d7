"""The sockets at one table. The controller is the longest connected that may make every write."""

import asyncio
import secrets
from collections.abc import Iterable
from contextlib import AbstractContextManager

import structlog
from msgspec.structs import replace
from websockets import CloseCode
from websockets.asyncio.server import ServerConnection, broadcast

from bridge.backups.keeper import AFTER_PLAY_SECONDS, Keeper
from bridge.game import dispatch, updates
from bridge.game.routes import SlowResult
from bridge.game.state.committed import GameState
from bridge.game.state.context import Host
from bridge.game.state.transaction import Transaction
from bridge.protocol import commands
from bridge.protocol.messages import (
    BridgeMessage,
    Control,
    ProblemError,
    Reply,
    Request,
    Update,
    encode,
)
from bridge.protocol.views import Prompt
from bridge.server.countdowns import Countdowns
from bridge.store.errors import StorageError
from bridge.translate import _, speaking

log = structlog.get_logger()


def send(sockets: Iterable[ServerConnection], message: BridgeMessage) -> None:
    """Send without waiting, so a slow browser cannot hold up the table or reorder messages."""
    broadcast(sockets, encode(message), text=True)


class Room:
    def __init__(self, state: GameState, host: Host, keeper: Keeper | None = None) -> None:
        """Open a room. A practice table has no keeper, as its data is not kept."""
        self.state = state
        self._host, self._keeper = host, keeper
        self._is_closed = False
        self._closing: set[asyncio.Task[None]] = set()
        self._limited: set[ServerConnection] = set()
        """The sockets whose users may not make every write."""
        self.sockets: list[ServerConnection] = []
        self._resumed = False
        self._countdowns = Countdowns(self._take_default)

    def speaking(self) -> AbstractContextManager[None]:
        return speaking(self.state.header.settings.language)

    def join(self, socket: ServerConnection, *, may_write: bool) -> None:
        self.sockets.append(socket)
        if not may_write:
            self._limited.add(socket)
        self.sockets[1:] = sorted(self.sockets[1:], key=self._limited.__contains__)
        if len(self.sockets) == 1:
            send([socket], Control())
        else:
            self.retell([socket])
        if may_write and self.sockets[0] in self._limited:  # It reconnects as a standby.
            self._hang_up(self.sockets[0])

    def _hang_up(self, socket: ServerConnection) -> None:
        closing = asyncio.create_task(socket.close(CloseCode.SERVICE_RESTART))
        self._closing.add(closing)
        closing.add_done_callback(self._closing.discard)

    def retell(self, sockets: Iterable[ServerConnection]) -> None:
        if self._resumed:
            with self.speaking():
                send(sockets, self._timed(updates.everything(Transaction(self.state))))

    def close(self) -> None:
        """Take no more requests, as the stored world is being replaced. Browsers will reconnect."""
        self._resumed = False
        self._countdowns.update([], 0, ())
        self._is_closed = True
        for socket in self.sockets:
            self._hang_up(socket)

    def leave(self, socket: ServerConnection) -> None:
        was_controller = socket is self.sockets[0]
        self.sockets.remove(socket)
        self._limited.discard(socket)
        if was_controller:
            self._resumed = False
            self._countdowns.update([], 0, ())
            send(self.sockets[:1], Control())

    def admit(self, socket: ServerConnection, request: Request) -> None:
        """Raise ProblemError unless this socket may send this request now."""
        dispatch.authorise(self.state, request, from_controller=socket is self.sockets[0])
        if self._is_closed or not (self._resumed or isinstance(request.command, commands.Resume)):
            raise ProblemError(
                "connecting", _("The table is still connecting. Try again in a moment.")
            )

    def handle(self, request: Request) -> Reply | SlowResult:
        """Carry out an admitted request and broadcast its update. Call this within `speaking`."""
        if self._keeper and self._keeper.takes(request):
            return Reply(request.id)
        reply, update = dispatch.handle(self.state, request, self._host)
        if isinstance(request.command, commands.Resume) and isinstance(reply, Reply):
            self._resumed = reply.problem is None
        if update:
            send(self.sockets, self._timed(update))
        if update and self._keeper:
            self._keeper.look_in(AFTER_PLAY_SECONDS)
        return reply

    def _timed(self, update: Update) -> Update:
        header = self.state.header
        seconds, game_paused = header.settings.countdown, header.settings.game_paused
        self._countdowns.update(update.prompts, seconds, header.paused, game_paused=game_paused)
        stamped = self._countdowns.stamped
        prompts = (self._keeper.prompts() if self._keeper else []) + stamped(update.prompts)
        return replace(update, prompts=prompts, public_prompts=stamped(update.public_prompts))

    def _take_default(self, prompt: Prompt) -> None:
        answer = commands.Answer(prompt.id, prompt.default)
        try:
            with self.speaking():
                self.handle(Request(secrets.token_hex(8), answer))
        except StorageError as error:
            log.error("A countdown ran out, and its question still waits", cause=str(error))
