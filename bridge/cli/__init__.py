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
from bridge.cli.pair import pair
from bridge.cli.play import play
from bridge.cli.serve import serve
from bridge.cli.sheet import sheet
from bridge.version import VERSION


@click.group(commands=[serve, pair, history, module, doctor, autostart, play, odds, sheet])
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
    arguments = sys.argv[1:]
    serve_options = [name for option in serve.params for name in option.opts]
    if not arguments or arguments[0].partition("=")[0] in serve_options:
        arguments.insert(0, "serve")
    commands(arguments, prog_name="grapple-bridge")
