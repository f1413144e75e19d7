"""One night's table: its cast, the two browsers, and how to get a still picture of it."""

import asyncio
import json

from tests.browser import actors
from tests.browser.night import ID, Night
from tests.browser.soak.picture import COLS, ROWS, SPACE, Card, Figure, Floor, Picture
from tests.browser.standin import GROUND
from tests.support import monsters

HP = 30

# `ask` is what every button calls. The macro API covers plain moves only.
_CLIENT = f'await import(new URL("modules/{ID}/scripts/link/bridge-client.js", location))'
_ASK = f"""async (...commands) => {{
    const {{ask}} = {_CLIENT};
    const refusal = ({{code = "crash", message}}) => ({{code, message}});
    return Promise.all(commands.map((command) => ask(command).catch(refusal)));
}}"""
_SCREEN = f"""async (tokens) => {{
    const [{{myPrompts}}, driver] = [{_CLIENT}, await standin];
    const seen = (uuid) => ({{
        hp: game.scenes.contents[0].tokens.get(uuid.split(".").at(-1)).actor.system.hp.value,
        icons: driver.icons(uuid),
        ...game.modules.get("{ID}").api.status(uuid),
    }});
    const log = [...document.querySelectorAll(".chat-log > [data-message-id]")];
    return {{
        tokens: Object.fromEntries(tokens.map((uuid) => [uuid, seen(uuid)])),
        cards: Object.fromEntries(log.map((each) => [each.dataset.messageId, each.textContent])),
        undone: log.filter((each) => each.querySelector(".gb-undone"))
            .map((each) => each.dataset.messageId),
        prompts: myPrompts(),
        notes: driver.notifications(),
    }};
}}"""
# One call, since a call into a page costs more than the work in it.
_MENUS_AND_SCREEN = f"""async (tokens) => [
    await ({_ASK})(...tokens.map((who) => ({{type: "look", who}}))), await ({_SCREEN})(tokens),
]"""
# Nobody looks, and drawing is most of a browser's work.
_UNDRAWN = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("body { display: none !important }");
    document.adoptedStyleSheets = [sheet];
}"""


def _roc():
    prey = monsters.ability("Snatch", "On an attack roll of 18 it can carry off its prey.")
    return monsters.monster("Roc", monsters.blow("Claw", "1d6", 2), prey, text="It is 20' long.")


BEASTS = (
    (monsters.owl_bear, monsters.stirge, monsters.purple_worm),
    (monsters.python, monsters.octopus, _roc),
    (monsters.stirge, _roc, monsters.purple_worm),
)


class Table(Night):
    """Alice plays three heroes. The DM has a bugbear, two goblins of one actor, and beasts."""

    def __init__(self, browser, world, bridge, grid, beasts):
        armed = actors.hero("Brand", actors.sword(), actors.shield())
        super().__init__(browser, world, bridge, grid, brand=armed)
        self.grid = grid
        self.levels = {}
        """The elevation of each, on v14."""
        if "levels" in world.get(self.scene):
            self.levels = {GROUND: 0, world.add_level(self.scene, "Attic", 10, 20): 10}
        world.update(self.scene, {"width": COLS * SPACE, "height": ROWS * SPACE})
        world.update(self.brand, world.top_left(self.scene, 4, 3))
        world.update(self.bugbear, world.top_left(self.scene, 5, 3))
        self.heroes = [self.brand]
        for hero, row in ((actors.hero("Mira"), 4), (actors.hero("Tor", actors.sword()), 2)):
            self.heroes.append(self.add(hero, 4, row, owner="Alice"))
        goblin = world.add_actor(actors.monster("Goblin", "1d8", weapon=None))
        for number, row in ((1, 4), (2, 2)):
            world.add_token(self.scene, goblin, 5, row, name=f"Goblin {number}")
        for beast, spot in zip(beasts, ((3, 2), (3, 4), (1, 2)), strict=True):
            self.add(beast(), *spot, **({"width": 1} if grid == "hex" else {}))
        for actor in world.data["actors"]:
            world.update(f"Actor.{actor['_id']}", {"system": {"hp": {"value": HP, "max": HP}}})

    async def sit_down(self):
        self.dm, self.alice = await self.gm(), await self.player()
        for seat in (self.dm, self.alice):
            await seat.page.add_init_script(_UNDRAWN)
            await seat.page.evaluate(_UNDRAWN)

    def documents(self, kind):
        """The scene's tokens or walls, by UUID."""
        (scene,) = self.world.data["scenes"]
        return {f"{self.scene}.{kind}.{doc['_id']}": doc for doc in scene[f"{kind.lower()}s"]}

    def _standings(self):
        return json.loads(self.world.setting(f"{ID}.board"))["wrestlers"]

    def standing(self, who):
        return self._standings().get(who, {})

    async def ask(self, seat, **command):
        """The result, or the code and message that it was refused with."""
        return (await seat.run(_ASK, command))[0]

    def _writes(self):
        return len(self.world.sent_to(self.users["Dungeon Master"]))

    async def _catch_up(self):
        """A DM's request waits for the writes before it. False while the bridge is away."""
        writes = None
        while writes != (writes := self._writes()) or self.world.in_flight:
            if "code" in await self.ask(self.dm, type="census"):
                return False
        return True

    async def picture(self):
        """None unless the table has come to rest."""
        if not await self._catch_up():
            return None
        writes, tokens = self._writes(), [*self.documents("Token")]
        (answers, dms), alices = await asyncio.gather(
            self.dm.run(_MENUS_AND_SCREEN, tokens), self.alice.run(_SCREEN, tokens)
        )
        is_moving = writes != self._writes() or self.world.in_flight
        if is_moving or any("code" in menu for menu in answers):
            return None
        menus, floor = dict(zip(tokens, answers, strict=True)), self._floor()
        standings = self._standings()
        return Picture(
            floor=floor,
            figures={who: self._figure(who, floor, menus[who], standings) for who in tokens},
            cards=self._cards(),
            prompts=dms["prompts"],
            rounds=[combat["round"] for combat in self.world.data["combats"]],
            menus=menus,
            screens={"the DM": dms, "Alice": alices},
            paused=self.world.paused,
            walks=self._module_walks(),
        )

    def _module_walks(self):
        """Only the module walks a token with Foundry's own test of walls turned off."""
        frames = self.world.sent_to(self.users["Dungeon Master"])
        options = [
            (each, each.get("options", {})) for each in frames if each.get("type") == "Token"
        ]
        return [
            (f"{self.scene}.Token.{frame['data'][0]['_id']}", [legs["origin"], *legs["passed"]])
            for frame, given in options
            if "constrainOptions" in given and (legs := given["_legs"])
            if legs["passed"][0]["action"] == "walk"
        ]

    def _floor(self):
        shut = [wall["c"] for wall in self.documents("Wall").values() if wall["ds"] != 1]
        walls = [((a / SPACE, b / SPACE), (c / SPACE, d / SPACE)) for a, b, c, d in shut]
        return Floor(self.grid, tuple(walls))

    def _figure(self, who, floor, menu, standings):
        token, actor = self.world.get(who), self.world.actor(who)
        footing = standings.get(who, {}).get("footing", {})
        return Figure(
            name=token["name"],
            body=floor.body(token["x"], token["y"], token["width"], token.get("level")),
            hp=actor["system"]["hp"]["value"],
            icons=sorted(status for effect in actor["effects"] for status in effect["statuses"]),
            in_hand=[item["name"] for item in actor["items"] if item["system"].get("equipped")],
            grips=[g for kind in ("grips", "clutches", "carries") for g in footing.get(kind, [])],
            helping=footing.get("helping"),
            conditions=[badge["condition"] for badge in menu["who"]["badges"]],
            attacks_left=menu["attacks_left"],
        )

    def _cards(self):
        cards = {}
        for message in self.world.data["messages"]:
            flags = message["flags"].get(ID, {})
            if card := flags.get("card"):
                outcomes = [line["text"] for line in card["lines"] if line["kind"] == "outcome"]
                cards[message["_id"]] = Card(
                    card["title"],
                    outcomes,
                    flags["undone"],
                    flags["resolved"],
                    bool(message["whisper"]),
                )
        return cards
