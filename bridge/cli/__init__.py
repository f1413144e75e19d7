"""The `grapple-bridge` command."""

import io
import os
import sys
from importlib import import_module
from pathlib import Path

import click

from bridge.cli.output import show
from bridge.install import SetUpError
from bridge.store.errors import StorageError
from bridge.version import VERSION

_NAMES = (
    "autostart", "doctor", "history", "module", "odds", "pair", "play", "restore", "serve", "sheet",
    "trial",
)  # fmt: skip


def _command(name: str) -> click.Command:
    """Import a subcommand on demand, which saves every other command time and memory."""
    command: click.Command = getattr(import_module(f"bridge.cli.subcommands.{name}"), name)
    return command


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_NAMES)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        for each in [name] if name in _NAMES else _NAMES:  # "Did you mean" needs them all.
            self.add_command(_command(each))
        return super().get_command(ctx, name)

    def invoke(self, ctx: click.Context) -> None:
        """Run the subcommand, and report an error that the DM can mend in one sentence."""
        try:
            super().invoke(ctx)
        except (SetUpError, StorageError) as error:
            show(str(error), error=True)
            raise SystemExit(1) from None
        except BrokenPipeError:
            raise  # The reader closed the pipe, as `head` does. Click ends quietly.
        except OSError as error:
            cure = "Check that name." if error.filename else "Check the disk, and try again."
            show(f"Cannot use {error.filename or 'a file'} ({error.strerror}). {cure}", error=True)
            raise SystemExit(1) from None


@click.group(cls=_Commands)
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


def _is_option_of_serve(word: str) -> bool:
    name = word.partition("=")[0]
    return name.startswith("-") and any(name in each.opts for each in _command("serve").params)


def main() -> None:
    _make_output_safe()
    if len(sys.argv) == 1 or _is_option_of_serve(sys.argv[1]):
        sys.argv.insert(1, "serve")
    # On Windows click expands wildcards, but only in arguments that it takes from sys.argv itself.
    commands(prog_name="grapple-bridge")
