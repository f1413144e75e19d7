"""Shove, haul, rescue, disarm and carry, played by a GM and two players."""

import pytest
from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import labelled, until

ONE_SPACE = "Pick a spot one space from where the foe stands, with no wall between."


def is_at(night, token, col, row):
    stored, corner = night.world.get(token), night.world.top_left(night.scene, col, row)
    return abs(stored["x"] - corner["x"]) + abs(stored["y"] - corner["y"]) <= 3


@pytest.mark.parametrize("grid", ["square", "hex", "gridless"])
async def test_a_shove_and_a_haul_on_any_grid(begin, grid):
    night = await begin(grid)
    brand, bugbear = night.brand, night.bugbear
    if grid != "hex":
        night.world.add_wall(night.scene, (9.2, 5.05), (10.6, 5.05))
    gm, alice = await night.gm(), await night.player()
    await alice.face(brand, bugbear)
    night.bridge.roll(19, 2)
    await alice.click("Shove")
    await alice.answer("Pick on the map")
    wrong = [(11, 5)] if grid == "hex" else [(11, 5), (9, 4)]
    for count, square in enumerate(wrong, 1):
        await alice.click_map(*square)
        await until(lambda: alice.notifications("warning"), [ONE_SPACE] * count)
    await alice.picture(f"shove-{grid}")
    await alice.click_map(10, 5)
    await until(lambda: is_at(night, bugbear, 10, 5))
    await gm.face(brand, bugbear)
    await gm.click("Undo “Brand: Shove → Bugbear”")
    await until(lambda: is_at(night, bugbear, 9, 5))

    await night.set_hold(gm, brand, bugbear)
    night.bridge.roll(19, 2)
    await alice.click("Haul")
    await alice.answer("Pick on the map")
    await alice.click_map(8, 5)
    await until(lambda: is_at(night, bugbear, 8, 5) and is_at(night, brand, 7, 5))
    await gm.click("Undo “Brand: Shove → Bugbear”")
    await until(lambda: is_at(night, bugbear, 9, 5) and is_at(night, brand, 8, 5))
    await expect(gm.tray).not_to_contain_text("out of reach")


async def test_a_friend_is_disarmed_rescued_and_at_last_carried_off(begin):
    night = await begin(brand=actors.hero("Brand", actors.shield()))
    brand, bugbear = night.brand, night.bugbear
    mira = night.add(actors.hero("Mira"), 7, 5, owner="Bob")
    gm, alice, bob = await night.gm(), await night.player(), await night.player("Bob")
    await night.set_hold(gm, bugbear, brand)
    night.bridge.roll(20, 20)
    await gm.click("Knock shield away")
    await expect(alice.cards.last).to_contain_text("Brand loses the shield.")
    await until(lambda: night.world.actor(brand)["items"][1]["system"]["equipped"], False)

    await bob.face(mira, brand)
    rescue = bob.panel.locator(".gb-suggested").first
    await expect(rescue).to_contain_text("Rescue")
    await bob.picture("rescue")
    refused = await bob.api("move", "rescue", mira, brand, {"holder": "Token.nobody"})
    assert "is not a token" in refused["message"]
    night.bridge.roll(2, 19)
    await rescue.click()
    await expect(alice.cards.last).to_contain_text("Brand is pulled free of Bugbear.")
    await alice.shows(brand)

    await gm.update_actor(brand, {"system.hp.value": 0})
    await expect(labelled(bob.panel, "Carry")).to_be_visible()
    await bob.click("Carry")
    await until(bob.labels, ["carried"])
    await expect(labelled(bob.panel, "Set Brand down")).to_be_enabled()
    assert await bob.drag(mira, 3, 5)
    await until(lambda: night.place(brand), (4, 5))
    await bob.picture("carry")
    await bob.click("Set Brand down")
    await until(bob.labels, [])
