"""Slow requests, handed to the worker process and stopped once nobody waits for them."""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from subprocess import PIPE, Popen
from threading import Thread

from websockets.asyncio.server import ServerConnection

from bridge.game.routes import SlowResult
from bridge.protocol.messages import Problem, Reply
from bridge.protocol.views import Result
from bridge.server.room import send
from bridge.server.worker import Assignment
from bridge.translate import _, language

_Outcome = Result | Problem | RuntimeError


class _Process:
    """One worker process, and the jobs that wait for it."""

    def __init__(self) -> None:
        self.popen = Popen(
            [sys.executable, "-P", "-c", "from bridge.server.worker import main; main()"],
            stdin=PIPE,
            stdout=PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        )
        self.waiting: dict[int, Future[_Outcome]] = {}
        Thread(target=self._listen, daemon=True).start()

    def tell(self, assignment: Assignment) -> None:
        assert self.popen.stdin is not None
        self.popen.stdin.write(pickle.dumps(assignment))
        self.popen.stdin.flush()

    def _settle(self, job: int, outcome: _Outcome) -> None:
        with suppress(KeyError, InvalidStateError):  # The job was cancelled meanwhile.
            self.waiting.pop(job).set_result(outcome)

    def _listen(self) -> None:
        assert self.popen.stdout is not None
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                self._settle(*pickle.load(self.popen.stdout))
        self.popen.kill()
        ended = RuntimeError(f"The worker process ended with status {self.popen.wait()}.")
        for job in list(self.waiting):
            self._settle(job, ended)


class _Worker:
    """The worker that all sockets share. A job starts its process if none is running."""

    def __init__(self) -> None:
        self.process: _Process | None = None
        self._numbers = count()
        self._writer = ThreadPoolExecutor(1)  # A launch or a full pipe must not stall the loop.

    async def run(self, work: SlowResult) -> _Outcome:
        assignment = Assignment(next(self._numbers), work, language.get())
        outcome = Future[_Outcome]()
        try:
            await asyncio.wrap_future(self._writer.submit(self._start, assignment, outcome))
            return await asyncio.wrap_future(outcome)
        except asyncio.CancelledError:
            self._writer.submit(self._stop, assignment.job)
            raise

    def _start(self, assignment: Assignment, outcome: Future[_Outcome]) -> None:
        if not self.process or self.process.popen.poll() is not None:
            self.process = _Process()
        self.process.waiting[assignment.job] = outcome
        self.process.tell(assignment)

    def _stop(self, job: int) -> None:
        if self.process and self.process.waiting.pop(job, None):
            self.process.tell(Assignment(job, None))


WORKER = _Worker()


class Jobs:
    """One socket's slow requests. A new forecast or trial cancels the last of its kind."""

    def __init__(self, socket: ServerConnection, explain: Callable[[Exception], Problem]) -> None:
        self._socket, self._explain = socket, explain
        self._running: dict[object, tuple[str, asyncio.Task[None]]] = {}
        self._watch: asyncio.Task[None] | None = None

    def start(self, request_id: str, work: SlowResult) -> None:
        self._watch = self._watch or asyncio.create_task(self._stop_when_closed())
        if work.func in self._running:
            overtaken, task = self._running[work.func]
            if task.cancel():
                problem = Problem("stale", _("A newer request has taken the place of this one."))
                send([self._socket], Reply(overtaken, problem=problem))
        self._running[work.func] = request_id, asyncio.create_task(self._answer(request_id, work))

    async def _stop_when_closed(self) -> None:
        await self._socket.wait_closed()
        for _request_id, task in self._running.values():
            task.cancel()

    async def _answer(self, request_id: str, work: SlowResult) -> None:
        try:
            outcome = await WORKER.run(work)
        except Exception as error:
            outcome = self._explain(error)
        if isinstance(outcome, Exception):
            outcome = self._explain(outcome)
        if isinstance(outcome, Problem):
            send([self._socket], Reply(request_id, problem=outcome))
        else:
            send([self._socket], Reply(request_id, outcome))
