"""`grapple-bridge sheet`: what the bridge reads from Foundry actor exports."""

from pathlib import Path

import click
from rich.table import Table

from bridge.cli.output import UNUSABLE, plain, report_unusable, show, show_json
from bridge.inputs import creature_fields
from bridge.inputs.readers import InputError
from bridge.sheets import read_export
from bridge.sheets.types import ParsedSheet


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--system", metavar="ID", help="The game system, for files that do not name theirs.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
def sheet(files: tuple[Path, ...], system: str | None, as_json: bool) -> None:
    """Show what is read from Foundry actor exports, and which values are guesses."""
    unusable = False
    for path in files:
        try:
            parsed = read_export(path, system)
        except InputError as error:
            unusable = True
            report_unusable(path, error, as_json)
        else:
            if as_json:
                show_json(_as_json(parsed))
            else:
                _show(parsed)
    if unusable:
        raise click.exceptions.Exit(UNUSABLE)


def _in_order(parsed: ParsedSheet) -> creature_fields.Stats:
    return {field: parsed.stats[field] for field in creature_fields.FIELDS if field in parsed.stats}


def _as_json(parsed: ParsedSheet) -> dict[str, object]:
    return {
        "system": parsed.system,
        "edition": parsed.edition,
        **_in_order(parsed),
        "guessed": parsed.guessed,
        "doubts": parsed.doubts,
        "sources": parsed.sources,
    }


def _in_words(field: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "-" if value is None else creature_fields.as_written(field, value)


def _show(parsed: ParsedSheet) -> None:
    values = _in_order(parsed)
    show(plain(f"{values.pop('name')} ({parsed.system}, edition {parsed.edition})", "bold"))
    table = Table("Field", "Value", "", "From", box=None)
    for field, value in values.items():
        guess = plain("guess" if field in parsed.guessed else "", "yellow")
        table.add_row(
            plain(field), plain(_in_words(field, value)), guess, plain(parsed.sources[field])
        )
    show(table)
    for doubt in parsed.doubts:
        show(plain(f"Check: {doubt}", "yellow"))
    show()
