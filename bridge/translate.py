"""The one door for text. English is the key, and `locale/<language>.po` has the rest."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

import polib

ENGLISH = "en"
LOCALE = Path(__file__).parent / "locale"

language: ContextVar[str] = ContextVar("language", default=ENGLISH)


@cache
def languages() -> list[str]:
    return [ENGLISH, *sorted(file.stem for file in LOCALE.glob("*.po"))]


@cache
def _catalogue(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    return GNUTranslations(BytesIO(polib.pofile(str(LOCALE / f"{code}.po")).to_binary()))


@contextmanager
def speaking(wanted: str) -> Iterator[None]:
    """Translate into a language such as "de" or "de-AT", or not at all if we lack it."""
    tag = wanted.replace("_", "-").casefold()
    known = {code.casefold(): code for code in languages()}
    before = language.set(known.get(tag) or known.get(tag.partition("-")[0], ENGLISH))
    try:
        yield
    finally:
        language.reset(before)


def _(template: str) -> str:
    return _catalogue(language.get()).gettext(template) if template else ""


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue(language.get()).ngettext(one, many, count)
