"""`grapple-bridge restore`."""

from pathlib import Path

import click

from bridge.cli.options import data_dir_option, from_home
from bridge.cli.output import show
from bridge.store import copies
from bridge.store.errors import StorageError
from bridge.store.files import COPIES, FILE_NAME, copies_in, saved_at
from bridge.store.lock import FolderInUseError, sole_use_of


def when_saved(copy: Path) -> str:
    return f"{saved_at(copy):%Y-%m-%d %H:%M}"


def put_back(copy: Path, folder: Path) -> None:
    when = when_saved(copy)
    aside = copies.put_back(copy, folder)
    show(f"Put back {copy}, saved on {when}.")
    if aside:
        show(f"What it replaced is kept in {aside}.")


def _chosen(name: Path | None, folder: Path) -> Path:
    if not name:
        if newest := copies.newest_sound_copy(folder):
            return newest
        raise StorageError(
            f"There is no sound copy in {folder / COPIES}. Name one of your own, "
            f"or move {FILE_NAME} away to start afresh."
        )
    for place in (name, folder / COPIES / name, folder / COPIES / f"{name.name}.sqlite3"):
        if (file := place / FILE_NAME if place.is_dir() else place).is_file():
            return file
    raise StorageError(f'There is no file "{name}". "restore --list" shows the automatic copies.')


@click.command()
@click.argument("copy", required=False, type=from_home)
@click.option("--list", "only_list", is_flag=True, help="Show the copies, and change nothing.")
@data_dir_option
def restore(copy: Path | None, only_list: bool, data_dir: Path) -> None:
    """Put back a copy of the data: by default, the newest sound one."""
    if only_list:
        found = copies_in(data_dir)
        show(f"Copies in {data_dir / COPIES}: {len(found)}.")
        for each in found:
            show(f"{each.stem}, saved on {when_saved(each)}")
        return
    chosen = _chosen(copy, data_dir)
    try:
        with sole_use_of(data_dir):
            put_back(chosen, data_dir)
    except FolderInUseError:
        raise StorageError(
            "The bridge is running, so nothing was changed. Close its window, or if it has none, "
            'run "autostart off" and log in again. Then try again.'
        ) from None
