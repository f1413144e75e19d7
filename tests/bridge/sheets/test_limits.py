"""A sheet far larger than any real one is read in part, and the DM is told."""

from bridge.sheets import read_sheet
from bridge.sheets.builder import MAX_ITEMS, MAX_PROSE
from tests.bridge.sheets.actors import OSE_MONSTER, changed, document, ose_weapon

FILLER = "It lurks in the reeds. " * 1000
SWALLOW = "It swallows its victim on a natural 20, for 2d6 damage each round."


def with_abilities(*texts):
    items = [document(f"Lore {n}", "ability", {"description": t}) for n, t in enumerate(texts, 1)]
    return read_sheet(changed(OSE_MONSTER, items=items), "ose")


def test_a_long_description_or_sentence_is_read_to_its_end():
    sheet = with_abilities(FILLER * 2 + "and so on " * 200 + SWALLOW)
    assert (sheet.stats["clutch"], sheet.doubts) == ("swallow", ())


def test_prose_past_the_cap_of_the_whole_sheet_is_one_doubt():
    assert 2 * len(FILLER) < MAX_PROSE < 3 * len(FILLER)
    sheet = with_abilities(*[FILLER] * 100, SWALLOW)
    assert sheet.stats["clutch"] is None
    assert ["as far as Lore 3." in doubt for doubt in sheet.doubts] == [True]


def test_items_past_the_cap_are_a_doubt():
    clubs = [ose_weapon("Club", "1d4")] * MAX_ITEMS
    sheet = read_sheet(changed(OSE_MONSTER, items=[*clubs, ose_weapon("Maul", "5d6")]), "ose")
    assert sheet.stats["weapon"] == "2d4"
    assert any("more than 500 items" in doubt for doubt in sheet.doubts)
