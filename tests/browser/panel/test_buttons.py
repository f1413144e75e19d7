"""A button does what its user meant, in the panel, under a card and in the tray."""

from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import labelled, until


def first_move(seat):
    return seat.panel.locator(".gb-moves .gb-move:visible").first


async def test_whoever_is_targeted_the_friend_is_helped_and_is_named(night):
    mira = night.add(actors.hero("Mira"), 9, 6, owner="Bob")
    gm, bob = await night.gm(), await night.player("Bob")
    night.bridge.roll(15, 15)
    await gm.api("move", "grab", night.brand, night.bugbear)
    await gm.answer("Save it")
    await expect(labelled(bob.offers, "Help Brand hold Bugbear")).to_be_visible()
    await bob.face(mira, night.bugbear)
    await expect(first_move(bob)).to_have_text("Help Brand hold Bugbear")
    await first_move(bob).click()
    await expect(bob.panel).to_contain_text("Brand holds Bugbear: 2 hands; helped by Mira")
    await expect(labelled(bob.panel, "Stop helping Brand")).to_be_visible()


async def test_a_helper_can_be_struck_with_the_free_attack(night):
    mira = night.add(actors.hero("Mira"), 9, 6, owner="Alice")
    gm, alice = await night.gm(), await night.player()
    await alice.face(night.brand, night.bugbear, mira)
    await alice.click("Grab")
    await expect(alice.panel.locator(".gb-moves")).to_contain_text("Waiting for Bugbear to answer.")
    night.bridge.roll(19, 2, 2, 1)
    await gm.answer("Strike → Mira")
    await until(lambda: (night.hp(night.brand), night.hp(mira)), (20, 16))


async def test_a_left_over_target_hides_no_move_of_ones_own_holds(night):
    orc = night.add(actors.monster("Orc"), 14, 2)
    gm, alice = await night.gm(), await night.player()
    await night.set_hold(gm, night.bugbear, night.brand)
    await gm.face(night.bugbear, orc)
    await expect(labelled(gm.panel, "Take down → Brand")).to_be_visible()
    await alice.face(night.brand, orc)
    night.bridge.roll(3, 15)
    await alice.click("Escape → Bugbear")
    await alice.shows(night.brand)


async def test_a_cards_buttons_take_the_body_part_and_the_overrule(night):
    night.choose(ruleset="condordm")
    gm = await night.gm()
    await gm.face(night.brand, night.bugbear)
    parts = gm.panel.get_by_label("Grab by the")
    await expect(parts.locator("option")).to_contain_text(["head", "wing", "tentacle"])
    await parts.select_option("wing")
    night.bridge.roll(1)
    await gm.click("Grab")
    await gm.click("Next round")

    under_the_card = gm.offers.get_by_role("group", name="Next for Brand")
    await expect(under_the_card.get_by_label("Grab by the")).to_have_value("wing")
    await under_the_card.get_by_label("Grab by the").select_option("neck")
    await expect(parts).to_have_value("neck")
    await gm.unfold("Modifier, or unaware")
    modifier = gm.panel.get_by_label("Modifier").first
    await modifier.fill("3")
    night.bridge.roll(18, 4)
    await labelled(under_the_card, "Grab").click()
    await expect(gm.cards.last).to_contain_text("+3")
    await expect(modifier).to_have_value("")
    await until(gm.labels, ["neck, hold"])


async def test_the_tray_offers_a_held_swordsman_his_strike_and_takes_the_overrule(begin):
    night = await begin(brand=actors.hero("Brand", actors.sword()))
    gm = await night.gm()
    await night.combat(gm)
    await night.set_hold(gm, night.bugbear, night.brand)
    await gm.unfold("Dice from the table")
    await gm.panel.get_by_label("Dice for Brand").fill("15, 3, 2")
    await gm.picture("tray-moves")
    await gm.answer("Strike")
    await expect(gm.cards.last).to_contain_text("The DM typed in dice from the table.")
    await expect(gm.cards.last).to_contain_text("+4")
    await until(lambda: night.hp(night.bugbear), 14 - 3 - 2 - 2)


async def test_several_selected_are_never_one_who_moves_unannounced(night):
    rows = {"Ash": 4, "Birch": 5, "Cedar": 6}
    orcs = [night.add(actors.monster(name, weapon=None), 7, row) for name, row in rows.items()]
    gm = await night.gm()
    await gm.face(orcs[0], night.brand, *orcs[1:])
    await expect(labelled(gm.panel, "Punch (Ash alone)")).to_be_visible()
    night.bridge.roll(15, 15)
    await gm.click("Grab")
    await expect(gm.panel).to_contain_text("helped by Birch, Cedar")

    await gm.update_actor(orcs[0], {"system.hp.value": 0})
    await expect(gm.panel).to_contain_text("Ash cannot take part.")
    await gm.click("Next round")
    await expect(first_move(gm)).to_contain_text("Take down")
    await gm.panel.get_by_label("Each of them").check()
    await expect(gm.panel).to_contain_text("Each moves against its own partner")


