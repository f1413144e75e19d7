"""`grapple-bridge serve`, which is also what the bare command does."""

import asyncio
import errno
import signal
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from threading import Thread

import click
from websockets.asyncio.server import Server

from bridge.cli import startup_offers
from bridge.cli.console import background_output, can_ask
from bridge.cli.options import data_dir_option, port_option
from bridge.cli.output import plain, show
from bridge.cli.subcommands.pair import show_code
from bridge.install import SetUpError
from bridge.server import DEFAULT_HOST
from bridge.server.listen import listen
from bridge.server.lobby import Lobby
from bridge.server.page.set_up_key import SetUpKey
from bridge.store.lock import FolderInUseError, sole_use_of
from bridge.version import VERSION


def _greet(
    host: str, port: int, key: SetUpKey, code: str, is_paired: bool, open_page: bool
) -> None:
    show(plain(f"Grapple Bridge {VERSION} is listening on {host}:{port}.", "bold"))
    show(f"Practice table and set-up steps: {key.link(port)}")
    show_code(code)
    if is_paired:
        show("Next: open your world in Foundry. A browser that is paired needs no code.")
    else:
        show("Next: follow the set-up steps on that page.")
    show("Keep this window open while you play. Ctrl+C stops the bridge.")
    # Both need a thread: the offer waits for an answer, and `open` may wait for the browser.
    Thread(target=startup_offers.offer_module, daemon=True).start()
    if open_page:
        page = key.one_time_link(port) + ("" if is_paired else "#set-up")
        Thread(target=webbrowser.open, args=[page], daemon=True).start()


async def _listen(lobby: Lobby, host: str, port: int) -> Server:
    try:
        return await listen(lobby, host, port, startup_offers.LOCAL_FOUNDRY)
    except OSError as error:
        raise SetUpError(
            f"Port {port} is in use, so use the bridge that is running or give another --port."
            if error.errno == errno.EADDRINUSE
            else f"Cannot listen on {host}:{port} ({error.strerror}), so check --host and --port."
        ) from None
    except UnicodeError:
        raise SetUpError(f"{host} is not an address, so check --host.") from None


async def _run(lobby: Lobby, host: str, port: int, greet: Callable[[int], object]) -> None:
    async with await _listen(lobby, host, port) as server:
        # Windows has no such handlers. There Ctrl+C cancels this task, which closes the server.
        with suppress(NotImplementedError):
            for stop in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(stop, server.close)
        greet(next(iter(server.sockets)).getsockname()[1])
        await lobby.keeper.run(until=asyncio.create_task(server.wait_closed()))


def _serve(host: str, port: int, folder: Path, log_json: bool, open_page: bool) -> None:
    def greet(port: int) -> None:
        key, pairings = lobby.set_up_key, lobby.pairings
        key.write_shortcut(port)
        later(_greet, host, port, key, pairings.new_code(), pairings.count() > 0, open_page)

    with (
        background_output(log_json) as later,
        sole_use_of(folder),
        closing(startup_offers.open_or_offer_copy(folder)) as database,
    ):
        lobby = Lobby(database, partial(later, show_code))
        with (
            suppress(KeyboardInterrupt),
            # Windows's default loop stops listening after one aborted connection (CPython 93821).
            asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
        ):
            runner.run(_run(lobby, host, port, greet))
        lobby.keeper.look()
    show("Stopped. Everything is saved.")


@click.command()
@click.option("--host", default=DEFAULT_HOST, show_default=True, help="The address to listen on.")
@port_option
@data_dir_option
@click.option("--log-json", is_flag=True, help="Write logs as JSON lines.")
@click.option("--open", "open_page", is_flag=True, help="Open the bridge's page in your browser.")
def serve(host: str, port: int, data_dir: Path, log_json: bool, open_page: bool) -> None:
    """Start the bridge."""
    if open_page or can_ask():
        startup_offers.take_over_autostart(data_dir)
    try:
        _serve(host, port, data_dir, log_json, open_page)
    except FolderInUseError:
        if not (open_page and startup_offers.open_running_bridge(port, data_dir)):
            raise
