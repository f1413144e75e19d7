"""Finds the folder in which Foundry keeps its modules."""

import json
import os
import sys
from pathlib import Path

from bridge.install import SetUpError

_LINUX_SERVER_FOLDER = Path("/local/FoundryVTT")
_CURE = (
    'Give --data-path the folder that holds Foundry\'s "Data". Foundry shows it in Setup, under '
    'Configure, as User Data Path. If that reads "..", as in the portable build, give the folder '
    'that you unzipped, which also holds "App".'
)


def modules_folder(data_path: Path | None) -> Path:
    """Return Foundry's `Data/modules`, which may not exist yet. With no path, search for it."""
    try:
        return _modules_in(data_path.absolute() if data_path else _data_folder())
    except OSError as error:
        raise SetUpError(f"Cannot look in {error.filename} ({error.strerror}). {_CURE}") from None


def _usual_folders() -> list[Path]:
    """Return Foundry's default data folders, in the order in which it tries them."""
    home = Path.home()
    if sys.platform == "win32":
        return [Path(os.environ.get("LOCALAPPDATA") or home / "AppData/Local") / "FoundryVTT"]
    if sys.platform == "darwin":
        return [home / "Library/Application Support/FoundryVTT"]
    shared = Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share")
    return [shared / "FoundryVTT", home / "FoundryVTT", _LINUX_SERVER_FOLDER]


def _moved_to(folder: Path) -> Path | None:
    """Return the data path in this folder's options, which overrules any data left there."""
    try:
        options = json.loads((folder / "Config/options.json").read_bytes())
        return folder / options["dataPath"] if options["dataPath"] else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _data_folder() -> Path:
    if named := os.environ.get("FOUNDRY_VTT_DATA_PATH"):
        return Path(named).absolute()
    for folder in _usual_folders():
        if moved := _moved_to(folder):
            return moved
        if (folder / "Data").is_dir():
            return folder
    raise SetUpError(
        f"Foundry's data folder was not found at {_usual_folders()[0]}. {_CURE} "
        'For a hosted Foundry, upload the file that the "module zip" command makes.'
    )


def _modules_in(folder: Path) -> Path:
    if not folder.is_dir():
        raise SetUpError(f"There is no folder at {folder}. {_CURE}")
    if (folder / "Data").is_dir():
        return folder / "Data/modules"
    if folder.name.casefold() == "data":
        return folder / "modules"
    if folder.name.casefold() == "modules":
        return folder
    if folder.name.casefold() == "app" and (folder.parent / "Data").is_dir():  # Portable.
        return folder.parent / "Data/modules"
    if (moved := _moved_to(folder)) and (moved / "Data").is_dir():
        return moved / "Data/modules"
    if not any(folder.iterdir()):  # Made for a Foundry that has yet to run.
        return folder / "Data/modules"
    raise SetUpError(f"{folder} is not Foundry's data folder, as it has no Data in it. {_CURE}")
