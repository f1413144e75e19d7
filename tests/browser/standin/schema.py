"""The fields of each kind of document, and what a valid one looks like.

Foundry drops an unknown field in silence. Here it is refused, so that the mistake shows.
"""

import random
import re
import string
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

Doc = dict[str, Any]

COLLECTIONS = {
    "ActiveEffect": "effects", "Actor": "actors", "ChatMessage": "messages", "Combat": "combats",
    "Combatant": "combatants", "Item": "items", "Scene": "scenes", "Setting": "settings",
    "Token": "tokens", "User": "users", "Wall": "walls", "CombatantGroup": "groups",
    "Level": "levels", "Region": "regions",
}  # fmt: skip
WORLD_TYPES = ["User", "Setting", "Actor", "Scene", "Combat", "ChatMessage"]
_STATS: Doc = {"createdTime": None, "modifiedTime": None, "lastModifiedBy": None}
EMBEDDED = {
    "Actor": ["Item", "ActiveEffect"],
    "Item": ["ActiveEffect"],
    "Scene": ["Token", "Wall", "Region", "Level"],
    "Combat": ["Combatant", "CombatantGroup"],
}
GROUND = "defaultLevel0000"  # The level that every scene of v14 begins with.

_SHEET = {
    "name": "", "type": "", "img": None, "system": {}, "effects": [], "ownership": {"default": 0},
}  # fmt: skip
_FIELDS: dict[str, Doc] = {
    "Actor": {**_SHEET, "items": [], "prototypeToken": {}},
    "Item": _SHEET,
    "ActiveEffect": {
        "name": "", "type": "base", "img": None, "system": {}, "description": "", "origin": None,
        "disabled": False, "transfer": True, "statuses": [], "duration": {},
    },
    "Scene": {
        "name": "", "active": False, "navigation": True, "width": 4000, "height": 3000,
        "padding": 0.25, "regions": [], "_stats": {"duplicateSource": None},
        "grid": {"type": 1, "size": 100, "distance": 5, "units": "ft"}, "tokens": [], "walls": [],
    },
    "Token": {
        "name": "", "actorId": None, "actorLink": False, "delta": {}, "hidden": False, "x": 0,
        "y": 0, "elevation": 0, "width": 1, "height": 1, "bar1": {"attribute": None},
        "texture": {"src": None}, "disposition": -1, "displayName": 0, "locked": False,
    },
    "Wall": {"c": [], "move": 20, "door": 0, "ds": 0},
    "Region": {
        "name": "", "shapes": [], "elevation": {"bottom": None, "top": None}, "behaviors": [],
    },
    "Level": {"name": "", "elevation": {"bottom": 0, "top": 20}, "visibility": {"levels": []}},
    "Combat": {
        "scene": None, "active": False, "round": 0, "turn": None, "combatants": [], "groups": [],
    },
    "Combatant": {
        "tokenId": None, "sceneId": None, "actorId": None, "defeated": False, "hidden": False,
        "initiative": None, "group": None,
    },
    "CombatantGroup": {"name": "", "initiative": None},
    "ChatMessage": {
        "author": None, "content": "", "whisper": [], "rolls": [],
        "type": "base", "system": {}, "flavor": "", "blind": False, "timestamp": 0,
        "speaker": {"scene": None, "actor": None, "token": None},
        "_stats": _STATS,
    },
    "Setting": {"key": "", "value": "null"},
    "User": {"name": "", "role": 1, "character": None, "_stats": _STATS},
}  # fmt: skip
_EFFECT_FIELDS: dict[int, Doc] = {
    13: {"changes": []},
    14: {"system": {"changes": []}, "showIcon": 1},
}

# By v13's mode number; v14 names them, and adds "subtract".
_MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"]
_ID = re.compile(r"[A-Za-z0-9]{16}")
_UUID = re.compile(rf"(Compendium\.[\w-]+\.[\w-]+\.)?([A-Za-z]+\.{_ID.pattern}\.?)+")
_IMAGE = re.compile(r".+\.(apng|avif|bmp|gif|jpe?g|png|svg|tiff|webp)", re.IGNORECASE)


class RefusedError(Exception):
    """Foundry's server would not do this."""


def new_id() -> str:
    return "".join(random.choices(string.ascii_letters + string.digits, k=16))


