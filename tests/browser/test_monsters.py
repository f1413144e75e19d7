"""Monsters in the shapes of the `ose` compendium grab as they are, with no correction."""

import pytest
from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import labelled, until
from tests.support import monsters

HIT, MISS = 17, 2


class Encounter:
    """Brand, with 20 hit points, beside one monster in the first round of a combat."""

    def __init__(self, night, gm, alice, combat):
        self.night, self.gm, self.alice, self.combat = night, gm, alice, combat
        self.beast, self.brand = night.bugbear, night.brand

    async def plays(self, step, faces, headline):
        posted = self.night.card_count()
        self.night.bridge.roll(*faces)
        await step
        await expect(self.alice.cards).to_have_count(posted + 1)
        await expect(self.alice.cards.last.locator(".gb-headline")).to_have_text(headline)
        assert self.night.bridge.unrolled() == []

    async def strikes(self, *faces, headline):
        await self.gm.face(self.beast, self.brand)
        await self.plays(self.gm.click("Strike"), faces, headline)

    async def round_ends(self, *faces, headline):
        # A request waits until the bridge has played the last round, whose dice differ.
        await self.gm.api("moves", self.beast)
        await self.plays(self.gm.next_round(self.combat), faces, headline)

    async def brand_tries(self, move, *faces, headline):
        await self.alice.face(self.brand, self.beast)
        await self.plays(self.alice.click(move), faces, headline)

    async def leaves(self, *, hp, line=None, icons=("grabbed",)):
        await until(lambda: self.night.hp(self.brand), hp)
        await until(self.alice.labels, [line] if line else [])
        await self.alice.shows(self.brand, *(icons if line else ()))
        await self.alice.shows(self.beast, *(["grappling"] if line else []))

    def spaces_apart(self):
        places = map(self.night.place, (self.beast, self.brand))
        return max(abs(one - other) for one, other in zip(*places, strict=True))


@pytest.fixture
def meet(begin):
    async def meet_monster(monster, *gear):
        night = await begin(bugbear=monster, brand=actors.hero("Brand", *gear))
        size = {side: monster["prototypeToken"][side] for side in ("width", "height")}
        night.world.update(night.bugbear, size)
        gm, alice = await night.gm(), await night.player()
        return Encounter(night, gm, alice, await night.combat(gm))

    return meet_monster


async def test_an_owl_bear_hugs_when_both_claws_hit(meet):
    fight = await meet(monsters.owl_bear())
    await fight.strikes(HIT, 1, HIT, 2, 3, 4, MISS, headline="Owl Bear hugs Brand.")
    await fight.leaves(hp=10)
    await fight.gm.picture("owl-bear")
    await fight.gm.next_round(fight.combat)
    await fight.strikes(HIT, 1, MISS, HIT, 2, headline="Brand takes 3 damage.")
    await fight.leaves(hp=7)


async def test_a_python_squeezes_each_round_until_its_victim_gets_free(meet):
    fight = await meet(monsters.python())
    await fight.strikes(HIT, 1, 2, 2, headline="Rock Python seizes Brand with its Constriction.")
    await fight.leaves(hp=15, line="Constriction")
    assert not await fight.alice.drag(fight.brand, 2, 5)
    await fight.gm.next_round(fight.combat)
    await fight.round_ends(3, 3, headline="Brand takes 6 damage.")
    await fight.leaves(hp=9, line="Constriction")
    await fight.brand_tries("Escape", MISS, HIT, headline="Brand breaks free of Rock Python.")
    await fight.leaves(hp=9)


async def test_each_arm_of_an_octopus_holds_hurts_and_is_pulled_off_by_itself(meet):
    fight = await meet(monsters.octopus())
    three_arms = [HIT, 1] * 3 + [MISS] * 6
    await fight.strikes(*three_arms, headline="Octopus, Giant seizes Brand with its Tentacle.")
    await fight.leaves(hp=17, line="Tentacle \N{MULTIPLICATION SIGN}3")
    await fight.alice.picture("octopus")
    await fight.brand_tries("Punch", MISS, headline="Brand misses.")
    await expect(fight.alice.cards.last).to_contain_text("\N{MINUS SIGN}3 in a clutch")
    await fight.gm.next_round(fight.combat)
    await fight.round_ends(1, 2, 3, headline="Brand takes 6 damage.")
    await expect(fight.gm.cards.last.locator(".gb-roll")).to_have_text("123Damage= 6")
    await expect(fight.gm.cards.first).not_to_contain_text("Giant misses.")
    await fight.gm.picture("octopus-squeezes")
    one_off = "Brand pulls one arm of Octopus, Giant off, but is still caught."
    await fight.brand_tries("Escape", MISS, HIT, headline=one_off)
    await fight.leaves(hp=11, line="Tentacle \N{MULTIPLICATION SIGN}2")


