"""A cult leader, from the first grab to a cell two rooms away and to his escape next morning."""

from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import in_panel, until
from tests.browser.test_sheets import LIVE

PINNED = ("grabbed", "pinned", "prone", "taken_down")
ROPES = ("bound", "gagged", "hobbled")


def build_rooms(night):
    """A shrine in the east, a guardroom behind an open door, and a cell behind another."""
    for x, door in ((7, 8), (3, 1)):
        night.world.add_wall(night.scene, (x, 0), (x, door))
        night.world.add_wall(night.scene, (x, door), (x, door + 1), door=1, ds=1)
        night.world.add_wall(night.scene, (x, door + 1), (x, 11))
    night.world.add_wall(night.scene, (0, 4), (3, 4))


async def test_a_cult_leader_is_taken_alive_and_slips_his_ropes_next_morning(begin):
    monster = actors.monster("Cult Leader", "2d8", 6, weapon=("Dagger", "1d4"))
    night = await begin(generation=14, bugbear=monster)
    brand, leader = night.brand, night.bugbear
    wren = night.add(actors.hero("Wren"), 9, 6, owner="Bob")
    build_rooms(night)
    gm, alice, bob = await night.gm(), await night.player(), await night.player("Bob")
    combat = await night.combat(gm, brand, wren, leader)

    async def turn(place, label, *faces, then=None):
        posted = night.card_count()
        night.bridge.roll(*faces)
        await (await in_panel(place, label)).click()
        if then:
            await gm.answer(then)
        await until(night.card_count, posted + 1)
        await expect(place.page.locator("[aria-busy]")).to_have_count(0)
        assert night.bridge.unrolled() == []

    # The fight in the shrine.
    await alice.face(brand, leader)
    await bob.face(wren, leader)
    await turn(alice.panel, "Grab", 2, 12, 12, then="Strike")
    await turn(bob.panel, "Help Brand hold Cult Leader")
    await gm.next_round(combat)
    await turn(alice.panel, "Take down", 16, 7)
    await gm.next_round(combat)
    await turn(alice.panel, "Pin", 14, 9)
    await alice.panel.get_by_label("Subdue", exact=True).check()
    await expect(alice.panel.locator("[aria-busy]")).to_have_count(0)
    await turn(alice.panel, "Crush to subdue")
    await gm.next_round(combat)
    await turn(alice.panel, "Crush to subdue")
    await bob.shows(leader, *PINNED, "subdued")
    await expect(bob.cards.last).to_contain_text("3 subduing damage")
    await gm.delete(combat)
    await gm.answer("Keep the holds")
    await expect(gm.tray).not_to_contain_text("Keep the holds")
    for seat in gm, alice:  # Buttons from before the combat's end would be refused as out of date.
        await seat.api("open")

    # From here to the cell the DM clicks nothing, and the moves that are offered are enough.
    await turn(alice.offers, "Bind hands")
    await turn(alice.offers, "Gag")
    assert await alice.run(LIVE, leader, "system.ac.value") == 9  # Pinned and bound: 4 worse, once.
    await turn(alice.offers, "Stand up with Cult Leader")
    await until(
        lambda: alice.api("status", brand), {"conditions": ["grappling"], "holding": [leader]}
    )
    assert await alice.walk(brand, (8, 8), (5, 8), (5, 1), (1, 1), (1, 2))
    await until(lambda: night.place(leader), (1, 1))
    await bob.api("open")  # Buttons from before Brand stood up would be refused as out of date.
    await turn(bob.panel, "Bind feet")
    await alice.picture("cell")
    await turn(alice.panel, "Release")
    await bob.shows(leader, "prone", *ROPES, "subdued")
    assert await alice.walk(brand, (1, 1), (5, 1))
    await expect(gm.tray).to_be_empty()

    # The next game night.
    await gm.close()
    await night.bridge.kill()
    await night.bridge.start()
    gm = await night.gm()
    await gm.api("open")
    await expect(gm.panel).to_contain_text("Cult Leader: Subdued, Bound, Hobbled, Gagged")
    await turn(gm.panel, "Time passes")
    await bob.shows(leader, "prone", *ROPES)
    await gm.picture("morning")
    await expect(alice.tray).not_to_contain_text("ropes")
    seen = await bob.cards.count()
    await turn(gm.tray, "Try (20%)", 20)
    await expect(gm.cards.last).to_contain_text("Cult Leader is still tied.")
    await bob.settle()
    assert await bob.cards.count() == seen
    assert "still tied" not in str(night.world.sent_to(night.user("Bob")))

    await turn(gm.panel, "Time passes")
    await turn(gm.tray, "Try (20%)", 1)
    for seat in (gm, alice, bob):
        await seat.shows(leader, "prone")
        await expect(seat.cards.last).to_contain_text("Cult Leader slips")
        assert await seat.notifications("error") == []
    assert (night.place(leader), night.hp(leader)) == ((1, 1), 6)
    assert await alice.run(LIVE, leader, "system.ac.value") == 5
