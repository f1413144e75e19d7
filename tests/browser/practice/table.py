"""Somebody at the bridge's own page."""

import json

from playwright.async_api import expect

from tests.browser.night import SCREENSHOTS, in_panel, labelled, reveal

DROP = """([files, clientX, clientY]) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  const drop = new DragEvent("drop", {dataTransfer, clientX, clientY, bubbles: true});
  document.querySelector("#map").dispatchEvent(drop);
}"""
PLACE = "({style}) => ['--x', '--y'].map((axis) => Number(style.getPropertyValue(axis)))"
COLUMNS = 10


class Table:
    def __init__(self, page):
        self.page = page
        self.panel, self.log, self.alert = map(page.locator, ("#panel", "#log", "#alert"))
        self.cards = page.locator(".gb-card")

    def token(self, name):
        return self.page.locator("#map").get_by_role("button", name=name)

    def icon(self, name, condition):
        return self.token(name).get_by_alt_text(condition, exact=True)

    async def place(self, name):
        return tuple(await self.token(name).evaluate(PLACE))

    async def face(self, who, target):
        await self.token(who).click()
        await self.token(target).click()

    async def use(self, *labels):
        """Buttons beside the map."""
        for label in labels:
            await labelled(self.page.locator("#table"), label).click()

    async def click(self, *labels):
        """Buttons in the panel."""
        for label in labels:
            await expect(self.page.locator(".gb-panel")).not_to_have_attribute("aria-busy", "true")
            await (await in_panel(self.panel, label)).click()

    async def point(self, x, y):
        """The middle of a square, in the window."""
        box = await self.page.locator("#map").bounding_box()
        size = box["width"] / COLUMNS
        return box["x"] + (x + 0.5) * size, box["y"] + (y + 0.5) * size

    async def click_square(self, x, y):
        await self.page.mouse.click(*await self.point(x, y))

    async def drag(self, name, x, y):
        await self.token(name).hover()
        await self.page.mouse.down()
        await self.page.mouse.move(*await self.point(x, y), steps=3)
        await self.page.mouse.up()

    async def drop(self, files, at=(1, 1)):
        """`files` has text or an actor for each name."""
        texts = [[n, f if isinstance(f, str) else json.dumps(f)] for n, f in files.items()]
        await self.page.evaluate(DROP, [texts, *await self.point(*at)])

    async def correct(self, name, field, value):
        await self.click(f"Sheet: {name}")
        await (await reveal(self.page.get_by_label(field, exact=True))).fill(value)
        await labelled(self.page.locator("#sheet"), "Save").click()

    async def screenshot(self, name):
        await self.page.screenshot(path=SCREENSHOTS / f"practice-{name}.png", animations="disabled")
