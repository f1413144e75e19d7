"""What the module itself could give away. tests/bridge/secrets has the same for the bridge."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import ID, until

RANDOM_ID = re.compile(r"\b[A-Za-z0-9]{16}\b")


async def what_alice_gets(night, name, portrait, thac0):
    """Return her screen, chat documents and board, once Brand has grabbed an invisible foe."""
    monster = actors.monster(name, thac0=thac0, weapon=None)
    foe = night.add(monster, 8, 6, texture={"src": portrait})
    gm, alice = await night.gm(), await night.player()
    await gm.set_status(foe, "invisible")
    await alice.face(night.brand, foe)
    night.bridge.roll(19, 2)
    await alice.click("Grab")
    await alice.shows(foe, "grabbed", "invisible")
    await expect(alice.panel).to_contain_text("Brand holds Someone unseen")
    await expect(alice.cards).to_have_count(1)
    await until(lambda: foe in night.world.setting(f"{ID}.board"))
    got = [
        await alice.cards.inner_html(),
        await alice.tray.inner_text(),
        await alice.api("moves", night.brand, foe),
        [(each["content"], each["flags"], each["rolls"]) for each in night.world.data["messages"]],
        json.loads(night.world.setting(f"{ID}.board"))["wrestlers"],
    ]
    await gm.close()
    return RANDOM_ID.sub("id", json.dumps(got))


async def test_a_player_cannot_tell_two_invisible_foes_apart(begin):
    one = await what_alice_gets(await begin(), "Sprite", "icons/svg/sleep.svg", 19)
    other = await what_alice_gets(await begin(), "Vampire", "icons/svg/skull.svg", 12)
    assert one == other


@pytest.mark.parametrize("how", ["hidden", "invisible"])
async def test_the_thrown_can_land_on_one_whom_players_cannot_see(night, how):
    lurker = night.add(actors.monster("Lurker"), 7, 5, hidden=how == "hidden")
    gm, alice = await night.gm(), await night.player()
    if how == "invisible":
        await gm.set_status(lurker, "invisible")
    await night.set_hold(gm, night.brand, night.bugbear)
    night.bridge.roll(19, 2, 1)
    assert await alice.api("move", "throw", night.brand, night.bugbear) is None
    await alice.answer("Pick on the map")
    await alice.click_map(7, 5)
    await until(lambda: night.place(night.bugbear), (7, 5))


async def test_the_move_hook_tells_no_player_of_a_hidden_pair(night):
    pair = [night.add(actors.monster(name), 2, row, hidden=True) for row, name in enumerate("AB")]
    gm, alice = await night.gm(), await night.player()
    for seat in (gm, alice):
        await seat.run(f"() => {{ window.moves = 0; Hooks.on('{ID}.move', () => moves++); }}")
    night.bridge.roll(2)
    assert await gm.api("move", "strike", *pair) is None
    await until(lambda: gm.run("() => moves"), 1)
    assert await alice.run("() => moves") == 0
