"""One running world, and all that a test does to it from the server's side."""

import json
import math
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.async_api import Browser, BrowserContext
from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from . import files
from .client import Client
from .hub import Hub, Trap
from .schema import GROUND, Doc, Schema
from .store import OWNER, PERMISSIONS, ROLES, Store, Write

MODULE_DIR = Path(__file__).parents[3] / "foundry-module"
_GRID_TYPES = {"gridless": 0, "square": 1, "hex": 2}
_SYSTEM_SETTINGS = {"ose": {"ascendingAC": False}}

Theme = Literal["dark", "light"]
Corner = tuple[float, float]  # (col, row)
Matcher = Callable[[Write], bool]


class World:
    """An async context manager. Users are named by id, and all other documents by UUID.

    `status_shape` is the shape of `CONFIG.statusEffects`, by default core's for the generation.
    With `replaces_statuses` the game system swaps that list for a fresh one in `ready`.
    No public source says whether `preUpdateToken` is shown where a dragged token is going, so
    `move_hooks` lists the pre-hooks that are.
    """

    def __init__(
        self,
        generation: int = 13,
        system: str = "ose",
        *,
        system_settings: Doc | None = None,
        status_shape: Literal["array", "proxy", "object"] | None = None,
        replaces_statuses: bool = False,
        dice_so_nice: bool = False,
        move_hooks: tuple[str, ...] = ("preMoveToken", "preUpdateToken"),
        module_dir: Path = MODULE_DIR,
        world_id: str = "test-world",
    ) -> None:
        self.id = world_id  # A change shows in each page that loads afterwards.
        self.errors: list[str] = []  # From every tab, open or closed.
        self.install(module_dir)
        self._system = {
            "id": system,
            "settings": _SYSTEM_SETTINGS.get(system, {}) | (system_settings or {}),
            "statusShape": status_shape or ("proxy" if generation >= 14 else "array"),
            "replacesStatuses": replaces_statuses,
        }
        self._variant = {"diceSoNice": dice_so_nice, "moveHooks": move_hooks}
        self._schema = Schema(generation, actor_types=["character"])
        self._store = Store(self._schema)
        self._hub = Hub(self._store, self._manifest, self._describe)
        self._browsers: list[BrowserContext] = []

    async def __aenter__(self) -> Self:
        self._server = await serve(
            self._connect, "127.0.0.1", 0, process_request=self._http, compression=None
        )
        self.origin = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        for context in self._browsers:
            await context.close()
        self._server.close()
        await self._server.wait_closed()

    def install(self, module_dir: Path) -> None:
        """Serve this version of the module to each page that loads from now on."""
        self._module_dir = module_dir
        self._manifest = json.loads((module_dir / "module.json").read_text(encoding="utf-8"))

    async def join(
        self,
        browser: Browser,
        user: str,
        *,
        client_settings: Doc | None = None,
        theme: Theme = "dark",
        chat_theme: Theme = "light",  # Foundry is thought to keep chat light under either theme.
        scene: str | None = None,
        canvas: bool = True,
        clock: float = 0,  # Seconds by which this computer is fast, or slow if negative.
    ) -> Client:
        """Log in from a browser of the user's own, and wait until the game is ready."""
        context = await browser.new_context(viewport={"width": 1280, "height": 800})
        self._browsers.append(context)
        context.set_default_timeout(15_000)
        stored = {"core.noCanvas": not canvas, **(client_settings or {})}
        await context.add_init_script(
            # Only once, so that a reload keeps what the module has stored or cleared since.
            f"""if (location.origin === "{self.origin}" && !localStorage.length)
              for (const [key, value] of Object.entries({json.dumps(stored)}))
                localStorage.setItem(key, JSON.stringify(value));"""
        )
        looks = {"theme": theme, "chat": chat_theme, "scene": scene or ""}
        query = urlencode({"user": user, "clock": clock} | looks)
        return await Client.open(self, context, f"{self.origin}{files.PREFIX}game?{query}")

    # Setting the table. Open pages hear of each change as the first GM's doing.

    def add_user(self, name: str, role: str = "player") -> str:
        return _id(self.create("User", {"name": name, "role": ROLES[role]}))

    def add_actor(self, export: Doc, owner: str | None = None) -> str:
        """Import an actor. A player's first one becomes `game.user.character`."""
        if export["type"] not in self._schema.actor_types:
            self._schema.actor_types.append(export["type"])
        ownership = {"default": 0} | ({owner: OWNER} if owner else {})
        uuid = self.create(
            "Actor", self._schema.migrate("Actor", export) | {"ownership": ownership}
        )
        if owner and not self.get(f"User.{owner}")["character"]:
            self.update(f"User.{owner}", {"character": _id(uuid)})
        return uuid

    def add_scene(
        self,
        grid: Literal["square", "hex", "gridless"] = "square",
        *,
        name: str = "Arena",
        cols: int = 14,
        rows: int = 11,
        size: int = 100,
        distance: float = 5,
    ) -> str:
        """The first scene is the active one, which pages view unless told otherwise."""
        scene = {"name": name, "width": cols * size, "height": rows * size, "padding": 0}
        layout = {"type": _GRID_TYPES[grid], "size": size, "distance": distance}
        return self.create("Scene", scene | {"grid": layout, "active": not self.data["scenes"]})

    def add_token(
        self,
        scene: str,
        actor: str | None,
        col: float,
        row: float,
        *,
        linked: bool | None = None,
        **fields: Any,
    ) -> str:
        """Place a token. Characters are linked; `fields` are name, hidden, width and the like."""
        source = self.get(actor) if actor else {"_id": None, "name": "Nobody", "type": None}
        prototype = source.get("prototypeToken", {})
        width = fields.get("width", prototype.get("width", 1))
        token = {
            "name": source["name"],
            "actorId": source["_id"],
            "actorLink": source["type"] == "character" if linked is None else linked,
            "width": width,
            "height": width,
            "bar1": prototype.get("bar1", {"attribute": "hp"}),
            "disposition": prototype.get("disposition", 1 if source["type"] == "character" else -1),
            **({"depth": width} if self._schema.generation >= 14 else {}),
        }
        return self.create("Token", token | self.top_left(scene, col, row) | fields, scene)

    def add_wall(self, scene: str, start: Corner, end: Corner, **fields: Any) -> str:
        """A wall between two (col, row) corners of a square grid; `fields` are move, door, ds."""
        size = self.get(scene)["grid"]["size"]
        return self.create(
            "Wall", {"c": [round(n * size) for n in (*start, *end)], **fields}, scene
        )

    def add_door(self, scene: str, start: Corner, end: Corner, *, is_open: bool = True) -> str:
        return self.add_wall(scene, start, end, door=1, ds=int(is_open))

    def set_door(self, door: str, *, is_open: bool) -> None:
        self.update(door, {"ds": int(is_open)})

    def add_level(
        self, scene: str, name: str, bottom: float, top: float, *, floor: bool = True
    ) -> str:
        """Add a level of v14, and return its id. A `floor` is a surface under the whole of it."""
        heights = {"bottom": bottom, "top": top}
        level = _id(self.create("Level", {"name": name, "elevation": heights}, scene))
        if floor:
            self.add_surface(scene, (0, 0), (1000, 1000), bottom, levels=[GROUND, level])
        return level

    def add_region(
        self, scene: str, start: Corner, end: Corner, *behaviors: Doc, **fields: Any
    ) -> str:
        """Add a rectangle between two corners. With no `behaviors` it is a trap: see `entered`."""
        size = self.get(scene)["grid"]["size"]
        x, y, right, bottom = (n * size for n in (*start, *end))
        shape = {"type": "rectangle", "x": x, "y": y, "width": right - x, "height": bottom - y}
        acts = list(behaviors) or [{"type": "executeScript", "system": {}}]
        region = {"name": "Region", "shapes": [shape], "behaviors": acts}
        return self.create("Region", region | fields, scene)

    def add_surface(
        self, scene: str, start: Corner, end: Corner, elevation: float, **fields: Any
    ) -> str:
        surface = {"type": "defineSurface", "system": {"placement": "bottom", "move": True}}
        heights = {"bottom": elevation, "top": None}
        return self.add_region(scene, start, end, surface, elevation=heights, **fields)

    def add_teleport(
        self, scene: str, space: Corner, to_scene: str, to_space: Corner, **to_fields: Any
    ) -> str:
        """Make a space send whoever walks onto it to another, on this scene or not."""
        (col, row), (to_col, to_row) = space, to_space
        arrival = self.add_region(to_scene, to_space, (to_col + 1, to_row + 1), **to_fields)
        teleport = {"type": "teleportToken", "system": {"destination": arrival}}
        return self.add_region(scene, space, (col + 1, row + 1), teleport)

    def send_to_scene(self, token: str, scene: str, col: float, row: float) -> str:
        """Do what stairs to another scene do, and return the new token."""
        return self._hub.send_to_scene(token, scene, self.top_left(scene, col, row))

    def add_effect(self, token: str, adds: dict[str, float], **fields: Any) -> str:
        """Give a token's actor an effect that adds a number to each of these keys."""
        changes = [{"key": key, "mode": 2, "value": str(value)} for key, value in adds.items()]
        effect = self._schema.migrate("ActiveEffect", {"name": "Blessing", "changes": changes})
        return self.create("ActiveEffect", effect | fields, self.actor_uuid(token))

    def set_owner(self, token: str, owner: str | None) -> None:
        """Give a token's actor in the world to this user alone."""
        actor = f"Actor.{self.get(token)['actorId']}"
        nobody = dict.fromkeys(self.get(actor)["ownership"], 0)
        self.update(actor, {"ownership": nobody | ({owner: OWNER} if owner else {})})

    def permit(self, permission: str, *roles: str) -> None:
        """Give a permission, such as SETTINGS_MODIFY, to these roles and no others."""
        given = {permission: [ROLES[role] for role in roles]}
        self.set_setting("core.permissions", (self.setting("core.permissions") or {}) | given)

    def pause(self, *, paused: bool = True) -> None:
        self._hub.pause(paused=paused, user=self._hub.first_gm())

    def set_setting(self, key: str, value: object) -> None:
        """Set a world setting, named "namespace.key"."""
        change = {"key": key, "value": json.dumps(value)}
        if stored := self._store.setting(key):
            self.update(f"Setting.{stored['_id']}", change)
        else:
            self.create("Setting", change)

    def create(self, kind: str, data: Doc, parent: str | None = None) -> str:
        return self._hub.commit(Write("create", kind, [data], parent, user=self._hub.first_gm()))[0]

    def update(self, uuid: str, changes: Doc) -> None:
        """`changes` is nested, with no dotted keys. No page's pre-hook can veto this."""
        self._write_to(uuid, "update", changes)

    def delete(self, uuid: str) -> None:
        self._write_to(uuid, "delete", {})

    # Looking.

    @property
    def data(self) -> dict[str, list[Doc]]:
        """The stored users, settings, actors, scenes, combats and messages."""
        return self._store.data

    def get(self, uuid: str) -> Doc:
        return deepcopy(self._store.get(uuid))

    def actor(self, token: str) -> Doc:
        """The stored state of a token's actor, linked or not."""
        return deepcopy(self._store.actor_of(self._store.get(token)))

    def actor_uuid(self, token: str) -> str:
        stored = self._store.get(token)
        return f"{'' if stored['actorLink'] else token + '.'}Actor.{stored['actorId']}"

    @property
    def paused(self) -> bool:
        return self._hub.paused

    @property
    def entered(self) -> list[tuple[str, str]]:
        """Each token that has walked into a region, with that region."""
        return self._hub.entered

    @property
    def in_flight(self) -> int:
        """How many slow writes, and messages behind them, have yet to reach the server."""
        return self._hub.in_flight

    def setting(self, key: str) -> Any:
        stored = self._store.setting(key)
        return json.loads(stored["value"]) if stored else None

    def sent_to(self, user: str) -> list[Doc]:
        """Each write (`kind` "write") and module message ("emit") that reached the user's tabs."""
        return self._hub.sent[user]

    def top_left(self, scene: str, col: float, row: float) -> dict[str, int]:
        """Where a token in that space stands, in pixels."""
        grid = self._store.get(scene)["grid"]
        if grid["type"] == _GRID_TYPES["hex"]:
            col, row = col + row % 2 / 2, row * math.sqrt(3) / 2
        return {"x": round(col * grid["size"]), "y": round(row * grid["size"])}

    # Mishaps. Each trap catches one write from a page, the next that matches.

    def slow_writes(self, seconds: float = 0.08) -> None:
        """Delay every write from a page from now on, as on a hosted Foundry."""
        self._hub.delay = seconds

    def snapshot(self) -> dict[str, list[Doc]]:
        return deepcopy(self.data)

    def restore(self, snapshot: dict[str, list[Doc]]) -> None:
        """Put a backup in place. Pages are not told, so close them first or reload them."""
        self._store.data = deepcopy(snapshot)

    def reject(self, matches: Matcher) -> Trap:
        """Fail the write without applying it."""
        return self._lay(Trap("reject", matches))

    def fail_reply(self, matches: Matcher) -> Trap:
        """Apply the write, yet tell its sender that it failed."""
        return self._lay(Trap("fail_reply", matches))

    def hold_reply(self, matches: Matcher) -> Trap:
        """Apply the write, and keep its sender waiting until `release()`."""
        return self._lay(Trap("hold_reply", matches))

    def _lay(self, trap: Trap) -> Trap:
        self._hub.traps.append(trap)
        return trap

    def _write_to(self, uuid: str, action: Literal["update", "delete"], changes: Doc) -> None:
        *parent, kind, doc_id = uuid.split(".")
        data = [changes | {"_id": doc_id}]
        self._hub.commit(
            Write(action, kind, data, ".".join(parent) or None, user=self._hub.first_gm())
        )

    def _describe(self) -> Doc:
        return {
            "worldId": self.id,
            "generation": self._schema.generation,
            "defaults": self._schema.defaults,
            "system": self._system | {"actorTypes": self._schema.actor_types},
            "manifest": self._manifest,
            "permissions": PERMISSIONS,
            **self._variant,
        }

    def _http(self, _: ServerConnection, request: Request) -> Response | None:
        path = urlsplit(request.path).path
        if path == f"{files.PREFIX}socket":
            return None
        return files.respond(path, self._manifest["id"], self._module_dir)

    async def _connect(self, tab: ServerConnection) -> None:
        assert tab.request
        await self._hub.serve(tab, parse_qs(urlsplit(tab.request.path).query)["user"][0])


def _id(uuid: str) -> str:
    return uuid.rpartition(".")[2]
