"""A reading in the making: what a system's reader is handed, and fills in."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from bridge.inputs import creature_fields
from bridge.inputs.readers import InputError
from bridge.sheets.document import Document, added_to, shown
from bridge.sheets.effects import as_list, enabled_effects
from bridge.sheets.types import (
    Change,
    Context,
    Equipping,
    Gear,
    HitPoints,
    ParsedSheet,
    Paths,
    WriteBack,
)
from engine import AC_PENALTY, EDITIONS, EditionName

_PLAIN_HP = 4
_ON_SHEET = "on the sheet"

_LABELS = {"hp": "hit points", "ac": "AC", "thac0": "THAC0", "grab_ac": "grab AC"}
_USUAL_SOURCES = (
    dict.fromkeys(creature_fields.DEFAULTS, "nothing on the sheet says otherwise")
    | dict.fromkeys(("max_wrestlers", "chokeable", "whiplash"), "goes by size")
    | {"name": _ON_SHEET}
)


class System(Struct, frozen=True):
    """All that is known of one game system."""

    edition: EditionName | None
    """None leaves it to the DM."""
    read: Callable[["SheetBuilder"], None]
    paths: Paths = Paths()
    equipping: Equipping | None = None
    is_dormant: Callable[[Document], bool] = lambda _item: False
    """Whether an item's effects are kept from its owner, as when a ring is not worn."""


def _label(field: str) -> str:
    return _LABELS.get(field, field.replace("_", " "))


class SheetBuilder:
    """Every value enters through `set` or `guess`, which keep numbers within their bounds."""

    def __init__(self, data: Mapping[str, Any], system: System, context: Context) -> None:
        self.context = context
        self.edition = system.edition or context.edition
        self.tables = EDITIONS[self.edition]
        self.doubts: list[str] = []
        self.actor = Document(data, self.doubts)
        self.is_character = self.actor.type == "character"
        self.stats: creature_fields.Stats = {"name": self.actor.name or "Unnamed"}
        self.sources = _USUAL_SOURCES.copy()
        self.guessed: list[str] = []
        self.helpless = False
        self.temporary_hp = 0
        self.hit_points: HitPoints | None = None
        self.equipping = system.equipping
        self.weapon = self.shield = Gear()
        self._worse_ac: tuple[Change, ...] = ()
        self._worse_ac_when_prone: tuple[Change, ...] = ()
        self._items: list[Document] = []
        self.actor.effects = enabled_effects(data.get("effects"))
        for item in as_list(data.get("items")):
            if isinstance(item, dict) and item.get("type") in system.paths.item_types:
                self._add_item(item, system)

    def _add_item(self, data: dict[str, Any], system: System) -> None:
        item = Document(data, self.doubts)
        self._items.append(item)
        for effect in enabled_effects(data.get("effects")):
            if not effect.transfers:
                item.effects.append(effect)
            elif not system.is_dormant(item):
                self.actor.effects.append(effect)

    def items(self, *types: str) -> list[Document]:
        return [item for item in self._items if item.type in types]

    def set(self, field: str, value: object, source: str | None = None) -> None:
        if type(value) is int:
            try:
                creature_fields.READERS[field](value)
            except InputError:
                self.doubts.append(f"{value} is out of range for {_label(field)}.")
                self.guess(field, self.plain(field), "the sheet's number is out of range")
                return
        self.stats[field] = value
        self.sources[field] = source or self.source_of(field)

    def source_of(self, field: str) -> str:
        return "the sheet's own is odd or missing" if field in self.guessed else _ON_SHEET

    def guess(self, field: str, value: object, source: str) -> None:
        self.guessed.append(field)
        self.set(field, value, source)

    def plain(self, field: str) -> object:
        """The value for an ordinary, unarmoured person."""
        unarmoured = self.tables.unarmoured_ac
        plain = {"hp": _PLAIN_HP, "ac": unarmoured, "grab_ac": unarmoured}
        return (creature_fields.DEFAULTS | plain | {"thac0": unarmoured + 10}).get(field, 0)

    def need(self, field: str, path: str, otherwise: int) -> int:
        """A number that the field cannot do without. If it is odd, the field is a guess."""
        number, raw = self.actor.find_number(path), self.actor.raw(path)
        if number is None:
            found = "nothing" if raw in (None, "") else shown(raw)
            self.doubt(field, f"The sheet has {found} for {_label(field)}, so this is a guess.")
            return otherwise
        if isinstance(raw, str):
            self.doubt(field, f"The sheet has the text {shown(raw)} for {_label(field)}.")
        return number

    def doubt(self, field: str, sentence: str) -> None:
        self.guessed.append(field)
        self.doubts.append(sentence)

    def worsen_ac_by(self, key: str, *, step: int, prone: int = 0) -> None:
        """Adding `step` to `key` makes AC 1 worse; the system's rolls add `prone` for prone."""
        if isinstance(self.actor.stored(key), str):
            return  # Foundry would join the texts: "5" and 4 make "54".
        if effects := self.actor.effects:
            prone += step * added_to(key, (e for e in effects if e.set_aside and not e.ours))
        rest = min(AC_PENALTY - prone, AC_PENALTY)
        self._worse_ac = (Change(key, step * AC_PENALTY),)
        self._worse_ac_when_prone = (Change(key, step * rest),) if rest > 0 else ()

    def finish(self, system_id: str) -> ParsedSheet:
        return ParsedSheet(
            system=system_id,
            edition=self.edition,
            stats=creature_fields.complete(self.stats, self.edition),
            sources=self.sources,
            guessed=tuple(dict.fromkeys(self.guessed)),
            doubts=tuple(dict.fromkeys(self.doubts)),
            helpless=self.helpless,
            temporary_hp=self.temporary_hp,
            write_back=WriteBack(
                hit_points=self.hit_points,
                equipping=self.equipping,
                weapon=self.weapon,
                shield=self.shield,
                worse_ac=self._worse_ac,
                worse_ac_when_prone=self._worse_ac_when_prone,
            ),
        )
