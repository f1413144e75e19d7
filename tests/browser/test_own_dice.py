"""Players who roll real dice type them into Foundry's own window."""

from playwright.async_api import expect

from tests.browser import actors


async def test_each_player_rolls_his_own_d20s_and_a_closed_window_makes_no_move(night):
    night.choose(players_roll=True)
    night.world.permit("MANUAL_ROLLS", "player", "gamemaster")
    mira = night.add(actors.hero("Mira", actors.sword()), 7, 5, owner="Bob")
    gm, alice, bob = await night.gm(), await night.player(), await night.player("Bob")
    for seat in (alice, bob):
        await seat.configure_dice(d20="manual")
    await alice.face(night.brand, mira)
    await alice.click("Grab")
    await alice.close_dice()
    await expect(alice.panel.get_by_role("alert")).to_contain_text("dice window was closed")
    assert night.card_count() == 0

    await alice.click("Grab")
    await alice.type_dice(18, 17)
    await bob.answer("Strike")
    await bob.type_dice(2)
    await expect(gm.cards.last).to_contain_text("Rolled by the player of Mira: 2.")
    await expect(gm.cards.last).to_contain_text("Rolled by the player of Brand: 18, 17.")
    await gm.shows(mira, "grabbed")
