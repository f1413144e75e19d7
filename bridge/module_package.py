"""The Foundry module as users receive it: its files, its manifest and its archive."""

import io
import json
import zipfile
from pathlib import Path

from bridge.version import MODULE_FOLDER

MANIFEST = "module.json"
ARCHIVE = "grapple-bridge.zip"

_SHIPPED_FOLDERS = ("icons", "lang", "scripts", "styles")


def files_under(root: Path, *folders: str) -> dict[str, Path]:
    """Return each file in these folders by its path from `root`, with forward slashes."""
    found = sorted(path for folder in folders for path in (root / folder).rglob("*"))
    return {path.relative_to(root).as_posix(): path for path in found if path.is_file()}


def module_files() -> dict[str, Path]:
    return {MANIFEST: MODULE_FOLDER / MANIFEST} | files_under(MODULE_FOLDER, *_SHIPPED_FOLDERS)


def manifest(origin: str) -> bytes:
    """Return the manifest, with the URLs from which Foundry installs and updates the module."""
    fields = json.loads((MODULE_FOLDER / MANIFEST).read_bytes())
    fields |= {"manifest": f"{origin}/{MANIFEST}", "download": f"{origin}/{ARCHIVE}"}
    return json.dumps(fields, indent=2).encode()


def archive(origin: str | None = None) -> bytes:
    """Return the module's zip. With no origin its manifest has no address, for a hosted Foundry."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, path in module_files().items():
            zipped.writestr(
                name, manifest(origin) if origin and name == MANIFEST else path.read_bytes()
            )
    return buffer.getvalue()
