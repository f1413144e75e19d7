"""What people do at a table, chosen at random. A step gives None if it cannot be taken now."""

import asyncio
from contextlib import suppress
from itertools import chain

from playwright.async_api import Error as PageGoneError

from tests.browser.soak.picture import COLS, ROWS, SPACE
from tests.browser.soak.promises import Step
from tests.browser.soak.table import HP

RULESETS = ("davidson", "condordm")

_API_OPTIONS = {"hands", "part", "item", "intent", "drop", "subdue", "rise", "holder"}
_AWAY = {"lost", "silent", "offline", "down", "connecting", "no_gm"}
_MOST_WALLS = 4


class RefusedError(Exception):
    """Something that was on offer."""


def carried_out(reply, *excuses):
    if reply and "code" in reply and reply["code"] not in excuses:
        raise RefusedError(f"{reply['code']}: {reply['message']}")
    return reply


class Steps:
    """`rarity` weighs a move by how seldom it has worked so far."""

    def __init__(self, table, now, random, rarity):
        self.table, self.now, self.random, self.rarity = table, now, random, rarity
        self.dm, self.world = table.dm, table.world

    def _pick(self, options):
        return self.random.choice(options) if (options := list(options)) else None

    def _anyone(self, among=None):
        """Most often one who is wrestling."""
        tokens = list(self.now.figures if among is None else among)
        weights = [4 if len(self.now.group(who)) > 1 else 1 for who in tokens]
        return self.random.choices(tokens, weights)[0] if tokens else None

    def _fit(self):
        down = {"dead", "unconscious", "subdued"}
        figures = self.now.figures.items()
        return [who for who, each in figures if each.hp > 0 and down.isdisjoint(each.conditions)]

    def _near(self, who):
        others = [each for each, figure in self.now.figures.items() if each != who and figure.hp]
        return [other for other in others if self.now.reaches(who, other)]

    def _seat(self, *tokens):
        hers = all(who in self.table.heroes for who in tokens) and self.random.random() < 0.8
        return self.table.alice if hers and not self.world.paused else self.dm

    # Moves.

    async def _offers(self, seat, **about):
        menu = carried_out(await self.table.ask(seat, type="look", **about))
        return [(seat, menu, choice) for choice in menu["choices"] if not choice["closed"]]

    def _choose(self, offers):
        weights = [self.rarity(menu, choice) for _, menu, choice in offers]
        return self.random.choices(offers, weights)[0] if offers else None

    async def _a_move(self, pairs=None):
        """One of those that are open to a few of these movers, each facing his target."""
        ready = [who for who in self._fit() if self.now.figures[who].attacks_left]
        if pairs is None:
            movers = filter(None, [self._anyone(ready) for _ in range(3)])
            pairs = [(who, self._anyone(self._near(who)) or "") for who in movers]
        pairs, offers = [pair for pair in pairs if pair[0] in ready], []
        for who, target in self.random.sample(pairs, min(3, len(pairs))):
            offers += await self._offers(self._seat(who), who=who, target=target)
        return self._choose(offers)

    async def _play(self, seat, menu, choice):
        order = choice["order"]
        if choice["names_part"]:
            order = order | {"part": self._pick(["neck", "neck", "body", "arm"])}
        if choice["each"]:
            return await self.table.ask(
                seat, type="act_each", orders=choice["each"], seen=menu["seen"]
            )
        options = {key: order[key] for key in order.keys() - {"move", "who", "target"}}
        if options.keys() <= _API_OPTIONS:
            return await seat.api("move", order["move"], order["who"], order.get("target"), options)
        return await self.table.ask(seat, type="act", order=order, seen=menu["seen"])

    async def _made(self, offer):
        if not offer:
            return None
        _, menu, choice = offer
        if (reply := await self._play(*offer)) and "code" in reply:
            raise RefusedError(f"{menu['who']['name']}'s {choice['label']}: {reply['message']}")
        target = self.now.name(target) if (target := choice["order"].get("target")) else "nobody"
        return Step(f"{menu['who']['name']}, facing {target}: {choice['label']}", is_deed=True)

    async def move(self):
        return await self._made(await self._a_move())

    async def press(self):
        """A holder goes on, so that the moves at the end of a long chain get their turn."""
        return await self._made(await self._a_move(self.now.holds()))

    async def help(self):
        """A bystander turns to one who is held or has fallen."""
        fallen = [who for who, each in self.now.figures.items() if not each.hp]
        needy = [*fallen, *[target for _, target in self.now.holds()]]
        pairs = [
            (who, each) for each in needy for who in self._near(each) if not self.now.foes(who)
        ]
        return await self._made(await self._a_move(pairs))

    async def blow(self):
        """At the weakest foe in reach, to kill, to subdue or to take a clutch."""
        who = self._pick(each for each in self._fit() if self.now.figures[each].attacks_left)
        if not who or not (near := self._near(who)):
            return None
        seat, target = self._seat(who), min(near, key=lambda each: self.now.figures[each].hp)
        offers = await self._offers(seat, who=who, target=target)
        blows = {offer[2]["order"]["move"]: offer for offer in offers}
        if offer := blows.get("strike") or blows.get("punch"):
            offer[2]["order"]["subdue"] = self.random.random() < 0.3
        return await self._made(offer)

    async def mob(self):
        target = self._anyone()
        able = [who for who in self._near(target) if who in self._fit()]
        if len(able) < 2:
            return None
        chosen = self.random.sample(able, self.random.randint(2, min(4, len(able))))
        about = {"who": chosen[0], "helpers": chosen[1:], "each": self._pick([None, True])}
        offers = await self._offers(self._seat(*chosen), target=target, **about)
        joint = [each for each in offers if each[2]["each"] or each[2]["order"].get("helpers")]
        return await self._made(self._choose(joint))

    async def switch(self):
        who = self._anyone()
        switch = self._pick(self.now.menus[who]["switches"])
        change = {"name": switch["name"], "on": not switch["on"], "who": who}
        carried_out(await self.table.ask(self._seat(who), type="set_switch", **change))
        return Step(f"{self.now.name(who)} flips “{switch['label']}”")

    async def answer(self):
        if not (prompt := self._pick(self.now.prompts)):
            return None
        option, spot = self._pick(prompt["options"]), None
        hers = [each for each in self.now.screens["Alice"]["prompts"] if each["id"] == prompt["id"]]
        is_offered = hers and option["choice"] in [each["choice"] for each in hers[0]["options"]]
        seat = self._seat(prompt["owner"]) if is_offered else self.dm
        if option["needs_spot"]:  # Any spot, so that many must be refused.
            spot = {"place": self._corner(*self._spot_near(prompt["about"], self._pick([1, 2])))}
        answer = {"prompt": prompt["id"], "choice": option["choice"], "spot": spot}
        carried_out(await self.table.ask(seat, type="answer", **answer), spot and "refused")
        step = Step(f"“{prompt['text']}” {option['label']} {spot or ''}", is_deed=True)
        step.answers, step.rewinds = (prompt, option["choice"]), "gone back" in prompt["text"]
        step.left_apart = [prompt["about"]] if option["choice"] == "leave" else []
        return step

    async def undo(self):
        if not (entries := self.now.undoable()):
            return None
        entry = entries[-1] if self.random.random() < 0.7 else self._pick(entries)
        carried_out(await self.table.ask(self.dm, type="undo", entry=entry))
        return Step(f"Undo of entry {entry}", undoes=entry, rewinds=True)

    # The DM's own changes.

    async def set_hold(self):
        who = self._anyone(self._fit())
        if not who or not (target := self._pick(sorted({*self._near(who)} & {*self._fit()}))):
            return None
        hold = {
            "position": self._pick(["grabbed", "grabbed", "taken_down", "pinned"]),
            "restrained": self.random.random() < 0.6,
            "part": self._pick(["neck", "body"]),
        }
        reply = await self.table.ask(
            self.dm, type="set_hold", who=who, target=target, drop=True, **hold
        )
        carried_out(reply, "refused")
        return Step(f"{self.now.name(who)} is set to hold {self.now.name(target)}: {hold}", True)

    async def set_ropes(self):
        who = self._anyone()
        ropes = self.random.sample(["hands", "feet", "mouth"], self._pick([0, 1, 2]))
        carried_out(await self.table.ask(self.dm, type="set_ropes", who=who, ropes=ropes))
        return Step(f"{self.now.name(who)} is tied by {ropes}", is_deed=True)

    async def time_passes(self):
        carried_out(await self.table.ask(self.dm, type="time_passes"), "refused")
        return Step("Time passes", is_deed=True)

    async def icon_off(self):
        shown = [(who, icon) for who, each in self.now.figures.items() for icon in each.icons]
        if not shown:
            return None
        who, icon = self._pick(shown)
        await self.dm.set_status(who, icon, active=False)
        return Step(f"{icon} is taken off {self.now.name(who)}")

    async def ruleset(self):
        other = self._pick(each for each in RULESETS if each != self.now.ruleset)
        self.table.choose(ruleset=other)
        return Step(f"The ruleset is set to {other}")

    # Rounds.

    def _combat(self):
        return next((f"Combat.{each['_id']}" for each in self.world.data["combats"]), None)

    async def next_round(self):
        due = [who for who, menu in self.now.menus.items() if menu["next_round"]]
        if not (who := self._anyone(due)):
            return None
        seen = self.now.menus[who]["seen"]
        carried_out(await self.table.ask(self.dm, type="next_round", who=who, seen=seen))
        return Step("Next round", is_deed=True, may_end_round=True)

    async def tracker(self):
        if not (combat := self._combat()):
            return None
        await self.dm.next_round(combat)
        return Step("The tracker goes on", is_deed=True)

    async def tracker_back(self):
        if not (combat := self._combat()) or not self.world.get(combat)["round"]:
            return None
        await self.dm.previous_round(combat)
        return Step("The tracker goes back", rewinds=True)

    async def combat(self):
        if combat := self._combat():
            await self.dm.delete(combat)
            return Step("The combat ends")
        fighters = [who for who in self.now.figures if self.random.random() < 0.9]
        await self.table.combat(self.dm, *fighters)
        return Step(f"A combat begins for {[*map(self.now.name, fighters)]}")

    # The map.

    def _corner(self, col, row):
        return self.world.top_left(self.table.scene, col, row)

    def _spot_near(self, who, far):
        body, loose = self.now.figures[who].body, self.table.grid == "gridless"
        return [
            int(at) + self.random.randint(-far, far) + loose * self._pick([0, 0.1, 0.35])
            for at in (body.x, body.y)
        ]

    def _free_spot(self, who, near, far):
        floor, width = self.now.floor, self.now.figures[who].body.width
        for _ in range(20):
            col, row = self._spot_near(near, far)
            body = floor.body(**self._corner(col, row), width=width, level=self._level(near))
            fits = 0 <= col <= COLS - width - 0.5 and 0 <= row <= ROWS - width
            if fits and not self.now.under(body, who):
                return col, row
        return None

    def _level(self, who):
        return self.now.figures[who].body.level

    async def _go(self, seat, who, near, far):
        if not (spot := self._free_spot(who, near, far)):
            return None
        level = self._level(near)
        if level != self.world.get(who).get("level"):
            await seat.teleport(who, *spot, level=level, elevation=self.table.levels[level])
        elif seat is self.dm and self.random.random() < 0.3:  # Walls or no walls.
            await seat.update(who, self._corner(*spot))
        else:
            await seat.drag(who, *spot)
        return Step(f"{self.now.name(who)} is moved to {spot}", by_hand={who})

    async def stairs(self):
        who = self._anyone()
        if not (level := self._pick(self.table.levels.keys() - {self._level(who)})):
            return None
        await self._seat(who).update(who, {"level": level, "elevation": self.table.levels[level]})
        return Step(f"{self.now.name(who)} takes the stairs", by_hand={who})

    async def drag(self):
        who = self._anyone()
        return await self._go(self.dm, who, who, 4)

    async def walk(self):
        who = self._anyone(self.table.heroes)
        return await self._go(self.table.alice, who, who, 3)

    async def lead(self):
        """One end of a hold walks off, if it may."""
        ends = [end for ends in self.now.holds() for end in ends]
        free = [who for who in ends if not self.table.standing(who).get("anchored", True)]
        return (who := self._pick(free)) and await self._go(self._seat(who), who, who, 3)

    async def approach(self):
        idle = [
            who for who in self.now.figures if len(self._near(who)) < 2 and not self.now.foes(who)
        ]
        return (who := self._pick(idle)) and await self._go(self.dm, who, self._anyone(), 1)

    async def resize(self):
        who = self._anyone()
        body, token = self.now.figures[who].body, self.world.get(who)
        width = 2 if body.width == 1 else 1
        grown = self.now.floor.body(token["x"], token["y"], width, body.level)
        if self.table.grid == "hex" or grown.x > COLS - 1 or grown.y > ROWS - 1:
            return None
        await self.dm.update(who, {"width": width, "height": width})
        return Step(f"{self.now.name(who)} is now {width} wide", by_hand={who})

    async def wall(self):
        walls = self.table.documents("Wall")
        if self.random.random() < len(walls) / _MOST_WALLS:
            self.world.delete(self._pick(walls))
            return Step("A wall is taken down")
        x, y = map(int, self._spot_near(self._anyone(), 1))
        ends = self._pick([((x, y - 1), (x, y + 2)), ((x - 1, y), (x + 2, y))])
        # A hair off the grid, so that no token's middle lies on it.
        self.world.add_wall(
            self.table.scene, *[(a + 3 / SPACE, b + 7 / SPACE) for a, b in ends], door=1
        )
        return Step(f"A door is built along {ends}")

    async def part(self):
        """Shut a door between the two ends of a hold."""
        holds = [ends for ends in self.now.holds() if self.now.reaches(*ends)]
        if not holds or len(self.table.documents("Wall")) >= _MOST_WALLS:
            return None
        one, other = (self.now.figures[end].body for end in self._pick(holds))
        x, y = round((one.x + other.x) / 2) + 3 / SPACE, round((one.y + other.y) / 2) + 7 / SPACE
        is_upright = abs(one.x - other.x) > abs(one.y - other.y)
        ends = ((x, y - 2), (x, y + 2)) if is_upright else ((x - 2, y), (x + 2, y))
        self.world.add_door(self.table.scene, *ends, is_open=False)
        return Step(f"A door is shut along {ends}")

    async def door(self):
        if not (door := self._pick(self.table.documents("Wall"))):
            return None
        await self.dm.update(door, {"ds": 1 - self.world.get(door)["ds"]})
        return Step(f"The door {self.world.get(door)['c']} swings")

    async def replace(self):
        """A monster's token is deleted, and a fresh one takes its place."""
        who = self._anyone(each for each in self.now.figures if each not in self.table.heroes)
        old, name = self.world.get(who), f"{self.now.name(who)}'"
        await self.dm.delete(who)
        self.world.create("Token", old | {"name": name, "delta": {}}, self.table.scene)
        return Step(f"{old['name']} is replaced by {name}")

    # The pause.

    async def pause(self):
        if self.world.paused:
            return None
        self.world.pause()
        return Step("The game is paused")

    async def unpause(self):
        if not self.world.paused:
            return None
        self.world.pause(paused=False)
        return Step("The game goes on")

    async def impatient(self):
        """Alice tries a move and a drag while the game is paused."""
        if not self.world.paused:
            return None
        alice, who = self.table.alice, self._anyone(self.table.heroes)
        target = self._anyone(self._near(who)) or ""
        if offer := self._choose(await self._offers(self.dm, who=who, target=target)):
            await self._play(alice, *offer[1:])
        await self._go(alice, who, who, 2)
        return Step(f"Alice plays on with {self.now.name(who)}", is_futile=True)

    # Life and death.

    async def _set_hp(self, who, hp):
        await self.dm.update_actor(who, {"system.hp.value": hp})
        return Step(f"{self.now.name(who)} is set to {hp} hit points", sets_hp={who: hp})

    async def wound(self):
        return (who := self._anyone(self._fit())) and await self._set_hp(
            who, self._pick([0, 1, 2, 3])
        )

    async def heal(self):
        ailing = [who for who in self.now.figures if who not in self._fit()]
        if not (who := self._pick(ailing)):
            return None
        for status in {"dead", "sleep", "unconscious"} & {*self.now.figures[who].icons}:
            await self.dm.set_status(who, status, active=False)
        return await self._set_hp(who, HP)

    async def skull(self):
        """On one whom the latest card has felled, as many game systems do by themselves."""
        last = next(reversed(self.now.cards.values()), None)
        hit = [name for name, _ in last.damage()] if last and not last.undone else []
        felled = [who for who, each in self.now.figures.items() if not each.hp and each.name in hit]
        if not (
            who := self._pick(each for each in felled if "dead" not in self.now.figures[each].icons)
        ):
            return None
        await self.dm.set_status(who, "dead")
        return Step(f"{self.now.name(who)} gets a skull", is_sequel=True)

    async def spell(self):
        if not (who := self._anyone(self._fit())):
            return None
        await self.dm.set_status(who, status := self._pick(["sleep", "sleep", "dead"]))
        return Step(f"{self.now.name(who)} is given {status}")

    async def flurry(self):
        """Several things at once, by people who have not seen each other's."""
        kinds = [self.press, self.move, self.answer, self.undo, self.tracker, self.tracker_back]
        kinds += [self.walk, self.lead, self.lead, self.drag, self.door, self.next_round]
        steps = []
        for kind in self.random.choices(kinds, k=3):
            with suppress(RefusedError):
                steps += filter(None, [await kind()])
        told, left = "; ".join(step.told for step in steps), [step.left_apart for step in steps]
        return Step(told, rewinds=True, may_end_round=True, left_apart=[*chain(*left)])

    # Mishaps, which strike while a move is on its way.

    async def _amid_a_move(self, told, mishap):
        offer = await self._a_move()
        sent = asyncio.create_task(self._play(*offer) if offer else asyncio.sleep(0))
        await asyncio.sleep(self.random.random() / 10)
        step = await mishap() or Step("")
        with suppress(PageGoneError):
            carried_out(await sent, *_AWAY, "stale", "refused")
        move = offer and f"{offer[1]['who']['name']}'s {offer[2]['label']}"
        return Step(f"{told} during {move}. {step.told}", by_hand=step.by_hand)

    async def reload_dm(self):
        return await self._amid_a_move("The DM reloads", self.dm.reload)

    async def reload_player(self):
        return await self._amid_a_move("Alice reloads", self.table.alice.reload)

    async def kill_bridge(self):
        async def mishap():
            await self.table.bridge.kill()
            meanwhile = await self._pick([self.drag, self.lead, self.wall, self.tracker])()
            await self.table.bridge.start()
            return meanwhile

        return await self._amid_a_move("The bridge is killed", mishap)
