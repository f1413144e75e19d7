"""Times each pair in turns within one run, so that any other load falls on both alike."""

import asyncio
import json
import re
import sys
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import click
from msgspec.structs import replace
from websockets.asyncio.client import connect

from bridge.game.core.history import entry_number
from bridge.protocol import commands as asks
from bridge.protocol.messages import Reply, encode
from bridge.store.database import Database
from bridge.store.format import StoredReply
from bridge.store.world_store import Changes, WorldStore
from engine.model.state import Fight
from harness.actors import monster, veteran_and_bugbear
from harness.controller import HeadlessController
from harness.process import Bridge, Server
from harness.world import World

from . import floor, forecasts

TARGETS = {
    "move_vs_floor": 2.5,
    "long_vs_fresh": 1.2,
    "crowd_vs_pair": 1.5,
    "forecast_vs_icepool": 1.5,
    "rss_mb": 80,
}
STORED_MOVES = 100_000
CROWD = 200

_PAIR = ("veteran", "bugbear")
_ECHOED = json.dumps({"text": "x" * 288})

Trial = Callable[[], Awaitable[float]]
"""Does a thing once, and returns the seconds that it took."""


class Mat:
    """A table at which the veteran has both hands on the bugbear."""

    def __init__(self, folder: Path) -> None:
        self.bridge, self.world = Bridge(folder), World()
        for uuid, actor in zip(_PAIR, veteran_and_bugbear(), strict=True):
            self.world.add(uuid, actor)

    async def connect(self) -> None:
        self.tab = await HeadlessController.open(self.bridge.address, self.world)
        await self.tab.hello(self.bridge.token)
        await self.tab.take_control()

    async def ask(self, command: asks.Command, *about: str) -> None:
        await self.tab.ask(command, about or _PAIR)
        await self.tab.write_all()

    async def set_up(self, bystanders: int) -> None:
        await self.connect()
        await self.ask(asks.Act(asks.Order("drop", "veteran"), {"veteran": 0}))
        await self.ask(asks.SetHold(*_PAIR))
        for number in range(bystanders // 2):
            pair = (f"holder{number}", f"held{number}")
            for uuid in pair:
                self.world.add(uuid, monster("Bystander"))
            await self.ask(asks.SetHold(*pair), *pair)

    async def move(self, *, sheets_change: bool = False) -> float:
        """A take-down with real dice, up to its reply. It is then undone, so that all are alike."""
        await self.tab.ask(asks.Look(*_PAIR), _PAIR)
        if sheets_change:
            for uuid in _PAIR:
                self.world[uuid].hp += 1
        act = asks.Act(asks.Order("take_down", *_PAIR), self.world.seen(*_PAIR))
        request = self.world.request(act, _PAIR)
        frame, socket = encode(request), self.tab.socket
        start = perf_counter()
        await socket.send(frame, text=True)
        update, reply = await socket.recv(), await socket.recv()
        seconds = perf_counter() - start
        self.tab.take_in(update)
        assert self.tab.take_in(reply) == Reply(request.id)
        await self.tab.write_all()
        await self.ask(asks.Undo(entry_number(next(reversed(self.world.cards)))))
        return seconds

    async def restart(self) -> float:
        """From the launch until the controller has the board."""
        await self.bridge.kill()
        start = perf_counter()
        await self.bridge.start()
        await self.connect()
        return perf_counter() - start

    def store_moves(self, count: int) -> None:
        """Copy the rows of the last move, while the bridge is down."""
        random = Random(1)
        with closing(Database.open(self.bridge.data_dir)) as database:
            database.value("PRAGMA journal_mode = OFF")  # Or all would be written twice.
            (store,) = WorldStore.all(database)
            entries, deliveries = store.last_entry(), store.last_delivery()
            entry = store.entry(entries)
            assert entry is not None
            card = store.deliveries_after(entry.first_delivery - 1)[0]
            changes = Changes(replace(store.header(), acknowledged=deliveries + count))
            for n in range(1, count + 1):
                changes.entries[entries + n] = replace(entry, number=entries + n)
                changes.deliveries[deliveries + n] = replace(card, number=deliveries + n)
                request_id = random.randbytes(8).hex()
                changes.replies[f"/{request_id}"] = StoredReply(request_id)
            store.commit(changes)
        self.world.save_bookmark(asks.Done(deliveries + count))


async def _in_turns(trials: Mapping[str, Trial], seconds: float) -> dict[str, float]:
    """Medians in milliseconds. The order is shuffled, as each leaves its mark on the next."""
    samples: dict[str, list[float]] = {name: [] for name in trials}
    random, end = Random(1), perf_counter() + seconds
    while not all(samples.values()) or perf_counter() < end:
        for name in random.sample(list(trials), len(trials)):
            samples[name].append(await trials[name]())
    return {name: median(taken) * 1000 for name, taken in samples.items()}


def _peak_megabytes(server: Server) -> float | None:
    status = Path(f"/proc/{server.process.pid}/status")
    peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if sys.platform == "linux" else None
    return int(peak[1]) / 1024 if peak else None


async def _time_forecasts(seconds: float) -> dict[str, float]:
    fight = forecasts.veteran_against_bugbear()

    def timed(work: Callable[[Fight], object]) -> Trial:
        async def trial() -> float:
            start = perf_counter()
            work(fight)
            return perf_counter() - start

        return trial

    trials = {"forecast": timed(forecasts.by_the_engine), "icepool": timed(forecasts.by_icepool)}
    return await _in_turns(trials, seconds)


async def bench(folder: Path, seconds: float, stored: int) -> dict[str, float | None]:
    mats = {name: Mat(folder / name) for name in ("move", "long", "crowd")}
    async with AsyncExitStack() as stack:
        for name, mat in mats.items():
            await stack.enter_async_context(mat.bridge)
            await mat.set_up(CROWD if name == "crowd" else 0)
            await mat.move()
        await mats["long"].bridge.kill()
        mats["long"].store_moves(stored)
        restarts = {"start": mats["move"].restart, "long_start": mats["long"].restart}
        ms = await _in_turns(restarts, seconds / 3)

        least = (sys.executable, floor.__file__, folder / "floor.sqlite3")
        server = await stack.enter_async_context(Server(folder, least))
        socket = await connect(f"ws://{server.address}", proxy=None, compression=None)

        async def echo() -> float:
            start = perf_counter()
            await socket.send(_ECHOED)
            await socket.recv()
            return perf_counter() - start

        trials: dict[str, Trial] = {name: mat.move for name, mat in mats.items()}
        trials |= {"floor": echo, "changed": partial(mats["move"].move, sheets_change=True)}
        ms |= await _in_turns(trials, seconds)
        for mat in mats.values():
            await mat.ask(asks.Foresee(*_PAIR))
        peaks = [_peak_megabytes(mat.bridge) for mat in mats.values()]
    ms |= await _time_forecasts(seconds / 8)
    figures = {
        "move_vs_floor": ms["move"] / ms["floor"],
        "long_vs_fresh": ms["long"] / ms["move"],
        "crowd_vs_pair": ms["crowd"] / ms["move"],
        "forecast_vs_icepool": ms["forecast"] / ms["icepool"],
        "rss_mb": max(filter(None, peaks), default=None),
        "changed_vs_floor": ms["changed"] / ms["floor"],
        "start_long_vs_fresh": ms["long_start"] / ms["start"],
    } | {f"{name}_ms": value for name, value in ms.items()}
    return {name: value and round(value, 3) for name, value in figures.items()}


@click.command()
@click.option("--seconds", default=12.0, show_default=True, help="How long to time moves for.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one line of JSON.")
def main(seconds: float, as_json: bool) -> None:
    """Measure the bridge's speed. Peak memory is read on Linux only."""
    with TemporaryDirectory() as folder:
        figures = asyncio.run(bench(Path(folder), seconds, STORED_MOVES))
    if as_json:
        click.echo(json.dumps(figures))
        return
    for name, value in figures.items():
        target = f"  (at most {TARGETS[name]})" if name in TARGETS else ""
        click.echo(f"{name:22}{value!s:>9}{target}")
