"""`grapple-bridge module`."""

import errno
import json
import zipfile
from pathlib import Path

import pytest

from bridge.install import installation
from bridge.module_package import module_files

OLDER = {
    "module.json": b'{"id": "grapple-bridge", "version": "0.1.0"}',
    "retired/old.js": b"// gone since",
}


def shipped():
    return {name: path.read_bytes() for name, path in module_files().items()}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def names(folder):
    return {path.name for path in folder.iterdir()}


def test_install_makes_the_modules_folder_and_says_what_is_next(run, home):
    (home / "mine/Data").mkdir(parents=True)
    result = run("module", "install", "--data-path", "mine")
    assert result.exit_code == 0
    assert "restart Foundry" in result.stdout
    assert contents(home / "mine/Data/modules/grapple-bridge") == shipped()


@pytest.mark.parametrize("before", [OLDER, {"module.json": b"{"}], ids=["older", "damaged"])
def test_install_replaces_a_copy_whole_and_nothing_else(run, modules, before):
    fill(modules / "grapple-bridge", before)
    fill(modules / "neighbour", OLDER)
    assert run("module", "install").exit_code == 0
    assert contents(modules / "grapple-bridge") == shipped()
    assert contents(modules / "neighbour") == OLDER
    assert names(modules) == {"grapple-bridge", "neighbour"}


def test_install_clears_up_after_one_that_was_killed(run, modules):
    fill(modules / ".grapple-bridge-installing/new", OLDER)
    run("module", "install")
    assert contents(modules / "grapple-bridge") == shipped()
    assert names(modules) == {"grapple-bridge"}


def test_install_replaces_a_link_and_spares_what_it_leads_to(run, home, modules):
    fill(home / "work", OLDER)
    (modules / "grapple-bridge").symlink_to(home / "work")
    run("module", "install")
    assert contents(modules / "grapple-bridge") == shipped()
    assert contents(home / "work") == OLDER


def test_install_spares_a_folder_that_is_not_the_module(run, modules):
    fill(modules / "grapple-bridge", {"notes.txt": b"mine"})
    result = run("module", "install")
    assert (result.exit_code, "Move it" in result.stderr) == (1, True)
    assert contents(modules) == {"grapple-bridge/notes.txt": b"mine"}


def test_install_spares_the_folder_that_it_runs_from(run, modules, monkeypatch):
    fill(modules / "grapple-bridge", OLDER)
    monkeypatch.setattr(installation, "MODULE_FOLDER", modules / "grapple-bridge/retired")
    assert run("module", "install").exit_code == 1
    assert contents(modules / "grapple-bridge") == OLDER


@pytest.mark.parametrize("stuck", ["grapple-bridge", "new"])
def test_a_failed_swap_leaves_the_older_copy(run, modules, monkeypatch, stuck):
    def rename(path, target, really=Path.rename):
        if path.name == stuck:
            raise PermissionError(errno.EACCES, "Access is denied")
        return really(path, target)

    fill(modules / "grapple-bridge", OLDER)
    monkeypatch.setattr(Path, "rename", rename)
    result = run("module", "install")
    assert (result.exit_code, "Close Foundry" in result.stderr) == (1, True)
    assert contents(modules / "grapple-bridge") == OLDER
    assert names(modules) == {"grapple-bridge"}


def test_a_mistyped_path_is_not_created(run, home):
    result = run("module", "install", "--data-path", "Fuondry")
    assert (result.exit_code, "Fuondry" in result.stderr) == (1, True)
    assert not names(home)


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ((), "grapple-bridge.zip"),
        (("--output", "."), "grapple-bridge.zip"),
        (("--output", "new folder/"), "new folder/grapple-bridge.zip"),
        (("--output", "~/hosted.zip"), "hosted.zip"),
        (("--output", "~hosted.zip"), "~hosted.zip"),
        (("--output", "pour l'hôte.zip"), "pour l'hôte.zip"),
    ],
)
def test_zip_holds_the_module_and_names_no_address(run, home, options, name):
    assert run("module", "zip", *options).exit_code == 0
    with zipfile.ZipFile(home / name) as zipped:
        assert {each: zipped.read(each) for each in zipped.namelist()} == shipped()
        assert not {"manifest", "download"} & json.loads(zipped.read("module.json")).keys()


def test_a_given_path_may_start_at_the_home_folder(run, modules):
    assert run("module", "install", "--data-path", "~/.local/share/FoundryVTT").exit_code == 0
    assert (modules / "grapple-bridge/module.json").exists()


def test_zip_says_when_it_cannot_write(run):
    result = run("module", "zip", "--output", "no such folder/module.zip")
    assert (result.exit_code, "another --output" in result.stderr) == (1, True)
