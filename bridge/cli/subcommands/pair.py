"""`grapple-bridge pair`."""

from contextlib import closing
from pathlib import Path

import click

from bridge.cli.options import data_dir_option, saved_file
from bridge.cli.output import plain, show
from bridge.store.database import Database
from bridge.store.errors import StorageError
from bridge.store.migrations import is_outdated
from bridge.store.pairings import CODE_MINUTES, Pairings


def show_code(code: str) -> None:
    note = plain(f" (works once, within {CODE_MINUTES} minutes)")
    show(plain("Pairing code: ") + plain(code, "bold green") + note)


@click.command()
@data_dir_option
@click.option("--revoke", is_flag=True, help="First unpair every browser that is paired now.")
def pair(data_dir: Path, revoke: bool) -> None:
    """Show a fresh pairing code for the running bridge."""
    if is_outdated(file := saved_file(data_dir)):  # Migrating it would break a running bridge.
        raise StorageError(
            f"{file} was last used by an earlier Grapple Bridge. Stop that one if it is running, "
            "start this one, and then try again."
        )
    with closing(Database.open(file.parent)) as database:
        pairings = Pairings(database)
        if revoke:
            count = pairings.count()
            pairings.revoke_all()
            show(f"Pairings revoked: {count}.")
        show_code(pairings.new_code())
