"""Riders: the texts of a monster's attacks and abilities, shown to the DM when it attacks."""

from collections.abc import Iterable
from textwrap import shorten

from bridge.sheets.builder import SheetBuilder
from bridge.sheets.document import Document
from bridge.sheets.types import Rider
from bridge.translate import _

MAX_TEXT = 2000


def _of_attack(sheet: SheetBuilder, attack: Document) -> str:
    save = attack.text(sheet.lore.save).removeprefix("None")
    return sheet.passage(attack).text.strip() or (save and _("Save: {save}").format(save=save))


def read_riders(sheet: SheetBuilder, attacks: Iterable[Document]) -> None:
    """Keep each attack's text and each ability, and the biography where rules may hide in it."""
    abilities = [each for each in sheet.abilities if sheet.lore.is_rider(each.item)]
    texts = [(each.name, text) for each in attacks if (text := _of_attack(sheet, each))]
    texts += [(each.item.name, each.text) for each in abilities]
    if sheet.biography and (sheet.lore.rules_in_biography or not abilities):
        texts.append((_("Description"), sheet.description.text))
    riders = (Rider(name, shorten(text, MAX_TEXT, placeholder=" …")) for name, text in texts)
    sheet.riders = tuple(dict.fromkeys(riders))
