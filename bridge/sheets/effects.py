"""Active effects, in Foundry 13's shape and in Foundry 14's."""

from typing import Any

from msgspec import Struct

from bridge.version import MODULE_ID

# Foundry 13 numbers these from 0. Foundry 14 names them, and adds one.
_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
OPERATIONS = (*_MODES[:3], "subtract", *_MODES[3:])
"""The operations of an effect's changes, in the order in which they are applied."""


class Edit(Struct, frozen=True):
    """One of an effect's changes."""

    key: str
    operation: str
    value: object


class SheetEffect(Struct, frozen=True):
    name: str
    statuses: list[object]
    edits: list[Edit]
    transfers: bool
    """Whether an item's effect acts on the item's owner, and not on the item."""
    ours: bool

    @property
    def set_aside(self) -> bool:
        """Whether to ignore the effect, as the engine has its own rules for holds and for prone."""
        return self.ours or "prone" in self.statuses


def as_object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    """Return a value as a list. Foundry's forms may save one as an object with keys 0, 1, 2."""
    return value if isinstance(value, list) else list(as_object(value).values())


def _edit(change: dict[str, Any]) -> Edit:
    written = change.get("type") or change.get("mode")
    numbered = (name for mode, name in enumerate(_MODES) if written in (mode, str(mode)))
    operation = written if written in OPERATIONS else next(numbered, "custom")
    key = change.get("key")
    return Edit(key if isinstance(key, str) else "", operation, change.get("value"))


def _effect(data: dict[str, Any]) -> SheetEffect:
    changes = as_object(data.get("system")).get("changes") or data.get("changes")
    name = data.get("name")
    return SheetEffect(
        name=name if isinstance(name, str) else "",
        statuses=as_list(data.get("statuses")),
        edits=[_edit(as_object(change)) for change in as_list(changes)],
        transfers=data.get("transfer") is not False,
        ours=MODULE_ID in as_object(data.get("flags")),
    )


def enabled_effects(effects: object) -> list[SheetEffect]:
    if not effects:
        return []
    return [_effect(e) for e in as_list(effects) if isinstance(e, dict) and not e.get("disabled")]
