"""The double-click launchers. The one for macOS is plain sh, so it runs here."""

import os
import shutil

import pytest

from environment import ROOT

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs sh")


@pytest.fixture
def double_click(user, tmp_path):
    """Runs the macOS launcher with nothing on PATH but these Pythons, each a line of sh."""
    (tmp_path / "Zoë's games").mkdir()
    launcher = shutil.copy(ROOT / "scripts/start-macos.command", tmp_path / "Zoë's games")
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))

    def double_click(pythons):
        for name, line in pythons.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{line}\n")
            (tmp_path / name).chmod(0o755)
        return user.run(launcher, "a b", PATH=str(tmp_path))

    return double_click


@posix_only
def test_macos_passes_over_a_python_that_is_too_old(double_click, tmp_path):
    done = double_click({"python3": "exit 1", "python3.12": 'printf "%s\\n" "$@"'})
    assert done.stdout.splitlines() == [f"{tmp_path}/Zoë's games/start.py", "a b"]


@posix_only
@pytest.mark.parametrize("pythons", [{}, {"python3": "echo install Xcode; exit 1"}])
def test_macos_says_how_to_get_python(double_click, pythons):
    done = double_click(pythons)
    (sentence,) = (done.stdout + done.stderr).splitlines()
    assert (done.returncode, "python.org" in sentence) == (1, True)


def test_git_gives_each_launcher_its_own_line_endings(user, tmp_path):
    user.download(tmp_path)
    for command in ("init", "add scripts", "-c core.autocrlf=true checkout-index -a --prefix=out/"):
        user.succeed("git", *command.split(), cwd=tmp_path)
    windows = (tmp_path / "out/scripts/start-windows.bat").read_bytes()
    assert windows.isascii()  # cmd reads it in the console's code page.
    assert windows.count(b"\n") == windows.count(b"\r\n") > 0
    assert b"\r" not in (tmp_path / "out/scripts/start-macos.command").read_bytes()
