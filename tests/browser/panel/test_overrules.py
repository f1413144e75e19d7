"""What the DM types is used, or refused where he can see it."""

from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import labelled


async def test_an_overrule_that_cannot_be_used_is_refused_and_stays_in_its_form(night):
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear, "Pinned")
    await expect(gm.cards.last).to_contain_text("Bugbear is pinned.")
    await gm.unfold("Dice from the table")
    alert = gm.panel.get_by_role("alert")
    await gm.panel.get_by_label("Dice for Brand").fill("4")
    await gm.click("Crush")
    await expect(alert).to_contain_text("This move rolls no dice.")
    assert (night.card_count(), night.hp(night.bugbear)) == (1, 14)


async def test_a_ruling_waits_for_a_players_click_and_his_gear_comes_back(begin):
    night = await begin(brand=actors.hero("Brand", actors.sword(), actors.shield()))
    mira = night.add(actors.hero("Mira"), 7, 5, owner="Bob")
    gm, alice, bob = await night.gm(), await night.player(), await night.player("Bob")
    await gm.face(night.brand, night.bugbear)
    await gm.unfold("Modifier, or unaware")
    await gm.panel.get_by_label("Modifier").first.fill("4")
    await gm.panel.get_by_label("Reason").first.fill("high ground")
    await gm.panel.get_by_label("Unaware").last.check()
    await gm.api("setRuling", mira, {"modifier": -1})
    await alice.face(night.brand, night.bugbear)
    await bob.face(mira)
    await expect(alice.panel).to_contain_text("Next roll: +4 (high ground).")
    await expect(bob.panel).to_contain_text("Next roll: -1")
    await expect(gm.panel).to_contain_text("Unaware: loses the next free attack.")
    await expect(alice.panel).not_to_contain_text("Unaware")
    await gm.picture("rulings")

    night.bridge.roll(15, 15)
    await alice.click("Drop both and grab")
    await expect(bob.cards.last).to_contain_text("high ground")
    await expect(alice.panel).not_to_contain_text("Next roll")
    await alice.click("Release")
    await alice.picture("gear-comes-back")
    await alice.answer("Pick it all up")
    await expect(bob.cards.last).to_contain_text("picks up the shield")
    await expect(alice.panel).not_to_contain_text("Pick up shield")


async def test_one_impossible_die_costs_only_itself(night):
    gm = await night.gm()
    await gm.face(night.brand, night.bugbear)
    await gm.unfold("Dice from the table")
    await gm.panel.get_by_label("Dice for Brand").fill("25, 16")
    await gm.click("Grab")
    night.bridge.roll(17)
    await gm.answer("Save it")
    await expect(gm.cards).to_contain_text("A typed number was not on its die")
    for face in (17, 16):
        await expect(gm.cards.get_by_role("img", name=f"d20: {face}")).to_be_visible()


async def test_an_armed_hero_out_of_reach_can_be_forced_to_grab(begin):
    night = await begin(brand=actors.hero("Brand", actors.sword(), actors.shield()))
    far = night.add(actors.monster("Orc", weapon=None), 12, 2)
    gm = await night.gm()
    await gm.face(night.brand, far)
    await gm.unfold("Closed moves, and why")
    night.bridge.roll(15, 15)
    await gm.click("Force: Drop both and grab")
    await gm.shows(far, "grabbed")


async def test_the_refusal_of_a_hold_by_hand_is_in_sight_and_its_default_works(night):
    gm = await night.gm()
    await gm.page.set_viewport_size({"width": 1280, "height": 500})
    await gm.face(night.bugbear, night.brand)
    await gm.unfold("Set a hold by hand")
    await gm.panel.get_by_label("Drop what is in the way").uncheck()
    await gm.click("Set the hold")
    await expect(gm.panel.get_by_role("alert")).to_be_in_viewport(ratio=0.9)
    await gm.picture("hold-refused")
    await gm.panel.get_by_label("Drop what is in the way").check()
    await labelled(gm.panel, "Set the hold").click()
    await gm.shows(night.brand, "grabbed")


async def test_word_that_the_bridge_is_away_goes_when_it_is_back(night):
    gm, alice = await night.gm(), await night.player()
    await alice.face(night.brand, night.bugbear)
    punch = await labelled(alice.panel, "Punch").element_handle()
    await gm.close()
    await expect(alice.panel).to_contain_text("No GM is online")
    await punch.evaluate("(button) => button.click()")
    await expect(alice.panel.get_by_role("alert")).to_contain_text("No GM is online")
    await night.gm()
    await expect(labelled(alice.panel, "Punch")).to_be_visible()
    await expect(alice.panel).not_to_contain_text("No GM is online")
    assert night.card_count() == 0


async def test_the_overview_says_that_the_bridge_is_down_and_is_only_for_a_paired_gm(night):
    gm, assistant = await night.gm(), await night.gm("Assistant", paired=False)
    await night.set_hold(gm, night.brand, night.bugbear)
    for seat in (gm, assistant):
        await seat.select()
        await seat.api("open")
    await expect(gm.panel).to_contain_text("Holds and prisoners")
    await expect(assistant.panel).to_contain_text("Select your token")
    await night.bridge.kill()
    await expect(gm.panel).to_contain_text("bridge", ignore_case=True)
    await night.bridge.start()
    await expect(gm.panel).to_contain_text("Brand holds Bugbear")


async def test_dice_that_are_typed_for_a_free_attack_go_with_its_answer(night):
    gm, alice = await night.gm(), await night.player()
    await alice.face(night.brand, night.bugbear)
    await alice.click("Grab")
    await gm.face(night.bugbear)
    await gm.unfold("Dice from the table")
    dice = gm.panel.get_by_label("Dice for Bugbear")
    await dice.fill("x")
    await gm.answer("Strike")
    await gm.told("“x”")
    await dice.fill("19, 3, 4, 5")
    night.bridge.roll(1)
    await gm.answer("Strike")
    await expect(alice.cards.get_by_role("img", name="d20: 19")).to_be_visible()
    await gm.told("These typed dice were not called for")
    await expect(dice).to_have_value("")
