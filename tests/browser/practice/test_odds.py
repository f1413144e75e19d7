"""The forecast and the trial on the bridge's own page."""

import re

from playwright.async_api import expect

from tests.browser.night import until

LOG_TRIALS = """() => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (frame) {
    const { command } = JSON.parse(frame);
    if (command?.type === "trial") asked(command.seconds);
    send.call(this, frame);
  };
}"""
CUT_SHORT = """async (outlook) => {
  const { ForecastTool } = await import("/foundry-module/scripts/portable/panel/dm/forecast.js");
  const tool = new ForecastTool({ ask: async () => outlook });
  tool.show({ has_forecast: true, target: { uuid: "b" } }, { who: "a" });
  document.querySelector("#panel").replaceChildren(tool.element);
}"""


async def test_an_open_trial_follows_the_fight_and_copies_it(table):
    await table.use("Mob the ogre")
    await table.panel.get_by_text("Trial and forecast").click()
    wins = table.panel.get_by_role("row", name=re.compile(r"^Wins \D?\d")).get_by_role("cell")
    await expect(wins).to_have_count(3, timeout=60_000)
    await table.click("Copy as a bout file")
    await expect(table.panel.get_by_label("The bout file")).to_have_value(re.compile("guard_4"))
    await table.screenshot("trial")
    await expect(table.cards).to_have_count(0)

    await table.use("Put Ogre to sleep")
    await expect(table.panel).to_contain_text("This fight is over")
    await expect(wins).to_have_count(0)


async def test_a_forecast_that_ran_out_of_time_says_so_under_the_rounds_that_it_has(table):
    outlook = {
        "goal": "pinned",
        "goals": ["pinned"],
        "goal_labels": ["Pinned"],
        "by_round": [{"value": 0.25}, {"value": 0.5}],
        "cut_short": "There was time for only 2 rounds.",
    }
    await table.page.evaluate(CUT_SHORT, outlook)
    await expect(table.panel.locator(".gb-figure")).to_have_text(["25%", "50%"])
    await expect(table.panel).to_contain_text(outlook["cut_short"])


async def test_an_open_trial_sharpens_by_itself_and_a_beast_has_no_chart(table):
    asked = []
    await table.page.expose_function("asked", lambda seconds: asked.append(seconds))
    await table.page.evaluate(LOG_TRIALS)
    await table.use("Pin the bugbear")
    await table.panel.get_by_text("Trial and forecast").click()
    await expect(table.panel.locator(".gb-chart li")).to_have_count(8, timeout=60_000)
    await until(lambda: asked[:2], [0.15, 0.6])
    await expect(table.panel.locator(".gb-verdict")).to_be_visible()
    await table.screenshot("trial-and-forecast")
    await table.use("Monsters", "Stirge's bite")
    await expect(table.panel.locator(".gb-facing")).to_contain_text("Stirge")
    await expect(table.panel.locator(".gb-forecast")).to_be_hidden()
