"""The JSON Schema of the database's rows, and what it would break to change it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from bridge.store.format import ROW_TYPES
from bridge.store.schema import FORMAT

FILE = Path(__file__).parents[2] / "tests/bridge/store/schema.json"

Schema = dict[str, Any]
_Fact = tuple[str, ...]
"""The keys that lead to a value, then one thing that is true of it."""

_NOT_STORED = ("title", "description", "discriminator", "$defs", "$lock")
_CONTAINERS = ("items", "additionalProperties", "propertyNames")


def schema() -> Schema:
    """Return the schema of today's structs."""
    rows, structs = msgspec.json.schema_components(ROW_TYPES.values())
    document = {"properties": dict(zip(ROW_TYPES, rows, strict=True)), "$defs": structs}
    plain: Schema = msgspec.json.decode(msgspec.json.encode(document))  # Tuples to lists.
    return plain


def _own_facts(key: str, value: Any) -> list[_Fact]:
    if key in ("enum", "required"):
        return [(f"{key} {each}",) for each in value]
    if key == "default" and isinstance(value, dict):
        return [(name, f"default {each}") for name, each in value.items()]
    return [] if key in _NOT_STORED else [(f"{key} {json.dumps(value)}",)]


def _facts(node: Schema, structs: Schema, path: _Fact = ()) -> Iterator[_Fact]:
    """Yield all that the node says of stored values. No row holds a class's name."""
    for key, value in node.items():
        if key == "$ref":
            struct = structs[value.rpartition("/")[2]]
            tag = struct.get("properties", {}).get("type", {}).get("enum", [])
            yield from _facts(struct, structs, (*path, *tag))
        elif key == "anyOf":
            for each in value:
                yield from _facts(each, structs, path)
        elif key in ("properties", "prefixItems"):
            for name, each in value.items() if key == "properties" else enumerate(value):
                yield (*path, str(name), "exists")
                yield from _facts(each, structs, (*path, str(name)))
        elif key in _CONTAINERS and isinstance(value, dict):
            yield from _facts(value, structs, (*path, key))
        else:
            yield from ((*path, *fact) for fact in _own_facts(key, value))


def _compare(old: Schema, new: Schema) -> tuple[set[_Fact], set[_Fact]]:
    """Return the lost facts, and the new facts about values that old rows hold too."""
    before, after = (set(_facts(each, each["$defs"])) for each in (old, new))
    known = {fact[:-1] for fact in before}
    fields = {fact[:-1] for fact in after if fact[-1] == "exists"} - known
    return before - after, {
        fact for fact in after - before if fields.isdisjoint(fact[:n] for n in range(len(fact)))
    }


def changes(old: Schema, new: Schema) -> list[str]:
    """Return every difference but an added optional field, which an older bridge passes over."""
    lost, gained = _compare(old, new)
    return sorted(".".join(fact) for fact in lost | gained)


def losses(old: Schema, new: Schema) -> list[str]:
    """Return the differences that would keep an old row from being read as it was meant."""
    lost, gained = _compare(old, new)
    known = {fact[:-1] for fact in _facts(old, old["$defs"])}
    required = {fact for fact in gained if fact[-1].startswith("required") and fact[:-1] in known}
    return sorted(".".join(fact) for fact in lost | required)


def relocked(old: Schema, new: Schema, release: str, number: int = FORMAT) -> Schema:
    """Return `new` with its lock, or raise SystemExit if this release may not make the change.

    The lock names the format and the release that brings it. Only that release may add to it.
    """
    lock = old["$lock"] if old["$lock"]["format"] == number else {"format": number, "by": release}
    if lost := losses(old, new):
        raise SystemExit("\n".join([*lost, "Stored rows would be misread after these changes."]))
    if lock["by"] != release and (changed := changes(old, new)):
        cure = f"Release {lock['by']} could not read these. Raise FORMAT in bridge/store/schema.py."
        raise SystemExit("\n".join([*changed, cure]))
    return {"$lock": lock} | new
