"""The copy of the module that lies in Foundry's modules folder."""

import json
import shutil
from pathlib import Path
from threading import Lock

from bridge.install import SetUpError
from bridge.module_package import MANIFEST, module_files
from bridge.server.page.set_up import ModuleState
from bridge.translate import _
from bridge.version import MODULE_FOLDER, MODULE_ID, VERSION, is_older

_ONE_AT_A_TIME = Lock()  # The page and the window can each start an installation.


def version_in(manifest: bytes) -> str | None:
    """Return the manifest's version, or None if it is not our module's manifest."""
    try:
        fields = json.loads(manifest)
        return str(fields["version"]) if fields["id"] == MODULE_ID else None
    except (ValueError, KeyError, TypeError):
        return None


def installed_version(modules: Path) -> str | None:
    try:
        return version_in((modules / MODULE_ID / MANIFEST).read_bytes())
    except OSError:
        return None


def missing_files(modules: Path) -> list[str]:
    return [name for name in module_files() if not (modules / MODULE_ID / name).is_file()]


def state_in(modules: Path) -> ModuleState:
    """Return the module's state. A newer one counts as installed, so no downgrade is offered."""
    if (version := installed_version(modules)) is None:
        return "missing"
    is_incomplete = version == VERSION and missing_files(modules)
    return "outdated" if is_incomplete or is_older(version, VERSION) else "installed"


def install(modules: Path) -> Path:
    with _ONE_AT_A_TIME:
        return _install(modules)


def _install(modules: Path) -> Path:
    """Build the new copy aside and swap it in, so that a failure leaves the old one whole."""
    target = modules / MODULE_ID
    staging = modules / f".{MODULE_ID}-installing"
    shutil.rmtree(staging, ignore_errors=True)
    try:
        if not _is_replaceable(target):
            cause = _(
                "{folder} holds something other than a copy of the module, and was left as it "
                "is. Move it out of Foundry's modules folder, then try again."
            )
            raise SetUpError(cause.format(folder=target))
        _copy_to(staging / "new")
        _swap(target, staging / "new", staging / "old")
    except OSError as error:
        cause = _(
            "Cannot write to {folder} ({cause}), so nothing was changed. "
            "Close Foundry, check that the folder is writable and has room, then try again."
        )
        raise SetUpError(cause.format(folder=modules, cause=error.strerror)) from None
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    return target


def _is_replaceable(target: Path) -> bool:
    """Whether the path is free, a link, or a copy of the module, even a damaged one."""
    if target.is_symlink() or not target.exists():
        return True
    if target.is_file() or MODULE_FOLDER.resolve().is_relative_to(target.resolve()):
        return False
    ours = {Path(name).parts[0] for name in module_files()}
    return bool(installed_version(target.parent)) or all(
        entry.name in ours for entry in target.iterdir()
    )


def _copy_to(folder: Path) -> None:
    for name, source in module_files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)


def _swap(target: Path, new: Path, old: Path) -> None:
    if replacing := target.is_symlink() or target.exists():
        target.rename(old)
    try:
        new.rename(target)
    except BaseException:
        if replacing:
            old.rename(target)
        raise
