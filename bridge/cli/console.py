"""The running bridge's window. Writes go through a thread, because any of them can block.

Windows's classic console blocks while text is selected, as when the DM copies the pairing code.
"""

import logging
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue

import structlog

Later = Callable[..., object]
"""Queues a call of a function that writes, with its arguments, on the output thread."""


def _set_up_logs(as_json: bool, handler: logging.Handler) -> None:
    readable = structlog.dev.ConsoleRenderer(
        colors=False, repr_native_str=True, exception_formatter=structlog.dev.plain_traceback
    )
    renderers: list[structlog.typing.Processor] = (
        [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
        if as_json
        else [readable]
    )
    stamp = structlog.processors.TimeStamper("iso" if as_json else "%H:%M:%S", utc=as_json)
    structlog.configure(
        processors=[structlog.processors.add_log_level, stamp, *renderers],
        logger_factory=structlog.stdlib.LoggerFactory(),
    )
    logging.basicConfig(handlers=[handler], format="%(message)s", level=logging.INFO)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # The log may lie on a full disk.
    # The library reports every port scan with a traceback, and can log frames that hold tokens.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)


@contextmanager
def background_output(log_json: bool) -> Iterator[Later]:
    lines: SimpleQueue[logging.LogRecord] = SimpleQueue()
    _set_up_logs(log_json, QueueHandler(lines))
    log_writer = QueueListener(lines, logging.StreamHandler(sys.stderr))
    log_writer.start()
    try:
        with ThreadPoolExecutor(1) as writer:
            yield writer.submit
    finally:
        log_writer.stop()


def can_ask() -> bool:
    """Whether somebody is at the keyboard. A shell would suspend a background job that asked."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    if sys.platform == "win32":
        return True
    try:
        return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    except OSError:  # Not this process's own terminal, so nothing will suspend it.
        return True


def hear_yes(*, by_default: bool = True) -> bool:
    """Read a line, and return whether it says yes. `input` in a thread would crash the exit."""
    line = os.read(sys.stdin.fileno(), 1024)
    return line.strip().lower() in (b"y", b"yes") or (by_default and line.isspace())