def merge(base: Doc, changes: Doc) -> Doc:
    """Objects merge, so a key that is left out survives; arrays are replaced whole."""
    merged = dict(base)
    for key, value in changes.items():
        if key.startswith("-="):
            merged.pop(key[2:], None)
        elif isinstance(value, dict):
            old = merged.get(key)
            merged[key] = merge(old if isinstance(old, dict) else {}, value)
        else:
            merged[key] = value
    return merged


def diff(base: Doc, changes: Doc) -> Doc:
    """The part of `changes` that would change `base`."""
    changed = {}
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            if inner := diff(base[key], value):
                changed[key] = inner
        elif key not in base or base[key] != value:
            changed[key] = value
    return changed


class Schema:
    """The documents of one generation of Foundry, under one game system."""

    def __init__(self, generation: int, actor_types: list[str]) -> None:
        self.generation = generation
        self.actor_types = actor_types
        self.defaults = {kind: {"_id": None, "flags": {}, **own} for kind, own in _FIELDS.items()}
        self.defaults["ActiveEffect"] |= _EFFECT_FIELDS[generation]
        if generation >= 14:
            self.defaults["Wall"]["levels"] = []
            self.defaults["Region"]["levels"] = []
            self.defaults["Token"] |= {"level": GROUND, "depth": 1}
            self.defaults["Scene"]["levels"] = [{"_id": GROUND, "name": "Ground"}]

    def complete(self, kind: str, data: Doc) -> Doc:
        """A whole, valid document made from `data`."""
        doc = deepcopy(merge(self.defaults[kind], data))
        doc["_id"] = doc["_id"] or new_id()
        if problem := next(self._problems(kind, doc), None):
            raise RefusedError(f"{kind} validation failed: {problem}")
        for child in EMBEDDED.get(kind, []):
            if (field := COLLECTIONS[child]) in doc:
                doc[field] = [self.complete(child, entry) for entry in doc[field]]
        return doc

    def migrate(self, kind: str, export: Doc) -> Doc:
        """An exported document as this generation would import it."""
        doc = {key: value for key, value in export.items() if key in self.defaults[kind]}
        if kind == "ActiveEffect" and self.generation >= 14 and "changes" in export:
            changes = [
                {"key": old["key"], "type": _MODES[old["mode"]], "value": old["value"]}
                for old in export["changes"]
            ]
            doc["system"] = {"changes": changes}
        for child in EMBEDDED.get(kind, []):
            field = COLLECTIONS[child]
            doc[field] = [self.migrate(child, entry) for entry in doc.get(field, [])]
        return doc

    def _problems(self, kind: str, doc: Doc) -> Iterator[str]:
        for key in doc.keys() - self.defaults[kind].keys():
            yield f"the stand-in knows no field {key!r} in v{self.generation}"
        if not _ID.fullmatch(doc["_id"]):
            yield "_id must be 16 letters or digits"
        if not _ID.fullmatch(doc.get("level", GROUND)):
            yield "level must be the id of a Level"
        if "name" in doc and kind != "Token" and not (doc["name"] or "").strip():
            yield "name may not be blank"
        if doc.get("img") and not _IMAGE.fullmatch(doc["img"]):
            yield "img does not have a valid file extension"
        if kind == "Actor" and doc["type"] not in self.actor_types:
            yield f"{doc['type']!r} is not a type of this game system"
        if kind == "ActiveEffect":
            if not all(status and isinstance(status, str) for status in doc["statuses"]):
                yield "each status must be a string"
            yield from (_v14_effect if self.generation >= 14 else _v13_effect)(doc)


def _v13_effect(effect: Doc) -> Iterator[str]:
    if "changes" in effect["system"]:
        yield "v13 keeps changes at the root, not in system"
    for change in effect["changes"]:
        if change.keys() - {"key", "mode", "value", "priority"}:
            yield f"a v13 change is {{key, mode, value, priority}}, not {change}"
        if change.get("mode") not in range(len(_MODES)):
            yield f"no such mode in {change}"


def _v14_effect(effect: Doc) -> Iterator[str]:
    if effect["origin"] and not _UUID.fullmatch(effect["origin"]):
        yield "origin must be a UUID"
    if effect["showIcon"] not in (0, 1, 2):
        yield "showIcon must be 0, 1 or 2"
    for change in effect["system"]["changes"]:
        if change.keys() - {"key", "type", "value", "phase", "priority"}:
            yield f"a v14 change is {{key, type, value, phase, priority}}, not {change}"
        if change.get("type") not in (*_MODES, "subtract"):
            yield f"no such type in {change}"
        if change.get("phase", "initial") not in ("initial", "final"):
            yield f"no such phase in {change}"
