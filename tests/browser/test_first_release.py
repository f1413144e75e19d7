"""The module of release 1.0.0, unchanged, against this bridge.

The archive stands for what users have installed, so never remake it. It was made with
`git archive 0e3cdb4 foundry-module/{module.json,icons,lang,scripts,styles}`.
"""

import re
import tarfile
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import ID, labelled, until
from tests.browser.standin.world import MODULE_DIR
from tests.browser.test_sheets import LIVE

ARCHIVE = Path(__file__).with_name("module-1.0.0.tar.gz")
NEW = "subdued|bound|hobbled|gagged|swallowed"
NO_WORD_OR_PICTURE = re.compile(rf"No translation for GRAPPLE\.condition\.({NEW})|/({NEW})\.svg")


@pytest.fixture(scope="module")
def old_module(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first-release")
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(folder, filter="data")
    return folder / "foundry-module"


@pytest.fixture
async def night(begin, old_module):
    """It may lack a new condition's name and icon. Any other error fails the test."""
    night = await begin(module_dir=old_module)
    yield night
    errors = night.world.errors
    errors[:] = [error for error in errors if not NO_WORD_OR_PICTURE.search(error)]


async def test_it_plays_davidson_from_grab_to_crush_and_undoes(night):
    gm, alice = await night.gm(), await night.player()
    assert await gm.run(f"() => game.modules.get('{ID}').version") == "1.0.0"
    combat = await night.combat(gm)
    await alice.face(night.brand, night.bugbear)
    night.bridge.roll(2, 12, 9, 16, 7, 14, 9)
    await alice.click("Grab")
    await gm.answer("Strike")
    for posted, move in enumerate(("Take down", "Pin"), 1):
        await until(night.card_count, posted)
        await gm.next_round(combat)
        await alice.click(move)
    await alice.click("Crush")
    await alice.shows(night.bugbear, "grabbed", "pinned", "prone", "taken_down")
    await expect(alice.cards.last).to_contain_text("Bugbear takes 3 damage.")
    await until(lambda: night.hp(night.bugbear), 11)
    assert not await alice.drag(night.brand, 2, 2)

    await gm.face(night.brand, night.bugbear)
    await expect(gm.panel.locator(".gb-chart li")).to_have_count(8)
    await gm.click("Undo “Brand: Crush → Bugbear”")
    await until(lambda: night.hp(night.bugbear), 14)
    assert night.world.errors == []


async def test_it_plays_condordm_from_the_lock_to_a_choke_out(night):
    night.choose(ruleset="condordm")
    gm, alice = await night.gm(), await night.player()
    combat = await night.combat(gm)
    await alice.face(night.brand, night.bugbear)
    await alice.panel.get_by_label("Grab by the").select_option("neck")
    night.bridge.roll(15, 5)
    await alice.click("Grab")
    await alice.shows(night.bugbear, "grabbed", "held")
    for count, faces in enumerate(([], [5], [5, 1], [5]), 1):
        night.bridge.roll(*faces)
        await alice.click("Choke")
        await until(alice.labels, [f"neck, choke {count}"])
        if count < 4:
            await gm.next_round(combat)
            await expect(alice.tray).to_contain_text("A grip check is due")
    await gm.answer("Confirm the death")
    await alice.shows(night.bugbear, "dead", "unconscious")
    assert night.world.errors == []


async def test_it_ties_and_drags_a_prisoner_who_is_still_tied_after_an_update(night):
    gm, alice = await night.gm(), await night.player()
    await gm.set_status(night.bugbear, "sleep")
    await alice.face(night.brand, night.bugbear)
    for move in ("Bind hands", "Gag", "Grab"):
        await alice.click(move)
    await alice.shows(night.bugbear, "bound", "gagged", "grabbed", "sleep")
    await until(lambda: alice.run(LIVE, night.bugbear, "system.ac.value"), 9)
    assert await alice.drag(night.brand, 3, 5)
    await until(lambda: night.place(night.bugbear), (4, 5))
    await gm.face(night.brand, night.bugbear)
    await expect(labelled(gm.panel, "Bind feet")).to_be_visible()
    await gm.picture("first-release")
    await expect(gm.tray).to_be_empty()
    assert await gm.notifications("error") == []

    await gm.close()
    await alice.close()
    night.world.install(MODULE_DIR)
    gm = await night.gm()
    ours = [f"{ID}-{each}" for each in ("bound", "gagged", "grabbed")]
    await until(lambda: gm.icons(night.bugbear), [*ours, "sleep"])
    await until(lambda: gm.run(LIVE, night.bugbear, "system.ac.value"), 9)


async def test_it_shows_a_swallow_and_a_monsters_secret_try_gives_nothing_away(night):
    worm = actors.monster("Purple Worm", "15d8", 60, weapon=("Bite", "2d8"))
    worm["system"]["details"] = {"biography": "Swallow: a victim is swallowed whole on a 19 or 20."}
    worm = night.add(worm, 5, 4, width=3)
    gm, alice = await night.gm(), await night.player()
    await gm.set_status(night.bugbear, "sleep")
    assert await alice.api("move", "bind", night.brand, night.bugbear) is None
    await gm.set_status(night.bugbear, "sleep", active=False)
    await gm.face(night.bugbear)
    night.bridge.roll(20)
    await gm.click("Slip the ropes")
    await expect(gm.cards.last).to_contain_text("Bugbear is still tied.")
    await expect(alice.cards.last).to_have_text("For the DM")

    assert await gm.api("move", "seize", worm, night.brand) is None
    await alice.shows(night.brand, "grabbed", "swallowed")
    await until(alice.labels, ["swallowed"])
    assert not await alice.drag(night.brand, 1, 1)
    assert await gm.notifications("error") == []


async def test_it_passes_over_a_delivery_that_it_does_not_know(night):
    """`revive` would take off the DM's skull. The writes after it must land all the same."""
    gm = await night.gm()
    await gm.update_actor(night.bugbear, {"system.hp.value": 3})
    await gm.face(night.brand, night.bugbear)
    night.bridge.roll(19, 2)
    await gm.click("Punch")
    await until(lambda: night.hp(night.bugbear) <= 0)
    await gm.set_status(night.bugbear, "dead")
    await gm.click("Undo “Brand: Punch → Bugbear”")
    await until(night.delivered, 5)
    await expect(gm.cards.last).to_contain_text("Undone")
    assert (night.hp(night.bugbear), await gm.icons(night.bugbear)) == (3, ["dead"])
    assert await gm.notifications("error") == []
