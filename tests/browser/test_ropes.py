"""A prisoner's icons: put on by hand, pasted, and on an actor with tokens on two scenes."""

import pytest

from tests.browser.night import ID, until
from tests.browser.test_sheets import LIVE

BOUND, HOBBLED = f"{ID}-bound", f"{ID}-hobbled"


async def played_as(seat, token, *conditions):
    """Both the icons and the rules."""

    async def status():
        return (await seat.api("status", token))["conditions"]

    await until(status, sorted(conditions))
    await seat.shows(token, *conditions)


@pytest.mark.parametrize("generation", [13, 14])
async def test_the_dm_ties_and_unties_with_the_huds_icons(begin, generation):
    night = await begin(generation=generation)
    gm, alice = await night.gm(), await night.player()
    await gm.set_status(night.bugbear, BOUND)
    await played_as(alice, night.bugbear, "bound")
    assert await alice.run(LIVE, night.bugbear, "system.ac.value") == 9
    (effect,) = night.world.actor(night.bugbear)["effects"]
    assert "spell" in effect["description"]

    await gm.set_status(night.bugbear, BOUND)
    await gm.set_status(night.bugbear, BOUND, active=False)
    await played_as(alice, night.bugbear)
    assert night.card_count() == 2


async def test_an_icon_that_the_rules_would_ignore_is_not_put_on(night):
    gm, alice = await night.gm(), await night.player()
    await gm.set_status(night.bugbear, f"{ID}-pinned")
    await gm.told("“Pinned” follows from a hold")
    await alice.set_status(night.brand, BOUND)
    await alice.told("Only the DM can put “Bound” on by hand")
    assert await gm.icons(night.bugbear) == await gm.icons(night.brand) == []


async def test_ropes_that_were_put_on_with_the_bridge_down_count_when_it_is_back(night):
    unpaired = await night.gm(paired=False)
    await unpaired.set_status(night.bugbear, HOBBLED)
    await unpaired.close()
    await played_as(await night.gm(), night.bugbear, "hobbled")


async def test_a_pasted_prisoner_keeps_his_ropes_and_loses_the_hold_on_the_original(night):
    cells = night.world.add_scene(name="Cells")
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear)
    await gm.set_status(night.bugbear, BOUND)
    await played_as(gm, night.bugbear, "bound", "grabbed")
    cards = night.card_count()
    copy = night.world.create("Token", night.world.get(night.bugbear), cells)
    await played_as(gm, copy, "bound")
    assert night.card_count() == cards


async def test_a_linked_prisoner_is_tied_on_every_scene_and_when_he_is_placed_again(night):
    cells, actor = night.world.add_scene(name="Cells"), night.world.get(night.brand)["actorId"]
    twin = night.world.add_token(cells, f"Actor.{actor}", 2, 2)
    gm, alice = await night.gm(), await night.player(scene=cells)
    await gm.set_status(night.brand, HOBBLED)
    await played_as(alice, twin, "hobbled")
    assert (await alice.drag(twin, 3, 2), night.card_count()) == (False, 1)

    for token in (night.brand, twin):
        night.world.delete(token)
        await until(lambda token=token: gm.api("status", token), {"conditions": [], "holding": []})
    again = night.world.add_token(cells, f"Actor.{actor}", 4, 4)
    await played_as(alice, again, "hobbled")
    await gm.set_status(again, HOBBLED, active=False)
    await played_as(alice, again)
