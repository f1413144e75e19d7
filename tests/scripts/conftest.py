"""Copies of the project, and processes that cannot see the real home folder."""

import os
import shutil
import subprocess

import pytest

from environment import ROOT

SOURCES = ("bridge", "engine", "foundry-module", "scripts", "tests/harness")
FILES = (".gitattributes", ".gitignore", "README.md", "pyproject.toml", "uv.lock")


class User:
    """Someone at a terminal, in a home folder of their own."""

    def __init__(self, home):
        self.home = home
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("XDG_", "PYTHON", "VIRTUAL_ENV"))
        }
        self.environ = inherited | dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA"), str(home))

    def download(self, folder):
        """The working tree as it stands, committed or not."""
        clutter = shutil.ignore_patterns("node_modules", "__pycache__")
        for name in SOURCES:
            shutil.copytree(ROOT / name, folder / name, ignore=clutter)
        for name in FILES:
            shutil.copy(ROOT / name, folder)
        return folder

    def run(self, *command, cwd=None, **variables):
        return subprocess.run(
            command,
            cwd=cwd or self.home,
            env=self.environ | variables,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )

    def succeed(self, *command, **options):
        done = self.run(*command, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


@pytest.fixture(scope="session")
def user(tmp_path_factory):
    """One for the whole run, so that each package is downloaded once."""
    return User(tmp_path_factory.mktemp("home"))
