"""Readers for the fields that the engine describes: table options, and a grip's details."""

from msgspec import Struct

import engine
from bridge.inputs import creature_fields, readers
from engine import N_, Field


def body_part(value: object) -> str:
    return readers.text(value).casefold()


def _reader(field: Field) -> readers.Reader:
    about = field.about
    if isinstance(field.default, bool):
        return readers.truth
    if isinstance(field.default, int):
        numbers = list(about.choices) or [about.low, about.high]
        return readers.whole_number(min(numbers), max(numbers))
    if about.choices:
        return readers.choice(about.choices, N_("{value} is not a known value."))
    return creature_fields.READERS["punch"] if about.dice else body_part


def readers_of(struct: type[Struct]) -> dict[str, readers.Reader]:
    return {field.name: _reader(field) for field in engine.described_fields(struct)}
