"""A world's documents: finding them by UUID, who may write them, and writing them."""

import json
import time
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Literal

from .schema import COLLECTIONS, WORLD_TYPES, Doc, RefusedError, Schema, diff, merge

ROLES = {"player": 1, "trusted": 2, "assistant": 3, "gamemaster": 4}
# The least role that has each permission, until the setting core.permissions lists the roles.
PERMISSIONS = {
    "ACTOR_CREATE": 3, "MANUAL_ROLLS": 2, "MESSAGE_WHISPER": 1, "QUERY_USER": 1,
    "SETTINGS_MODIFY": 3, "TOKEN_CREATE": 3, "TOKEN_DELETE": 3, "WALL_DOORS": 1,
}  # fmt: skip
OWNER = 3
_OVERLAID = ("items", "effects")


@dataclass(frozen=True)
class Write:
    """One operation on documents of one type under one parent."""

    action: Literal["create", "update", "delete"]
    type: str
    data: list[Doc]  # New documents; changes, each with its `_id`; or only the `_id`s.
    parent: str | None = None
    options: Doc = field(default_factory=dict)
    user: str | None = None

    def uuid(self, entry: Doc) -> str:
        return ".".join(filter(None, [self.parent, self.type, entry["_id"]]))


class Store:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.data: dict[str, list[Doc]] = {COLLECTIONS[kind]: [] for kind in WORLD_TYPES}

    def get(self, uuid: str) -> Doc:
        return self._walk(self.data, uuid.split("."))

    def actor_of(self, token: Doc) -> Doc:
        """The world's actor for a linked token; else a copy of it, overlaid with the delta."""
        base, delta = self.get(f"Actor.{token['actorId']}"), token["delta"]
        if token["actorLink"]:
            return base
        actor = merge(base, delta)
        for name in _OVERLAID:
            by_id = {doc["_id"]: doc for doc in base[name] + delta.get(name, [])}
            actor[name] = [doc for doc in by_id.values() if "_tombstone" not in doc]
        return deepcopy(actor)

    def authorize(self, write: Write) -> None:
        user = self.get(f"User.{write.user}")
        if write.type == "Setting":
            allowed = self._can(user, "SETTINGS_MODIFY")
        else:
            is_gm = user["role"] >= ROLES["assistant"]
            allowed = is_gm or all(self._player_may(write, entry) for entry in write.data)
        if not allowed:
            raise RefusedError(f"{user['name']} lacks permission to {write.action} {write.type}")

    def apply(self, write: Write) -> list[Doc]:
        """Make the whole write or none of it. Returns its entries as they took effect."""
        path = write.parent.split(".") if write.parent else []
        if "Token" not in path:
            return self._edit(self._walk(self.data, path), write)
        token = self._walk(self.data, path[:4])
        holder = {"actors": [self.actor_of(token)]}
        done = self._edit(self._walk(holder, path[4:]), write)
        self._keep_delta(token, holder["actors"][0], done if write.type == "Actor" else [])
        return done

    def roots(self, write: Write) -> list[tuple[str, str, Doc | None]]:
        """The type, id and present state of each top-level document that a write touched."""
        roots = []
        for kind, doc_id in {tuple(write.uuid(e).split(".")[:2]): None for e in write.data}:
            roots.append((kind, doc_id, _find(self.data[COLLECTIONS[kind]], doc_id)))
        return roots

    def setting(self, key: str) -> Doc | None:
        return next((stored for stored in self.data["settings"] if stored["key"] == key), None)

    def _can(self, user: Doc, permission: str) -> bool:
        stored = self.setting("core.permissions")
        roles = json.loads(stored["value"]).get(permission) if stored else None
        return user["role"] in roles if roles else user["role"] >= PERMISSIONS[permission]

    def _walk(self, node: Doc, path: list[str]) -> Doc:
        for kind, doc_id in zip(path[::2], path[1::2], strict=True):
            docs = [self.actor_of(node)] if "delta" in node else node[COLLECTIONS[kind]]
            node = _need(docs, kind, doc_id)
        return node

    def _edit(self, parent: Doc, write: Write) -> list[Doc]:
        docs, done = list(parent[COLLECTIONS[write.type]]), []
        for entry in write.data:
            if write.action == "create":
                kept = entry if write.options.get("keepId") else entry | {"_id": None}
                doc = self.schema.complete(write.type, _stamped(kept, write))
                if _find(docs, doc["_id"]):
                    raise RefusedError(f"The _id {doc['_id']} already exists among {write.type}s")
                if write.type == "Scene" and not any(scene["active"] for scene in docs):
                    doc["active"] = True  # Foundry activates a new scene if none is active.
                docs.append(doc)
                done.append(deepcopy(doc))
                continue
            doc = _need(docs, write.type, entry["_id"])
            if write.action == "delete":
                docs.remove(doc)
                done.append(entry)
            elif write.options.get("recursive") is False:
                docs[docs.index(doc)] = self.schema.complete(write.type, doc | entry)
                done.append(entry)
            elif changed := diff(doc, entry):
                changed = _stamped(changed, write)
                docs[docs.index(doc)] = self.schema.complete(write.type, merge(doc, changed))
                done.append(changed | {"_id": doc["_id"]})
        parent[COLLECTIONS[write.type]] = docs
        return done

    def _keep_delta(self, token: Doc, actor: Doc, updates: list[Doc]) -> None:
        base = self.get(f"Actor.{token['actorId']}")
        for changed in updates:
            token["delta"] = merge(token["delta"], changed | {"-=_id": None})
        for name in _OVERLAID:
            own = [doc for doc in actor[name] if doc not in base[name]]
            gone = [doc["_id"] for doc in base[name] if not _find(actor[name], doc["_id"])]
            token["delta"][name] = own + [{"_id": doc_id, "_tombstone": True} for doc_id in gone]

    def _player_may(self, write: Write, entry: Doc) -> bool:
        match write.type, write.action:
            case "ChatMessage", "create":
                return entry.get("author") == write.user
            case "ChatMessage", _:
                return self.get(write.uuid(entry))["author"] == write.user
            case "Combat", "update":
                return entry.keys() <= {"_id", "round", "turn"}
            case "Wall", "update":
                states = {entry.get("ds"), self.get(write.uuid(entry))["ds"]}
                swings = entry.keys() == {"_id", "ds"} and states <= {0, 1}
                return swings and self._can(self.get(f"User.{write.user}"), "WALL_DOORS")
            case (("Actor" | "Token"), "update"):
                return self._owns(write.user, write.uuid(entry))
            case (("Item" | "ActiveEffect"), _):
                return self._owns(write.user, write.parent or "")
        return False

    def _owns(self, user: str | None, uuid: str) -> bool:
        path = uuid.split(".")
        if "Token" in path:
            actor = self.actor_of(self._walk(self.data, path[:4]))
        else:
            actor = self._walk(self.data, path[:2])
        return actor["ownership"].get(user, actor["ownership"]["default"]) == OWNER


def _stamped(entry: Doc, write: Write) -> Doc:
    """Add the `_stats`. Unlike a message's `timestamp`, they go by the server's clock."""
    if write.type not in ("ChatMessage", "User"):
        return entry
    now = round(time.time() * 1000)
    created = {"createdTime": now} if write.action == "create" else {}
    return entry | {"_stats": created | {"modifiedTime": now, "lastModifiedBy": write.user}}


def _find(docs: list[Doc], doc_id: str) -> Doc | None:
    return next((doc for doc in docs if doc["_id"] == doc_id), None)


def _need(docs: list[Doc], kind: str, doc_id: str) -> Doc:
    if doc := _find(docs, doc_id):
        return doc
    raise RefusedError(f'{kind} "{doc_id}" does not exist!')
