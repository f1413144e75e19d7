"""Keeps `.venv` in step with `uv.lock`, and runs the calling script inside it.

Standard library only, in syntax that Python 3.6 can read far enough to say that it is too old.
"""

import hashlib
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Grapple Bridge needs Python 3.11 or newer and this is {sys.version.split()[0]}, "
        "so install the latest from https://www.python.org/downloads/ and try again."
    )

from typing import NoReturn, TypedDict

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if WINDOWS else "bin")
PYTHON = PROGRAMS / ("python.exe" if WINDOWS else "python")
INTERRUPTED = 130

_UV = "uv==0.13.15"
_RECEIPT = VENV / "set-up.json"
_LOG = VENV / "set-up.log"
_MUTEX = VENV / "set-up.lock"


class _Receipt(TypedDict):
    """What the last complete set-up was made from, and what it left."""

    root: str
    recipe: str
    dev: bool
    packages: list[str]


def enter(dev: bool) -> None:
    """Returns only inside `.venv`, which then has the development packages too if `dev`."""
    try:
        if not _is_ready(dev):
            _set_up_alone(dev)
        if not _is_inside():
            _rerun()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except (OSError, sqlite3.Error) as error:
        sys.exit(
            f"Cannot set up {VENV} ({error}), so stop any running bridge "
            "or move Grapple Bridge to a folder that you may write to, and try again."
        )


def _is_inside() -> bool:
    return VENV.exists() and VENV.samefile(sys.prefix)


def _rerun() -> NoReturn:
    command = [str(PYTHON), *sys.argv]
    if not WINDOWS:
        os.execv(PYTHON, command)
    # Windows has no true exec. Ctrl+C reaches the child too, so leave the stopping to it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def _recipe() -> str:
    files = (ROOT / "pyproject.toml", ROOT / "uv.lock")
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def _receipt() -> _Receipt | None:
    try:
        receipt: _Receipt = json.loads(_RECEIPT.read_bytes())
    except (OSError, ValueError):
        return None
    return receipt


def _packages() -> set[str] | None:
    """The packages that the environment's own Python sees, or None if it does not work."""
    survey = (
        "import os, sys, sysconfig\n"
        "assert sys.version_info >= (3, 11) and os.path.samefile(sys.prefix, sys.argv[1])\n"
        "print(*filter(str.isidentifier, os.listdir(sysconfig.get_path('purelib'))))"
    )
    try:
        names = subprocess.check_output(
            [PYTHON, "-I", "-c", survey, VENV], stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
    except (OSError, subprocess.CalledProcessError):
        return None
    return set(names.decode(errors="replace").split()) - {"__pycache__"}


def _is_sound(receipt: _Receipt | None) -> bool:
    """Neither broken nor moved. One that was made by hand has no receipt, and is adopted."""
    packages = _packages()
    if packages is None or receipt is None:
        return packages is not None
    return receipt["root"] == str(ROOT) and packages.issuperset(receipt["packages"])


def _is_ready(dev: bool) -> bool:
    receipt = _receipt()
    if not receipt or receipt["recipe"] != _recipe() or (dev and not receipt["dev"]):
        return False
    return _is_inside() or _is_sound(receipt)


def _set_up_alone(dev: bool) -> None:
    """A second double-click waits here. SQLite's lock is portable, and dies with its process."""
    VENV.mkdir(exist_ok=True)
    with closing(sqlite3.connect(_MUTEX, timeout=3600)) as mutex:
        mutex.execute("BEGIN EXCLUSIVE")
        if not _is_ready(dev):
            _set_up(dev)


def _set_up(dev: bool) -> None:
    if sys.stderr.isatty():
        print("Setting up Grapple Bridge. This takes a minute, once.", file=sys.stderr)
    if not _is_inside() and not _is_sound(_receipt()):
        _create()
    _install(dev)
    packages = sorted(_packages() or ())
    _RECEIPT.write_text(
        json.dumps(_Receipt(root=str(ROOT), recipe=_recipe(), dev=dev, packages=packages))
    )


_NO_VENV = (
    "This Python cannot make a virtual environment, so install its venv and ensurepip modules "
    "(on Debian and Ubuntu: sudo apt install python3-venv) and try again"
)
_NO_PACKAGES = (
    "Grapple Bridge could not download and install its packages, "
    "so check the internet connection and try again"
)


def _create() -> None:
    for entry in VENV.iterdir():
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        elif not entry.name.startswith(_MUTEX.name):
            entry.unlink()
    _run(_NO_VENV, sys.executable, "venv", "--without-pip", VENV)


def _install(dev: bool) -> None:
    if "pip" not in (_packages() or ()):
        _run(_NO_VENV, PYTHON, "ensurepip")
    _run(_NO_PACKAGES, PYTHON, "pip", "install", "--no-user", "--retries=2", _UV)
    # Inexact, so that a plain start keeps the development packages, and uv keeps itself.
    sync = ["sync", "--frozen", "--inexact", "--system-certs", "--compile-bytecode"]
    _run(_NO_PACKAGES, PYTHON, "uv", *sync, "--python", PYTHON, "--dev" if dev else "--no-dev")
    # Python 3.11 on Windows misreads accents in this file, and a relative path has none.
    for pointer in VENV.glob("**/site-packages/*grapple_bridge.pth"):
        pointer.unlink()  # It may be a hard link into uv's cache.
        pointer.write_text(os.path.relpath(ROOT, pointer.parent))


def _run(failure: str, python: str | Path, *module: str | Path) -> None:
    with _LOG.open("wb") as log:
        status = subprocess.call(
            [python, "-I", "-m", *module],
            cwd=ROOT,
            env=os.environ | {"UV_PROJECT_ENVIRONMENT": str(VENV)},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    if status:
        sys.exit(f"{failure} (details are in {_LOG}).")
