"""`scripts/start.py` and the environment that it sets up, for real, in a copy of the project."""

import os
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import environment
from bridge.version import VERSION

VERSION_LINE = f"grapple-bridge, version {VERSION}\n"
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "", "UV_OFFLINE": "1", "UV_NO_CACHE": "1"}
PYTHON = environment.PYTHON.relative_to(environment.ROOT)

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals or links")


def start(checkout, *arguments):
    return sys.executable, checkout / "scripts/start.py", *arguments


def package(checkout, name):
    return next(checkout.glob(f".venv/**/site-packages/{name}"), None)


@pytest.fixture(scope="module")
def checkout(user, tmp_path_factory):
    """Set up by a double-click too many. Each test leaves it working."""
    checkout = user.download(tmp_path_factory.mktemp("start") / "Zoë's games")
    with ThreadPoolExecutor() as pool:
        clicks = [pool.submit(user.run, *start(checkout, "--version")) for _ in range(2)]
    for done in (click.result() for click in clicks):
        assert (done.returncode, done.stdout, done.stderr) == (0, VERSION_LINE, "")
    return checkout


def test_only_run_time_packages_are_installed(checkout):
    assert package(checkout, "websockets")
    assert not package(checkout, "pytest")


def test_a_later_start_installs_nothing(user, checkout):
    last_set_up = (checkout / ".venv/set-up.log").stat().st_mtime_ns
    assert user.succeed(*start(checkout, "--version"), **OFFLINE) == VERSION_LINE
    assert (checkout / ".venv/set-up.log").stat().st_mtime_ns == last_set_up


def test_the_working_directory_and_the_exit_status_are_the_callers(user, checkout, tmp_path):
    user.succeed(*start(checkout, "module", "zip", "--output", "a b.zip"), cwd=tmp_path)
    assert (tmp_path / "a b.zip").is_file()
    assert user.run(*start(checkout, "play", "missing.toml")).returncode == 2


@posix_only
def test_ctrl_c_stops_the_bridge_cleanly(user, checkout):
    with user.serve(*start(checkout)) as (bridge, _):
        bridge.send_signal(signal.SIGINT)
        assert bridge.communicate(timeout=30) == ("Stopped. Everything is saved.\n", "")
        assert bridge.returncode == 0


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


def test_a_changed_lock_file_updates_without_rebuilding(user, checkout):
    receipt = (checkout / ".venv/set-up.json").read_text()
    (checkout / ".venv/mine").touch()
    with (checkout / "uv.lock").open("a") as lock:
        lock.write("\n")
    assert user.succeed(*start(checkout, "--version")) == VERSION_LINE
    assert (checkout / ".venv/set-up.json").read_text() != receipt
    assert (checkout / ".venv/mine").exists()


def test_an_environment_with_no_receipt_is_adopted(user, checkout):
    (checkout / ".venv/set-up.json").unlink()
    (checkout / ".venv/mine").touch()
    assert user.succeed(*start(checkout, "--version")) == VERSION_LINE
    assert (checkout / ".venv/mine").exists()


@pytest.mark.parametrize(
    "damage",
    [
        lambda checkout: (checkout / PYTHON).unlink(),
        lambda checkout: shutil.rmtree(package(checkout, "msgspec")),
    ],
    ids=["no Python", "no package"],
)
def test_a_broken_environment_is_rebuilt(user, checkout, damage):
    damage(checkout)
    assert user.succeed(*start(checkout, "--version")) == VERSION_LINE


@posix_only
def test_a_moved_environment_is_rebuilt(user, checkout, tmp_path):
    moved = shutil.copytree(checkout, tmp_path / "moved", symlinks=True)
    assert user.succeed(*start(moved, "--version")) == VERSION_LINE
    assert str(moved) in (moved / ".venv/bin/grapple-bridge").read_text()


def assert_one_sentence(done, cure):
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cure in done.stderr


def test_no_network_gets_one_sentence_and_the_next_start_recovers(user, tmp_path):
    command = start(user.download(tmp_path), "--version")
    assert_one_sentence(user.run(*command, **OFFLINE), "check the internet connection")
    assert user.succeed(*command) == VERSION_LINE


def test_an_old_python_gets_one_sentence(user):
    as_old = "import sys; sys.version_info = (3, 10, 0); import start"
    done = user.run(sys.executable, "-Bc", as_old, cwd=environment.ROOT / "scripts")
    assert_one_sentence(done, "needs Python 3.11 or newer")


@pytest.mark.parametrize("missing", ["venv", "ensurepip"])
def test_a_python_that_lacks_a_module_gets_one_sentence(user, tmp_path, missing):
    without_it = (
        "import subprocess, environment\n"
        "call = subprocess.call\n"
        f"hide = lambda words: ['absent' if word == {missing!r} else word for word in words]\n"
        "subprocess.call = lambda words, **options: call(hide(words), **options)\n"
        "environment.enter(dev=False)\n"
    )
    done = user.run(sys.executable, "-c", without_it, cwd=user.download(tmp_path) / "scripts")
    assert_one_sentence(done, "python3-venv")


def test_a_folder_that_cannot_be_written_gets_one_sentence(user, tmp_path):
    (user.download(tmp_path) / ".venv").touch()
    assert_one_sentence(user.run(*start(tmp_path)), "a folder that you may write to")
