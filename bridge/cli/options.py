"""Options that several commands share."""

from pathlib import Path

import click

from bridge.server import DEFAULT_PORT
from bridge.store.errors import StorageError, require_not_lost
from bridge.store.files import FILE_NAME, default_folder, is_new


def from_home(path: str | Path) -> Path:
    """Expand ~, as Windows's shell does not. An unknown ~name is left as it is."""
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


def saved_file(folder: Path) -> Path:
    """Return the database's path. Refuse a folder that has none, as it may be mistyped."""
    require_not_lost(folder / FILE_NAME)
    if is_new(folder / FILE_NAME):
        raise StorageError(
            f"The bridge has never run with the data in {folder}. Start it, or check --data-dir."
        )
    return folder / FILE_NAME
