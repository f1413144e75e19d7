"""An actor or an item, read by dotted path. No JSON, however odd, makes these methods raise."""

import math
import operator
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from bridge.inputs import readers
from bridge.sheets.effects import OPERATIONS, Edit, SheetEffect, as_list, as_object
from bridge.sheets.words.prose import folded
from bridge.translate import _

MAX_TEXT = 200
ORIGINAL_NAME = "flags.babele.originalName"
"""Where Babele, which translates compendiums, keeps the English name."""
_MAX_ENTRIES = 100
_MAX_NUMBER = 10**9
_NUMERAL = re.compile(r"[+-]?[0-9]{1,9}(\.[0-9]{1,9})?")
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _old, value: value,
}
_COUNT_AND_WORD = re.compile("^([0-9]+)(?=[a-z]{3})")
_SIGNS = {"add": 1, "subtract": -1}
_SUM = re.compile(r"(?:[+-]{0,2}[0-9]{1,3}(?![0-9])){2,20}")


def as_number(value: object) -> float | None:
    """Return the value as a finite number of a sane size, even from text, or else None."""
    if type(value) is int or type(value) is float:
        return value if -_MAX_NUMBER < value < _MAX_NUMBER else None
    if isinstance(value, str):
        digits = value.replace(" ", "").replace("\N{MINUS SIGN}", "-")
        return float(digits) if _NUMERAL.fullmatch(digits) else None
    return None


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value[:MAX_TEXT].strip()
    number = as_number(value)
    return "" if number is None else f"{number:g}"


def shown(value: object) -> str:
    return _("something odd") if isinstance(value, list | dict) else readers.quoted(value)


def added_to(key: str, effects: Iterable[SheetEffect]) -> int:
    """Return the sum that these effects add to a key."""
    edits = (edit for effect in effects for edit in effect.edits if edit.key == key)
    return sum(int(as_number(edit.value) or 0) * _SIGNS.get(edit.operation, 0) for edit in edits)


def _as_sum(value: object) -> float | None:
    """Return a number, or the value of a sum such as "1 + 2", which effects make of a bonus."""
    terms = value.replace(" ", "") if isinstance(value, str) else ""
    if not _SUM.fullmatch(terms):
        return as_number(value)
    signed = re.findall("([+-]*)([0-9]+)", terms)
    return sum(int(digits) * (-1 if signs.count("-") % 2 else 1) for signs, digits in signed)


@cache
def _steps(path: str) -> list[str]:
    return path.split(".")


class Document:
    """An actor or an item. Reads take the live value, or else the stored one with its effects.

    Either way the effects that are set aside do not count.
    """

    __slots__ = ("_data", "_doubts", "_live", "_words", "effects", "name", "type")

    def __init__(self, data: Mapping[str, Any], doubts: list[str]) -> None:
        self._data = data
        self._doubts = doubts
        self._live = as_object(data["live"]) if "live" in data else {}
        self._words: str | None = None
        self.name = as_text(data.get("name"))
        self.type = as_text(data.get("type"))
        self.effects: list[SheetEffect] = []
        """The active effects that act on this document."""

    @property
    def words(self) -> str:
        """Return the name for matching: folded, and in English if the sheet has kept that."""
        if self._words is None:
            name = folded(as_text(self.stored(ORIGINAL_NAME)) or self.name)
            name = _COUNT_AND_WORD.sub(r"\1 ", name)
            identifier = as_text(self.stored("system.identifier")).replace("-", " ")
            self._words = name if identifier in name else f"{name} {identifier}"
        return self._words

    def stored(self, path: str) -> object:
        value: Any = self._data
        try:
            for step in _steps(path):
                value = value[step]
        except (KeyError, TypeError):
            return None
        return value

    def raw(self, path: str) -> object:
        return self._live[path] if path in self._live else self.stored(path)

    def is_live(self, path: str) -> bool:
        return path in self._live

    def flag(self, path: str) -> bool:
        return self.raw(path) in (True, "true")

    def text(self, path: str) -> str:
        override = None if path in self._live else self.override(path)
        return as_text(self.raw(path) if override is None else override)

    def override(self, path: str) -> object:
        """Return the value that an effect puts in place of all others, if any does."""
        edits = self._edits(path) if self.effects else []
        return edits[-1].value if edits and edits[-1].operation == "override" else None

    def entries(self, path: str) -> list["Document"]:
        entries = as_list(self.stored(path))[:_MAX_ENTRIES]
        return [Document(as_object(entry), self._doubts) for entry in entries]

    def members(self, path: str) -> list[str]:
        """Return a set of words, with those that effects add to it or take out with a minus."""
        words = [*map(as_text, as_list(self.stored(path)))]
        words += [as_text(edit.value) for edit in self._edits(path)]
        return [w for w in dict.fromkeys(words) if w.isalpha() and f"-{w}" not in words][
            :_MAX_ENTRIES
        ]

    def find_number(self, path: str) -> int | None:
        """Return the number at a path, or None if the value is blank or not a number."""
        number = as_number(self.raw(path))
        return None if number is None else self._adjusted(path, number)

    def number(self, path: str, blank: int = 0) -> int:
        """Return the number at a path, or `blank`. A value that is not a number adds a doubt."""
        return self._adjusted(path, self._number_or(blank, self.raw(path), path))

    def derived(self, path: str, worked_out: int) -> int:
        """Return the live number at a path, or else `worked_out`, as the stored one is stale."""
        return self._adjusted(path, self._number_or(worked_out, self._live.get(path), path))

    def added_to(self, key: str) -> int:
        """Return the sum that effects add to a key, except those that are set aside."""
        return added_to(key, (effect for effect in self.effects if not effect.set_aside))

    def set_aside(self, key: str) -> int:
        """Return the sum that the effects of holds and of lying prone add to a key."""
        return added_to(key, (effect for effect in self.effects if effect.set_aside))

    def _edits(self, path: str) -> list[Edit]:
        counted = (effect for effect in self.effects if not effect.set_aside)
        edits = (edit for effect in counted for edit in effect.edits if edit.key == path)
        return sorted(edits, key=lambda edit: OPERATIONS.index(edit.operation))

    def _adjusted(self, path: str, number: float) -> int:
        if not self.effects:
            return math.floor(number)
        if path in self._live:
            got_in = self.override(path) is None
            return math.floor(number) - (self.set_aside(path) if got_in else 0)
        for edit in self._edits(path):
            operate, amount = _ARITHMETIC.get(edit.operation), as_number(edit.value)
            result = None if operate is None or amount is None else operate(number, amount)
            if result is None or as_number(result) is None:
                self._doubt(edit.value, path)
            else:
                number = result
        return math.floor(number)

    def _number_or(self, otherwise: int, value: object, path: str) -> float:
        number = _as_sum(value)
        if number is None and value not in (None, ""):
            self._doubt(value, path)
        return otherwise if number is None else number

    def _doubt(self, value: object, path: str) -> None:
        doubt = _("{owner} has {value} where a plain number belongs ({path}); it is left out.")
        self._doubts.append(doubt.format(owner=self.name or "?", value=shown(value), path=path))
