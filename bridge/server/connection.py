"""One socket's life: pairing, hello, then requests."""

import asyncio
import time
from contextlib import suppress

import structlog
from websockets import CloseCode, ConnectionClosed
from websockets.asyncio.server import ServerConnection

from bridge.protocol.messages import (
    Hello,
    Pair,
    Paired,
    Problem,
    ProblemError,
    Reply,
    Request,
    Welcome,
    decode,
    encode,
    outline,
)
from bridge.server.jobs import Jobs
from bridge.server.lobby import UNPAIRED, Lobby, check_version
from bridge.server.room import Room, send
from bridge.sheets import paths_for
from bridge.store.database import StorageError
from bridge.version import VERSION

log = structlog.get_logger()

GREETING_SECONDS = 10
BURST = 2000
MESSAGES_A_SECOND = 1000
_RECHECK_PAIRING_SECONDS = 1
_PRACTICE_FULL = "This practice table is full. Reload the page for a new one."


class _Allowance:
    """A leaky bucket, far above what any table needs."""

    def __init__(self) -> None:
        self._left, self._since = float(BURST), time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._left = min(BURST, self._left + (now - self._since) * MESSAGES_A_SECOND) - 1
        self._since = now
        if self._left < 0:
            raise ProblemError("flooding", "Too many messages at once. Reconnect and send fewer.")


class Connection:
    def __init__(self, lobby: Lobby, socket: ServerConnection) -> None:
        self._lobby, self._socket = lobby, socket
        self._token, self._practice = "", False
        self._jobs = Jobs(socket, self._problem)

    async def run(self) -> None:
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
        send([self._socket], Welcome(VERSION, paths_for(hello.world.system)))
        watch = asyncio.create_task(self._watch_pairing())
        try:
            room.join(self._socket)
            await self._serve(room)
        finally:
            watch.cancel()
            self._lobby.leave(self._socket, room)

    async def _greeting(self) -> Hello:
        message = await self._first_message()
        if isinstance(message, Pair):
            send([self._socket], Paired(self._lobby.pair(message.code)))
            message = await self._first_message()
        if not isinstance(message, Hello):
            raise ProblemError("unpaired", UNPAIRED)
        return message

    async def _first_message(self) -> Pair | Hello | Request:
        try:
            frame = await asyncio.wait_for(self._socket.recv(), GREETING_SECONDS)
        except TimeoutError:
            raise ProblemError("malformed", "No hello came. Send one on connecting.") from None
        try:
            return decode(frame)
        except ProblemError:
            check_version(outline(frame).protocol)  # Another version's hello may have any shape.
            raise

    def _check_pairing(self) -> None:
        if not self._practice and not self._lobby.pairings.admits(self._token):
            raise ProblemError("unpaired", UNPAIRED)

    async def _watch_pairing(self) -> None:
        """Pairings can be revoked from another process, and a silent socket still hears updates."""
        while True:
            await asyncio.sleep(_RECHECK_PAIRING_SECONDS)
            try:
                with suppress(StorageError):
                    self._check_pairing()
            except ProblemError as error:
                return await self._turn_away(error.problem)

    async def _serve(self, room: Room) -> None:
        allowance = _Allowance()
        async for frame in self._socket:
            allowance.spend()
            self._check_pairing()
            try:
                with room.speaking():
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
                return Problem("storage", _PRACTICE_FULL)
            log.error("Storage has failed", cause=str(error))
            return Problem("storage", str(error))
        if isinstance(error, RecursionError):  # Decoded, but too deep to traverse.
            return Problem("malformed", "The bridge cannot read this: it is nested too deeply.")
        log.error("A request failed", exc_info=error)
        return Problem("internal", "The bridge hit a bug. Its window has the details to report.")

    def _answer(self, room: Room, frame: str | bytes) -> Reply | Problem | None:
        request = decode(frame)
        if not isinstance(request, Request):
            raise ProblemError("malformed", "This socket has said hello. Send requests now.")
        room.admit(self._socket, request)
        reply = room.handle(request)
        if isinstance(reply, Reply):
            return reply
        self._jobs.start(request.id, reply)
        return None
