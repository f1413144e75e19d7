"""A make-believe computer, so that no test sees the real home folder or registry."""

import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from bridge.cli import commands
from bridge.install import autostart, foundry_data


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    home = tmp_path / "Zoë Ó Briain"
    home.mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    for name in ("LOCALAPPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "FOUNDRY_VTT_DATA_PATH"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(foundry_data, "_LINUX_SERVER_FOLDER", tmp_path / "local/FoundryVTT")
    monkeypatch.chdir(home)
    return home


@pytest.fixture(autouse=True)
def computer(monkeypatch):
    """What the desktop code takes for `sys`. A test sets its platform."""
    computer = SimpleNamespace(platform="linux", executable=sys.executable, base_prefix="Python")
    for module in (autostart, foundry_data):
        monkeypatch.setattr(module, "sys", computer)
    return computer


class Registry(dict):
    """As much of `winreg` as autostart uses."""

    HKEY_CURRENT_USER = "HKCU"
    REG_SZ = 1

    def CreateKey(self, hive, path):  # noqa: N802
        return nullcontext(f"{hive}\\{path}")

    def SetValueEx(self, key, name, reserved, kind, value):  # noqa: N802
        self[key, name] = value

    OpenKey = CreateKey

    def QueryValueEx(self, key, name):  # noqa: N802
        if (key, name) not in self:
            raise FileNotFoundError
        return self[key, name], self.REG_SZ

    def DeleteValue(self, key, name):  # noqa: N802
        if self.pop((key, name), None) is None:
            raise FileNotFoundError


@pytest.fixture
def registry(computer, monkeypatch):
    computer.platform = "win32"
    monkeypatch.setitem(sys.modules, "winreg", registry := Registry())
    return registry


@pytest.fixture
def run():
    def run(*arguments):
        return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)

    return run


@pytest.fixture
def modules(home):
    """Foundry's modules folder, in its usual place on Linux."""
    modules = home / ".local/share/FoundryVTT/Data/modules"
    modules.mkdir(parents=True)
    return modules
