"""What a game system's reader is handed: the actor, and the fields to fill in."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from typing import Any, NamedTuple

from msgspec import Struct

from bridge.inputs import creature_fields
from bridge.inputs.creature_fields import FIELDS, label_of
from bridge.inputs.readers import InputError
from bridge.sheets.document import Document, added_to, shown
from bridge.sheets.effects import as_list, as_object, enabled_effects
from bridge.sheets.messages import Recipe
from bridge.sheets.types import (
    Arm,
    Change,
    Equipping,
    Gear,
    HitPoints,
    ParsedSheet,
    Paths,
    Rider,
    SheetContext,
    WriteBack,
)
from bridge.sheets.words.prose import folded, is_foreign, readable, sentences
from bridge.translate import _, language
from engine import AC_PENALTY, EDITIONS, EditionName

TOKEN_WIDTH = "prototypeToken.width"
MAX_ITEMS = 500
MAX_PROSE = 60_000
"""The most characters of description read on one sheet: twice those of any pack's monster."""
_PLAIN_HP = 4


class Lore(Struct, frozen=True):
    """The paths at which a system keeps its prose about a monster."""

    biography: tuple[str, ...] = ()
    ability_type: str = ""
    creature_type: str = ""
    description: str = "system.description"
    """The path of an item's description."""
    expand: Callable[[Document, str], str] = lambda _item, text: text
    """Returns a description with its links replaced by their text."""
    save: str = ""
    """The path at which an attack names the saving throw that it calls for."""
    is_rider: Callable[[Document], bool] = lambda _ability: True
    """Whether an ability has an effect to remind the DM of, beyond what the routine plays."""
    rules_in_biography: bool = False


class Passage(NamedTuple):
    item: Document
    text: str
    is_biography: bool = False

    @property
    def sentences(self) -> tuple[str, ...]:
        return sentences(self.text)

    @property
    def source(self) -> str:
        return _("its description") if self.is_biography else self.item.name


class System(Struct, frozen=True):
    """All that is known of one game system."""

    edition: EditionName | None
    """The system's edition, or None to leave it to the DM."""
    read: Callable[["SheetBuilder"], None]
    paths: Paths = Paths()
    equipping: Equipping | None = None
    is_dormant: Callable[[Document], bool] = lambda _item: False
    """Whether an item's effects are kept from its owner, as when a ring is not worn."""
    lore: Lore = Lore()
    recipes: tuple[Recipe, ...] = ()
    is_outdated: Callable[[Document], bool] = lambda _actor: False
    """Whether an export is from a release of the system whose sheets would be misread."""


@cache
def _usual_sources(_language: str) -> dict[str, str]:
    return (
        dict.fromkeys(
            creature_fields.complete({}, "classic"), _("nothing on the sheet says otherwise")
        )
        | dict.fromkeys(("max_wrestlers", "chokeable", "whiplash"), _("goes by size"))
        | {"name": _("on the sheet")}
    )


