"""Describes a struct's fields once, for bout files, settings pages and forms alike."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, get_type_hints

from msgspec import Struct
from msgspec.structs import fields


@dataclass(frozen=True, eq=False)
class About:
    """Annotates a field that people may set."""

    label: str
    hint: str = ""
    choices: Mapping[Any, str] = field(default_factory=dict)
    """Each value's label, the usual value first."""
    ruleset: str = ""
    """The only ruleset that the field applies to, or empty for all."""
    low: int = 0
    high: int = 0
    """The limits of a whole number."""
    dice: bool = False
    """Whether the field's text is damage dice."""


class Field(NamedTuple):
    name: str
    default: Any
    """The default value, which also gives the field's type."""
    about: About


@cache
def described_fields(struct: type[Struct]) -> list[Field]:
    hints = get_type_hints(struct, include_extras=True)
    return [
        Field(each.name, next(iter(about.choices), each.default), about)
        for each in fields(struct)
        for about in getattr(hints[each.name], "__metadata__", ())
        if isinstance(about, About)
    ]
