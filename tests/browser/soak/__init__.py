"""Seeded random play through the real module, with a DM and a player. See `scripts/soak.py`."""

import asyncio
import random
import time
from itertools import cycle

from tests.browser.soak.promises import Account
from tests.browser.soak.steps import RefusedError, Steps
from tests.browser.soak.table import BEASTS, Table
from tests.browser.soak.tally import Tally
from tests.browser.standin import World
from tests.support.bridge_process import BridgeProcess

STEPS = {
    "move": 25, "press": 90, "help": 20, "blow": 16, "mob": 10, "switch": 3, "answer": 150,
    "set_hold": 18, "set_ropes": 2, "time_passes": 3, "icon_off": 2, "ruleset": 1, "undo": 18,
    "next_round": 16, "tracker": 30, "tracker_back": 10, "combat": 4,
    "drag": 8, "walk": 4, "lead": 40, "approach": 14, "resize": 2, "wall": 4, "door": 10,
    "stairs": 4, "part": 5, "pause": 3, "unpause": 90, "impatient": 90,
    "wound": 4, "heal": 14, "skull": 150, "spell": 3, "replace": 2,
    "flurry": 14, "reload_dm": 2, "reload_player": 2, "kill_bridge": 3,
}  # fmt: skip
"""Weights, among the steps that can be taken."""

STEPS_A_NIGHT = 125
SECONDS_TO_AGREE = 10
SECONDS_TO_REST = 100
SLOW_WRITE, QUICK_WRITE = 0.08, 0.005
"""Seconds. Writes are slow wherever things happen at once, and for a share of the other steps."""
SLOW_SHARE = 0.2

_RACES = {"flurry", "reload_dm", "reload_player", "kill_bridge"}
_STEPS_TOLD = 12

NIGHTS = [
    (13, "square", {"ruleset": "davidson"}),
    (14, "gridless", {"ruleset": "condordm"}),
    (14, "hex", {"ruleset": "davidson", "monsters_answer": True}),
    (13, "square", {"ruleset": "condordm", "unarmed_subdues": True}),
    (14, "gridless", {"ruleset": "davidson", "intentions": True}),
    (13, "hex", {"ruleset": "condordm"}),
    (14, "square", {"ruleset": "davidson", "natural_weapons_react": True}),
    (14, "square", {"ruleset": "condordm"}),
]
"""Foundry's generation, the grid and the module's settings."""


class Soak:
    """A night ends at the first step that goes wrong, as its account is then of no more use."""

    def __init__(self, browser, folder, seed, *, weights=STEPS, tell=lambda _: None, **world):
        self._browser, self._folder, self._seed = browser, folder, seed
        self._weights, self._tell, self._world = weights, tell, world
        self.tally, self.steps = Tally(weights), 0
        self.faults, self.accounts = [], []
        """What went wrong, and for each night of that, how it came about."""

    async def run(self, steps, a_night=STEPS_A_NIGHT):
        for begun, night, beasts in zip(range(0, steps, a_night), cycle(NIGHTS), cycle(BEASTS)):
            await self._night(begun, min(steps, begun + a_night), *night, beasts)
        return self

    async def _night(self, begun, end, generation, grid, settings, beasts):
        self._random = random.Random(f"{self._seed} {begun}")
        random.seed(self._random.random())  # The stand-in's ids, by which the bridge sorts.
        async with (
            BridgeProcess(self._folder / f"night {begun}") as bridge,
            World(generation, **self._world) as world,
        ):
            self._table = Table(self._browser, world, bridge, grid, beasts)
            self._table.choose(countdown=0, **settings)
            await self._table.sit_down()
            self._tell(night := f"A night on generation {generation}, {grid}, with {settings}")
            self._account, story = Account(await self._picture()), []
            for number in range(begun + 1, end + 1):
                told, faults = await self._step()
                story.append(f"{number} {told}")
                self._tell(story[-1])
                if faults:
                    self.faults += faults
                    left = self._account.picture.summary()
                    self.accounts.append("\n".join([night, *story[-_STEPS_TOLD:], *left, *faults]))
                    self._tell("\n".join(faults))
                    return

    async def _picture(self):
        async with asyncio.timeout(SECONDS_TO_REST):
            while not (picture := await self._table.picture()):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        return picture

    async def _take_any(self):
        chance = self._random
        # Dice that run high, for the clutches and the long chains of moves.
        self._table.bridge.roll(*[round(chance.random() ** 0.6 * 0.999, 3) for _ in range(99)])
        steps = Steps(self._table, self._account.picture, chance, self.tally.rarity)
        while True:
            (kind,) = chance.choices([*self._weights], [*self._weights.values()])
            is_slow = kind in _RACES or chance.random() < SLOW_SHARE
            self._table.world.slow_writes(SLOW_WRITE if is_slow else QUICK_WRITE)
            if step := await getattr(steps, kind)():
                return kind, step

    async def _step(self):
        """What was done, and what is wrong after it."""
        try:
            kind, step = await self._take_any()
        except RefusedError as refusal:
            return "refused", [f"refused: {refusal}"]
        account, now = self._account, await self._picture()
        deadline = time.monotonic() + SECONDS_TO_AGREE
        while (faults := account.faults(step, now)) and time.monotonic() < deadline:
            await asyncio.sleep(0.2)
            now = await self._picture()
        self.steps += 1
        self.tally.note(kind, step, account.picture, now, exact=account.is_exact(step))
        account.accept(step, now)
        errors = [f"errors: {error}" for error in self._table.world.errors]
        return f"{kind}: {step.told}", faults + errors
