"""Rewrites the files that are generated from the structs and the engine's tables."""

import json
import sys
from pathlib import Path

from schemas import module, protocol, stored


def write(file: Path, document: object) -> None:
    file.write_text(json.dumps(document, indent=1) + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    write(protocol.FILE, protocol.schema())
    module.write()
    locked, now = stored.FILE, stored.schema()
    if lost := stored.losses(json.loads(locked.read_bytes()), now):
        sys.exit("\n".join([*lost, "Stored rows would be misread after these changes."]))
    write(locked, now)


if __name__ == "__main__":
    main()
