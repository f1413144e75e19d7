"""Exports from public compendiums, against model-labelled values. Neither is in this repository."""

import json
from pathlib import Path

import pytest

from bridge.sheets import read_export, read_sheet
from tests.bridge.sheets.actors import has, pruned

FOLDER = Path(__file__).parents[4] / "shared" / "actors"
if not FOLDER.is_dir():
    pytest.skip("../shared/actors is not here", allow_module_level=True)

EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))["actors"]
SIZES = {"S": "small", "M": "medium", "L": "large", "sm": "small", "med": "medium", "lg": "large"}


@pytest.mark.parametrize("file", EXPECTED)
def test_it_agrees_with_the_labels(file):
    label, sheet = EXPECTED[file], read_export(FOLDER / file)
    values = sheet.stats
    assert sheet.system == label["system"]
    has(sheet, name=label["name"], grab_ac=label["touch_ac"], shield=label["shield"], attacks=1)
    if "thac0" in values:
        has(sheet, ac=label["ac_descending"], thac0=label["thac0"] - label.get("effect_to_hit", 0))
    else:
        has(sheet, ac=label["ac_ascending"])
        assert values["attack_bonus"] + values["strength_hit"] == label["attack_bonus"]
    assert values["hp"] == label["hp"] or (label["hp"] is None and "hp" in sheet.guessed)
    has(sheet, strength_hit=label["str_mod"] or 0, dexterity_bonus=label["dex_mod"] or 0)
    if sheet.system == "dnd5e":
        has(sheet, strength=label["str"], dexterity=label["dex"])
    else:
        assert {"strength", "dexterity"} <= set(sheet.guessed)
    if label["size"]:
        has(sheet, size=SIZES.get(label["size"], label["size"]))
    assert sheet.sources["weapon_bonus"] in [weapon["name"] for weapon in label["weapons"]]
    has(sheet, natural_weapon="dragon" in file)


@pytest.mark.parametrize(("file", "size"), [("ogre", "large"), ("kobold", "small")])
def test_sizes_are_guessed_where_the_sheet_has_none(file, size):
    has(read_export(FOLDER / "ose" / f"{file}.json"), size=size)


@pytest.mark.parametrize("file", EXPECTED)
def test_the_paths_cover_all_that_is_read(file):
    actor, system = json.loads((FOLDER / file).read_text("utf-8")), EXPECTED[file]["system"]
    assert read_sheet(pruned(actor, system), system) == read_sheet(actor, system)
