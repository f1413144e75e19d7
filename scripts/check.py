"""Sets up all that the checks need, runs every one of them, and fails if any failed."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from environment import INTERRUPTED, PROGRAMS, ROOT, enter

MODULE = ROOT / "foundry-module"

Step = Callable[[], bool]


def run(program: str, *arguments: str, within: Path | None = None, cwd: Path = ROOT) -> bool:
    """The program is looked for `within` a folder, or on PATH, with Windows's endings too."""
    if not (found := shutil.which(program, path=within)):
        print(f"Cannot run {program}, as it is not installed.")
        return False
    sys.stdout.flush()
    return subprocess.call([found, *arguments], cwd=cwd, stderr=subprocess.STDOUT) == 0


python_tool = partial(run, within=PROGRAMS)
node_tool = partial(run, within=MODULE / "node_modules/.bin")


def can_use_apt() -> bool:
    return sys.platform == "linux" and os.geteuid() == 0 and bool(shutil.which("apt-get"))


def apt_install(*packages: str) -> bool:
    apt = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq")
    run(*apt, "update")  # One dead source fails this, and need not stop the installation.
    return run(*apt, "install", "--no-install-recommends", *packages)


def node_packages_are_current() -> bool:
    try:
        locked = json.loads((MODULE / "package-lock.json").read_bytes())["packages"]
        return all(
            json.loads((MODULE / folder / "package.json").read_bytes())["version"]
            == package["version"]
            for folder, package in locked.items()
            if folder and not package.get("optional")
        )
    except (OSError, ValueError):
        return False


def set_up_node() -> bool:
    has_node = shutil.which("node") and shutil.which("npm")
    if not has_node and not (can_use_apt() and apt_install("nodejs", "npm")):
        print("The module's checks need Node.js and npm, so install them from https://nodejs.org/.")
        return False
    quiet = ("--no-audit", "--no-fund", "--loglevel=error")
    return node_packages_are_current() or run("npm", "ci", "--include=dev", *quiet, cwd=MODULE)


def set_up_chromium() -> bool:
    if shutil.which("chromium") or shutil.which("chromium-browser"):
        return True
    if can_use_apt() and apt_install("chromium"):
        return True
    return python_tool("playwright", "install", "chromium")


STEPS: dict[str, Step] = {
    "Node packages": set_up_node,
    "Chromium": set_up_chromium,
    "ruff check": partial(python_tool, "ruff", "check", "."),
    "ruff format": partial(python_tool, "ruff", "format", "--check", "."),
    "mypy": partial(python_tool, "mypy"),
    "import-linter": partial(python_tool, "lint-imports", "--no-logo"),
    "ESLint": partial(node_tool, "eslint", "-c", "foundry-module/eslint.config.js", "."),
    "Prettier": partial(node_tool, "prettier", "--check", "--log-level=warn", "**/*.{js,css,ts}"),
    "tsc": partial(run, "npm", "run", "--silent", "typecheck", cwd=MODULE),
}
TESTS: Step = partial(python_tool, "pytest")


def passes(name: str, step: Step) -> bool:
    print(f"\n== {name}")
    return step()


def main() -> int:
    failed = [name for name, step in STEPS.items() if not passes(name, step)]
    # The verdict so far comes here, so that pytest's closing line ends the output.
    print(f"\nFAILED: {', '.join(failed)}" if failed else "\nEvery check so far has passed.")
    return 0 if passes("pytest", TESTS) and not failed else 1


if __name__ == "__main__":
    enter(dev=True)
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
