"""Runs the bouts while it breaks things, and after each step holds the world to its own account."""

import asyncio
import json
from collections import Counter, deque
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
from click.core import ParameterSource

from bridge.protocol.commands import Observe
from bridge.protocol.messages import Reply, Request
from tests.harness.controller import HeadlessController
from tests.harness.process import Bridge
from tests.harness.world import World

from . import bouts

_FAULT_CHANCE = 0.15
INTERRUPTIONS = {"kill": 1, "cut": 4, "swap": 2}  # A restart is slow, so kills are fewer.


class _InterruptedError(Exception):
    """The controller's socket is gone, and another tab is in control."""


class Soak:
    def __init__(self, bridge: Bridge, world: World, seed: int) -> None:
        self._bridge, self._world, self._random = bridge, world, Random(seed)
        self._answered: deque[tuple[Request, Reply]] = deque(maxlen=20)
        self.faults: Counter[str] = Counter()
        self.steps = self.lost = self.doubled = 0

    async def run(self, faults: int) -> None:
        """Stops at the first step that goes wrong, as the account is then of no more use."""
        bouts.set_up(self._world)
        self._tab = await self._open_tab()
        await self._tab.take_control()
        dice = Random(self._random.random())
        for step in bouts.Bouts(self._world, dice, lambda: self._tab.prompts):
            before = bouts.tallies(self._world)
            await self._see_through(self._world.request(step.command, step.about))
            self._audit(before, step.changes)
            self.steps += 1
            if self.lost or self.doubled or self.faults.total() >= faults:
                break
        await self._tab.socket.close()

    def _audit(self, before: dict[str, int], changes: dict[str, int]) -> None:
        for key, now in bouts.tallies(self._world).items():
            change, expected = now - before[key], changes.get(key, 0)
            if abs(change) > abs(expected):
                self.doubled += 1
            elif change != expected:
                self.lost += 1

    async def _see_through(self, request: Request) -> None:
        """As the module does: resend until it is answered, and write until nothing is left."""
        reply = None
        while True:
            try:
                if not reply:
                    await self._tab.send(request)
                    await self._hazard("a request")
                    reply = await self._tab.await_reply(request)
                    self.lost += reply.problem is not None
                    self._answered.append((request, reply))
                await self._perhaps_repeat()
                while self._tab.queue:
                    await self._deliver()
                return
            except _InterruptedError:
                continue

    async def _perhaps_repeat(self) -> None:
        if self._random.random() < _FAULT_CHANCE * 2:
            self.faults["repeat"] += 1
            # An old report would carry an old world, which no controller sends.
            *older, latest = self._answered
            moves = [each for each in older if not isinstance(each[0].command, Observe)]
            request, first = self._random.choice([latest, self._random.choice(moves or [latest])])
            self.lost += await self._tab.reply_to(request) != first

    async def _deliver(self) -> None:
        done = self._world.make(self._tab.next_delivery())
        await self._hazard("a write")
        self._world.save_bookmark(done)
        await self._hazard("the bookmark")
        acknowledgement = self._world.request(done)
        await self._tab.send(acknowledgement)
        await self._hazard("an acknowledgement")
        await self._tab.await_reply(acknowledgement)
        await self._hazard("its reply")

    async def _hazard(self, moment: str) -> None:
        if self._random.random() >= _FAULT_CHANCE:
            return
        (fault,) = self._random.choices(list(INTERRUPTIONS), list(INTERRUPTIONS.values()))
        self.faults[f"{fault} after {moment}"] += 1
        # So that it strikes before, during and after the bridge's commit.
        await asyncio.sleep(self._random.choice([0, 0.001, 0.002]))
        if fault == "swap":
            successor = await self._open_tab()
            await self._tab.socket.close()
        else:
            if fault == "kill":
                await self._bridge.kill()
                await self._bridge.start()
            self._tab.cut()
            successor = await self._open_tab()
        self._tab = successor
        await successor.take_control()
        raise _InterruptedError

    async def _open_tab(self) -> HeadlessController:
        tab = await HeadlessController.open(self._bridge.address, self._world)
        await tab.hello(self._bridge.token)
        return tab


async def soak(folder: Path, world: World, faults: int, seed: int) -> Soak:
    async with Bridge(folder) as bridge:
        run = Soak(bridge, world, seed)
        await run.run(faults)
        return run


class Report(NamedTuple):
    counts: Mapping[str, int]
    result: dict[str, int]
    failed: bool


async def _headless(folder: Path, faults: int, seed: int) -> Report:
    run = await soak(folder, World(), faults, seed)
    result = {"faults": run.faults.total(), "lost": run.lost, "doubled": run.doubled}
    return Report(run.faults, result | {"steps": run.steps}, bool(run.lost or run.doubled))


async def _in_browsers(folder: Path, steps: int, seed: int, *, verbose: bool) -> Report:
    # Only here, as these need the development packages.
    from tests.browser import soak, standin

    complain = partial(click.echo, err=True)
    async with standin.chromium() as browser:
        run = soak.Soak(browser, folder, seed, tell=complain if verbose else lambda _: None)
        await run.run(steps)
    never = run.tally.never()
    if run.faults:
        complain("\n\n".join(run.accounts))
    elif never:
        complain(f"These never took effect, so try more --steps: {', '.join(never)}.")
    result = {"steps": run.steps, "wrong": len(run.faults), "unplayed": len(never)}
    return Report(run.tally, result, bool(run.faults))


@click.command()
@click.option("--faults", type=click.IntRange(1), default=1000, show_default=True)
@click.option("--browser", is_flag=True, help="Play at random through the module, in Chromium.")
@click.option("--steps", type=click.IntRange(1), default=1000, help="With --browser: how many.")
@click.option("--verbose", is_flag=True, help="With --browser: tell each step.")
@click.option("--seed", default=1, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print the result as one line of JSON.")
def main(faults: int, browser: bool, steps: int, verbose: bool, seed: int, as_json: bool) -> None:
    """Play fights against a real bridge under faults, and count what goes wrong."""
    source = click.get_current_context().get_parameter_source
    for name in ["faults"] if browser else ["steps", "verbose"]:
        if source(name) is not ParameterSource.DEFAULT:
            raise click.UsageError(
                f"--{name} works only {'without' if browser else 'with'} --browser."
            )
    with TemporaryDirectory() as folder:
        report = asyncio.run(
            _in_browsers(Path(folder), steps, seed, verbose=verbose)
            if browser
            else _headless(Path(folder), faults, seed)
        )
    for what, count in sorted(report.counts.items()):
        click.echo(f"{count:6} {what}", err=as_json)
    result = report.result | {"seed": seed}
    words = ", ".join(f"{key} {value}" for key, value in result.items())
    click.echo(json.dumps(result) if as_json else words)
    raise SystemExit(int(report.failed))
