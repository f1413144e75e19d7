"""Sets up all that the checks need, runs every one of them, and fails if any failed."""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from environment import INTERRUPTED, PROGRAMS, PYTHON, ROOT, enter

MODULE = ROOT / "foundry-module"
MODULE_TESTS = sorted(str(file) for file in ROOT.glob("tests/module/*.test.js"))
SLOW_TESTS = ("tests/browser", "tests/scripts/test_packaging.py", "tests/scripts/test_start.py")

Step = Callable[[], bool]


def run(program: str, *arguments: str, within: Path | None = None, cwd: Path = ROOT) -> bool:
    """Run a program found `within` a folder or on PATH, and return whether it succeeded."""
    if not (found := shutil.which(program, path=within)):
        print(f"Cannot run {program}, as it is not installed.")
        return False
    sys.stdout.flush()
    return subprocess.call([found, *arguments], cwd=cwd, stderr=subprocess.STDOUT) == 0


python_tool = partial(run, within=PROGRAMS)
node_tool = partial(run, within=MODULE / "node_modules/.bin")


def apt_install(*packages: str) -> bool:
    """Install packages and return whether that worked, which needs root and apt-get."""
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("apt-get"):
        return False
    apt = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq")
    run(*apt, "update")  # One dead source fails this, and need not stop the installation.
    return run(*apt, "install", "--no-install-recommends", *packages)


def set_up_node() -> bool:
    if not (shutil.which("node") and shutil.which("npm")) and not apt_install("nodejs", "npm"):
        print("The module's checks need Node.js and npm, so install them from https://nodejs.org/.")
        return False
    lock, installed = MODULE / "package-lock.json", MODULE / "node_modules/.package-lock.json"
    if installed.parent.is_symlink():  # Another checkout's packages, and npm would empty it.
        return True
    if installed.exists() and installed.stat().st_mtime >= lock.stat().st_mtime:
        return True
    quiet = ("--no-audit", "--no-fund", "--loglevel=error")
    return run("npm", "ci", "--include=dev", *quiet, cwd=MODULE)


def set_up_chromium() -> bool:
    if shutil.which("chromium") or shutil.which("chromium-browser"):
        return True
    return apt_install("chromium") or python_tool("playwright", "install", "chromium")


QUICK_CHECKS: dict[str, Step] = {
    "ruff check": partial(python_tool, "ruff", "check", "."),
    "ruff format": partial(python_tool, "ruff", "format", "--check", "."),
    "mypy": partial(python_tool, "mypy"),
    "import-linter": partial(python_tool, "lint-imports", "--no-logo"),
    "ESLint": partial(node_tool, "eslint", "-c", "foundry-module/eslint.config.js", "."),
    "Prettier": partial(node_tool, "prettier", "--check", "--log-level=warn", "**/*.{js,css,ts}"),
    "tsc": partial(run, "npm", "run", "--silent", "typecheck", cwd=MODULE),
    "node --test": partial(run, "node", "--test", "--test-reporter=dot", *MODULE_TESTS),
}


def failures(steps: dict[str, Step]) -> list[str]:
    failed = []
    for name, step in steps.items():
        print(f"\n== {name}")
        if not step():
            failed.append(name)
    return failed


def start_tests(fast: bool) -> "subprocess.Popen[bytes]":
    options = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadgroup"]
    options += [f"--ignore={path}" for path in SLOW_TESTS if fast]
    options += ["--color=yes"] if sys.stdout.isatty() else []
    command = [str(PYTHON), "-m", "pytest", *options]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--fast", action="store_true", help="skip the tests that need a browser or an installation"
    )
    fast = parser.parse_args().fast
    failed = failures({"Node packages": set_up_node})
    failed += [] if fast else failures({"Chromium": set_up_chromium})
    # pytest runs beside the quick checks and is shown after them, so that its total comes last.
    with start_tests(fast) as tests:
        failed += failures(QUICK_CHECKS)
        print(f"\nFAILED: {', '.join(failed)}" if failed else "\nEvery check so far has passed.")
        print("\n== pytest", flush=True)
        assert tests.stdout
        while output := os.read(tests.stdout.fileno(), 4096):
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return 1 if failed or tests.returncode else 0


if __name__ == "__main__":
    enter(dev=True)
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
