"""The soak and the benchmark themselves. Their full runs are commands, not tests."""

import json
import subprocess
import sys
from pathlib import Path
from unittest.mock import AsyncMock

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from bridge.protocol.deliveries import Harm
from bridge.protocol.world import Bookmark
from tests.harness import bench, forecasts, soak
from tests.harness.world import World

SOAK = Path(__file__).parents[3] / "scripts" / "soak.py"


class Forgetful(World):
    """Acknowledges damage that it has not written."""

    def make(self, delivery):
        if isinstance(delivery.write, Harm):
            delivery = replace(delivery, write=replace(delivery.write, amount=0))
        return super().make(delivery)


class Unmarked(World):
    """Keeps no mark, so a fault between a write and its bookmark deals the damage again."""

    def make(self, delivery):
        for actor in self.actors.values():
            actor.mark = Bookmark()
        return super().make(delivery)


def test_a_short_soak_loses_and_doubles_nothing():
    output = subprocess.check_output([sys.executable, SOAK, "--json", "--faults", "80"], text=True)
    result = json.loads(output.splitlines()[-1])
    assert (result["faults"] >= 80, result["lost"], result["doubled"]) == (True, 0, 0)


async def test_it_catches_a_lost_delivery(tmp_path):
    run = await soak.soak(tmp_path, Forgetful(), faults=1000, seed=1)
    assert (run.lost, run.doubled) == (1, 0)


async def test_it_catches_a_doubled_delivery(tmp_path, monkeypatch):
    monkeypatch.setitem(soak.INTERRUPTIONS, "kill", 0)  # Restarts would only slow this down.
    run = await soak.soak(tmp_path, Unmarked(), faults=1000, seed=1)
    assert (run.lost, run.doubled) == (0, 1)


async def test_the_benchmark_gives_every_figure(tmp_path, monkeypatch):
    monkeypatch.setattr(bench, "CROWD", 4)
    monkeypatch.setattr(bench, "SURVEYED_HOLDS", 4)
    figures = await bench.bench(tmp_path, seconds=0, stored=50)
    assert all(figures[name] > 0 for name in bench.TARGETS.keys() - {"rss_mb"})


@pytest.mark.parametrize(("ratio", "status"), [(3, 0), (3.01, 1)])
def test_the_benchmark_fails_if_a_target_is_missed(monkeypatch, ratio, status):
    figures = bench.TARGETS | {"move_vs_floor": ratio, "rss_mb": None}
    monkeypatch.setattr(bench, "bench", AsyncMock(return_value=figures))
    result = CliRunner().invoke(bench.main, ["--json"])
    assert (result.exit_code, json.loads(result.stdout)) == (status, figures)


def test_both_sides_of_the_forecast_benchmark_work_on_the_same_chain():
    fight = forecasts.veteran_against_bugbear()
    best, fixed = forecasts.by_the_engine(fight), forecasts.by_icepool(fight)
    assert best[2] == fixed[2] > 0  # In three rounds there is only one way to a pin.
    assert all(one >= other for one, other in zip(best, fixed, strict=True))
