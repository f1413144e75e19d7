"""The practice table's options, house rules and language."""

import json
import re

import pytest
from playwright.async_api import expect

from bridge.version import MODULE_FOLDER
from tests.browser.night import labelled


async def set_option(table, name, value):
    await table.page.locator(f"#options [name={name}]").fill(value)
    await table.page.keyboard.press("Tab")


async def test_only_the_options_that_apply_are_shown_under_their_ruleset(table):
    await table.page.get_by_text("Options and house rules").click()
    typed = table.page.locator("#options input:not([type=checkbox]):visible")
    names = "(inputs) => inputs.map(({name}) => name)"
    davidson = ["slip_penalty", "subdue_penalty", "crush_damage", "throw_damage", "throw_sizes"]
    assert await typed.evaluate_all(names) == davidson
    await table.page.get_by_label("Ruleset", exact=True).select_option("condordm")
    assert await typed.evaluate_all(names) == [
        "slip_penalty",
        "subdue_penalty",
        "hurt_damage",
        "choke_rounds",
    ]
    headings = table.page.locator("legend:visible")
    await expect(headings).to_have_text([re.compile("every ruleset"), re.compile("CondorDM")])


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [("throw_damage", "lots", "write dice like"), ("throw_sizes", "9", "0 to 5")],
)
async def test_a_bad_house_rule_is_refused_and_the_last_good_one_is_played(
    table, bridge, name, value, cause
):
    await table.page.get_by_text("Options and house rules").click()
    await set_option(table, "throw_damage", "2d6")
    await set_option(table, name, value)
    refusal = table.panel.locator(".gb-prompt", has_text=cause)
    await expect(refusal).to_be_in_viewport()
    await table.screenshot("options")
    await table.face("Fighter", "Bugbear")
    bridge.roll(15, 15, 19, 2, 3, 4)
    await table.click("Drop weapon and grab", "Save it", "Next round", "Throw")
    await expect(table.token("Bugbear")).to_contain_text("7 hp")
    await expect(table.cards.first).to_contain_text("House rule")
    await set_option(table, name, "1")
    await expect(refusal).to_have_count(0)


async def test_a_language_that_we_lack_is_english(sit_down):
    table = await sit_down(locale="fi-FI")
    await expect(table.page.locator("html")).to_have_attribute("lang", "en")
    await expect(labelled(table.page, "Start over")).to_be_visible()
    assert "GRAPPLE." not in await table.page.content()


def replaced(english, german):
    """The English sentences that have a German one of their own."""
    for key, value in english.items():
        if isinstance(value, dict):
            yield from replaced(value, german.get(key, {}))
        elif german.get(key, value) != value:
            yield value


async def test_the_page_and_the_bridge_speak_the_browsers_language(sit_down, bridge):
    english, german = (
        json.loads((MODULE_FOLDER / f"lang/{code}.json").read_bytes())["GRAPPLE"]
        for code in ("en", "de")
    )
    table = await sit_down(1024, 700, locale="de-AT")
    await expect(table.page.locator("html")).to_have_attribute("lang", "de")
    await table.use(german["practice"]["lesson"]["pin"]["name"])
    bridge.roll(1)
    await table.panel.locator("button.gb-suggested").first.click()
    await expect(table.cards.or_(table.panel.locator(".gb-prompt"))).to_contain_text("Angriff")
    await table.screenshot("german")
    page = await table.page.content()
    translated = replaced(english, german)
    assert [each for each in translated if f">{each}<" in page or f'label="{each}"' in page] == []
    refusal = await table.page.request.get(
        f"{table.page.url}nothing", headers={"Accept-Language": "de-AT,de;q=0.9"}
    )
    assert "Seite" in await refusal.text()
