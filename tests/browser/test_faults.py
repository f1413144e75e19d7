"""One roll, one card and one loss of hit points, whatever goes wrong in the browsers."""

import asyncio
import shutil

import pytest
from playwright.async_api import expect

from tests.browser.night import Seat, labelled, until

PINNED = ("grabbed", "pinned", "prone", "taken_down")


async def ready_to_throw(night, gm):
    await night.set_hold(gm, night.brand, night.bugbear)
    alice = await night.player()
    await alice.face(night.brand, night.bugbear)
    night.bridge.roll(19, 2, 2, 19, 2, 2)
    return alice


async def thrown_once(night, seat):
    await seat.shows(night.bugbear, "prone")
    await expect(seat.cards).to_have_count(2)
    await until(night.delivered, 3)
    assert night.hp(night.bugbear) == 12
    assert night.bridge.unrolled() == [19, 2, 2]


def writes_hit_points(write):
    return write.action == "update" and "mark" in str(write.data) and write.type != "Setting"


def writes_a_monsters_icons(write):
    return write.type == "ActiveEffect" and "Token" in write.parent


async def test_a_double_click(night):
    alice = await ready_to_throw(night, await night.gm())
    await labelled(alice.panel, "Throw").dblclick()
    await thrown_once(night, alice)


@pytest.mark.parametrize("second", ["another GM", "another tab"])
async def test_two_gm_pages_and_a_player_all_click_at_once(night, second):
    gm = await night.gm()
    other = await night.gm("Assistant") if second == "another GM" else Seat(await gm.new_tab())
    alice = await ready_to_throw(night, gm)
    await other.face(night.brand, night.bugbear)
    buttons = [await labelled(seat.panel, "Throw").element_handle() for seat in (gm, other, alice)]
    await asyncio.gather(*[button.evaluate("(button) => button.click()") for button in buttons])
    await thrown_once(night, other)
    await expect(other.cards.last).to_contain_text("Bugbearreaches AC")


async def test_the_other_gm_takes_over_when_the_controller_leaves(night):
    gm = await night.gm()
    await night.gm("Assistant")
    alice = await ready_to_throw(night, gm)
    await expect(labelled(alice.panel, "Throw")).to_be_visible()
    await gm.close()
    await alice.click("Throw")
    await thrown_once(night, alice)


@pytest.mark.parametrize(
    "write",
    [writes_hit_points, lambda write: write.type == "ChatMessage"],
    ids=["hit points", "card"],
)
async def test_the_gms_page_reloads_between_a_write_and_its_acknowledgement(night, write):
    gm = await night.gm()
    alice = await ready_to_throw(night, gm)
    trap = night.world.hold_reply(write)
    await alice.click("Throw")
    await trap.sprung()
    await gm.reload()
    await thrown_once(night, alice)

    await gm.face(night.brand, night.bugbear)
    await gm.click("Undo “Brand: Throw → Bugbear”")
    await until(lambda: night.hp(night.bugbear), 14)


@pytest.mark.parametrize("mishap", ["reject", "fail_reply"])
async def test_a_write_that_fails_is_made_once(night, mishap):
    alice = await ready_to_throw(night, await night.gm())
    getattr(night.world, mishap)(writes_hit_points)
    await alice.click("Throw")
    await thrown_once(night, alice)


async def test_damage_that_another_module_always_vetoes_is_handed_to_the_dm(night):
    gm = await night.gm()
    alice = await ready_to_throw(night, gm)
    await gm.run("() => void Hooks.on('preUpdateActor', () => false)")
    await alice.click("Throw")
    await gm.told("Take 2 hit points off Bugbear by hand.")
    await alice.shows(night.bugbear, "prone")


