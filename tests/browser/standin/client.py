"""One user's tab, and all that a test does in it. The other half is `page/driver.js`."""

import asyncio
import json
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from playwright.async_api import (
    Browser,
    BrowserContext,
    ConsoleMessage,
    Locator,
    Page,
    async_playwright,
)

from .schema import Doc

if TYPE_CHECKING:
    from .world import World

_QUIET = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]


@asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    """The one on PATH, else Playwright's own. The sync API would break later async tests."""
    installed = shutil.which("chromium") or shutil.which("chromium-browser")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=installed, args=_QUIET)
        yield browser
        await browser.close()


class Client:
    """Each call first waits until the page has heard all that the server has sent so far."""

    def __init__(self, world: "World", page: Page) -> None:
        self.page = page
        self.errors: list[str] = []  # Console errors, uncaught exceptions and misuse of the API.
        self._world = world
        page.on("console", self._on_console)
        page.on("pageerror", lambda error: self._record(error.stack or error.message))

    @classmethod
    async def open(cls, world: "World", context: BrowserContext, url: str) -> Self:
        client = cls(world, await context.new_page())
        await client.page.goto(url)
        await client.settle()
        return client

    async def new_tab(self) -> Self:
        """The same user again, sharing this browser's localStorage."""
        return await self.open(self._world, self.page.context, self.page.url)

    async def reload(self) -> None:
        await self.page.reload()
        await self.settle()

    async def close(self) -> None:
        await self.page.close()

    async def settle(self) -> None:
        await self.run("() => {}")

    async def run(self, function: str, *args: object) -> Any:
        """Call a JavaScript function in the page, as a macro would, and return its result."""
        # The result comes as JSON, since Playwright's own copying would pry at strict objects.
        script = f"""async (args) => {{
            await (await standin).settle();
            return JSON.stringify(await ({function})(...args)) ?? "null";
        }}"""
        async with asyncio.timeout(30):  # Playwright would wait for ever on a stuck promise.
            return json.loads(await self.page.evaluate(script, list(args)))

    # The map.

    async def view(self, scene: str, level: str | None = None) -> None:
        await self._drive("view", scene, level)

    async def select(self, *tokens: str) -> None:
        """Select these and no others. Fails for a token that the user does not own."""
        await self._drive("select", tokens)

    async def target(self, *tokens: str) -> None:
        """Target these and no others. Fails for a token that the user cannot see."""
        await self._drive("target", tokens)

    async def open_hud(self, token: str) -> Locator:
        await self._drive("openHud", token)
        return self.page.locator("#token-hud")

    async def drag(self, token: str, col: float, row: float) -> bool:
        """Move a token as dropping it there does. False if anything stopped it on the way."""
        scene = token.partition(".Token.")[0]
        return await self._drive("drag", token, self._world.top_left(scene, col, row))

    async def walk(self, token: str, *spaces: tuple[float, float]) -> bool:
        """One drag, with a waypoint on each of these spaces."""
        scene = token.partition(".Token.")[0]
        return await self._drive("drag", token, [self._world.top_left(scene, *at) for at in spaces])

    async def teleport(self, token: str, col: float, row: float, **fields: Any) -> bool:
        """Displace a token, as a spell's macro does; `fields` are level and elevation."""
        place = self._world.top_left(token.partition(".Token.")[0], col, row)
        return await self._drive("teleport", token, place | fields)

    async def click_map(self, col: float, row: float, **options: Any) -> None:
        """Click the middle of a space with the real mouse; `options` are Playwright's."""
        corner = self._world.top_left(await self.run("() => canvas.scene.uuid"), col, row)
        point = await self._drive("onScreen", corner)
        await self.page.mouse.click(point["x"], point["y"], **options)

    async def icons(self, token: str) -> list[str]:
        """The statuses whose icons Foundry would draw, sorted; one shown twice is listed twice."""
        return await self._drive("icons", token)

    async def lines(self) -> list[Doc]:
        """The visible PIXI.Graphics segments, as {from: [x, y], to: [x, y], width, color}."""
        return await self._drive("lines")

    async def labels(self) -> list[str]:
        """The text of each visible PIXI.Text."""
        return await self._drive("labels")

    # The combat tracker.

    async def create_combat(self, *tokens: str, active: bool = True) -> str:
        """Make a combat that has not begun, and view it. The tokens take turns in this order."""
        return await self._drive("createCombat", tokens, active)

    async def view_combat(self, combat: str) -> None:
        await self._drive("viewCombat", combat)

    async def group(self, combat: str, name: str, *tokens: str) -> str:
        """Put these combatants in a group, as side initiative does."""
        return await self._drive("group", combat, name, tokens)

    async def set_defeated(self, combat: str, token: str, *, defeated: bool = True) -> None:
        """Set only the combatant's flag, and no status."""
        await self._drive("updateCombatant", combat, token, {"defeated": defeated})

    async def start_combat(self, combat: str) -> None:
        await self._drive("call", combat, "startCombat")

    async def next_turn(self, combat: str) -> None:
        await self._drive("call", combat, "nextTurn")

    async def next_round(self, combat: str) -> None:
        await self._drive("call", combat, "nextRound")

    async def previous_round(self, combat: str) -> None:
        await self._drive("call", combat, "previousRound")

    # Documents, written as this user, with pre-hooks and permissions.

    async def update(self, uuid: str, changes: Doc) -> None:
        await self._drive("call", uuid, "update", changes)

    async def update_actor(self, token: str, changes: Doc) -> None:
        await self._drive("callActor", token, "update", changes)

    async def set_status(self, token: str, status: str, *, active: bool = True) -> None:
        """Turn a status on or off by hand, as in the token HUD."""
        await self._drive("callActor", token, "toggleStatusEffect", status, {"active": active})

    async def delete(self, uuid: str) -> None:
        """Delete any document. Ending a combat is deleting it."""
        await self._drive("call", uuid, "delete")

    async def duplicate_scene(self, scene: str) -> str:
        """Return the copy, whose tokens keep their ids. Only `createScene` fires."""
        return await self._drive("duplicateScene", scene)

    async def import_actor(self, token: str, export: Doc) -> None:
        """Import Data over a linked token's actor. Items and effects are replaced with no hooks."""
        await self._drive("callActor", token, "importFromJSON", json.dumps(export))

    # Dice.

    async def configure_dice(self, **methods: str) -> None:
        """Set the user's own dice configuration, such as d20="manual"."""
        await self.run("(to) => game.settings.set('core', 'diceConfiguration', to)", methods)

    async def type_dice(self, *faces: int) -> None:
        """Fill in Foundry's dice window, and submit it."""
        window = self.page.locator(".roll-resolver")
        for at, face in enumerate(faces):
            await window.locator("input").nth(at).fill(str(face))
        await window.get_by_role("button", name="Submit Rolls").click()

    async def close_dice(self) -> None:
        await self.page.locator(".roll-resolver").get_by_label("Close Window").click()

    async def land_dice(self) -> None:
        """Let Dice So Nice's dice come to rest in this tab. Until then they roll on."""
        await self._drive("landDice")

    # The rest of the screen.

    async def detach(self, window_id: str) -> Page:
        """Move a window into a browser window of its own, as v14 can."""
        async with self.page.expect_popup() as popup:
            await self._drive("detach", window_id)
        return await popup.value

    async def chat_overflow(self) -> float:
        """Return how many pixels of the chat log are out of sight below its end."""
        return await self._drive("chatOverflow")

    async def notifications(self, level: str | None = None) -> list[str]:
        """The text of each one since the page loaded: all, or "info", "warning" or "error"."""
        shown = await self._drive("notifications")
        return [note["text"] for note in shown if level in (None, note["type"])]

    async def open_settings(self) -> Locator:
        await self._drive("openSettings")
        return self.page.locator("#settings-config")

    async def screenshot(self, path: Path) -> None:
        """The whole page, once the map has caught up and its icons have loaded."""
        await self._drive("finishPainting")
        await self.page.screenshot(path=path)

    async def _drive(self, action: str, *args: object) -> Any:
        return await self.run(f"async (...args) => (await standin).{action}(...args)", *args)

    def _on_console(self, message: ConsoleMessage) -> None:
        # Chromium itself logs each failed WebSocket, and no module can stop it.
        if message.type == "error" and not message.text.startswith("WebSocket connection to"):
            self._record(f"{message.text} ({message.location['url']})")

    def _record(self, error: str) -> None:
        self.errors.append(error)
        self._world.errors.append(error)
