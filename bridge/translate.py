"""The one door for text. English is the key, and `locale/<language>.po` has the rest."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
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


@lru_cache
def nearest(wanted: str) -> str | None:
    """Our language for a tag such as "de" or "de-AT", if we have one."""
    tag = wanted.strip().replace("_", "-").casefold()
    known = {code.casefold(): code for code in languages()}
    return known.get(tag) or known.get(tag.partition("-")[0])


def placeholders(template: str) -> set[str]:
    """A stray brace counts as one, since it would stop the template from being filled."""
    return set(re.findall(r"\{[^{}]*\}|[{}]", template))


def is_usable(entry: polib.POEntry) -> bool:
    """Whether it is translated, and can be filled with the same words as its English."""
    english = [placeholders(text) for text in (entry.msgid, entry.msgid_plural) if text]
    forms = entry.msgstr_plural.values() or [entry.msgstr]
    return entry.translated() and all(placeholders(form) in english for form in forms)


def usable_entries(code: str) -> polib.POFile:
    catalogue = polib.pofile(str(LOCALE / f"{code}.po"))
    catalogue[:] = filter(is_usable, catalogue)
    return catalogue


@cache
def _catalogue(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    return GNUTranslations(BytesIO(usable_entries(code).to_binary()))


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