async def test_a_stirge_rides_on_its_victim_and_feeds_until_it_is_killed(meet):
    fight = await meet(monsters.stirge())
    await fight.strikes(HIT, 1, headline="Stirge latches on to Brand.")
    await fight.leaves(hp=19, line="latched on")
    assert await fight.alice.walk(fight.brand, (2, 5), (2, 1))
    await until(fight.spaces_apart, 1)
    await fight.gm.next_round(fight.combat)
    await fight.round_ends(3, headline="Brand takes 3 damage.")
    await fight.alice.face(fight.brand, fight.beast)
    await expect(fight.alice.panel).to_contain_text("Stirge cannot be pulled off.")
    await fight.brand_tries("Punch", HIT, 2, headline="Stirge is out of the fight.")
    await fight.leaves(hp=16)
    await expect(fight.gm.tray).to_be_empty()


async def test_a_purple_worm_takes_the_swallowed_along_and_leaves_him_beside_its_corpse(meet):
    fight = await meet(monsters.purple_worm())
    await fight.strikes(HIT, 1, 1, headline="Purple Worm swallows Brand.")
    await fight.leaves(hp=18, line="swallowed", icons=("grabbed", "swallowed"))
    assert not await fight.alice.drag(fight.brand, 2, 5)
    await fight.gm.drag(fight.beast, 3, 3)
    await until(lambda: all(3 <= at <= 4 for at in fight.night.place(fight.brand)))
    await fight.gm.next_round(fight.combat)
    await fight.round_ends(1, 2, 3, headline="Brand takes 6 damage.")
    await fight.gm.update_actor(fight.beast, {"system.hp.value": 1})
    await fight.alice.face(fight.brand)
    await expect(labelled(fight.alice.panel, "Punch")).to_be_visible()
    await fight.alice.picture("purple-worm")
    await fight.brand_tries("Punch", HIT, 1, headline="Purple Worm is out of the fight.")
    await fight.leaves(hp=12)
    await until(lambda: any(at in (2, 5) for at in fight.night.place(fight.brand)))
    await expect(fight.gm.tray).to_be_empty()


async def test_a_roc_flies_off_with_its_victim(meet):
    fight = await meet(monsters.roc())
    await fight.strikes(19, 1, 1, 1, headline="Roc snatches Brand up.")
    await fight.leaves(hp=19, line="talons")
    await fight.gm.update(fight.beast, {"x": 200, "y": 200, "elevation": 60})
    await until(lambda: fight.night.world.get(fight.brand)["elevation"], 60)
    assert fight.spaces_apart() <= 2
    await expect(fight.gm.tray).to_be_empty()
    await fight.gm.click("Release")
    await expect(fight.gm.cards.last).to_contain_text("Brand may fall.")
    await fight.gm.picture("roc-lets-go")
    await expect(fight.alice.cards.last).to_contain_text("Roc lets go of Brand.")


async def test_a_sword_cuts_off_an_arm_and_the_dm_ends_another(meet):
    sword = actors.item("Sword", "weapon", {"damage": "1d8", "melee": True, "equipped": True})
    fight = await meet(monsters.octopus(), sword)
    seizes = "Octopus, Giant seizes Brand with its Tentacle."
    await fight.strikes(*[HIT, 1] * 3, *[MISS] * 6, headline=seizes)
    cut = "Octopus, Giant loses an arm that held Brand."
    await fight.brand_tries("Strike", 19, 6, headline=cut)
    await fight.leaves(hp=17, line="Tentacle \N{MULTIPLICATION SIGN}2")
    await fight.gm.picture("octopus-arms")
    await fight.gm.click("End one")
    await fight.leaves(hp=17, line="Tentacle")


async def test_a_ghouls_paralysis_is_named_to_the_dm_who_can_read_it(meet):
    fight = await meet(monsters.ghoul())
    await fight.strikes(HIT, 1, MISS, MISS, headline="Brand takes 1 damage.")
    text = fight.gm.cards.last.locator("details", has_text="Paralysis")
    await text.locator("summary").click()
    await expect(text).to_contain_text("freezes a man for 2d4 turns", use_inner_text=True)
    await fight.gm.picture("ghoul")
    await expect(fight.alice.cards.last).not_to_contain_text("Paralysis")


async def test_a_crocodile_grips_with_its_bite_and_its_doubt_is_on_the_dms_card(meet):
    fight = await meet(monsters.crocodile())
    await fight.gm.face(fight.beast, fight.brand)
    grips = "Crocodile has a firm grip on Brand with its Bite."
    await fight.plays(fight.gm.click("Grab"), (19, 19), grips)
    await fight.leaves(hp=20, line="firm grip")
    await expect(fight.gm.cards.last).to_contain_text("but 2d8 in its text")
    await fight.gm.picture("crocodile")
    await expect(fight.alice.cards.last).not_to_contain_text("2d8")
