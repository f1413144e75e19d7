"""A GM and four players fight it out, with no error in any console."""

from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import labelled, until


async def test_a_whole_fight(begin):
    night = await begin(generation=14, brand=actors.hero("Brand", actors.sword()))
    brand, bugbear = night.brand, night.bugbear
    wren = night.add(actors.hero("Wren"), 9, 6, owner="Bob")
    ulf = night.add(actors.hero("Ulf", actors.sword()), 10, 8, owner="Carol")
    isa = night.add(actors.hero("Isa"), 11, 9, owner="Dan")
    orc = night.add(actors.monster("Orc", "1d8", 8, 19, ("Axe", "1d6")), 11, 8)
    gm = await night.gm()
    players = [await night.player(name) for name in ("Alice", "Bob", "Carol", "Dan")]
    alice, bob, carol, dan = players
    combat = await night.combat(gm, brand, wren, ulf, isa, bugbear, orc)

    async def turn(seat, label, *faces, answers=()):
        posted = night.card_count()
        night.bridge.roll(*faces)
        await seat.click(label)
        for answerer, answer in answers:
            await answerer.answer(answer)
        await until(night.card_count, posted + 1)
        assert night.bridge.unrolled() == []

    await alice.face(brand, bugbear)
    await bob.face(wren, brand)
    await carol.face(ulf, orc)
    await dan.face(isa, orc)
    await turn(alice, "Drop weapon and grab", 15, 2, 3, 12, 12, answers=[(gm, "Strike")])
    await turn(bob, "Help Brand hold Bugbear")
    await gm.face(orc, ulf)
    await turn(gm, "Grab", 4, 16, answers=[(carol, "Strike")])
    await turn(carol, "Escape", 5, 15)
    await turn(dan, "Grab", 14, 14, answers=[(gm, "Save it")])

    await gm.next_round(combat)
    await turn(alice, "Take down", 10, 12)  # Only Wren's +5 wins it.
    await turn(dan, "Throw", 19, 3, 2)
    await dan.answer("Pick on the map")
    await dan.click_map(12, 9)
    await until(lambda: night.place(orc), (12, 9))
    await gm.face(bugbear, brand)
    await turn(gm, "Escape", 10, 10)

    await night.bridge.kill()
    await gm.next_round(combat)
    await night.bridge.start()
    await expect(labelled(alice.panel, "Pin")).to_be_visible()
    await turn(alice, "Pin", 12, 8)
    await turn(alice, "Crush")
    await gm.update_actor(brand, {"system.hp.value": 0})
    await bob.shows(wren, "grappling", "prone")

    await gm.next_round(combat)
    await bob.target(bugbear)
    await turn(bob, "Pummel", 10, 2, 10, 1)
    await gm.delete(combat)
    await gm.answer("Keep the holds")

    assert [night.hp(token) for token in (bugbear, orc, brand)] == [14 - 3 - 7, 6, 0]
    for seat in (gm, *players):
        await seat.shows(bugbear, "grabbed", "prone", "pummelled", "taken_down")
        await seat.shows(brand, "prone")
        await seat.shows(orc, "prone")
        await seat.shows(ulf)
        await expect(seat.cards).to_have_count(13)
        assert await seat.notifications("error") == []
        assert seat.errors == []
    writers = {
        sent["user"] for sent in night.world.sent_to(night.user("Dan")) if sent["kind"] == "write"
    }
    assert writers == {night.users["Dungeon Master"]}
