"""Foundry actors as wrestlers. All that the bridge knows of game systems is in this package."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bridge.inputs import readers, text_file
from bridge.inputs.readers import InputError
from bridge.sheets import common
from bridge.sheets.builder import SheetBuilder
from bridge.sheets.document import Document
from bridge.sheets.systems import ALIASES, GAME_SYSTEMS, SYSTEMS, UNKNOWN
from bridge.sheets.types import Context, ParsedSheet, Paths
from engine import N_

_NO_CONTEXT = Context()
_STAMPS = ("_stats.exportSource.systemId", "flags.exportSource.system", "_stats.systemId")
_HOW_TO_EXPORT = 'In Foundry, right-click the actor and choose "Export Data".'


def paths_for(system: str) -> Paths:
    """What the module should send of each actor in a world of this game system."""
    return SYSTEMS.get(ALIASES.get(system, system), UNKNOWN).paths


def read_sheet(
    actor: Mapping[str, Any], system: str, context: Context = _NO_CONTEXT
) -> ParsedSheet:
    """Never raises: whatever is odd or missing becomes a guess and a doubt."""
    system = ALIASES.get(system, system)
    reader = SYSTEMS.get(system, UNKNOWN)
    form = SheetBuilder(actor, reader, context)
    reader.read(form)
    common.conditions(form)
    return form.finish(system)


def stamped_system(actor: Mapping[str, Any]) -> str | None:
    """The game system that an export says it is from."""
    return next(filter(None, map(Document(actor, []).text, _STAMPS)), None)


def read_export(
    path: Path, system: str | None = None, cure: str = "Add --system with one of"
) -> ParsedSheet:
    """Read a file saved by "Export Data". Raises InputError, which does not name the file."""
    actor = _load_actor(text_file.read_text(path))
    # A misspelt `system` is refused even where the stamp makes it needless.
    named = [_known_system(name) for name in (stamped_system(actor), system) if name]
    if not named:
        known = ", ".join(GAME_SYSTEMS)
        raise InputError(f"does not say which game system it is from. {cure}: {known}.")
    system = named[0]
    if actor["type"] in SYSTEMS[system].paths.item_types:
        raise InputError(f"is an item, not an actor. {_HOW_TO_EXPORT}")
    return read_sheet(actor, system)


def _known_system(name: str) -> str:
    name = ALIASES.get(name, name)
    unknown = N_("{value} is not a known game system.")
    return name if name in SYSTEMS else readers.one_of(name, GAME_SYSTEMS, unknown)


def _load_actor(text: str) -> dict[str, Any]:
    try:
        actor = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"is not JSON ({place}). {_HOW_TO_EXPORT}") from None
    except (RecursionError, ValueError):
        raise InputError(
            f"is too deeply nested, or has too long a number. {_HOW_TO_EXPORT}"
        ) from None
    match actor:
        case {"type": str(), "system": dict()}:
            return dict(actor)
    raise InputError(f"is not a Foundry actor. {_HOW_TO_EXPORT}")
