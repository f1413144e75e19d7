"""Rewrites the files that are generated from the structs and the engine's tables."""

import json
import sys
from pathlib import Path

from bridge.store.database import FORMAT
from schemas import module, protocol, stored


def write(file: Path, document: object) -> None:
    file.write_text(json.dumps(document, indent=1) + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    write(protocol.FILE, protocol.schema())
    module.write()
    locked, now = stored.file_of(FORMAT), stored.schema()
    if locked.exists() and (changed := stored.changes(json.loads(locked.read_bytes()), now)):
        sys.exit("\n".join([*changed, "These change the stored format. Raise FORMAT first."]))
    write(locked, now)


if __name__ == "__main__":
    main()
