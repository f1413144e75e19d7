"""A game night: a world in the stand-in, a real bridge, and people at their browsers."""

import asyncio
import inspect
import json
import re
from pathlib import Path

from playwright.async_api import expect

from tests.browser import actors

ID = "grapple-bridge"
SCREENSHOTS = Path(__file__).parents[2] / ".screenshots"
UNFOLD_AROUND = """(element) => {
    let fold = element.closest("summary")?.parentElement ?? element;
    while ((fold = fold.parentElement.closest("details"))) fold.open = true;
}"""

expect.set_options(timeout=10_000)


async def until(read, expected=True):
    """Wait for `read()` to give `expected`."""
    for _ in range(400):
        actual = read()
        actual = await actual if inspect.isawaitable(actual) else actual
        if actual == expected:
            return
        await asyncio.sleep(0.025)
    raise AssertionError(f"Waited for {expected!r}, but it is still {actual!r}")


def labelled(place, label):
    """The button of that name. A move's button also shows its odds."""
    return place.get_by_role("button", name=re.compile(rf"^{re.escape(label)}( [<>]?\d+%)?$"))


async def reveal(element):
    """Unfold whatever the element is folded away in, and return it."""
    await element.first.evaluate(UNFOLD_AROUND)
    return element


async def in_panel(panel, label):
    """Return the panel's button of that name, opening the DM's drawer if it is one of his tools."""
    if label.startswith(("Sheet: ", "Bogen: ", "Time passes", "Clear everything")):
        await reveal(panel.get_by_text(label, exact=True).and_(panel.locator("button")))
    return labelled(panel, label)


class Seat:
    """One browser tab. It also does all that the stand-in's client does."""

    def __init__(self, client):
        self._client = client
        self.panel = client.page.locator(f"#{ID}-panel")
        self.tray = client.page.locator(".gb-tray")
        self.cards = client.page.locator(".gb-card")
        self.offers = client.page.locator(".gb-offers")
        self.light = client.page.locator(".gb-status")

    def __getattr__(self, name):
        return getattr(self._client, name)

    async def face(self, who, target=None, *others):
        """Select, target, and have the panel open on them."""
        await self.select(who, *others)
        await self.target(*filter(None, [target]))
        await self.run(f"() => game.modules.get('{ID}').api.open()")

    async def click(self, label):
        await self.api("open")  # People, unlike tests, look at the panel before they click.
        await expect(self.panel.locator(".gb-panel")).not_to_have_attribute("aria-busy", "true")
        await (await in_panel(self.panel, label)).click()

    async def answer(self, label):
        await labelled(self.tray, label).click()

    async def unfold(self, summary):
        await (await reveal(self.panel.get_by_text(summary, exact=True))).click()

    async def api(self, method, *arguments):
        """The result, or the code and message that it was refused with."""
        script = f"""(...args) => Promise.resolve(game.modules.get('{ID}').api.{method}(...args))
            .catch(({{code, message}}) => ({{code, message}}))"""
        return await self.run(script, *arguments)

    async def conditions(self, token):
        return sorted(status.removeprefix(f"{ID}-") for status in await self.icons(token))

    async def shows(self, token, *conditions):
        await until(lambda: self.conditions(token), sorted(conditions))

    async def told(self, words):
        async def heard():
            return any(words in note for note in await self.notifications())

        await until(heard)

    async def picture(self, name):
        await self.screenshot(SCREENSHOTS / f"{name}.png")


class Night:
    """Brand, whom Alice plays, stands beside a bugbear. Nobody has logged in yet."""

    def __init__(self, browser, world, bridge, grid="square", bugbear=None, brand=None):
        self.browser, self.world, self.bridge = browser, world, bridge
        self.users = {"Dungeon Master": world.add_user("Dungeon Master", "gamemaster")}
        self.scene = world.add_scene(grid)
        self.brand = self.add(brand or actors.hero("Brand"), 8, 5, owner="Alice")
        self.bugbear_actor = world.add_actor(bugbear or actors.monster("Bugbear"))
        self.bugbear = world.add_token(self.scene, self.bugbear_actor, 9, 5, linked=False)

    def user(self, name, role="player"):
        if name not in self.users:
            self.users[name] = self.world.add_user(name, role)
        return self.users[name]

    def add(self, actor, col, row, owner=None, **fields):
        uuid = self.world.add_actor(actor, owner and self.user(owner))
        return self.world.add_token(self.scene, uuid, col, row, **fields)

    def choose(self, **settings):
        for key, value in settings.items():
            self.world.set_setting(f"{ID}.{key}", value)

    async def player(self, name="Alice", **options):
        return Seat(await self.world.join(self.browser, self.user(name), **options))

    async def gm(self, name="Dungeon Master", *, paired=True, **options):
        settings = {f"{ID}.address": self.bridge.address}
        if paired:
            settings[f"{ID}.pairing"] = self.bridge.new_token()
        user = self.user(name, "assistant")
        seat = Seat(await self.world.join(self.browser, user, client_settings=settings, **options))
        if paired:
            await expect(seat.light).to_have_text("Grapple: connected")
            await until(lambda: self.world.setting(f"{ID}.board") is not None)
        return seat

    def hp(self, token):
        return self.world.actor(token)["system"]["hp"]["value"]

    def place(self, token):
        stored = self.world.get(token)
        return stored["x"] / 100, stored["y"] / 100

    def delivered(self):
        return json.loads(self.world.setting(f"{ID}.table"))["delivered"]

    def card_count(self):
        return len(self.world.data["messages"])

    async def set_hold(self, gm, who, target, position="Grabbed", part=None):
        """By the DM's own form."""
        posted = self.card_count()
        await gm.face(who, target)
        form = gm.panel.locator(".gb-drawer details", has_text="Set a hold by hand")
        await expect(form).not_to_have_attribute("hidden", "")
        await reveal(form.locator("button"))
        if part:
            await form.get_by_label("Body part").fill(part)
        else:
            await form.get_by_label("Position").select_option(label=position)
        await gm.click("Set the hold")
        await until(self.card_count, posted + 1)
        await until(lambda: self._holding(gm, who, target))

    async def _holding(self, gm, who, target):
        return target in (await gm.api("status", who))["holding"]

    async def combat(self, gm, *tokens):
        combat = await gm.create_combat(*(tokens or (self.brand, self.bugbear)))
        await gm.start_combat(combat)
        return combat
