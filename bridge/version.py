"""Where the Foundry module's files are, and the version that both halves share."""

import json
import re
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


def is_older(release: str, than: str) -> bool:
    """Whether one release is older than another, as 1.9.0 is than 1.10.0."""
    first, second = (list(map(int, re.findall("[0-9]{1,9}", each))) for each in (release, than))
    return first < second
