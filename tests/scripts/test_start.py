"""`scripts/start.py` and the environment that it sets up, for real, in a copy of the project."""

import os
import shutil
import signal
import sys

import pytest

import environment
from bridge.version import VERSION
from tests.harness.process import Bridge

VERSION_LINE = f"grapple-bridge, version {VERSION}\n"
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "", "UV_OFFLINE": "1", "UV_NO_CACHE": "1"}
PYTHON = environment.PYTHON.relative_to(environment.ROOT)

pytestmark = pytest.mark.xdist_group("start")  # One worker, so one installation.
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals or links")


def start(checkout, *arguments):
    return sys.executable, checkout / "scripts/start.py", *arguments


def package(checkout, name):
    return next(checkout.glob(f".venv/**/site-packages/{name}"), None)


def assert_one_line(done, cure):
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cure in done.stderr


@pytest.fixture(scope="module")
def checkout(user, tmp_path_factory):
    """Its first start had no network. Each test leaves it working."""
    checkout = user.download(tmp_path_factory.mktemp("start") / "Zoë's games")
    command = start(checkout, "--version")
    assert_one_line(user.run(*command, **OFFLINE), "check the internet connection")
    done = user.run(*command)
    assert (done.returncode, done.stdout, done.stderr) == (0, VERSION_LINE, "")
    return checkout


def test_only_run_time_packages_are_installed(checkout):
    assert package(checkout, "websockets")
    assert not package(checkout, "pytest")


def test_a_later_start_needs_no_network(user, checkout):
    assert user.succeed(*start(checkout, "--version"), **OFFLINE) == VERSION_LINE


def test_the_working_directory_and_the_exit_status_are_the_callers(user, checkout, tmp_path):
    user.succeed(*start(checkout, "module", "zip", "--output", "a b.zip"), cwd=tmp_path)
    assert (tmp_path / "a b.zip").is_file()
    assert user.run(*start(checkout, "play", "missing.toml")).returncode == 2


@posix_only
async def test_ctrl_c_stops_the_bridge_cleanly(user, checkout, tmp_path):
    async with Bridge(tmp_path, start(checkout), user.environ) as bridge:
        bridge.process.send_signal(signal.SIGINT)
        assert b"Everything is saved" in await bridge.process.stdout.read()
        assert await bridge.process.wait() == 0


@posix_only
def test_on_windows_the_script_waits_out_ctrl_c_and_passes_the_status_on(user, checkout):
    script = checkout / "scripts/as_on_windows.py"
    script.write_text(
        "import os, signal, environment\n"
        "environment.WINDOWS = True\n"
        "environment.enter(dev=False)\n"
        "os.kill(os.getppid(), signal.SIGINT)\n"
        "raise SystemExit(7)\n"
    )
    done = user.run(sys.executable, script)
    assert (done.returncode, done.stderr) == (7, "")


def test_a_package_that_the_lock_file_names_is_brought_in(user, checkout):
    user.succeed(environment.UV, "pip", "uninstall", "--python", checkout / PYTHON, "msgspec")
    assert user.succeed(*start(checkout, "--version")) == VERSION_LINE


def test_an_environment_that_has_lost_its_python_is_made_again(user, checkout):
    (checkout / PYTHON).unlink()
    assert user.succeed(*start(checkout, "--version")) == VERSION_LINE


@posix_only
def test_a_copied_folder_runs_its_own_code(user, checkout, tmp_path):
    copy = shutil.copytree(checkout, tmp_path / "copy", symlinks=True)
    (copy / "bridge/cli/__init__.py").write_text("def main(): print('the copy')")
    assert user.succeed(*start(copy)) == "the copy\n"


def test_an_old_python_gets_one_line(user):
    as_old = "import sys; sys.version_info = (3, 10, 0); import start"
    done = user.run(sys.executable, "-Bc", as_old, cwd=environment.ROOT / "scripts")
    assert_one_line(done, "needs Python 3.11 or newer")


def test_a_folder_that_cannot_be_written_gets_one_line(user, tmp_path):
    (user.download(tmp_path) / ".venv").touch()
    assert_one_line(user.run(*start(tmp_path)), "a folder that you may write to")
