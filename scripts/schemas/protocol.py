"""The protocol's published JSON Schema."""

from pathlib import Path
from typing import Any

import msgspec

from bridge.protocol import VERSION
from bridge.protocol.messages import BridgeMessage, ClientMessage

FILE = Path(__file__).parents[2] / "docs" / "protocol.schema.json"


def schema() -> dict[str, Any]:
    (to_bridge, from_bridge), structs = msgspec.json.schema_components(
        [ClientMessage, BridgeMessage]
    )
    directions = {"ClientMessage": to_bridge, "BridgeMessage": from_bridge}
    document = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Grapple Bridge protocol {VERSION}",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in directions],
        "$defs": directions | structs,
    }
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(document))  # Tuples to lists.
    return plain
