"""`grapple-bridge serve`, which is also what the bare command does."""

import asyncio
import errno
import logging
import signal
import sys
from contextlib import suppress
from pathlib import Path

import click
import structlog

from bridge.cli.options import data_dir_option, database_in, fail, port_option
from bridge.cli.output import plain, show
from bridge.cli.pair import show_code
from bridge.module_package import MANIFEST
from bridge.server import DEFAULT_HOST
from bridge.server.listen import listen
from bridge.server.lobby import Lobby
from bridge.store.database import StorageError
from bridge.store.lock import sole_use_of
from bridge.version import VERSION


def _set_up_logs(as_json: bool) -> None:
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
    # Unlike print, this survives a log that lies on a full disk.
    logging.basicConfig(stream=sys.stderr, format="%(message)s", level=logging.INFO)
    logging.raiseExceptions = False
    # The library reports every port scan with a traceback, and can log frames that hold tokens.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)


def _greet(host: str, port: int, lobby: Lobby) -> None:
    page = f"http://{DEFAULT_HOST}:{port}"
    show(plain(f"Grapple Bridge {VERSION} is listening on {host}:{port}.", "bold"))
    show(f"Practice table and set-up steps: {page}/")
    show_code(lobby.pairings.new_code())
    if lobby.pairings.count():
        show("Next: open your world in Foundry. A browser that is paired needs no code.")
    else:
        show(f"Next: in Foundry, install the module from {page}/{MANIFEST} and enable it.")
    show("Keep this window open while you play. Ctrl+C stops the bridge.")


async def _run(lobby: Lobby, host: str, port: int) -> None:
    try:
        server = await listen(lobby, host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            fail(
                f"Port {port} is in use, so use the bridge that is running or give another --port."
            )
        fail(f"Cannot listen on {host}:{port} ({error.strerror}), so check --host and --port.")
    except UnicodeError:
        fail(f"{host} is not an address, so check --host.")
    async with server:
        # Windows has no such handlers. There Ctrl+C cancels this task, which closes the server.
        with suppress(NotImplementedError):
            for stop in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(stop, server.close)
        _greet(host, next(iter(server.sockets)).getsockname()[1], lobby)
        await server.wait_closed()


@click.command()
@click.option("--host", default=DEFAULT_HOST, show_default=True, help="The address to listen on.")
@port_option
@data_dir_option
@click.option("--log-json", is_flag=True, help="Write logs as JSON lines.")
def serve(host: str, port: int, data_dir: Path, log_json: bool) -> None:
    """Start the bridge."""
    _set_up_logs(log_json)
    try:
        with sole_use_of(data_dir), database_in(data_dir) as database, suppress(KeyboardInterrupt):
            asyncio.run(_run(Lobby(database, show_code), host, port))
    except StorageError as error:
        fail(str(error))
    show("Stopped. Everything is saved.")
