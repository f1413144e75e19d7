"""Finding Foundry's modules folder."""

import json
from pathlib import Path

import pytest

from bridge.install import SetUpError
from bridge.install.foundry_data import modules_folder


def foundry_at(folder, options=None):
    (folder / "Data").mkdir(parents=True)
    if options is not None:
        (folder / "Config").mkdir()
        (folder / "Config/options.json").write_text(options, encoding="utf-8")
    return folder / "Data/modules"


def pointing_to(folder):
    return json.dumps({"dataPath": str(folder)}, ensure_ascii=False)


@pytest.mark.parametrize(
    ("platform", "place"),
    [
        ("win32", "AppData/Local"),
        ("darwin", "Library/Application Support"),
        ("linux", ".local/share"),
        ("linux", "."),
        ("linux", "../local"),
    ],
)
def test_each_platform_has_its_usual_place(home, computer, platform, place):
    computer.platform = platform
    expected = foundry_at((home / place / "FoundryVTT").resolve())
    assert modules_folder(None) == expected


@pytest.mark.parametrize(
    ("platform", "variable"), [("win32", "LOCALAPPDATA"), ("linux", "XDG_DATA_HOME")]
)
def test_the_environment_can_move_the_usual_place(home, computer, monkeypatch, platform, variable):
    computer.platform = platform
    monkeypatch.setenv(variable, str(home / "elsewhere"))
    expected = foundry_at(home / "elsewhere/FoundryVTT")
    assert modules_folder(None) == expected


def test_the_first_usual_place_wins(home, modules):
    foundry_at(home / "FoundryVTT")
    assert modules_folder(None) == modules


def test_options_lead_past_stale_data_to_the_moved_folder(home):
    expected = foundry_at(home / "Jeux de rôle")
    foundry_at(home / "FoundryVTT", pointing_to(home / "Jeux de rôle"))
    assert modules_folder(None) == expected


def test_a_moved_folder_that_is_unplugged_is_named(home):
    foundry_at(home / "FoundryVTT", pointing_to(home / "USB stick"))
    with pytest.raises(SetUpError, match=r"no folder at .*USB stick.*--data-path"):
        modules_folder(None)


@pytest.mark.parametrize("options", ["", "{", "[]", "{}", '{"dataPath": null}', '{"dataPath": 7}'])
def test_options_that_lead_nowhere_are_passed_over(home, options):
    expected = foundry_at(home / "FoundryVTT", options)
    assert modules_folder(None) == expected


@pytest.mark.parametrize("given", ["mine", "mine/Data", "mine/Data/modules"])
def test_a_given_path_may_be_any_of_the_three_folders(home, given):
    expected = foundry_at(home / "mine")
    expected.mkdir()
    assert modules_folder(Path(given)) == expected


def test_a_given_path_is_followed_only_if_it_has_no_data(home):
    original = foundry_at(home / "original")
    copy = foundry_at(home / "copy", pointing_to(home / "original"))
    assert modules_folder(home / "copy") == copy
    copy.parent.rmdir()
    assert modules_folder(home / "copy") == original


def test_a_given_folder_may_be_empty_but_not_full_of_other_things(home):
    assert modules_folder(home) == home / "Data/modules"
    (home / "Pictures").mkdir()
    with pytest.raises(SetUpError, match="is not Foundry's data folder"):
        modules_folder(home)


def test_no_foundry_gets_both_cures():
    with pytest.raises(SetUpError, match=r"not found.*--data-path.*module zip"):
        modules_folder(None)


def test_foundrys_own_variable_comes_before_the_usual_places(home, modules, monkeypatch):
    expected = foundry_at(home / "mine")
    monkeypatch.setenv("FOUNDRY_VTT_DATA_PATH", str(home / "mine"))
    assert modules_folder(None) == expected


def test_the_advice_works_for_the_portable_build(home):
    expected = foundry_at(home / "Portable")
    (home / "Portable/App").mkdir()
    with pytest.raises(SetUpError, match="portable build, give the folder that you unzipped"):
        modules_folder(Path(".."))
    assert modules_folder(home / "Portable") == modules_folder(home / "Portable/App") == expected
