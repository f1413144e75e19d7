"""Rewrites the files that are generated from the structs and the engine's tables."""

import json
from pathlib import Path

from bridge.version import VERSION
from schemas import module, protocol, stored


def write(file: Path, document: object) -> None:
    file.write_text(json.dumps(document, indent=1) + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    write(protocol.FILE, protocol.schema())
    module.write()
    locked = json.loads(stored.FILE.read_bytes())
    write(stored.FILE, stored.relocked(locked, stored.schema(), VERSION))


if __name__ == "__main__":
    main()
