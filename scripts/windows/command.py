"""The command line of `scripts/package.py`."""

import asyncio
from pathlib import Path

import click

from windows import bundle, wine


@click.group()
def main() -> None:
    """Build what a DM downloads."""


@main.command()
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="dist",
    show_default=True,
    help="The folder for the zip.",
)
@click.option("--check", is_flag=True, help="Then play against it under Wine.")
def windows(out: Path, check: bool) -> None:
    """Build the zip for Windows, with its own Python."""
    if check:
        wine.require()
    try:
        archive = bundle.build(out)
    except OSError as error:
        raise click.ClickException(f"Cannot write the zip ({error}). Give another --out.") from None
    click.echo(f"Wrote {archive} ({archive.stat().st_size / 1e6:.1f} MB).")
    if check:
        asyncio.run(wine.check(archive))
