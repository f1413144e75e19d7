"""The DM's forecast and trial at a live table, and the worker that makes them."""

import asyncio
import json
import os
import subprocess
import sys
from functools import partial

import pytest
from click.testing import CliRunner

from bridge.cli import commands
from bridge.game.routes import ROUTES, Route
from bridge.protocol import commands as asks
from bridge.protocol.messages import Reply
from bridge.server.jobs import WORKER
from tests.support.game import refused

EVERYONE = ("ann", "bob", "orc", "bugbear")


async def test_the_chart_of_one_who_is_held_is_his_chance_to_get_free(game):
    await game.hold("orc", "ann")
    outlook = await game.ask(asks.Foresee("ann"))
    chances = await game.ask(asks.Odds("ann"))
    assert (outlook.goal, outlook.goal_labels[0]) == ("free", "Free")
    assert outlook.by_round[0] == chances.by_label["Escape"]
    assert "if Ann only tries to escape" in outlook.assumes
    holders = await game.ask(asks.Foresee("orc"))
    assert holders.goals == ["pinned", "taken_down", "restrained", "bound"]


async def test_the_chart_of_a_pinner_is_his_chance_to_tie_the_ropes(game):
    await game.hold("orc", "ann", position="pinned")
    assert (await game.ask(asks.Foresee("orc"))).goal == "bound"


@pytest.mark.parametrize("pair", [("ann", "orc"), ("orc", "ann")])
async def test_one_who_is_out_has_no_chart_of_zeros(game, pair):
    game.world["ann"].hp = 0
    with refused("refused", "Ann is out of the fight"):
        await game.ask(asks.Foresee(*pair), *pair)


async def test_a_forecast_counts_the_selected_as_the_team_that_they_would_be(game):
    await game.hold("ann", "bugbear")
    alone = await game.ask(asks.Foresee("ann", "bugbear"))
    selected = await game.ask(asks.Foresee("ann", "bugbear", ("orc",)), *EVERYONE)
    await game.act("assist", "orc", "ann")
    assert await game.ask(asks.Foresee("ann", "bugbear")) == selected
    assert selected.by_round[-1].value > alone.by_round[-1].value


async def test_a_forecast_names_the_selected_who_cannot_help(game):
    await game.hold("orc", "bob")
    outlook = await game.ask(asks.Foresee("ann", "bugbear", ("orc",)), *EVERYONE)
    assert outlook.assumes.endswith("It counts no help from Orc.")


async def test_a_trial_sets_capture_beside_killing_and_changes_nothing(game):
    await game.hold("orc", "ann")
    before = game.world.seen(*EVERYONE), len(game.cards)
    report = await game.ask(asks.Trial(("ann", "bob"), ("bugbear",)), *EVERYONE)
    _wrestling, alive, dead = report.plans
    assert [(fate.name, fate.in_party) for fate in alive.fates] == [
        ("Ann", True), ("Bob", True), ("Bugbear", False), ("Orc", False),
    ]  # fmt: skip
    assert alive.wins_a_prisoner == alive.wins
    assert (alive.wins.value > 0, dead.wins.value > 0, dead.wins_a_prisoner.value) == (
        True,
        True,
        0,
    )
    assert report.summary.startswith("The best way to a prisoner is “")
    assert (game.world.seen(*EVERYONE), len(game.cards)) == before


async def test_a_trial_needs_two_sides(game):
    for party, foes in [((), ()), (("ann",), ()), (("ann",), ("ann",))]:
        with refused("refused", "target the other's"):
            await game.ask(asks.Trial(party, foes), "ann")


async def test_a_copied_fight_gives_the_commands_the_panels_odds(game, tmp_path):
    await game.hold("ann", "bugbear", restrained=True)
    await game.act("assist", "orc", "ann")
    path = tmp_path / "copied.toml"
    path.write_text((await game.ask(asks.CopyBout(("ann",), ()))).text, "utf-8")
    outlook = await game.ask(asks.Foresee("ann", goal="bound"))

    def run(name, *options):
        return json.loads(
            CliRunner().invoke(commands, [name, str(path), *options, "--json"]).stdout
        )

    line = run("odds", "--who", "ann", "--target", "bugbear", "--goal", "bound", "--rounds", "8")
    assert line["forecast"] == [chance.exactly for chance in outlook.by_round]
    assert list(run("trial", "--runs", "5")["creatures"]) == ["ann", "orc", "bugbear"]
    assert run("play")["steps"] == []


def never_ending(started, stopped, time_used):
    """Work for the worker that ends only by being stopped."""
    started.touch()
    try:
        while True:
            time_used()
    finally:
        stopped.touch()


async def appears(path):
    async with asyncio.timeout(60):
        while not path.exists():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.fixture
def endless(monkeypatch, tmp_path):
    """Makes every trial endless. Gives the files that show the nth to have started and stopped."""
    files = [(tmp_path / f"started{n}", tmp_path / f"stopped{n}") for n in range(2)]
    works = iter([partial(never_ending, *each) for each in files])
    monkeypatch.setitem(ROUTES, asks.Trial, Route(lambda *call: next(works), "query"))
    return files


async def test_slow_work_holds_up_nothing_and_stops_when_overtaken_or_orphaned(game, endless):
    first, second = (game.world.request(asks.Trial((), ()), ()) for _ in range(2))
    await game.tab.send(first)
    await appears(endless[0][0])
    assert (await game.ask(asks.Foresee("ann", "orc"), "ann", "orc")).by_round

    await game.tab.send(second)
    reply = await game.tab.until(Reply)
    assert (reply.id, reply.problem.code) == (first.id, "stale")
    await appears(endless[0][1])

    await appears(endless[1][0])
    game.tab.cut()
    await appears(endless[1][1])


async def test_a_worker_that_has_died_is_replaced(game):
    foresee = asks.Foresee("ann", "orc")
    first = await game.ask(foresee, "ann", "orc")
    WORKER.process.popen.kill()
    WORKER.process.popen.wait()
    assert await game.ask(foresee, "ann", "orc") == first


@pytest.mark.skipif(sys.platform == "win32", reason="It has no niceness.")
async def test_the_worker_gives_way_to_the_bridge(game):
    await game.ask(asks.Foresee("ann", "orc"), "ann", "orc")
    assert os.getpriority(os.PRIO_PROCESS, WORKER.process.popen.pid) >= min(19, os.nice(0) + 1)


def test_the_worker_ends_with_a_bridge_that_is_killed():
    """The worker inherits the pipe that this test reads, so the read ends only when both have."""
    program = "import os; from bridge.server import jobs; jobs._Process(); os._exit(1)"
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (1, b"")
