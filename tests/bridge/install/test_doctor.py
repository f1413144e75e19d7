"""`grapple-bridge doctor`."""

import asyncio
import socket

import pytest

from bridge.install import doctor, installation
from bridge.store import database
from bridge.store.database import FILE_NAME
from bridge.version import VERSION
from tests.support.bridge_process import BridgeProcess


@pytest.fixture
def examine(run, home, modules):
    """Runs the doctor on a sound set-up, less what the test has broken. Returns its failures."""
    run("module", "install")

    def examine(port=0, data_dir=home / "saved"):
        result = run("doctor", "--port", port, "--data-dir", data_dir)
        verdicts = result.stdout.splitlines()[1:]
        failures = [line for line in verdicts if not line.startswith("PASS")]
        assert (len(verdicts), result.exit_code) == (3, 1 if failures else 0)
        return "\n".join(failures)

    return examine


def test_a_sound_set_up_passes_and_is_left_alone(examine, home):
    before = set(home.rglob("*"))
    assert not examine()
    assert set(home.rglob("*")) == before


async def test_a_running_bridge_is_a_pass(examine, tmp_path):
    async with BridgeProcess(tmp_path) as bridge:
        assert not examine(bridge.port, bridge.data_dir)
        assert f"{VERSION} is running" in doctor.check_port(bridge.port)


def test_a_silent_program_on_the_port_fails(examine, monkeypatch):
    monkeypatch.setattr(doctor, "_TIMEOUT_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as other:
        failure = examine(other.getsockname()[1])
    assert failure.startswith("FAIL  Port: Another program")
    assert "--port" in failure


@pytest.mark.parametrize("reply", [b"hello\r\n", b'HTTP/1.0 200 OK\r\n\r\n{"version": "1"}'])
async def test_a_talking_program_on_the_port_fails(examine, reply):
    async def answer(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(reply)
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as other:
        failure = await asyncio.to_thread(examine, other.sockets[0].getsockname()[1])
    assert failure.startswith("FAIL  Port: Another program")


def test_a_data_folder_that_cannot_be_made_fails(examine, home):
    (home / "a file").touch()
    assert "Data folder: A file is in the way" in examine(data_dir=home / "a file/saved")


def test_a_damaged_database_fails_untouched(examine, home):
    (home / FILE_NAME).write_bytes(b"not a database" * 100)
    assert "is damaged" in examine(data_dir=home)
    assert (home / FILE_NAME).read_bytes() == b"not a database" * 100


@pytest.mark.parametrize("spoil", ["a page", "a row"])
async def test_damage_deep_in_a_large_history_fails(examine, game, monkeypatch, spoil):
    monkeypatch.setattr(database, "_CHECK_WHOLE_BELOW", 0)
    await game.hold("ann", "orc")
    store = game.bridge.database
    assert not examine(data_dir=game.bridge.folder)
    if spoil == "a row":
        store.value("UPDATE entries SET body = x'7b'")
    else:
        page = store.value("SELECT rootpage FROM sqlite_master WHERE name = 'requests'")
        with store.path.open("r+b") as file:
            file.seek((page - 1) * store.value("PRAGMA page_size"))
            file.write(b"\xff" * 64)
    assert "is damaged" in examine(data_dir=game.bridge.folder)


def test_an_older_module_fails_until_its_cure_is_taken(examine, run, modules):
    manifest = modules / "grapple-bridge/module.json"
    manifest.write_text('{"id": "grapple-bridge", "version": "0.1.0"}')
    assert f'is 0.1.0, but this bridge is {VERSION}. Run the "module install"' in examine()
    run("module", "install")
    assert not examine()


def test_beside_a_newer_module_it_is_the_bridge_that_must_be_updated(examine, modules):
    manifest = modules / "grapple-bridge/module.json"
    manifest.write_text('{"id": "grapple-bridge", "version": "1.10.0"}')
    assert "start that of release 1.10.0" in examine()


def test_a_missing_module_fails(examine, modules):
    (modules / "grapple-bridge").rename(modules / "grapple-bridge (1)")
    assert "is not installed" in examine()


def test_a_module_that_lacks_a_file_fails(examine, monkeypatch):
    monkeypatch.setattr(installation, "module_files", lambda: ["module.json", "scripts/lost.js"])
    assert "lacks scripts/lost.js" in examine()
