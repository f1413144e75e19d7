"""Printing. Whatever users named or typed comes out as that text, never as markup."""

import json
import re
from pathlib import Path

import click
from rich.console import Console, RenderableType
from rich.text import Text

from bridge.inputs.readers import InputError

UNUSABLE = 2
"""The exit status for input that cannot be used."""

# Control characters, overrides of the writing direction, and halves of surrogate pairs.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(words: str, style: str = "") -> Text:
    """Return one line of text that can neither steer the terminal nor fail to encode."""
    return Text(_UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", words), style)


def show(content: str | RenderableType = "", *, error: bool = False) -> None:
    console = Console(stderr=error, highlight=False, markup=False, emoji=False)
    shown = plain(content) if isinstance(content, str) else content
    console.print(shown, soft_wrap=isinstance(shown, Text))


def show_json(value: object) -> None:
    """Print one line of JSON, in ASCII so that every console's code page carries it."""
    click.echo(json.dumps(value))


def report_unusable(path: Path, error: InputError, as_json: bool) -> None:
    message = str(error.at(str(path)))
    show(plain(message, "red"), error=True)
    if as_json:
        show_json({"error": message})
