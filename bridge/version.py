"""Where the Foundry module's files are, and the version that both halves share."""

import json
from pathlib import Path

MODULE_ID = "grapple-bridge"

_PACKAGE = Path(__file__).parent

# A wheel carries the module inside this package; in a checkout it lies beside it.
MODULE_FOLDER = next(
    folder
    for folder in (_PACKAGE / "foundry-module", _PACKAGE.parent / "foundry-module")
    if folder.is_dir()
)
VERSION: str = json.loads((MODULE_FOLDER / "module.json").read_bytes())["version"]
