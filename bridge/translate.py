"""Translates text. English is the key, and `locale/<language>.po` has the rest."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

ENGLISH = "en"
LOCALE = Path(__file__).parent / "locale"

language: ContextVar[str] = ContextVar("language", default=ENGLISH)


@cache
def languages() -> list[str]:
    return [ENGLISH, *sorted(file.stem for file in LOCALE.glob("*.po"))]


@lru_cache
def nearest(wanted: str) -> str | None:
    """Return our language for a tag such as "de" or "de-AT", if we have one."""
    tag = wanted.strip().replace("_", "-").casefold()
    known = {code.casefold(): code for code in languages()}
    return known.get(tag) or known.get(tag.partition("-")[0])


def placeholders(template: str) -> set[str]:
    """Return a template's placeholders, and any stray brace, which would stop it being filled."""
    return set(re.findall(r"\{[^{}]*\}|[{}]", template))


def forms(text: str | Sequence[str] | None) -> Sequence[str]:
    """Return a text's plural forms, or the text alone."""
    return [text or ""] if isinstance(text, str | None) else text


def is_usable(message: "Message") -> bool:
    """Whether a message is translated, with the same placeholders as its English."""
    english = [placeholders(form) for form in forms(message.id)]
    fits = all(form and placeholders(form) in english for form in forms(message.string))
    return fits and not message.fuzzy


def usable_messages(code: str) -> "Catalog":
    from babel.messages.pofile import read_po  # Megabytes that an English table does not need.

    catalogue = read_po(BytesIO((LOCALE / f"{code}.po").read_bytes()), abort_invalid=True)
    for message in list(catalogue):
        if not is_usable(message):
            catalogue.delete(message.id, message.context)
    return catalogue


@cache
def _catalogue(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    from babel.messages.mofile import write_mo

    compiled = BytesIO()
    write_mo(compiled, usable_messages(code))
    return GNUTranslations(BytesIO(compiled.getvalue()))


@contextmanager
def speaking(wanted: str) -> Iterator[None]:
    """Translate into this language, or not at all if we lack it."""
    before = language.set(nearest(wanted) or ENGLISH)
    try:
        yield
    finally:
        language.reset(before)


def _(template: str) -> str:
    return _catalogue(language.get()).gettext(template) if template else ""


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue(language.get()).ngettext(one, many, count)
