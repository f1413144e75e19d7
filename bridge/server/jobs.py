"""One socket's slow requests, worked out away from the loop."""

import asyncio
from collections.abc import Callable

from websockets.asyncio.server import ServerConnection

from bridge.game.routes import SlowResult
from bridge.protocol.messages import Problem, Reply
from bridge.server.room import send
from bridge.translate import _


class Jobs:
    def __init__(self, socket: ServerConnection, explain: Callable[[Exception], Problem]) -> None:
        self._socket, self._explain = socket, explain
        self._task: asyncio.Task[None] | None = None
        self._next: tuple[str, SlowResult] | None = None

    def start(self, request_id: str, work: SlowResult) -> None:
        """One at a time, and only the newest waits its turn."""
        if self._next:
            overtaken = Problem("stale", _("A newer forecast was asked for."))
            send([self._socket], Reply(self._next[0], problem=overtaken))
        self._next = (request_id, work)
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._work())

    async def _work(self) -> None:
        while self._next:
            (request_id, work), self._next = self._next, None
            try:
                reply = Reply(request_id, await asyncio.to_thread(work))
            except Exception as error:
                reply = Reply(request_id, problem=self._explain(error))
            send([self._socket], reply)
