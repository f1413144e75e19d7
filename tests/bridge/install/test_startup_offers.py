"""What a bridge does for the DM who starts it himself."""

import asyncio
import os
import subprocess
import sys
from types import SimpleNamespace

import click.core
import pytest

from bridge import cli
from bridge.cli import startup_offers
from bridge.cli.subcommands.play import play
from bridge.install.installation import state_in
from tests.bridge.server.test_set_up import ask
from tests.support.bridge_process import BridgeProcess


def module_of_version(modules, version):
    (modules / "grapple-bridge").mkdir()
    manifest = f'{{"id": "grapple-bridge", "version": "{version}"}}'
    (modules / "grapple-bridge/module.json").write_text(manifest)


@pytest.mark.skipif(sys.platform != "linux", reason="It needs a terminal, and Linux's folders.")
@pytest.mark.parametrize(("keys", "state"), [(b"\n", "installed"), (b"", "missing")])
def test_it_serves_while_it_offers_the_module_and_stops_with_no_answer(modules, keys, state):
    def read_until(words):
        screen = b""
        while words not in screen:
            screen += os.read(keyboard, 4096)
        return screen

    keyboard, terminal = os.openpty()
    command = [sys.executable, "-m", "bridge", "--port", "0", "--data-dir", "saved"]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal) as bridge:
        os.close(terminal)
        try:
            assert b"is listening" in read_until(b"Install it now?")
            if os.write(keyboard, keys):
                read_until(b"Restart Foundry")
        finally:
            bridge.terminate()
    os.close(keyboard)
    assert (bridge.returncode, state_in(modules)) == (0, state)


@pytest.mark.parametrize(("version", "words"), [("0.9.0", "an older"), ("10.0.0", "")])
def test_an_older_module_is_noticed_and_a_newer_one_left_alone(modules, capsys, version, words):
    module_of_version(modules, version)
    startup_offers.offer_module()
    said = capsys.readouterr().out
    assert (words in said, bool(said)) == (True, bool(words))


def test_a_no_installs_nothing(modules, monkeypatch):
    monkeypatch.setattr(startup_offers, "can_ask", lambda: True)
    monkeypatch.setattr(startup_offers, "hear_yes", lambda: False)
    startup_offers.offer_module()
    assert state_in(modules) == "missing"


def test_with_no_foundry_here_nothing_is_offered(capsys):
    startup_offers.offer_module()
    assert not capsys.readouterr().out


async def test_a_second_double_click_opens_the_running_bridges_page(tmp_path, home):
    browser = home / "browser.py"
    browser.write_text("import sys; open('opened', 'w').write(sys.argv[1])")
    async with BridgeProcess(tmp_path) as bridge:
        options = ("--open", "--port", str(bridge.port), "--data-dir", bridge.data_dir)
        environment = os.environ | {"BROWSER": f'"{sys.executable}" browser.py %s'}
        second = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "bridge", *options, env=environment
        )
        assert await second.wait() == 0
        page, key = (home / "opened").read_text().split("?key=")
        assert (page, key in bridge.link) == (f"http://{bridge.address}/", False)
        assert (await ask(bridge, "progress", key))["key"] in bridge.link
        assert await ask(bridge, "code", key) == 403  # Others could read it on the command line.


def test_the_module_is_offered_also_when_autostart_has_started_the_bridge(
    modules, monkeypatch, capsys
):
    monkeypatch.setattr(startup_offers, "bridge_at", lambda port: startup_offers.VERSION)
    monkeypatch.setattr(startup_offers.webbrowser, "open", lambda page: True)
    assert startup_offers.open_running_bridge(0, modules)
    assert "does not have the module yet" in capsys.readouterr().out


def test_wildcards_are_expanded_where_the_shell_does_not(home, monkeypatch):
    for name in ("a.toml", "b.toml"):
        (home / name).touch()
    given = []
    monkeypatch.setattr(play, "callback", lambda **options: given.extend(options["files"]))
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["grapple-bridge", "play", "*.toml"])
    with pytest.raises(SystemExit):
        cli.main()
    assert sorted(map(str, given)) == ["a.toml", "b.toml"]
