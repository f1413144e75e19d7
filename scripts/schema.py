"""Rewrites docs/protocol.schema.json from the protocol's structs."""

import json
from pathlib import Path

import msgspec

from bridge.protocol import VERSION
from bridge.protocol.messages import BridgeMessage, ClientMessage

SCHEMA_FILE = Path(__file__).parent.parent / "docs" / "protocol.schema.json"


def schema() -> str:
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
    return json.dumps(document, indent=1) + "\n"


if __name__ == "__main__":
    SCHEMA_FILE.write_text(schema(), encoding="utf-8", newline="\n")