@pytest.mark.parametrize("mishap", ["restored backup", "copied world", "deleted database"])
@pytest.mark.parametrize(("answer", "left"), [("Keep the holds", PINNED), ("Clear everything", ())])
async def test_when_world_and_bridge_disagree_the_dm_is_asked(night, mishap, answer, left):
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear, "Pinned")
    backup = night.world.snapshot()
    await gm.click("Crush")
    await until(night.delivered, 3)
    await gm.api("moves", night.brand)
    await gm.close()
    if mishap == "restored backup":
        night.world.restore(backup)
    elif mishap == "copied world":
        night.world.id = "a-copy"
    else:
        await night.bridge.kill()
        shutil.rmtree(night.bridge.data_dir)
        await night.bridge.start()
    hp = night.hp(night.bugbear)

    gm = await night.gm()
    await gm.answer(answer)
    await expect(gm.tray.locator(".gb-prompts")).to_be_empty()
    await gm.shows(night.bugbear, *left)
    assert night.hp(night.bugbear) == hp
    if left:
        await gm.face(night.brand, night.bugbear)
        await gm.click("Crush")
        await until(lambda: night.hp(night.bugbear), hp - 3)


async def test_a_write_that_is_never_answered_does_not_freeze_the_table(night):
    gm = await night.gm()
    alice = await ready_to_throw(night, gm)
    trap = night.world.hold_reply(writes_hit_points)
    await alice.click("Throw")
    await trap.sprung()
    await expect(gm.page.get_by_text("Foundry has not answered")).to_be_visible(timeout=30_000)
    await thrown_once(night, alice)


async def test_icons_that_cannot_be_written_do_not_keep_the_hold_from_players(night):
    gm, alice = await night.gm(), await night.player()
    for _ in range(3):
        night.world.reject(writes_a_monsters_icons)
    await night.set_hold(gm, night.brand, night.bugbear)
    await gm.told("could not set the icons of")
    await until(alice.labels, ["2 hands"])


async def test_an_assistant_without_the_bridge_does_not_speak_for_a_slow_controller(night):
    gm = await night.gm()
    await night.gm("Assistant", paired=False)
    alice = await ready_to_throw(night, gm)
    trap = night.world.hold_reply(writes_hit_points)
    await alice.click("Throw")
    await trap.sprung()
    assert "grab" in [each["move"] for each in await alice.api("moves", night.brand)]
    trap.release()
    await thrown_once(night, alice)


async def test_the_icon_reaches_a_player_in_two_round_trips(night):
    """Her request is one, and the GM's write another. Neither is answered, so there is no third."""
    gm = await night.gm()
    alice = await ready_to_throw(night, gm)
    await alice.api("moves", night.brand)
    await gm.run("() => { window.emit = game.socket.emit; game.socket.emit = () => {}; }")
    traps = [night.world.hold_reply(lambda write: True) for _ in range(20)]
    await labelled(alice.panel, "Throw").click()
    await alice.shows(night.bugbear, "prone")
    await alice.shows(night.brand)
    assert {trap.caught.result().type for trap in traps if trap.caught.done()} == {"ActiveEffect"}

    await gm.run("() => { game.socket.emit = window.emit; }")
    for trap in traps:
        trap.caught.cancel()
        trap.release()
    await thrown_once(night, alice)


async def test_a_token_that_is_deleted_while_its_icons_are_written_leaves_no_error(night):
    gm = await night.gm()
    traps = [night.world.reject(writes_a_monsters_icons) for _ in range(3)]
    await gm.face(night.brand, night.bugbear)
    night.bridge.roll(19, 19)
    await gm.click("Grab")
    await gm.answer("Save it")
    await traps[0].sprung()
    night.world.delete(night.bugbear)
    await expect(gm.cards.last).to_contain_text("Brand no longer holds Bugbear.")
    await gm.shows(night.brand)
    assert not any("could not set the icons" in note for note in await gm.notifications())


@pytest.mark.parametrize(
    ("dropped", "verdict", "hp"), [("act", "never arrived", 14), ("reply", "was saved", 12)]
)
async def test_after_a_break_the_mover_is_told_whether_the_move_was_saved(
    night, dropped, verdict, hp
):
    gm = await night.gm()
    await night.set_hold(gm, night.brand, night.bugbear)
    night.bridge.roll(19, 2, 2)
    break_the_socket = """(dropped) => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (frame) {
            if (!frame.includes('"type":"act"')) return send.call(this, frame);
            if (dropped === "reply") send.call(this, frame);
            this.onmessage = () => this.close();
            if (dropped === "act") this.close();
        };
    }"""
    await gm.run(break_the_socket, dropped)
    await gm.click("Throw")
    await gm.told(verdict)
    await until(lambda: night.hp(night.bugbear), hp)
