"""Options and errors that several commands share."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NoReturn

import click

from bridge.cli.output import show
from bridge.server import DEFAULT_PORT
from bridge.store.database import FILE_NAME, Database, StorageError, default_folder


def from_home(path: str | Path) -> Path:
    """Expands ~, as Windows's shell does not. An unknown ~name is a name like any other."""
    try:
        return Path(path).expanduser()
    except RuntimeError:
        return Path(path)


data_dir_option = click.option(
    "--data-dir",
    type=from_home,
    default=default_folder,
    metavar="DIR",
    help="Where holds, history and pairings are kept. By default, your own data folder.",
)
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True
)


def fail(sentence: str) -> NoReturn:
    show(sentence, error=True)
    raise SystemExit(1)


def require_data(folder: Path) -> None:
    """For the commands that must not start a new database in a mistyped folder."""
    if not (folder / FILE_NAME).exists():
        fail(f"The bridge has never run with the data in {folder}. Start it, or check --data-dir.")


@contextmanager
def database_in(folder: Path) -> Iterator[Database]:
    """Trouble with the file ends the command with a plain sentence."""
    try:
        with closing(Database.open(folder)) as database:
            yield database
    except StorageError as error:
        fail(str(error))
