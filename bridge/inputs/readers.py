"""Values as people type them. Each reader is lenient about form and strict about meaning."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from typing import Any, TypeVar

from bridge.translate import _
from engine import N_

Word = TypeVar("Word", bound=str)
Value = TypeVar("Value")
Reader = Callable[[object], Any]

UNKNOWN_CREATURE = N_("{value} is not a known creature.")
_UNKNOWN_CHOICE = N_("{value} is not a known choice.")
_UNKNOWN_FIELD = N_("{value} is not a known field.")

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_OTHER_SPELLINGS = {"pummeled": "pummelled"}


class InputError(Exception):
    """Something a person wrote cannot be used. The message says where, why, and the cure."""

    def at(self, where: str) -> "InputError":
        return InputError(f"{where}: {self}")


def quoted(value: object) -> str:
    shown = f'"{value}"' if isinstance(value, str) else str(value).lower()
    return shown if len(shown) <= 60 else shown[:57] + "..."


def unfit(template: str, value: object, **details: object) -> InputError:
    return InputError(template.format(value=quoted(value), **details))


def _squash(word: str) -> str:
    letters = re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", word).casefold())
    return _OTHER_SPELLINGS.get(letters, letters)


def one_of(value: object, words: Iterable[Word], unknown: str = _UNKNOWN_CHOICE) -> Word:
    """Return the word that is meant, whatever its case, spaces and hyphens.

    `unknown` is the untranslated sentence that says that {value} is none of the words.
    """
    known = list(words)
    if isinstance(value, str) and value in known:
        return value
    typed = _squash(str(value))
    by_letters = {_squash(word): word for word in known}
    if typed in by_letters:
        return by_letters[typed]
    shortened = sorted(
        (word for word in by_letters if len(typed) > 2 and word.startswith(typed)), key=len
    )
    nearest = shortened or get_close_matches(typed[:100], by_letters, n=1, cutoff=0.6)
    cure = (
        _('Did you mean "{word}"?').format(word=by_letters[nearest[0]])
        if nearest
        else _("Use one of: {words}.").format(words=", ".join(known))
    )
    raise InputError(" ".join([_(unknown).format(value=quoted(value)), cure]))


def choice(words: Iterable[Word], unknown: str) -> Callable[[object], Word]:
    known = tuple(words)
    return lambda value: one_of(value, known, unknown)


def whole_number(low: int, high: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        number = value
        if isinstance(value, str):
            digits = value.strip().replace("\N{MINUS SIGN}", "-")
            number = int(digits) if _WHOLE_NUMBER.fullmatch(digits) else None
        elif isinstance(value, float) and value.is_integer():
            number = int(value)
        if type(number) is not int or not low <= number <= high:
            raise unfit(
                _("{value} will not do. Write a whole number, {low} to {high}."),
                value,
                low=low,
                high=high,
            )
        return number

    return read


def truth(value: object) -> bool:
    answer = _TRUTHS.get(str(value).strip().lower())
    if answer is None:
        raise unfit(_("{value} will not do. Write true or false."), value)
    return answer


def text(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise unfit(_("{value} will not do. Write some text, in quotes."), value)
    return unicodedata.normalize("NFC", value.strip())


def table(value: object) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise unfit(_("{value} will not do. Write a table of name = value."), value)
    return value


def listing(value: object) -> list[object]:
    if not isinstance(value, list):
        raise unfit(_("{value} will not do. Write a list, in square brackets."), value)
    return value


def read_at(where: str, reader: Callable[[object], Value], value: object) -> Value:
    try:
        return reader(value)
    except InputError as error:
        raise error.at(where) from None


def fields(
    value: object, readers: Mapping[str, Reader], unknown: str = _UNKNOWN_FIELD
) -> dict[str, Any]:
    """Read a table whose every name must be known, each with its own reader."""
    read: dict[str, Any] = {}
    for written, entry in table(value).items():
        name = one_of(written, readers, unknown)
        if name in read:
            raise InputError(_('"{name}" is given twice. Keep one.').format(name=name))
        read[name] = read_at(name, readers[name], entry)
    return read


def require(written: Mapping[str, object], *names: str) -> None:
    for name in names:
        if name not in written:
            raise InputError(_('"{name}" is missing. Add a line for it.').format(name=name))
