"""One socket's life: pairing, hello, then requests."""

import asyncio
import time
from contextlib import ExitStack, suppress

import structlog
from websockets import CloseCode, ConnectionClosed
from websockets.asyncio.server import ServerConnection

from bridge.protocol import SUPPORTED_VERSIONS
from bridge.protocol.messages import (
    ClientMessage,
    Hello,
    Pair,
    Paired,
    Pong,
    Problem,
    ProblemError,
    Reply,
    Request,
    Welcome,
    decode,
    encode,
    outline,
    too_deep,
)
from bridge.server.jobs import Jobs
from bridge.server.liveness import Heartbeat
from bridge.server.lobby import Lobby
from bridge.server.pairing import unpaired
from bridge.server.room import Room, send
from bridge.sheets import paths_for, recipes_for
from bridge.store.errors import StorageError
from bridge.translate import _, speaking
from bridge.version import VERSION

log = structlog.get_logger()

GREETING_SECONDS = 10
BURST = 2000
MESSAGES_A_SECOND = 1000
_RECHECK_PAIRING_SECONDS = 1


def _check_version(protocol: int | None) -> None:
    if protocol is not None and protocol not in SUPPORTED_VERSIONS:
        sentence = (
            _("The module and this bridge ({version}) do not match. Update the bridge.")
            if protocol > max(SUPPORTED_VERSIONS)
            else _(
                "The module and this bridge ({version}) do not match. Update the Foundry module."
            )
        )
        raise ProblemError("version", sentence.format(version=VERSION))


class _RateLimit:
    """Limits the rate of messages, far above what any table needs."""

    def __init__(self) -> None:
        self._left, self._since = float(BURST), time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._left = min(BURST, self._left + (now - self._since) * MESSAGES_A_SECOND) - 1
        self._since = now
        if self._left < 0:
            sentence = _("Too many messages at once. Reconnect and send fewer.")
            raise ProblemError("flooding", sentence)


class Connection:
    def __init__(self, lobby: Lobby, socket: ServerConnection) -> None:
        self._lobby, self._socket = lobby, socket
        self._token, self._practice = "", False
        self._jobs = Jobs(socket, self._problem)
        self._heartbeat = Heartbeat(socket)
        self._until_closed = ExitStack()

    async def run(self) -> None:
        with self._until_closed:
            try:
                await self._greet_and_serve()
            except ConnectionClosed:
                pass
            except Exception as error:
                await self._turn_away(self._problem(error))

    async def _turn_away(self, problem: Problem) -> None:
        send([self._socket], problem)
        await self._socket.close(CloseCode.POLICY_VIOLATION, problem.code)

    async def _greet_and_serve(self) -> None:
        hello = await self._greeting()
        room = self._lobby.enter(self._socket, hello)
        self._token, self._practice = hello.token, hello.practice
        system = hello.world.system
        send([self._socket], Welcome(VERSION, paths_for(system), recipes_for(system)))
        watches = [
            asyncio.create_task(self._watch_pairing()),
            asyncio.create_task(self._heartbeat.run(ask_script=hello.heartbeat)),
        ]
        try:
            room.join(self._socket, may_write=hello.may_write)
            await self._serve(room)
        finally:
            for watch in watches:
                watch.cancel()
            self._lobby.leave(self._socket, room)

    async def _greeting(self) -> Hello:
        message = await self._first_message()
        if isinstance(message, Pair):
            send([self._socket], Paired(self._lobby.pairing_desk.pair(message.code)))
            message = await self._first_message()
        if not isinstance(message, Hello):
            raise unpaired()
        _check_version(message.protocol)
        return message

    async def _first_message(self) -> ClientMessage:
        try:
            frame = await asyncio.wait_for(self._socket.recv(), GREETING_SECONDS)
        except TimeoutError:
            raise ProblemError("malformed", _("No hello came. Send one on connecting.")) from None
        try:
            message = decode(frame)
        except ProblemError:
            _check_version(outline(frame).protocol)  # Another version's hello may have any shape.
            raise
        if isinstance(message, Pair | Hello):
            self._until_closed.enter_context(speaking(message.language))
        return message

    def _check_pairing(self) -> None:
        with suppress(StorageError):  # The request that needs the file will report it.
            if not self._practice and not self._lobby.pairings.admits(self._token):
                raise unpaired()

    async def _watch_pairing(self) -> None:
        """Close the socket once its pairing is revoked, which another process can do."""
        while True:
            await asyncio.sleep(_RECHECK_PAIRING_SECONDS)
            try:
                self._check_pairing()
            except ProblemError as error:
                return await self._turn_away(error.problem)

    async def _serve(self, room: Room) -> None:
        rate_limit = _RateLimit()
        async for frame in self._socket:
            rate_limit.spend()
            self._check_pairing()
            with room.speaking():
                try:
                    answer = self._answer(room, frame)
                except Exception as error:
                    problem, request_id = self._problem(error), outline(frame).id
                    answer = Reply(request_id, problem=problem) if request_id else problem
            if answer:
                # Waiting here stops a client that never reads from piling up replies.
                await self._socket.send(encode(answer), text=True)
            await asyncio.sleep(0)  # A full inbox must not starve the other sockets.

    def _problem(self, error: Exception) -> Problem:
        if isinstance(error, ProblemError):
            return error.problem
        if isinstance(error, StorageError):
            if self._practice:
                full = _("This practice table is full. Reload the page for a new one.")
                return Problem("storage", full)
            log.error("Storage has failed", cause=str(error))
            return Problem("storage", str(error))
        if isinstance(error, RecursionError):  # Decoded, but too deep to traverse.
            return too_deep().problem
        log.error("A request failed", exc_info=error)
        return Problem("internal", _("The bridge hit a bug. Its window has the details to report."))

    def _answer(self, room: Room, frame: str | bytes) -> Reply | Problem | None:
        request = decode(frame)
        if isinstance(request, Pong):
            self._heartbeat.hear_pong()
            return None
        if not isinstance(request, Request):
            raise ProblemError("malformed", _("This socket has said hello. Send requests now."))
        room.admit(self._socket, request)
        reply = room.handle(request)
        if isinstance(reply, Reply):
            return reply
        self._jobs.start(request.id, reply)
        return None
