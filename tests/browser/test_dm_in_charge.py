"""Undo, overrules and secrets."""

import json
import re

from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import until


async def test_undo_goes_back_move_by_move_and_returns_only_what_was_lost(begin):
    night = await begin(
        brand=actors.hero("Brand", actors.sword()), bugbear=actors.monster("Bugbear", hp=2)
    )
    night.choose(monsters_answer=True)
    gm, alice = await night.gm(), await night.player()
    await gm.face(night.brand, night.bugbear)
    night.bridge.roll(18, 2, 3, 15, 15)
    await gm.click("Drop weapon and grab")
    await until(night.card_count, 1)
    assert night.hp(night.brand) == 15
    await night.set_hold(gm, night.brand, night.bugbear, "Pinned")
    await gm.click("Crush")
    await alice.shows(night.bugbear, "prone")
    await until(lambda: night.hp(night.bugbear), 0)  # Three damage, but the system stops at 0.
    await gm.update_actor(night.brand, {"system.hp.value": 9})  # An arrow, which must stay.

    await gm.click("Undo “Brand: Crush → Bugbear”")
    await alice.shows(night.bugbear, "grabbed", "pinned", "prone", "taken_down")
    await until(lambda: night.hp(night.bugbear), 2)
    await gm.click("Undo “The DM overrules”")
    await gm.click("Undo “Brand: Grab → Bugbear”")
    await alice.shows(night.bugbear)
    await alice.shows(night.brand)
    await until(lambda: night.hp(night.brand), 14)
    await until(lambda: night.world.actor(night.brand)["items"][1]["system"]["equipped"])
    await expect(gm.panel).to_contain_text("Attacks left: 1")
    await expect(alice.cards.get_by_text("Undone")).to_have_count(3)


async def test_the_rolls_of_a_rounds_end_can_be_undone_and_made_again(night):
    night.choose(ruleset="condordm")
    gm = await night.gm()
    combat = await night.combat(gm)
    await night.set_hold(gm, night.brand, night.bugbear, part="neck")
    await gm.click("Choke")
    await until(gm.labels, ["neck, choke 1"])
    await gm.next_round(combat)
    await expect(gm.tray).to_contain_text("A grip check is due")
    night.bridge.roll(20)
    await gm.next_round(combat)
    await gm.shows(night.bugbear)

    await gm.click("Undo “As the round ends”")
    await until(gm.labels, ["neck, choke 1"])
    night.bridge.roll(3)
    await gm.click("Next round")
    await until(gm.labels, ["neck, choke 2"])


async def test_the_dm_overrules_a_move_and_its_card_says_so(night):
    far = night.add(actors.monster("Orc"), 12, 2)
    gm, alice = await night.gm(), await night.player()
    await gm.face(night.brand, far)
    await gm.unfold("Dice from the table")
    await gm.unfold("Closed moves, and why")
    await gm.unfold("Modifier, or unaware")
    brands, orcs = (gm.panel.get_by_label(f"Rulings for {n}", exact=True) for n in ("Brand", "Orc"))
    await orcs.get_by_label("Unaware").check()
    await brands.get_by_label("Modifier").fill("-2")
    await brands.get_by_label("Reason").fill("greased")
    await gm.panel.get_by_label("Dice for Brand").fill("25")
    await gm.click("Force: Grab")
    await expect(gm.panel.get_by_role("alert")).to_contain_text("a d20 has no 25")
    await gm.picture("overrule")
    await gm.panel.get_by_label("Dice for Brand").fill("8, 2")
    await gm.click("Force: Grab")

    for words in (
        "The DM allowed this move.",
        "Orc is unaware",
        "greased",
        "The DM typed in dice from the table.",
        "Brand has one hand on Orc.",
    ):
        await expect(alice.cards).to_contain_text(words)
    await expect(brands.get_by_label("Modifier")).to_have_value("")

    night.bridge.roll(19)
    await gm.click("Force: Grab")  # This time it is the attack count that refuses.
    await gm.answer("Save it")
    await expect(alice.cards.last).to_contain_text("both hands on Orc")
    await gm.click("End this hold. Brand holds Orc: 2 hands")
    await expect(alice.cards.last).to_contain_text("The DM overrules")
    await alice.shows(far)


async def test_the_dm_wakes_the_choked_and_clears_everything_with_one_button(night):
    night.choose(ruleset="condordm")
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear, part="neck")
    night.bridge.roll(3, 3, 4)
    await gm.click("Choke")
    for _ in range(3):
        await gm.click("Next round")
    await gm.shows(night.bugbear, "choked", "grabbed", "unconscious")
    await gm.click("Wake Bugbear")
    await gm.shows(night.bugbear, "choked", "grabbed")

    await gm.select()
    await expect(gm.panel).to_contain_text("Holds and prisoners")
    await gm.click("Clear everything")
    await expect(gm.panel).to_contain_text("Select your token")
    await gm.shows(night.bugbear)
    await gm.shows(night.brand)


async def test_nothing_that_we_send_a_player_holds_a_monsters_secrets(begin):
    night = await begin(bugbear=actors.monster("Lurker", hp=4731, thac0=-61))
    night.world.update(night.bugbear, {"hidden": True})
    gm, alice = await night.gm(), await night.player()
    await gm.face(night.bugbear, night.brand)
    night.bridge.roll(2, 2)
    await gm.click("Drop weapon and grab")
    await alice.face(night.brand)
    night.bridge.roll(9, 9)
    await alice.click("Escape")
    await expect(alice.cards.last).to_contain_text("Someone unseen holds on.")
    await expect(gm.cards.last).to_contain_text("Lurkerreaches AC -70")

    def ours():
        return json.dumps(night.world.sent_to(night.user("Alice")))

    assert "Someone unseen" in ours()
    assert not re.findall(r"Lurker|\b4731\b|AC -\d|-61\b|thac0", ours())

    night.choose(show_monster_numbers=True)
    await gm.click("Next round")
    night.bridge.roll(9, 9)
    await alice.click("Escape")
    await expect(alice.cards.last).to_contain_text("Someone unseenreaches AC -70")
    assert "Lurker" not in ours()


async def test_a_card_that_the_dm_makes_private_is_not_drawn_for_players(night):
    gm, alice = await night.gm(), await night.player()
    await gm.api("move", "punch", night.bugbear, night.brand)
    await expect(alice.cards).to_have_count(1)
    await gm.run("() => void game.messages.contents[0].update({whisper: [game.user.id]})")
    await expect(alice.cards).to_have_count(0)
    await expect(gm.cards).to_have_count(1)
