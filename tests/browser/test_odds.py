"""The DM's forecast and trial, and a live fight copied as a bout file."""

import copy
import json
import re

import pytest
from click.testing import CliRunner
from playwright.async_api import expect

from bridge.cli import commands
from tests.browser import actors
from tests.browser.night import labelled

TRIAL = "Trial and forecast"
PLAIN_HTTP = "delete Navigator.prototype.clipboard"


def figures(seat, heading):
    return seat.panel.get_by_role("row", name=re.compile(f"^{heading} ")).get_by_role("cell")


async def pasted(seat):
    await seat.run("() => document.body.append(document.createElement('textarea'))")
    box = seat.page.locator("body > textarea")
    await box.press("ControlOrMeta+v")
    return await box.input_value()


async def test_one_who_is_held_has_a_chart_of_getting_free_whatever_his_holders_goal(night):
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear)
    await gm.unfold(TRIAL)
    chart, goal = gm.panel.locator(".gb-forecast"), gm.panel.get_by_label("Goal of the forecast")
    await expect(chart).to_contain_text("if Bugbear only tries to escape and never hits back")
    await goal.select_option(label="Restrained")
    await expect(chart).to_contain_text("Best next move: Restrain")

    await gm.face(night.bugbear)
    await expect(goal.locator(":checked")).to_have_text("Free")
    first_round = await chart.locator(".gb-figure").first.inner_text()
    await expect(labelled(gm.panel, "Escape")).to_have_text(f"Escape {first_round}")
    await gm.picture("forecast-free")


async def test_a_trial_sets_mercy_beside_the_sword_for_the_dm_alone_and_changes_nothing(night):
    maud = night.add(actors.hero("<b>Maud</b>"), 8, 6)
    orc = night.add(actors.monster("Orc"), 12, 6)
    gm, alice = await night.gm(), await night.player()
    await alice.face(night.brand, night.bugbear)
    await gm.face(night.brand, None, maud)
    await gm.unfold(TRIAL)
    await expect(gm.panel).to_contain_text("Select the tokens of one side, and target the other's.")
    before = copy.deepcopy(night.world.data)

    await gm.target(night.bugbear, orc)
    await expect(gm.panel.get_by_role("columnheader")).to_have_text(
        ["Wrestle and tie", "Strike to subdue", "Just fight"], timeout=60_000
    )
    await expect(figures(gm, "Wins a prisoner")).to_have_text(
        [*[re.compile(r"^>?[1-9]\d*% ±\d+$")] * 2, re.compile(r"^0% ±[1-9]")]
    )
    await expect(gm.panel.locator(".gb-trial p").first).to_contain_text(
        "The best way to a prisoner"
    )
    await gm.picture("trial")
    await gm.unfold("What becomes of each")
    for name in ("<b>Maud</b>", "Orc"):
        await expect(gm.panel.get_by_role("rowheader", name=name).first).to_be_attached()
    await expect(gm.panel).to_contain_text(re.compile(r"Sampled from \d+ fights"))
    await labelled(gm.panel, "Copy as a bout file").scroll_into_view_if_needed()
    await gm.picture("trial-fates")
    assert night.world.data == before
    await expect(labelled(alice.panel, "Grab")).to_be_visible()
    await expect(alice.panel.get_by_text(TRIAL)).to_be_hidden()


@pytest.mark.parametrize("page", ["", PLAIN_HTTP], ids=["secure", "plain http"])
async def test_a_live_fight_is_copied_as_a_file_that_the_commands_accept(night, tmp_path, page):
    gm = await night.gm()
    await gm.run(f"() => {{ {page} }}")
    await night.set_hold(gm, night.brand, night.bugbear, "Taken down")
    await gm.face(night.brand)
    await gm.unfold(TRIAL)
    await gm.click("Copy as a bout file")
    await expect(gm.panel).to_contain_text("Copied.")
    path = tmp_path / "fight.toml"
    path.write_text(await pasted(gm), "utf-8")

    def run(name, *options):
        line = CliRunner().invoke(commands, [name, str(path), *options, "--json"]).stdout
        return json.loads(line)

    assert run("play")["title"] == "Brand / Bugbear"
    assert "pin" in run("odds", "--who", "brand", "--target", "bugbear")["moves"]
    assert list(run("trial", "--runs", "5")["creatures"]) == ["brand", "bugbear"]


async def test_a_browser_that_will_not_copy_leaves_the_file_selected(night):
    gm = await night.gm()
    await gm.run(f"() => {{ {PLAIN_HTTP}; document.execCommand = () => false; }}")
    await gm.face(night.brand, night.bugbear)
    await gm.unfold(TRIAL)
    await gm.click("Copy as a bout file")
    await expect(gm.panel).to_contain_text("Press Ctrl+C")
    await gm.picture("bout-file")
    await gm.page.keyboard.press("ControlOrMeta+c")
    assert "[creatures.bugbear]" in await pasted(gm)
