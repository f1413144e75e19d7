"""Every English string of the product, and what a language's catalogue lacks of them."""

import ast
import json
import sys
from collections.abc import Iterator
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any

import click
from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po, write_po

from bridge import translate
from schemas import module

ROOT = Path(__file__).parents[2]
MODULE_STRINGS = "foundry-module/lang/en.json"


def sources() -> list[Path]:
    return [file for name in ("bridge", "engine") for file in sorted((ROOT / name).rglob("*.py"))]


def _marked(node: ast.AST) -> Iterator[str | tuple[str, str]]:
    """Yield the marked strings. Babel's extractor misses a mark inside another's argument."""
    match node:
        case ast.Call(ast.Name("_" | "N_"), [ast.Constant(str(text))]):
            yield text
        case ast.Call(ast.Name("ngettext"), [ast.Constant(str(one)), ast.Constant(str(many)), _]):
            yield one, many
    for child in ast.iter_child_nodes(node):
        yield from _marked(child)


def flattened(group: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in group.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def module_strings() -> dict[str, str]:
    return dict(flattened(json.loads((ROOT / MODULE_STRINGS).read_bytes())))


def english() -> Catalog:
    """Return every English string. A string of the module has its key as its context."""
    catalogue = Catalog()
    for file in sources():
        place = [(file.relative_to(ROOT).as_posix(), 0)]
        for message in _marked(ast.parse(file.read_bytes())):
            catalogue.add(message, locations=place)
    for key, text in module_strings().items():
        catalogue.add(text, locations=[(MODULE_STRINGS, 0)], context=key)
    return catalogue


def file_of(code: str) -> Path:
    return translate.LOCALE / f"{code}.po"


def updated(code: str, template: Catalog) -> str:
    """Return a catalogue in the template's order. Reworded English keeps its text, as fuzzy."""
    if file_of(code).exists():
        catalogue = read_po(BytesIO(file_of(code).read_bytes()), abort_invalid=True)
    else:
        catalogue = Catalog(code.replace("-", "_"), project="Grapple Bridge", fuzzy=False)
        catalogue.header_comment = "# Grapple Bridge. See docs/languages.md."
    catalogue.update(template, update_creation_date=False)
    text = BytesIO()
    write_po(text, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    return text.getvalue().decode().rstrip() + "\n"


def faults(catalogue: str) -> list[str]:
    """Return one line for each string that would be shown in English."""
    return [
        f"line {message.lineno}, {_fault(message)}: {translate.forms(message.id)[0]}"
        for message in read_po(StringIO(catalogue))
        if message.id and not translate.is_usable(message)
    ]


def _fault(message: Message) -> str:
    if message.fuzzy:
        return "fuzzy (check it, then delete the word fuzzy)"
    is_filled = all(translate.forms(message.string))
    return "its {placeholders} differ from the English" if is_filled else "untranslated"


def _code(context: click.Context, argument: click.Parameter, typed: str | None) -> str | None:
    """Return a language's code as Foundry and browsers spell it."""
    try:
        return typed and str(Locale.parse(typed.replace("-", "_"))).replace("_", "-")
    except (ValueError, UnknownLocaleError):
        raise click.BadParameter(f'"{typed}" is no language. Give one like fr or pt-BR.') from None


@click.command()
@click.argument("new", required=False, callback=_code)
def main(new: str | None) -> None:
    """Bring every catalogue up to date, and list what is left to translate.

    Name a NEW language, such as fr, to start its catalogue.
    """
    template, is_complete = english(), True
    codes = {new or translate.ENGLISH, *(file.stem for file in translate.LOCALE.glob("*.po"))}
    for code in sorted(codes - {translate.ENGLISH}):
        file = file_of(code)
        try:
            text = updated(code, template)
        except (PoFileError, UnicodeError) as error:
            raise click.ClickException(f"Mend {file}, which cannot be read: {error}") from None
        file.write_text(text, encoding="utf-8", newline="\n")
        left = faults(text)
        click.echo("\n".join([*left, f"{file}: {len(left)} of {len(template)} left to do"]))
        is_complete &= not left
    module.write()
    sys.exit(not is_complete)
