"""`grapple-bridge autostart`."""

import os
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import TextIO

import click

from bridge.cli.options import data_dir_option, port_option
from bridge.cli.output import show
from bridge.cli.subcommands.serve import serve
from bridge.install import SetUpError
from bridge.install.autostart import caveat, turn_off, turn_on
from bridge.install.doctor import check_data_folder
from bridge.server.page.set_up_key import SHORTCUT_NAME
from bridge.store.errors import explained

_LOG = "bridge.log"
_MAX_LOG_BYTES = 1024 * 1024


@click.group()
def autostart() -> None:
    """Start the bridge whenever you log in."""


@autostart.command()
@port_option
@data_dir_option
def on(port: int, data_dir: Path) -> None:
    """Start the bridge at each log-in from now on, with no window."""
    if not port:
        raise SetUpError(
            "Port 0 would differ at each log-in, so Foundry could not find it. Give a fixed --port."
        )
    data_dir = data_dir.absolute()
    check_data_folder(data_dir)
    place = turn_on(["autostart", "run", "--port", str(port), "--data-dir", str(data_dir)])
    show(caveat() or "The bridge will start when you next log in.")
    show(f"This is recorded in {place}.")
    show(f"It will have no window. When Foundry asks for a code, open {data_dir / SHORTCUT_NAME}")
    show(f"Its log will be {data_dir / _LOG}.")


@autostart.command()
def off() -> None:
    """Stop starting the bridge at log-in."""
    turn_off()
    show("The bridge will not start at log-in. One that is running goes on until you log out.")


def _open_log(path: Path) -> TextIO:
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        too_long = path.exists() and path.stat().st_size > _MAX_LOG_BYTES
        return path.open("w" if too_long else "a", buffering=1, encoding="utf-8", errors="replace")


@autostart.command(hidden=True)
@port_option
@data_dir_option
@click.pass_context
def run(context: click.Context, port: int, data_dir: Path) -> None:
    """Run the bridge with its log in a file. The system calls this at log-in."""
    # These last until the outermost command ends, so that its last error is logged too.
    keep = context.find_root().with_resource
    keep(redirect_stderr(keep(_open_log(data_dir / _LOG))))
    # Standard output carries codes and the key, and a desktop would copy it to its own journal.
    keep(redirect_stdout(keep(Path(os.devnull).open("w", encoding="utf-8"))))  # noqa: SIM115
    context.invoke(serve, port=port, data_dir=data_dir)
