"""The `--language` option."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from bridge.translate import ENGLISH, languages, nearest, speaking


def _known(context: click.Context, option: click.Parameter, wanted: str) -> str:
    if not nearest(wanted):
        raise click.BadParameter(f'there is no "{wanted}". Use one of: {", ".join(languages())}.')
    return wanted


def language_option(command: Callable[..., None]) -> Callable[..., None]:
    """Add `--language` to a command that has `--json`, whose output stays English."""

    @click.option(
        "--language",
        default=ENGLISH,
        callback=_known,
        metavar="CODE",
        help="The language of the output, such as de. JSON never changes.",
    )
    @wraps(command)
    def translated(language: str, **options: Any) -> None:
        with speaking(ENGLISH if options["as_json"] else language):
            command(**options)

    return translated
