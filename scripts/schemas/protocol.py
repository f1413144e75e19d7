"""The protocol's published JSON Schema."""

import ast
import inspect
from itertools import pairwise
from pathlib import Path
from typing import Any, get_args

import msgspec

from bridge.protocol import VERSION
from bridge.protocol.messages import BridgeMessage, ClientMessage

FILE = Path(__file__).parents[2] / "docs" / "protocol.schema.json"


def _structs_in(*types: Any) -> set[type[msgspec.Struct]]:
    found, queue = set(), list(types)
    for each in queue:
        if isinstance(each, type) and issubclass(each, msgspec.Struct) and each not in found:
            found.add(each)
            queue += [field.type for field in msgspec.structs.fields(each)]
        queue += get_args(each)
    return found


def _field_docstrings(struct: type[msgspec.Struct]) -> dict[str, str]:
    """Return each field's docstring. Python drops them, so they are read from the source."""
    found = {}
    for base in reversed(struct.__mro__[: struct.__mro__.index(msgspec.Struct)]):
        (definition,) = ast.parse(inspect.getsource(base)).body
        assert isinstance(definition, ast.ClassDef)
        for pair in pairwise(definition.body):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found[name] = " ".join(text.split())
    return found


def schema() -> dict[str, Any]:
    (to_bridge, from_bridge), structs = msgspec.json.schema_components(
        [ClientMessage, BridgeMessage]
    )
    for struct in _structs_in(ClientMessage, BridgeMessage):
        docstrings = _field_docstrings(struct)
        for name, field in structs[struct.__name__].get("properties", {}).items():
            field |= {"description": docstrings[name]} if name in docstrings else {}
    directions = {"ClientMessage": to_bridge, "BridgeMessage": from_bridge}
    document = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Grapple Bridge protocol {VERSION}",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in directions],
        "$defs": directions | structs,
    }
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(document))  # Tuples to lists.
    return plain
