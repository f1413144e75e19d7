"""Both rulesets from the panel: chokes, whiplash, mobs, options and odds."""

from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import ID, labelled, until


async def test_a_choke_runs_from_the_lock_to_a_death_that_the_dm_confirms(night):
    night.choose(ruleset="condordm")
    gm, alice = await night.gm(), await night.player()
    combat = await night.combat(gm)
    await alice.face(night.brand, night.bugbear)
    await alice.panel.get_by_label("Grab by the").select_option("neck")
    night.bridge.roll(15, 5)
    await alice.click("Grab")
    await alice.shows(night.bugbear, "grabbed", "held")
    await alice.click("Choke")
    await until(alice.labels, ["neck, choke 1"])

    for count, faces in ((2, [5]), (3, [5, 1]), (4, [5])):
        await gm.next_round(combat)
        await expect(alice.tray).to_contain_text("A grip check is due")
        night.bridge.roll(*faces)
        await alice.click("Choke")
        await until(alice.labels, [f"neck, choke {count}"])
    await alice.shows(night.bugbear, "choked", "grabbed", "unconscious")
    await expect(gm.cards.nth(5).get_by_role("img", name="d4: 1")).to_be_visible()
    await expect(alice.cards.nth(5).get_by_role("img")).to_have_count(1)

    await expect(gm.tray).to_contain_text("long enough to kill")
    await expect(alice.tray).not_to_contain_text("kill")
    assert await gm.page.get_by_role("timer").count() == 0
    await gm.answer("Not yet")
    await gm.next_round(combat)
    night.bridge.roll(5)
    await alice.click("Choke")
    await until(alice.labels, ["neck, choke 5"])
    await expect(alice.cards).to_have_count(8)  # None for the reprieve, which would betray the d4.
    await gm.answer("Confirm the death")
    await alice.shows(night.bugbear, "dead", "unconscious")
    await alice.shows(night.brand)
    assert night.hp(night.bugbear) == 14


async def test_an_ogre_flings_a_grappler_who_fails_both_checks(night):
    night.choose(ruleset="condordm")
    ogre = night.add(actors.monster("Ogre", "4d8+1"), 8, 6)
    await night.gm()
    alice = await night.player()
    await alice.face(night.brand, ogre)
    night.bridge.roll(15, 19, 12, 3, 2)
    await alice.click("Grab")
    await expect(alice.cards).to_contain_text("Ogre flings Brand, who lands prone.")
    await alice.shows(night.brand, "prone")
    await alice.shows(ogre)
    await until(lambda: night.hp(night.brand), 15)


async def test_six_guards_grab_an_ogre_in_one_action(night):
    night.choose(monsters_answer=True)
    ogre = night.add(actors.monster("Ogre", "4d8+1"), 11, 8)
    guard = night.world.add_actor(actors.monster("Guard", "1d8", 6, 19, ("Spear", "1d6")))
    places = [(10, 7), (11, 7), (12, 7), (10, 9), (11, 9), (12, 9)]
    guards = [
        night.world.add_token(night.scene, guard, *place, name=f"Guard {number}")
        for number, place in enumerate(places, 1)
    ]
    gm = await night.gm()
    await gm.face(guards[0], ogre, *guards[1:])
    await gm.panel.get_by_label("Leader (helpers: 5)").select_option(label="Guard 3")
    await expect(gm.panel.locator("strong").first).to_have_text("Guard 3")
    night.bridge.roll(2, 3, 3)
    await gm.click("Drop weapon and grab")

    await gm.shows(ogre, "grabbed")
    for each in guards:
        await gm.shows(each, "grappling")
    await expect(gm.cards).to_have_count(1)
    await expect(gm.cards).to_contain_text("+15 helpers")
    await expect(gm.cards).to_contain_text("Guard 3 has both hands on Ogre.")
    await gm.picture("mob")


async def test_the_dm_changes_an_option_and_is_asked_before_a_new_ruleset_ends_holds(night):
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear)

    async def save(ruleset, tick=None):
        settings = await gm.open_settings()
        if tick:
            await settings.get_by_label(tick, exact=True).check()
        await settings.get_by_label("Ruleset", exact=True).select_option(ruleset)
        await labelled(settings, "Save Changes").click()

    await save("condordm", tick="Intentions")
    await gm.answer("Keep the old ruleset")
    await until(lambda: night.world.setting(f"{ID}.ruleset"), "davidson")
    await gm.click("Declare grapple")
    await expect(gm.panel).to_contain_text("Declared: Grapple.")
    await gm.shows(night.bugbear, "grabbed")

    await save("condordm")
    await gm.answer("End them and change")
    await gm.shows(night.bugbear)
    await expect(gm.panel.get_by_label("Grab by the")).to_be_visible()


async def test_the_dm_always_sees_odds_and_players_only_if_he_allows(night):
    gm, alice = await night.gm(), await night.player()
    await gm.face(night.brand, night.bugbear)
    await alice.face(night.brand, night.bugbear)
    # THAC0 17 with Strength +2 needs a 6 against grab AC 9.
    await expect(labelled(gm.panel, "Grab")).to_have_text("Grab 75%")
    await gm.unfold("Trial and forecast")
    await expect(gm.panel.locator(".gb-chart li")).to_have_count(8)
    await expect(gm.panel).to_contain_text("Best next move: Grab")
    await expect(labelled(alice.panel, "Grab")).to_have_text("Grab")

    night.choose(players_see_odds=True)
    await expect(labelled(alice.panel, "Grab")).to_have_text("Grab 75%")
    await expect(alice.panel.locator(".gb-chart")).to_have_count(0)


async def test_a_prone_that_the_game_system_ties_to_unconsciousness_goes_with_it(night):
    night.choose(ruleset="condordm")
    gm = await night.gm()
    await gm.run(
        "() => (CONFIG.statusEffects.find(({id}) => id === 'unconscious').riders = ['prone'])"
    )
    await night.set_hold(gm, night.brand, night.bugbear, part="neck")
    night.bridge.roll(3, 3, 4)
    await gm.click("Choke")
    for _ in range(3):
        await gm.click("Next round")
    await gm.shows(night.bugbear, "choked", "grabbed", "prone", "unconscious")
    await gm.click("Wake Bugbear")
    await gm.shows(night.bugbear, "choked", "grabbed")
