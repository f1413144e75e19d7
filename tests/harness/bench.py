"""Times each pair in turns within one run, so that any other load falls on both alike."""

import asyncio
import json
import re
import sys
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import AsyncExitStack, closing
from copy import deepcopy
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from types import ModuleType

import click
from msgspec.structs import replace
from websockets.asyncio.client import connect

from bridge.game.history import entry_number
from bridge.protocol import commands as asks
from bridge.protocol.messages import Reply, encode
from bridge.protocol.views import TrialReport
from bridge.store.database import Database
from bridge.store.format import Changes, StoredReply
from bridge.store.world_store import WorldStore
from tests.harness.actors import monster, veteran_and_bugbear
from tests.harness.controller import HeadlessController
from tests.harness.process import Bridge, Server
from tests.harness.world import World

from . import clicks, floor, force, forecasts, scaling, trials

TARGETS = {
    "move_vs_floor": 3,
    "long_vs_fresh": 1.2,
    "crowd_vs_pair": 1.5,
    "busy_vs_idle": 1.5,
    "forecast_vs_icepool": 0.5,
    "mob_vs_pair": 5,
    "trial_vs_play": 3,
    "trial_40_vs_4": 20,
    "trial_margin": 2,
    "survey_vs_look": 30,
    "opening_400_vs_100": 5,
    "rss_mb": 50,
    **{
        f"{name}_{count}_vs_move": 2
        for count in force.WRESTLERS
        for name in (*force.REQUESTS, *clicks.REQUESTS)
    },
}
STORED_MOVES = 100_000
CROWD = 200
SURVEYED_HOLDS = 200

_PAIR = ("veteran", "bugbear")
_MELEE = tuple(f"fighter{number}" for number in range(8))
_HEAVY: dict[str, asks.Command] = {
    "forecast": asks.Foresee(_MELEE[0], _MELEE[1], goal="pinned"),
    "trial": asks.Trial(_MELEE[::2], _MELEE[1::2]),
}
_HEAD_START_SECONDS = 0.02
_ECHOED = json.dumps({"text": "x" * 288})

