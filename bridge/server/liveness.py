"""Cuts off a browser that no longer answers, so that another can take control of its table."""

import asyncio
from contextlib import suppress

from websockets import CloseCode, ConnectionClosed
from websockets.asyncio.server import ServerConnection

from bridge.protocol.messages import Ping, encode

PING_SECONDS = 5
ANSWER_SECONDS = 15
CLOSE_SECONDS = 1


class Socket(ServerConnection):
    async def close(
        self, code: CloseCode | int = CloseCode.NORMAL_CLOSURE, reason: str = ""
    ) -> None:
        """Close within a deadline. The library would wait for ever on a peer that does not read."""
        deadline = self.loop.call_later(CLOSE_SECONDS, self.transport.abort)
        try:
            await super().close(code, reason)
        finally:
            deadline.cancel()


class Heartbeat:
    """Pings a socket. It prefers the page's script, as a browser answers even for a hung tab."""

    def __init__(self, socket: ServerConnection) -> None:
        self._socket = socket
        self._pong = asyncio.Event()

    def hear_pong(self) -> None:
        self._pong.set()

    async def run(self, *, ask_script: bool) -> None:
        with suppress(ConnectionClosed, TimeoutError):
            while True:
                async with asyncio.timeout(ANSWER_SECONDS):
                    await (self._ping_script() if ask_script else self._ping_browser())
                await asyncio.sleep(PING_SECONDS)
        await self._socket.close(CloseCode.INTERNAL_ERROR)

    async def _ping_browser(self) -> None:
        pong = await self._socket.ping()
        await pong

    async def _ping_script(self) -> None:
        self._pong.clear()
        await self._socket.send(encode(Ping(ANSWER_SECONDS)), text=True)
        await self._pong.wait()
