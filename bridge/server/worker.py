"""The process that works out forecasts and trials, so that they never hold up a move.

It reads pickled assignments on its standard input and answers on its standard output. It exits when
its input closes, which happens however the bridge ends.
"""

import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from threading import Lock, Thread
from time import thread_time
from typing import NamedTuple

from bridge.protocol.messages import Problem, ProblemError
from bridge.protocol.views import Result
from bridge.translate import speaking

SECONDS = 1.0
"""Each job's unit of time. It is processor time, so a busy computer gives the same answers."""
_NICENESS = 5  # With no core free a move goes first, and yet a forecast is not starved.


class Assignment(NamedTuple):
    job: int
    work: Callable[[Callable[[], float]], Result] | None
    """The function to run, or None to stop the job."""
    language: str = ""


class Finished(NamedTuple):
    job: int
    outcome: Result | Problem | RuntimeError


class _StoppedError(Exception):
    pass


class _Worker:
    def __init__(self) -> None:
        self._wanted: set[int] = set()
        self._output = Lock()

    def take(self, assignment: Assignment) -> None:
        """Start or stop a job. Each has a thread, so a quick one never waits for a slow one."""
        if assignment.work:
            self._wanted.add(assignment.job)
            Thread(target=self._do, args=assignment).start()
        else:
            self._wanted.discard(assignment.job)

    def _do(self, job: int, work: Callable[[Callable[[], float]], Result], language: str) -> None:
        start = thread_time()

        def time_used() -> float:
            if job not in self._wanted:
                raise _StoppedError
            return (thread_time() - start) / SECONDS

        try:
            with speaking(language):
                finished = Finished(job, work(time_used))
        except _StoppedError:
            return
        except ProblemError as error:
            finished = Finished(job, error.problem)
        except Exception:
            finished = Finished(job, RuntimeError(traceback.format_exc()))
        self._wanted.discard(job)
        with self._output, suppress(OSError):
            pickle.dump(finished, sys.stdout.buffer)
            sys.stdout.buffer.flush()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bridge.
    if sys.platform != "win32":
        os.nice(_NICENESS)
    worker = _Worker()
    try:
        while True:
            worker.take(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)  # Without waiting for the jobs.
