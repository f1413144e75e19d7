"""Each lesson, played by clicking nothing but the highlight, ends as its tip says."""

import json
import random

import pytest
from playwright.async_api import expect

from bridge.version import MODULE_FOLDER
from tests.browser.night import until

LIT = ".gb-suggested:visible:not(#lessons *, #log *)"
IS_DONE = "#hint .tick"

ENDINGS = {
    "davidson": {
        "brawl": {"pin": ("bugbear", "pinned"), "mob": ("ogre", "grabbed")},
        "capture": {"capture": ("cultist", "bound"), "subdue": ("cultist", "subdued")},
        "monsters": {"coils": ("fighter", "grabbed"), "latch": ("cleric", "grabbed")},
    },
    "condordm": {
        "brawl": {"choke": ("bugbear", "unconscious"), "cling": ("dragon", "grabbed")},
        "capture": {"lock": ("cultist", "bound"), "tie": ("guard", "gagged")},
        "monsters": {"swallow": ("thief", "swallowed"), "talons": ("mystic", "grabbed")},
    },
}


CARRIED = {
    "cling": "mystic",
    "capture": "cultist",
    "latch": "stirge",
    "swallow": "thief",
    "talons": "mystic",
}

# `settled()` resolves once the page has had no request under way for two frames.
WATCH_REQUESTS = """() => {
    const [waiting, { send }] = [new Set(), WebSocket.prototype];
    const hear = ({ data }) => waiting.delete(JSON.parse(data).id);
    WebSocket.prototype.send = function (frame) {
        const { id, type, command } = JSON.parse(frame);
        if (type === "hello") waiting.clear();
        if (command && command.type !== "odds") waiting.add(id);
        this.addEventListener("message", hear);
        send.call(this, frame);
    };
    window.settled = async () => {
        for (let quiet = 0; quiet < 2; quiet = waiting.size ? 0 : quiet + 1)
            await new Promise(requestAnimationFrame);
    };
}"""


async def follow_the_highlights(page, until=IS_DONE):
    """Click the only highlight again and again, until the selector matches."""
    for _ in range(40):
        await expect(page.locator(f"{LIT}, {until}").first).to_be_visible()
        await page.evaluate("settled()")
        if await page.locator(until).count():
            return
        await expect(page.locator(LIT), await page.inner_text("main")).to_have_count(1)
        await page.locator(LIT).click()
    raise AssertionError(f"The highlights lead nowhere: {await page.inner_text('#log')}")


@pytest.fixture
async def learner(sit_down, bridge):
    async def sit(ruleset, language="en"):
        dice = random.Random(language)
        bridge.roll(*(f"{dice.uniform(0, 0.99):.3f}" for _ in range(500)))
        table = await sit_down(locale=language)
        await table.page.evaluate(WATCH_REQUESTS)
        await table.page.locator("#heading select").select_option(ruleset)
        return table

    return sit


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("ruleset", ENDINGS)
async def test_every_lesson_ends_as_its_tip_says(learner, ruleset, language):
    catalogue = json.loads((MODULE_FOLDER / f"lang/{language}.json").read_bytes())
    words, table = catalogue["GRAPPLE"]["practice"], await learner(ruleset, language)
    names = {who: name.format(number=1) for who, name in words["name"].items()}
    for scene, lessons in ENDINGS[ruleset].items():
        await table.use(words["scene"][scene])
        for lesson, (who, condition) in lessons.items():
            await table.use(words["lesson"][lesson]["name"])
            if carried := names.get(CARRIED.get(lesson)):
                await follow_the_highlights(table.page, until=".marker:visible")
                await table.screenshot(f"lesson-{lesson}")
                before = await table.place(carried)
            # The sleeper may slip his ropes once he is woken.
            await follow_the_highlights(table.page, until=f"{IS_DONE}, #sleep.gb-suggested")
            icon = table.token(names[who]).locator(f"img[src$='/{condition}.svg']")
            await expect(icon).to_be_visible()
            await follow_the_highlights(table.page)
            tip = words["lesson"][lesson]["tip"]
            await expect(table.page.locator("#hint")).to_contain_text(tip)
            assert not carried or await table.place(carried) != before


async def test_the_first_lesson_lights_one_crush_and_then_leaves_it_to_the_bridge(learner):
    table = await learner("davidson")
    await table.use("Pin the bugbear")
    await follow_the_highlights(table.page)
    await expect(table.cards.first).to_contain_text("Fighter: Crush → Bugbear")
    await table.click("Next round")
    await expect(table.page.locator(LIT)).to_contain_text("Bind hands")


@pytest.mark.parametrize(("ruleset", "language"), [("davidson", "en"), ("condordm", "de")])
async def test_the_rescue_lesson_ends_with_the_thief_pulled_free(learner, ruleset, language):
    catalogue = json.loads((MODULE_FOLDER / f"lang/{language}.json").read_bytes())
    words, table = catalogue["GRAPPLE"]["practice"], await learner(ruleset, language)
    await table.use(words["scene"]["rescue"], words["lesson"]["rescue"]["name"])
    await follow_the_highlights(table.page)
    freed = {"en": "Thief is pulled free of Python.", "de": "losgerissen."}
    await expect(table.cards.first).to_contain_text(freed[language])
    await table.screenshot(f"lesson-rescue-{language}")


async def test_a_shove_is_picked_on_the_practice_map(learner, bridge):
    table = await learner("davidson")
    await table.face("Fighter", "Bugbear")
    bridge.roll(19, 2)
    await table.click("Shove", "Pick on the map")
    await table.click_square(5, 1)
    await expect(table.alert).to_contain_text("one space from where the foe stands")
    await table.click_square(4, 1)
    await until(lambda: table.place("Bugbear"), (4, 1))


async def test_a_lesson_offers_its_own_body_part(learner):
    table = await learner("condordm")
    for lesson, part in (("Cling to the dragon", "tail"), ("Choke the bugbear", "neck")):
        await table.use(lesson)
        await expect(table.panel.get_by_label("Grab by the")).to_have_value(part)


async def test_a_lesson_keeps_its_tip_when_the_user_picks_whom_it_says(learner):
    table = await learner("condordm")
    await table.use("A capture", "Take a prisoner")
    await follow_the_highlights(table.page, until=".token.gb-suggested")
    await table.screenshot("pick-the-cleric")
    await table.use("Pick someone else")
    await table.face("Cleric", "Cultist")
    await expect(table.page.locator("#hint")).to_contain_text("pick the Cleric")
    await follow_the_highlights(table.page)
    await expect(table.cards.first).to_contain_text("Cleric: Bind hands → Cultist")


async def test_a_lesson_whose_target_is_slain_lights_start_over(learner, bridge):
    table = await learner("davidson")
    await table.use("A capture", "Take a prisoner")
    bridge.roll(19, 8, 19, 8)
    await table.click("Strike", "Next round", "Strike")
    await expect(table.page.locator(LIT)).to_have_text(["Start over"])
