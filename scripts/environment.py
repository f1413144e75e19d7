"""Keeps `.venv` in step with `uv.lock`, and runs the calling script inside it.

Standard library only, in syntax that Python 3.6 can read far enough to say that it is too old.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Grapple Bridge needs Python 3.11 or newer and this is {sys.version.split()[0]}, "
        "so install the latest from https://www.python.org/downloads/ and try again."
    )

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if WINDOWS else "bin")
PYTHON = PROGRAMS / ("python.exe" if WINDOWS else "python")
UV = PROGRAMS / ("uv.exe" if WINDOWS else "uv")
INTERRUPTED = 130

_UV_RELEASE = "uv==0.13.15"
_ENTERED = "GRAPPLE_BRIDGE_ENTERED"
_NO_VENV = (
    "This Python cannot make a virtual environment, so install its venv and ensurepip modules "
    "(on Debian and Ubuntu: sudo apt install python3-venv) and try again."
)
_NO_PACKAGES = (
    "Grapple Bridge could not download and install its packages, "
    "so check the internet connection and try again."
)


def enter(dev: bool) -> None:
    """Rerun the script inside `.venv` unless it is there. `dev` adds the development packages."""
    if os.environ.pop(_ENTERED, None):
        return
    try:
        _get_uv()
        _sync(dev)
        _rerun()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:
        sys.exit(
            f"Cannot set up {VENV} ({error}), so stop any running bridge "
            "or move Grapple Bridge to a folder that you may write to, and try again."
        )


def _get_uv() -> None:
    # A virtual environment stops working when the Python that made it is removed.
    if not PYTHON.exists() or subprocess.run([PYTHON, "-ISc", ""], capture_output=True).returncode:
        VENV.mkdir(exist_ok=True)
        _run(_NO_VENV, sys.executable, "-Im", "venv", "--clear", "--without-pip", VENV)
    if not UV.exists():
        if sys.stderr.isatty():
            print("Setting up Grapple Bridge. This takes a minute, once.", file=sys.stderr)
        _run(_NO_VENV, PYTHON, "-Im", "ensurepip")
        _run(_NO_PACKAGES, PYTHON, "-Im", "pip", "install", "--no-user", "--retries=2", _UV_RELEASE)


def _sync(dev: bool) -> None:
    """Install the locked packages. This needs no network when nothing has changed."""
    # Inexact, so that a plain start keeps the development packages, and uv keeps itself.
    options = ("--frozen", "--inexact", "--system-certs", "--dev" if dev else "--no-dev")
    _run(_NO_PACKAGES, UV, "sync", *options, "--python", PYTHON)
    # Python 3.11 on Windows misreads accents in this file, and a relative path has none.
    for pointer in VENV.glob("Lib/site-packages/*grapple_bridge.pth"):
        pointer.unlink()  # It may be a hard link into uv's cache.
        pointer.write_text(os.path.relpath(ROOT, pointer.parent))


def _run(failure: str, *command: "str | Path") -> None:
    variables = os.environ | {"UV_PROJECT_ENVIRONMENT": str(VENV)}
    done = subprocess.run(command, cwd=ROOT, env=variables, input=b"", capture_output=True)
    if done.returncode:
        log = VENV / "set-up.log"
        log.write_bytes(done.stdout + done.stderr)
        sys.exit(f"{failure} Details are in {log}.")


def _rerun() -> NoReturn:
    os.environ[_ENTERED] = "1"
    command = [str(PYTHON), *sys.argv]
    if not WINDOWS:
        os.execv(PYTHON, command)
    # Windows has no true exec. Ctrl+C reaches the child too, so leave the stopping to it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
