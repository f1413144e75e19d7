"""Made-up, model-labelled abilities in many wordings: grabs of each kind, and look-alikes."""

import csv
from pathlib import Path

import pytest

from bridge.sheets import read_sheet
from tests.support.monsters import ability, blow, monster

TABLE = Path(__file__).with_name("abilities.tsv").read_text("utf-8").splitlines()
ABILITIES = list(csv.DictReader(TABLE, delimiter="\t"))


@pytest.mark.parametrize("row", ABILITIES, ids=lambda row: row["name"])
def test_an_ability_is_read_as_its_words_say(row):
    items = blow("Bite", "1d8"), blow("Claw", "1d4", 2), ability(row["name"], row["text"])
    sheet = read_sheet(monster("Beast", *items), "ose")
    found = sheet.stats["clutch"] or "none"
    if row["clutch"] == "doubt":
        assert (found, "clutch" in sheet.doubts[0]) == ("none", True)
    else:
        assert found in row["clutch"].split("|")
    assert str(sheet.stats["clutch_roll"] or "") == row["roll"]
    assert row["damage"] in ("", sheet.stats["clutch_damage"])
