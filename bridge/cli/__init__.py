"""The `grapple-bridge` command."""

import io
import os
import sys
from pathlib import Path

import click

from bridge.cli.autostart import autostart
from bridge.cli.doctor import doctor
from bridge.cli.history import history
from bridge.cli.module import module
from bridge.cli.odds import odds
from bridge.cli.output import show
from bridge.cli.pair import pair
from bridge.cli.play import play
from bridge.cli.restore import restore
from bridge.cli.serve import serve
from bridge.cli.sheet import sheet
from bridge.cli.trial import trial
from bridge.install import SetUpError
from bridge.store.errors import StorageError
from bridge.version import VERSION


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> None:
        """Trouble that the DM can mend ends any command with its one sentence."""
        try:
            super().invoke(ctx)
        except (SetUpError, StorageError) as error:
            show(str(error), error=True)
            raise SystemExit(1) from None


@click.group(
    cls=_Commands,
    commands=[serve, pair, history, restore, module, doctor, autostart, play, odds, trial, sheet],
)
@click.version_option(VERSION)
def commands() -> None:
    """Old-school D&D wrestling for Foundry VTT. With no command, it starts the bridge."""


def _make_output_safe() -> None:
    for name in ("stdout", "stderr"):
        # A program with no console has no streams, and an old console cannot show every name.
        stream = getattr(sys, name) or Path(os.devnull).open("w")  # noqa: SIM115
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
        setattr(sys, name, stream)


def main() -> None:
    _make_output_safe()
    serve_options = [name for option in serve.params for name in option.opts]
    if len(sys.argv) == 1 or sys.argv[1].partition("=")[0] in serve_options:
        sys.argv.insert(1, "serve")
    # On Windows click expands wildcards, but only in arguments that it takes from sys.argv itself.
    commands(prog_name="grapple-bridge")
