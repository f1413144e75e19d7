"""The browser soak itself: a short run, and faults planted in a copy of the module."""

import shutil

import pytest

from tests.browser import soak
from tests.browser.standin.world import MODULE_DIR

PLANTED = {
    "A: ": ("controller/hooks.js", '"createWall",', "", ["set_hold", "wall"]),
    "B: ": (
        "controller/deliveries.js",
        "return equip(write);",
        "return write.value ? undefined : equip(write);",
        ["set_hold", "undo"],
    ),
    "hit points: ": (
        "portable/hit-points.js",
        "hp - lost,",
        "hp - 2 * lost,",
        ["move", "next_round"],
    ),
    "icons: ": ("world/effects/effects.js", "removed.length &&", "false &&", ["set_hold", "undo"]),
    "cards: ": ("ui/chat-card.js", "flags.undone", "false", ["set_hold", "undo"]),
}


async def test_a_short_run_plays_both_rulesets_and_finds_nothing(browser, tmp_path):
    run = await soak.Soak(browser, tmp_path, seed=1).run(80, a_night=40)
    assert (run.accounts, run.steps) == ([], 80)
    played = {name.split()[0] for name, count in run.tally.items() if count}
    assert played >= {"davidson", "condordm"}
    assert run.tally["an exact undo"]


async def test_steps_that_change_nothing_are_not_counted(browser, tmp_path):
    run = await soak.Soak(browser, tmp_path, seed=1, weights={"time_passes": 1}).run(3)
    assert (run.steps, run.faults, run.tally.total()) == (3, [], 0)
    assert "step time_passes" in run.tally.never()


@pytest.mark.parametrize("promise", PLANTED)
async def test_it_catches_a_planted_fault(browser, tmp_path, monkeypatch, promise):
    file, right, wrong, steps = PLANTED[promise]
    module = tmp_path / "module"
    shutil.copytree(MODULE_DIR, module, ignore=shutil.ignore_patterns("node_modules"))
    script = module / "scripts" / file
    source = script.read_text(encoding="utf-8")
    assert right in source
    script.write_text(source.replace(right, wrong), encoding="utf-8")
    monkeypatch.setattr(soak, "SECONDS_TO_AGREE", 1)

    run = soak.Soak(browser, tmp_path, seed=1, weights=dict.fromkeys(steps, 1), module_dir=module)
    await run.run(soak.STEPS_A_NIGHT)
    assert any(fault.startswith(promise) for fault in run.faults), run.accounts
