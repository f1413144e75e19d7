"""`grapple-bridge autostart`, and the bridge that it starts."""

import plistlib
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from bridge.install import autostart
from bridge.install.doctor import check_port
from bridge.store.database import Database
from bridge.store.pairings import Pairings

RUN_KEY = (r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run", "Grapple Bridge")
AGENT = "Library/LaunchAgents/local.grapple-bridge.plist"
ENTRY = ".config/autostart/grapple-bridge.desktop"
ARGUMENTS = "-P -m bridge autostart run --port 30777 --data-dir"


def test_windows_runs_the_python_that_has_no_console(run, computer, registry, home):
    computer.executable = "/Zoë's games/python.exe"
    assert run("autostart", "on", "--data-dir", "mes données").exit_code == 0
    python, data_dir = Path("/Zoë's games/pythonw.exe"), home / "mes données"
    assert registry == {RUN_KEY: f'"{python}" {ARGUMENTS} "{data_dir}"'}
    assert [run("autostart", "off").exit_code for _ in range(2)] == [0, 0]
    assert not registry


@pytest.mark.parametrize(
    ("trait", "value", "cure"),
    [
        ("executable", "long/" * 50 + "python.exe", "a short one"),
        ("base_prefix", r"C:\Program Files\WindowsApps\Python.3.12", "python.org"),
    ],
)
def test_an_entry_that_windows_would_ignore_is_refused(run, computer, registry, trait, value, cure):
    setattr(computer, trait, value)
    result = run("autostart", "on", "--data-dir", "saved")
    assert (result.exit_code, cure in result.stderr, registry) == (1, True, {})


def test_a_port_that_changes_at_each_log_in_is_refused(run, home):
    result = run("autostart", "on", "--port", "0")
    assert (result.exit_code, "a fixed --port" in result.stderr) == (1, True)
    assert not (home / ENTRY).exists()


def test_macos_gets_a_launch_agent(run, computer, home):
    computer.platform = "darwin"
    run("autostart", "on", "--data-dir", "D&D <1>")
    assert plistlib.loads((home / AGENT).read_bytes()) == {
        "Label": "local.grapple-bridge",
        "ProgramArguments": [sys.executable, *ARGUMENTS.split(), str(home / "D&D <1>")],
        "RunAtLoad": True,
    }


def test_linux_gets_a_desktop_entry_with_its_two_escapes(run, home):
    run("autostart", "on", "--data-dir", r'é "5%" $x\y')
    lines = (home / ENTRY).read_text(encoding="utf-8").splitlines()
    entry = dict(line.split("=", 1) for line in lines[1:])
    assert (lines[0], entry["Type"]) == ("[Desktop Entry]", "Application")
    assert entry["Terminal"] == "false"
    assert entry["Exec"].endswith(r'/é \\"5%%\\" \\$x\\\\y"')


def test_linux_follows_a_moved_settings_folder(run, home, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "settings"))
    run("autostart", "on")
    assert (home / "settings/autostart/grapple-bridge.desktop").is_file()


@pytest.mark.parametrize(("platform", "file"), [("darwin", AGENT), ("linux", ENTRY)])
def test_on_and_off_can_be_repeated_and_spare_other_entries(run, computer, home, platform, file):
    computer.platform = platform
    other = (home / file).with_stem("other")
    other.parent.mkdir(parents=True)
    other.touch()
    for switch in ("off", "on", "on", "off"):
        assert run("autostart", switch).exit_code == 0
        assert (home / file).exists() == (switch == "on")
    assert list(other.parent.iterdir()) == [other]


def test_a_place_that_cannot_be_written_is_named(run, home):
    (home / ".config").touch()
    result = run("autostart", "on")
    assert (result.exit_code, ".config" in result.stderr) == (1, True)


def test_turning_it_on_lifts_task_managers_disabling(run, registry):
    approval = (RUN_KEY[0].replace(r"\Run", r"\Explorer\StartupApproved\Run"), RUN_KEY[1])
    registry[approval] = b"\3"
    run("autostart", "on", "--data-dir", "saved")
    assert list(registry) == [RUN_KEY]