async def test_the_keyboard_never_falls_on_a_move_that_gives_something_up(begin):
    night = await begin(brand=actors.hero("Brand", actors.sword()))
    gm = await night.gm()
    moves = gm.panel.get_by_role("group", name="Open moves")
    for holder, held, position, move, left in (
        (night.brand, night.bugbear, "Grabbed", "Restrain", "Release"),
        (night.brand, night.bugbear, "Pinned", "Crush", "Release"),
    ):
        await night.set_hold(gm, holder, held, position)
        await gm.face(night.brand, night.bugbear)
        night.bridge.roll(15, 2)
        await gm.page.keyboard.press("Tab")
        await labelled(moves, move).press("Enter")
        await expect(labelled(moves, move)).to_have_count(0)
        await expect(labelled(moves, left)).to_be_visible()
        await expect(moves.locator(".gb-gives-up:focus")).to_have_count(0)
        assert await moves.evaluate("(moves) => moves.matches(':focus-within')")
        await gm.click("Clear everything")
        await gm.shows(night.brand)


async def test_the_ways_to_drop_and_grab_are_one_button_with_a_list(begin):
    night = await begin(brand=actors.hero("Brand", actors.sword(), actors.shield()))
    gm = await night.gm()
    await gm.face(night.brand, night.bugbear)
    await expect(first_move(gm)).to_have_text("Drop both and grab 75%")
    await expect(gm.panel.get_by_role("button", name="and grab")).to_have_count(1)
    await gm.panel.get_by_label("What to drop").select_option("Drop shield and grab")
    night.bridge.roll(15)
    await gm.click("Drop shield and grab")
    await gm.answer("Save it")
    await expect(gm.cards).to_contain_text("Brand has one hand on Bugbear.")


async def test_subdue_is_one_switch_that_its_token_remembers(night):
    _, alice = await night.gm(), await night.player()
    await alice.face(night.brand, night.bugbear)
    await alice.panel.get_by_label("Subdue", exact=True).check()
    await expect(labelled(alice.panel, "Punch to subdue")).to_be_visible()
    await alice.reload()
    await alice.face(night.brand, night.bugbear)
    await expect(alice.panel.get_by_label("Subdue", exact=True)).to_be_checked()
    night.bridge.roll(19, 2)
    await alice.click("Punch to subdue")
    await expect(alice.cards).to_contain_text("Punch to subdue")
    assert night.hp(night.bugbear) == 14


async def test_two_switches_ticked_at_once_both_count(night):
    gm, alice = await night.gm(), await night.player()
    combat = await night.combat(gm)
    await night.set_hold(gm, night.brand, night.bugbear, "Pinned")
    await alice.face(night.brand)
    await expect(labelled(alice.tray, "Bind hands")).to_be_visible()
    switches = alice.panel.get_by_role("checkbox")
    await expect(switches).to_have_count(2)
    await switches.evaluate_all("(boxes) => boxes.reverse().forEach((box) => box.click())")
    await expect(labelled(alice.panel, "Crush to subdue")).to_be_visible()
    await gm.next_round(combat)
    await expect(alice.cards.last.locator(".gb-stamp")).to_have_text("Subduing")
    assert night.hp(night.bugbear) == 14


async def test_a_prisoners_moves_show_only_when_they_can_matter(night):
    gm, alice = await night.gm(), await night.player()
    await alice.face(night.brand, night.bugbear)
    await expect(first_move(alice)).to_have_text("Grab")
    for word in ("Gag", "Untie", "Slip", "Seize"):
        await expect(alice.panel).not_to_contain_text(word)
    await alice.picture("player-usual")

    await gm.set_status(night.bugbear, "sleep")
    for move in ("Bind hands", "Gag"):
        await expect(first_move(alice)).to_have_text(move)
        await alice.click(move)
    await expect(alice.panel.locator(".gb-badges").last).to_contain_text("Gagged")
    await alice.picture("player-prisoner")
    assert await alice.panel.locator(".gb-move:visible").count() <= 6


async def test_it_is_the_target_who_is_said_to_be_out_of_reach(night):
    mira = night.add(actors.hero("Mira"), 14, 2, owner="Bob")
    gm, bob = await night.gm(), await night.player("Bob")
    await night.set_hold(gm, night.bugbear, night.brand)
    for target, name in ((night.bugbear, "Bugbear"), (night.brand, "Brand")):
        await bob.face(mira, target)
        await expect(bob.panel.locator(".gb-moves")).to_contain_text(f"{name} is out of reach.")
    await bob.picture("out-of-reach")