Sample = Callable[[], Awaitable[float]]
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
        await self.add_holds(range(bystanders // 2))

    async def add_holds(self, numbers: Iterable[int]) -> None:
        for number in numbers:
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

    async def query(self, command: asks.Command, *about: str) -> float:
        """A query that follows a move."""
        await self.move()
        request = self.world.request(command, about)
        start = perf_counter()
        await self.tab.send(request)
        await self.tab.until(Reply)
        return perf_counter() - start

    async def watch_a_trial(self, most_seconds: float) -> dict[str, float]:
        """Ask for four against four as the open panel does, until it is sharp or time is up."""
        hero, foe = veteran_and_bugbear()
        sides = tuple(f"hero{n}" for n in range(4)), tuple(f"foe{n}" for n in range(4))
        for sheet, side in zip((hero, foe), sides, strict=True):
            for uuid in side:
                self.world.add(uuid, deepcopy(sheet))
        start, waits, seconds = perf_counter(), list[float](), 0.15
        while True:
            report = await self.tab.ask(asks.Trial(*sides, seconds), [*sides[0], *sides[1]])
            assert isinstance(report, TrialReport)
            waits.append(perf_counter() - start)
            if not report.sharper or waits[-1] > most_seconds:
                break
            seconds = report.sharper
        shares = [s for each in report.plans for s in (each.wins, each.wins_a_prisoner, each.loses)]
        margin = 100 * max(share.margin for share in shares)
        return {"trial_margin": margin, "trial_shown_s": waits[0], "trial_sharp_s": waits[-1]}

    async def start_a_melee(self) -> None:
        """One that keeps a forecast or a trial at work for as long as it is allowed."""
        for uuid in _MELEE:
            self.world.add(uuid, monster("Fighter"))
            self.world[uuid].hp = 999
            await self.ask(asks.Correct(uuid, "token", {"attacks": 20, "hasted": True}), uuid)
        for uuid in _MELEE[2:-1]:
            await self.ask(asks.SetHold(uuid, _MELEE[1], restrained=True), *_MELEE)
        await self.ask(asks.Foresee(*_PAIR))  # The worker is up before any clock starts.

    async def move_beside(self, slow: asks.Command | None) -> float:
        """The move, while a second tab waits for that. Closing the tab then stops the work."""
        other = await HeadlessController.open(self.bridge.address, self.world)
        await other.hello(self.bridge.token)
        if slow:
            await other.send(self.world.request(slow, _MELEE))
        await asyncio.sleep(_HEAD_START_SECONDS)
        seconds = await self.move()
        census = self.world.request(asks.Census(), ())
        await other.send(census)
        assert (await other.until(Reply)).id == census.id, "The slow work ended before the move."
        await other.socket.close()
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
            card = store.deliveries_of(entries)[0]
            changes = Changes(replace(store.header(), acknowledged=deliveries + count))
            for n in range(1, count + 1):
                changes.entries[entries + n] = replace(entry, number=entries + n)
                changes.deliveries[deliveries + n] = replace(card, number=deliveries + n)
                request_id = random.randbytes(8).hex()
                changes.replies[f"/{request_id}"] = StoredReply(request_id)
            store.commit(changes)
        self.world.save_bookmark(asks.Done(deliveries + count))


async def _in_turns(takes: Mapping[str, Sample], seconds: float) -> dict[str, float]:
    """Medians in milliseconds. The order is shuffled, as each leaves its mark on the next."""
    samples: dict[str, list[float]] = {name: [] for name in takes}
    random, end = Random(1), perf_counter() + seconds
    while not all(samples.values()) or perf_counter() < end:
        for name in random.sample(list(takes), len(takes)):
            samples[name].append(await takes[name]())
    return {name: median(taken) * 1000 for name, taken in samples.items()}


def _peak_megabytes(pid: int | str) -> float:
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(peak[1]) / 1024 if peak else 0


def _memory(mats: Iterable[Mat]) -> dict[str, float | None]:
    """Of the bridges, and of the workers that they have started."""
    pids = [mat.bridge.process.pid for mat in mats] if sys.platform == "linux" else []
    lists = [file for pid in pids for file in Path(f"/proc/{pid}/task").glob("*/children")]
    workers = [pid for file in lists for pid in file.read_text().split()]
    return {
        "rss_mb": max(map(_peak_megabytes, pids), default=None),
        "worker_rss_mb": max(map(_peak_megabytes, workers), default=None),
    }


def _timed(work: Callable[[], object]) -> Sample:
    async def sample() -> float:
        start = perf_counter()
        work()
        return perf_counter() - start

    return sample


async def time_the_engine(folder: Path, seconds: float) -> dict[str, float]:
    duel, (trial, play) = forecasts.veteran_against_bugbear(), trials.trial_and_play()
    mobs = {"one_lock": [16], "mob": [16] * 8, "mixed_mob": range(17, 9, -1)}
    rivals: list[dict[str, Callable[[], object]]] = [
        {
            "forecast": partial(forecasts.by_the_engine, duel),
            "icepool": partial(forecasts.by_icepool, duel),
        },
        {"trial": trial, "play": play},
        {f"trial_{size}": scaling.trial_of(folder, size) for size in (4, 40)},
        {f"opening_{holds}": scaling.opening_of(folder, holds) for holds in (100, 400)},
        {
            name: partial(forecasts.to_choke_it, forecasts.locks_on_an_ogre(strengths))
            for name, strengths in mobs.items()
        },
    ]
    ms: dict[str, float] = {}
    for works in rivals:
        takes = {name: _timed(work) for name, work in works.items()}
        ms |= await _in_turns(takes, seconds / len(rivals))
    return ms


async def _time_moves_beside_slow_work(mat: Mat, seconds: float) -> dict[str, float]:
    await mat.start_a_melee()
    takes: dict[str, Sample] = {"idle": partial(mat.move_beside, None)}
    takes |= {f"beside_{name}": partial(mat.move_beside, slow) for name, slow in _HEAVY.items()}
    return await _in_turns(takes, seconds)


async def time_requests(
    folder: Path, kind: ModuleType, wrestlers: int, seconds: float
) -> dict[str, float]:
    """Time the requests of `force` or of `clicks`, each over a plain move at the same table."""
    mat = Mat(folder / f"{kind.__name__}{wrestlers}")
    async with mat.bridge:
        await mat.connect()
        await kind.set_up(mat.tab, wrestlers)
        ms = await _in_turns(kind.samples(mat.tab), seconds)
    return {f"{name}_{wrestlers}_vs_move": ms[name] / ms[force.PLAIN] for name in kind.REQUESTS}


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

        takes: dict[str, Sample] = {name: mat.move for name, mat in mats.items()}
        takes |= {"floor": echo, "changed": partial(mats["move"].move, sheets_change=True)}
        ms |= await _in_turns(takes, seconds)
        for mat in mats.values():
            await mat.ask(asks.Foresee(*_PAIR))
        memory = _memory(mats.values())
        crowd = mats["crowd"]
        await crowd.add_holds(range(CROWD // 2, SURVEYED_HOLDS))
        await crowd.query(asks.Survey())
        takes = {"survey": partial(crowd.query, asks.Survey())}
        takes["look"] = partial(crowd.query, asks.Look(*_PAIR), *_PAIR)
        ms |= await _in_turns(takes, seconds / 6)
        watched = await mats["move"].watch_a_trial(seconds * 5)
        ms |= await _time_moves_beside_slow_work(mats["move"], seconds / 2)
    ms |= await time_the_engine(folder, seconds / 2)
    figures = {
        "move_vs_floor": ms["move"] / ms["floor"],
        "long_vs_fresh": ms["long"] / ms["move"],
        "crowd_vs_pair": ms["crowd"] / ms["move"],
        "busy_vs_idle": max(ms["beside_forecast"], ms["beside_trial"]) / ms["idle"],
        "forecast_vs_icepool": ms["forecast"] / ms["icepool"],
        "mob_vs_pair": ms["mob"] / ms["one_lock"],
        "trial_vs_play": ms["trial"] / ms["play"],
        "trial_40_vs_4": ms["trial_40"] / ms["trial_4"],
        **watched,
        "survey_vs_look": ms["survey"] / ms["look"],
        "opening_400_vs_100": ms["opening_400"] / ms["opening_100"],
        **memory,
        "mixed_mob_vs_pair": ms["mixed_mob"] / ms["one_lock"],
        "changed_vs_floor": ms["changed"] / ms["floor"],
        "start_long_vs_fresh": ms["long_start"] / ms["start"],
    }
    for kind, wrestlers in product((force, clicks), force.WRESTLERS):
        figures |= await time_requests(folder, kind, wrestlers, seconds / 4)
    figures |= {f"{name}_ms": value for name, value in ms.items()}
    return {name: value and round(value, 3) for name, value in figures.items()}


@click.command()
@click.option("--seconds", default=12.0, show_default=True, help="How long to time moves for.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one line of JSON.")
def main(seconds: float, as_json: bool) -> None:
    """Measure the bridge's speed, and exit with 1 if a target is missed."""
    with TemporaryDirectory() as folder:
        figures = asyncio.run(bench(Path(folder), seconds, STORED_MOVES))
    if as_json:
        click.echo(json.dumps(figures))
    else:
        for name, value in figures.items():
            target = f"  (at most {TARGETS[name]})" if name in TARGETS else ""
            click.echo(f"{name:24}{value!s:>9}{target}")
    # Peak memory is read on Linux only, and is None elsewhere.
    if missed := [name for name, most in TARGETS.items() if (figures[name] or 0) > most]:
        click.echo(f"Missed: {', '.join(missed)}.", err=True)
        raise SystemExit(1)
