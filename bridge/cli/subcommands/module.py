"""`grapple-bridge module`."""

import os
from pathlib import Path

import click

from bridge.cli.options import from_home
from bridge.cli.output import show
from bridge.install import SetUpError, installation
from bridge.install.foundry_data import modules_folder
from bridge.module_package import ARCHIVE, archive
from bridge.version import MODULE_ID, VERSION

data_path_option = click.option(
    "--data-path",
    type=from_home,
    metavar="DIR",
    help="Foundry's User Data Path, or its Data or modules folder. By default it is looked for.",
)


@click.group()
def module() -> None:
    """Get the module into Foundry."""


@module.command()
@data_path_option
def install(data_path: Path | None) -> None:
    """Copy the module into the Foundry on this computer."""
    folder = installation.install(modules_folder(data_path))
    show(f"Installed Grapple Bridge {VERSION} in {folder}.")
    show("Next: restart Foundry, open your world, and enable it under Manage Modules.")


@module.command("zip")
@click.option(
    "--output",
    type=click.Path(),
    default=ARCHIVE,
    show_default=True,
    metavar="FILE",
    help="The file to write, or a folder to put it in.",
)
def write_zip(output: str) -> None:
    """Write the module as an archive, for a hosted Foundry."""
    try:
        file = from_home(output)
        if file.is_dir() or output.endswith(("/", os.sep)):
            file.mkdir(parents=True, exist_ok=True)
            file /= ARCHIVE
        file.write_bytes(archive())
    except OSError as error:
        raise SetUpError(
            f"Cannot write {output} ({error.strerror}), so give another --output."
        ) from None
    show(f"Wrote {file.absolute()}.")
    show(
        "Next: import it with your host's module installer, or unzip it into "
        f"Data/modules/{MODULE_ID} there. Then restart Foundry."
    )
