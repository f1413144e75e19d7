"""The `grapple-bridge` command."""

import io
import sys

import click

from bridge.cli.history import history
from bridge.cli.odds import odds
from bridge.cli.pair import pair
from bridge.cli.play import play
from bridge.cli.serve import serve
from bridge.cli.sheet import sheet
from bridge.version import VERSION


@click.group(commands=[serve, pair, history, play, odds, sheet])
@click.version_option(VERSION)
def commands() -> None:
    """Old-school D&D wrestling for Foundry VTT. With no command, it starts the bridge."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # An old console cannot show every name.
    arguments = sys.argv[1:]
    serve_options = [name for option in serve.params for name in option.opts]
    if not arguments or arguments[0].partition("=")[0] in serve_options:
        arguments.insert(0, "serve")
    commands(arguments, prog_name="grapple-bridge")