@pytest.mark.parametrize("folder", ["100%", "Zoë's", "$HOME"])
def test_a_path_that_a_linux_desktop_would_not_start_is_refused(run, computer, home, folder):
    computer.executable = f"/{folder}/python"
    result = run("autostart", "on")
    assert (result.exit_code, "Move Grapple Bridge" in result.stderr) == (1, True)
    assert not (home / ENTRY).exists()


def test_a_data_folder_that_the_bridge_could_not_use_is_refused(run, home):
    (home / "notes").touch()
    assert "is in the way" in run("autostart", "on", "--data-dir", "notes").stderr
    assert not (home / ENTRY).exists()


@pytest.mark.parametrize(
    ("platform", "folder", "display", "words"),
    [
        ("linux", "Downloads", ":0", "will start"),
        ("linux", "Games", "", "no desktop"),
        ("darwin", "Games", "", "will start"),
        ("darwin", "Downloads", "", "may not let"),
    ],
)
def test_a_doubtful_start_is_not_promised(
    run, computer, home, monkeypatch, platform, folder, display, words
):
    computer.platform, computer.executable = platform, str(home / folder / "python")
    for name in autostart._SIGNS_OF_A_DESKTOP:
        monkeypatch.setenv(name, display)
    assert words in run("autostart", "on").stdout.splitlines()[0]


@pytest.mark.parametrize("platform", ["win32", "darwin", "linux"])
def test_an_entry_follows_an_update_into_another_folder(run, computer, registry, home, platform):
    def unzip(folder):
        computer.executable = str(folder / "pythonw.exe")
        folder.mkdir()
        Path(computer.executable).touch()
        return computer.executable

    computer.platform, saved = platform, home / "saved 100%"
    old = unzip(home / "1 é")
    assert not autostart.repoint_after_update(saved)
    run("autostart", "on", "--port", 31000, "--data-dir", saved)
    assert not autostart.repoint_after_update(saved)
    new = unzip(home / "2 é")
    assert not autostart.repoint_after_update(home / "other data")
    assert autostart.repoint_after_update(saved)
    arguments = [*ARGUMENTS.replace("30777", "31000").split(), str(saved)]
    assert autostart._recorded() == [new, *arguments]
    Path(new).unlink()
    computer.executable = old
    assert autostart.repoint_after_update(home / "other data")
    assert autostart._recorded() == [old, *arguments]


def has_greeted(data_dir):
    """The greeting cannot be seen, but it makes a pairing code."""
    with closing(Database.open(data_dir)) as database:
        return Pairings(database).has_live_code()


@contextmanager
def running(command, data_dir):
    Database.open(data_dir).close()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as bridge:
        try:
            deadline = time.monotonic() + 60
            while not has_greeted(data_dir):
                assert bridge.poll() is None, bridge.stdout.read()
                assert time.monotonic() < deadline
                time.sleep(0.1)
            yield bridge
        finally:
            bridge.kill()


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as ours:
        return ours.getsockname()[1]


def test_the_recorded_command_serves_and_shows_its_code_nowhere(run, computer, home, port):
    computer.platform = "darwin"
    run("autostart", "on", "--port", port, "--data-dir", "saved")
    command = plistlib.loads((home / AGENT).read_bytes())["ProgramArguments"]
    (home / "bridge.py").write_text("raise SystemExit('a card game')")
    with running(command, home / "saved") as bridge:
        assert "is running" in check_port(port)
        assert f"127.0.0.1:{port}/?key=" in (home / "saved/set-up.html").read_text()
        second = subprocess.run(command, capture_output=True, timeout=60)
        bridge.terminate()
        assert bridge.stdout.read() == second.stdout == second.stderr == b""
    (logged,) = (home / "saved/bridge.log").read_text(encoding="utf-8").splitlines()
    assert logged.startswith("Grapple Bridge is already running")


def test_the_bridge_serves_with_no_streams_at_all(home, port):
    as_pythonw = (
        "import sys; sys.stdin = sys.stdout = sys.stderr = None\n"
        "import bridge.cli; bridge.cli.main()"
    )
    command = [sys.executable, "-c", as_pythonw, "--port", str(port), "--data-dir", "saved"]
    with running(command, home / "saved"):
        assert "is running" in check_port(port)
