"""Foundry actors as wrestlers. All that the bridge knows of game systems is in this package."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from bridge.inputs import readers, text_file
from bridge.inputs.readers import InputError
from bridge.sheets import common
from bridge.sheets.builder import TOKEN_WIDTH, SheetBuilder, System
from bridge.sheets.document import ORIGINAL_NAME, Document
from bridge.sheets.effects import as_list, as_object
from bridge.sheets.messages import Recipe
from bridge.sheets.systems import ALIASES, GAME_SYSTEMS, SYSTEMS, UNKNOWN
from bridge.sheets.types import ParsedSheet, Paths, SheetContext
from bridge.translate import _
from engine import N_

_NO_CONTEXT = SheetContext()
_STAMPS = ("_stats.exportSource.systemId", "flags.exportSource.system", "_stats.systemId")
_OUTDATED = N_(
    "is from an older release of its game system, and would be misread. Import it into a world "
    "that has today's release, and export it again from there."
)
_ADD_SYSTEM = N_("Add --system with one of: {systems}.")


def _reader(system: str) -> System:
    return SYSTEMS.get(ALIASES.get(system, system), UNKNOWN)


def recipes_for(system: str) -> tuple[Recipe, ...]:
    return _reader(system).recipes


def paths_for(system: str) -> Paths:
    """Return what the module should send of each actor in a world of this game system."""
    reader = _reader(system)
    paths, lore = reader.paths, reader.lore
    if not paths.item_types:
        return paths
    words = (TOKEN_WIDTH, "img", ORIGINAL_NAME, *lore.biography, lore.creature_type)
    return replace(
        paths,
        stored=(*paths.stored, *filter(None, words)),
        item_stored=(
            *paths.item_stored,
            "img",
            ORIGINAL_NAME,
            *filter(None, (lore.description, lore.save)),
        ),
        item_needless={"character": (lore.description, *paths.item_needless.get("character", ()))},
    )


def read_sheet(
    actor: Mapping[str, Any], system: str, context: SheetContext = _NO_CONTEXT
) -> ParsedSheet:
    """Read an actor. Nothing is raised: an odd or missing value becomes a guess and a doubt."""
    system = ALIASES.get(system, system)
    reader = SYSTEMS.get(system, UNKNOWN)
    is_old = "system" not in actor and isinstance(actor.get("data"), dict)
    sheet = SheetBuilder(_from_before_v10(actor) if is_old else actor, reader, context)
    if reader.is_outdated(Document(actor, [])):
        sheet.doubts.append(f"{sheet.actor.name} {_(_OUTDATED)}")
    elif is_old:
        sheet.doubts.append(
            _("This comes from an older Foundry (before 10), so check its numbers.")
        )
    reader.read(sheet)
    common.conditions(sheet)
    return sheet.finish(system)


def _from_before_v10(actor: Mapping[str, Any]) -> dict[str, Any]:
    """Return an actor from before Foundry 10 with today's keys, such as `system` for `data`."""

    def change(old: dict[str, Any]) -> dict[str, Any]:
        return old | {"key": str(old.get("key")).replace("data.", "system.", 1)}

    def effect(old: dict[str, Any]) -> dict[str, Any]:
        changes = [change(as_object(each)) for each in as_list(old.get("changes"))]
        return old | {"name": old.get("label"), "changes": changes}

    def document(old: Mapping[str, Any]) -> dict[str, Any]:
        effects = [effect(as_object(each)) for each in as_list(old.get("effects"))]
        return {**old, "system": old.get("data"), "effects": effects}

    # An old actor already holds a copy of each effect that an item passes on.
    items = [document(as_object(item) | {"effects": None}) for item in as_list(actor.get("items"))]
    return document(actor) | {"items": items, "prototypeToken": actor.get("token")}


def stamped_system(actor: Mapping[str, Any]) -> str | None:
    """Return the game system that an export says it is from."""
    return next(filter(None, map(Document(actor, []).text, _STAMPS)), None)


def read_export(path: Path, system: str | None = None, cure: str = _ADD_SYSTEM) -> ParsedSheet:
    """Read a file saved by "Export Data". Raises InputError, which does not name the file."""
    actor = _load_actor(text_file.read_text(path))
    # A misspelt `system` is refused even where the stamp makes it needless.
    named = [_known_system(name) for name in (stamped_system(actor), system) if name]
    if not named:
        advice = _(cure).format(systems=", ".join(GAME_SYSTEMS))
        raise InputError(" ".join([_("does not say which game system it is from."), advice]))
    system = named[0]
    if actor["type"] in SYSTEMS[system].paths.item_types:
        raise _no_export(_("is an item, not an actor."))
    if SYSTEMS[system].is_outdated(Document(actor, [])):
        raise InputError(_(_OUTDATED))
    return read_sheet(actor, system)


def _no_export(cause: str) -> InputError:
    cure = _('In Foundry, right-click the actor and choose "Export Data".')
    return InputError(" ".join([cause, cure]))


def _known_system(name: str) -> str:
    name = ALIASES.get(name, name)
    unknown = N_("{value} is not a known game system.")
    return name if name in SYSTEMS else readers.one_of(name, GAME_SYSTEMS, unknown)


def _load_actor(text: str) -> dict[str, Any]:
    try:
        actor = json.loads(text)
    except json.JSONDecodeError as error:
        cause = _("is not JSON (line {line}, column {column}).")
        raise _no_export(cause.format(line=error.lineno, column=error.colno)) from None
    except (RecursionError, ValueError):
        raise _no_export(_("is too deeply nested, or has too long a number.")) from None
    match actor:
        case {"type": str(), "system": dict()} | {"type": str(), "data": dict()}:
            return dict(actor)
    raise _no_export(_("is not a Foundry actor."))
