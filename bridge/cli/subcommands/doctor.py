"""`grapple-bridge doctor`."""

from collections.abc import Callable
from pathlib import Path

import click

from bridge.cli.options import data_dir_option, port_option
from bridge.cli.output import plain, show
from bridge.cli.subcommands.module import data_path_option
from bridge.install import SetUpError
from bridge.install.doctor import check_data_folder, check_module, check_port
from bridge.store.errors import StorageError
from bridge.version import VERSION


def _report(subject: str, check: Callable[[], str]) -> bool:
    try:
        finding = check()
    except (SetUpError, StorageError) as error:
        show(plain("FAIL", "bold red") + plain(f"  {subject}: {error}"))
        return False
    show(plain("PASS", "bold green") + plain(f"  {subject}: {finding}"))
    return True


@click.command()
@port_option
@data_dir_option
@data_path_option
def doctor(port: int, data_dir: Path, data_path: Path | None) -> None:
    """Check the port, the data folder and the installed module."""
    show(plain(f"Grapple Bridge {VERSION}", "bold"))
    passes = [
        _report("Port", lambda: check_port(port)),
        _report("Data folder", lambda: check_data_folder(data_dir)),
        _report("Foundry module", lambda: check_module(data_path)),
    ]
    raise SystemExit(0 if all(passes) else 1)
