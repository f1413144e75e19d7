"""`scripts/check.py`, with programs that only note that they were run."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

import check

CHECKS = ["ruff", "ruff", "mypy", "lint-imports", "eslint", "prettier", "npm", "pytest"]


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Has every program, and current Node packages, until a test says otherwise."""
    machine = SimpleNamespace(lacks=set(), failing=set(), root=False, ran=[])

    def call(command, **_):
        machine.ran.append(" ".join(command))
        return int(command[0] in machine.failing)

    def which(program, path=None):
        return None if program in machine.lacks else program

    monkeypatch.setattr(check.subprocess, "call", call)
    monkeypatch.setattr(check.shutil, "which", which)
    monkeypatch.setattr(check, "can_use_apt", lambda: machine.root)
    monkeypatch.setattr(check, "MODULE", tmp_path)
    locked = {"": {}, "node_modules/a": {"version": "1"}, "node_modules/mac": {"optional": True}}
    (tmp_path / "package-lock.json").write_text(json.dumps({"packages": locked}))
    (tmp_path / "node_modules/a").mkdir(parents=True)
    (tmp_path / "node_modules/a/package.json").write_text('{"version": "1"}')
    return machine


def programs(machine):
    return [command.split()[0] for command in machine.ran]


def test_a_ready_machine_installs_nothing_and_ends_with_pytest(machine, capsys):
    assert check.main() == 0
    assert programs(machine) == CHECKS
    assert capsys.readouterr().out.endswith("== pytest\n")


@pytest.mark.parametrize("failing", sorted(set(CHECKS)))
def test_any_failure_fails_the_run_and_stops_nothing(machine, failing):
    machine.failing = {failing}
    assert check.main() == 1
    assert programs(machine) == CHECKS


def test_missing_node_is_a_failure_with_its_cure(machine, capsys):
    machine.lacks = {"node", "npm", "eslint", "prettier"}
    assert check.main() == 1
    output = capsys.readouterr().out
    assert "nodejs.org" in output
    assert "FAILED: Node packages, ESLint, Prettier, tsc\n" in output


def test_root_gets_node_from_debian(machine):
    machine.lacks, machine.root = {"node"}, True
    assert check.set_up_node()
    assert machine.ran[-1].endswith("nodejs npm")


@pytest.mark.parametrize("spoil", [Path.unlink, lambda file: file.write_text('{"version": "0"}')])
def test_stale_node_packages_are_installed_again(machine, tmp_path, spoil):
    spoil(tmp_path / "node_modules/a/package.json")
    assert check.set_up_node()
    assert machine.ran[0].startswith("npm ci")


@pytest.mark.parametrize(("root", "installer"), [(True, "apt-get"), (False, "playwright")])
def test_missing_chromium_is_installed(machine, root, installer):
    machine.lacks, machine.root = {"chromium", "chromium-browser"}, root
    assert check.set_up_chromium()
    assert {installer, "install", "chromium"} <= set(machine.ran[-1].split())