class SheetBuilder:
    """Collects a sheet's fields. Values enter by `set` or `guess`, which check their bounds."""

    def __init__(self, data: Mapping[str, Any], system: System, context: SheetContext) -> None:
        self.context = context
        self.edition = system.edition or context.edition
        self.tables = EDITIONS[self.edition]
        self.doubts: list[str] = []
        self.arms: tuple[Arm, ...] = ()
        self.routine_names: tuple[str, ...] = ()
        self.riders: tuple[Rider, ...] = ()
        self.attack_name = ""
        self.actor = Document(data, self.doubts)
        self.is_character = self.actor.type == "character"
        self.stats: creature_fields.Stats = {"name": self.actor.name or _("Unnamed")}
        self.sources = _usual_sources(language.get()).copy()
        self.guessed: list[str] = []
        self.fixed: tuple[str, ...] = ()
        self.helpless = self.hp_is_blank = False
        self.temporary_hp = 0
        self.hit_points: HitPoints | None = None
        self.equipping = system.equipping
        self.weapon = self.shield = self.object = Gear()
        self.lore = system.lore
        self._worse_ac: tuple[Change, ...] = ()
        self._worse_ac_when_prone: tuple[Change, ...] = ()
        self._items: list[Document] = []
        self.actor.effects = enabled_effects(data.get("effects"))
        self._prose_left, self._prose_was_cut = MAX_PROSE, False
        self._passages: dict[Document, Passage] = {}
        items = [*map(as_object, as_list(data.get("items")))]
        items = [item for item in items if item.get("type") in system.paths.item_types]
        if len(items) > MAX_ITEMS:
            doubt = _("It has more than {most} items; the rest were not read.")
            self.doubts.append(doubt.format(most=MAX_ITEMS))
        for item in items[:MAX_ITEMS]:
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

    def _prose(self, owner: Document, path: str) -> str:
        """Return as much of a description as fits in what is left of MAX_PROSE."""
        text, room = owner.stored(path), self._prose_left
        if not isinstance(text, str):
            return ""
        self._prose_left = max(room - len(text), 0)
        if len(text) > room and not self._prose_was_cut:
            self._prose_was_cut = True
            doubt = _("Its text is too long, and was read only as far as {name}. Check its clutch.")
            self.doubts.append(doubt.format(name=owner.name))
        return text[:room]

    def passage(self, item: Document) -> Passage:
        if item not in self._passages:
            text = self.lore.expand(item, self._prose(item, self.lore.description))
            self._passages[item] = Passage(item, readable(text))
        return self._passages[item]

    def passages(self) -> list[Passage]:
        """Return every text that has been read: abilities, attacks and the biography."""
        return [*self._passages.values(), self.description]

    @cached_property
    def abilities(self) -> list[Passage]:
        """Return the passages of a monster's special abilities."""
        return [] if self.is_character else [*map(self.passage, self.items(self.lore.ability_type))]

    @cached_property
    def description(self) -> Passage:
        """Return the passage of a monster's biography."""
        paths = () if self.is_character else self.lore.biography
        text = "\n".join(readable(self._prose(self.actor, path)) for path in paths)
        return Passage(self.actor, text, is_biography=True)

    @property
    def biography(self) -> tuple[str, ...]:
        return self.description.sentences

    @cached_property
    def all_text(self) -> tuple[str, ...]:
        """Return the sentences of a monster's biography and abilities."""
        return (*self.biography, *(line for each in self.abilities for line in each.sentences))

    @cached_property
    def is_foreign(self) -> bool:
        return is_foreign(self.all_text)

    @cached_property
    def creature_type(self) -> str:
        return folded(self.actor.text(self.lore.creature_type))

    def free_hands(self) -> int:
        return creature_fields.free_hands(self.stats)

    def set(self, field: str, value: object, source: str | None = None) -> None:
        if type(value) is int:
            try:
                FIELDS[field].read(value)
            except InputError:
                doubt = _("{value} is out of range for {field}.")
                self.doubts.append(doubt.format(value=value, field=label_of(field)))
                self.guess(field, self.plain(field), _("the sheet's number is out of range"))
                return
        self.stats[field] = value
        self.sources[field] = source or self.source_of(field)

    def source_of(self, field: str) -> str:
        if field in self.guessed:
            return _("the sheet's own is odd or missing")
        return _("on the sheet")

    def guess(self, field: str, value: object, source: str) -> None:
        self.guessed.append(field)
        self.set(field, value, source)

    def plain(self, field: str) -> object:
        """Return a field's value for an ordinary, unarmoured person."""
        ac = self.tables.unarmoured_ac
        plain = {"hp": _PLAIN_HP, "ac": ac, "thac0": ac + 10, "attack_bonus": 0}
        return creature_fields.complete(plain, self.edition)[field]

    def need(self, field: str, path: str, otherwise: int) -> int:
        """Return the number at `path` for a field, or `otherwise`. An odd value raises a doubt."""
        number, raw = self.actor.find_number(path), self.actor.raw(path)
        if number is not None and not isinstance(raw, str):
            return number
        if number is not None:
            doubt = _("The sheet has the text {value} for {field}.")
        elif raw in (None, ""):
            doubt = _("The sheet has nothing for {field}, so this is a guess.")
        else:
            doubt = _("The sheet has {value} for {field}, so this is a guess.")
        self.doubt(field, doubt.format(value=shown(raw), field=label_of(field)))
        return otherwise if number is None else number

    def doubt(self, field: str, sentence: str) -> None:
        self.guessed.append(field)
        self.doubts.append(sentence)

    def worsen_ac_by(
        self, key: str, *, step: int, prone: int = 0, other_scale: Iterable[tuple[str, int]] = ()
    ) -> None:
        """Record the effect changes that worsen AC.

        Adding `step` to `key` makes AC 1 worse. The system's own rolls add `prone` against the
        prone.
        """
        if isinstance(self.actor.stored(key), str):
            return  # Foundry would join the texts: "5" and 4 make "54".
        if self.actor.override(key) is not None:
            doubt = _("An effect fixes its AC, so a hold cannot worsen it on the sheet.")
            self.doubts.append(doubt)
            return
        if effects := self.actor.effects:
            prone += step * added_to(key, (e for e in effects if e.set_aside and not e.ours))
        rest = min(AC_PENALTY - prone, AC_PENALTY)
        steps = {key: step} | dict(other_scale)
        self._worse_ac = tuple(Change(each, steps[each] * AC_PENALTY) for each in steps)
        self._worse_ac_when_prone = tuple(
            Change(each, steps[each] * rest) for each in steps if rest > 0
        )

    def finish(self, system_id: str) -> ParsedSheet:
        return ParsedSheet(
            system=system_id,
            edition=self.edition,
            stats=creature_fields.complete(self.stats, self.edition),
            sources=self.sources,
            guessed=tuple(dict.fromkeys(self.guessed)),
            doubts=tuple(dict.fromkeys(self.doubts)),
            helpless=self.helpless,
            hp_is_blank=self.hp_is_blank,
            fixed=self.fixed,
            temporary_hp=self.temporary_hp,
            arms=self.arms,
            routine_names=self.routine_names,
            riders=self.riders,
            attack_name=self.attack_name,
            is_character=self.is_character,
            write_back=WriteBack(
                hit_points=self.hit_points,
                equipping=self.equipping,
                weapon=self.weapon,
                shield=self.shield,
                object=self.object,
                worse_ac=self._worse_ac,
                worse_ac_when_prone=self._worse_ac_when_prone,
            ),
        )
