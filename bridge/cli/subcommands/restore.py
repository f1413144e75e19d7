"""`grapple-bridge restore`."""

from contextlib import closing, suppress
from pathlib import Path

import click

from bridge.backups import copies, recovery
from bridge.backups.keeper import Findings
from bridge.backups.summary import Summary, lacking
from bridge.cli.console import can_ask, hear_yes
from bridge.cli.options import data_dir_option, from_home
from bridge.cli.output import plain, show
from bridge.store.database import Database
from bridge.store.errors import DamageError, StorageError
from bridge.store.files import COPIES, FILE_NAME, copies_in, replaced_in
from bridge.store.lock import FolderInUseError, sole_use_of


def described(worlds: Summary) -> str:
    return "; ".join(map(str, worlds.values())) or "no play"


def _list(folder: Path) -> None:
    usable = [copy.file for copy in copies.ranked(folder)]
    files = dict.fromkeys([*usable, *copies_in(folder), *replaced_in(folder)])
    show(f"Copies in {folder / COPIES}: {len(files)}.")
    for file in files:
        name, copy = (
            file.parent.name if file.name == FILE_NAME else file.stem,
            copies.read_copy(file),
        )
        show(f"{name}, " + (f"with {described(copy.worlds)}" if copy else "which cannot be read"))


def put_back(file: Path, folder: Path) -> None:
    aside = recovery.put_back(file, folder)
    copy = copies.read_copy(folder / FILE_NAME)
    show(f"Put back {file}, with {described(copy.worlds if copy else {})}.")
    if aside:
        show(f"What it replaced is kept in {aside}.")


def _named(name: Path, folder: Path) -> Path:
    for place in (name, folder / COPIES / name, folder / COPIES / f"{name.name}.sqlite3"):
        if (file := place / FILE_NAME if place.is_dir() else place).is_file():
            return file
    raise StorageError(f'There is no file "{name}". "restore --list" shows the automatic copies.')


def _confirm(worlds: Summary, wanted: Summary) -> None:
    """Raise StorageError unless the DM agrees to lose play in these worlds."""
    warning = f"Play would be set aside. Now: {described(worlds)}. The copy: {described(wanted)}."
    if not can_ask():
        raise StorageError(f"{warning} Nothing was changed. To go ahead, add --yes.")
    show(plain(f"{warning} Go ahead? Type y for yes, or press Enter for no.", "bold yellow"))
    if not hear_yes(by_default=False):
        raise StorageError("Nothing was changed.")


def _put_back_best(usable: list[copies.Copy], folder: Path, yes: bool) -> None:
    """Put back the lost and damaged worlds, or the whole best copy if there are none."""
    best, findings = usable[0], Findings()
    if (folder / FILE_NAME).exists():
        with suppress(DamageError), closing(Database.snapshot(folder / FILE_NAME)) as database:
            findings = Findings.of(database)
    worlds = findings.worlds
    sounder = {key: copy for copy in usable[::-1] for key in copies.sounder_worlds(worlds, copy)}
    cures = {key: copy for key, copy in sounder.items() if not copy.is_declined} | findings.lost
    to_lose: Summary = {}
    for key in worlds.keys() & (cures or worlds):
        with closing(Database.snapshot(cures.get(key, best).file)) as source:
            to_lose |= {key: worlds[key] for key in lacking(source, {key: worlds[key]})}
    wanted = {key: copy.worlds[key] for key, copy in cures.items()}
    if to_lose and not yes:
        _confirm(to_lose, wanted or best.worlds)
    if not cures:
        put_back(best.file, folder)
        return
    with closing(Database.open(folder)) as database:
        aside = recovery.put_back_worlds(database, cures)
    show(f"Put back {described(wanted)}. What it replaced is kept in {aside}.")


@click.command()
@click.argument("copy", required=False, type=from_home)
@click.option("--list", "only_list", is_flag=True, help="Show the copies, and change nothing.")
@click.option("--yes", is_flag=True, help="Do not ask before newer play is set aside.")
@data_dir_option
def restore(copy: Path | None, only_list: bool, yes: bool, data_dir: Path) -> None:
    """Put back lost or damaged data, or the copy that you name."""
    if only_list:
        _list(data_dir)
        return
    file = copy and _named(copy, data_dir)
    if not file and not copies.ranked(data_dir):
        raise StorageError(
            f"There is no sound copy in {data_dir / COPIES}. Name one of your own, "
            f"or move {FILE_NAME} away to start afresh."
        )
    try:
        with sole_use_of(data_dir):
            if file:
                put_back(file, data_dir)
                with closing(Database.open(data_dir)) as database:
                    copies.decline_lost_play(database)
            else:
                _put_back_best(copies.ranked(data_dir), data_dir, yes)
    except FolderInUseError:
        raise StorageError(
            "The bridge is running, so nothing was changed. Close its window, or if it has none, "
            'run "autostart off" and log in again. Then try again.'
        ) from None
