"""Names stay text, and a player gets no further than his own tokens."""

import pytest
from playwright.async_api import expect

from tests.browser import actors
from tests.browser.night import ID, labelled, until

SEND = f"""(message) => new Promise((resolve) => {{
  game.socket.on("module.{ID}", (reply) => reply.id === message.id && resolve(reply));
  game.socket.emit("module.{ID}", {{type: "ask", ...message}});
}})"""


@pytest.mark.parametrize(
    "name", ["<img src=x onerror=window.hacked=1>", "[[/r 1d6]]", "@UUID[Actor.x]{y} [bold] {who}"]
)
async def test_a_tokens_name_is_shown_as_that_text(begin, name):
    night = await begin(brand=actors.hero(name))
    gm, alice = await night.gm(), await night.player()
    await alice.face(night.brand, night.bugbear)
    night.bridge.roll(15, 15)
    await alice.click("Grab")
    await expect(gm.tray).to_contain_text(f"{name} grabs at Bugbear.")
    await gm.answer("Save it")
    for seat in (gm, alice):
        await expect(seat.cards).to_contain_text(f"{name} has both hands on Bugbear.")
    await expect(alice.panel).to_contain_text(f"{name} holds Bugbear")
    await alice.shows(night.brand, "grappling")
    await until(lambda: alice.drag(night.brand, 8, 4), False)
    await alice.told(f"{name} is holding on")
    assert await alice.run("() => window.hacked") is None

    # What the log would show with the module turned off.
    content = night.world.data["messages"][0]["content"]
    assert not any(live in content for live in ("<img", "[[", "@UUID["))


async def test_half_an_emoji_in_a_name_does_not_stop_the_fight(night):
    night.choose(monsters_answer=True)
    gm = await night.gm()
    rename = "(uuid) => void foundry.utils.fromUuidSync(uuid).update({name: 'Bug' + '🐻'[0]})"
    await gm.run(rename, night.bugbear)
    await until(lambda: night.world.get(night.bugbear)["name"], "Bug\ud83d")
    await gm.face(night.brand, night.bugbear)
    night.bridge.roll(2, 15, 15)
    await gm.click("Grab")
    await expect(gm.cards).to_contain_text("both hands on Bug\N{REPLACEMENT CHARACTER}.")


async def test_a_player_gains_nothing_by_what_he_puts_in_a_message(begin):
    night = await begin(brand=actors.hero("Brand", actors.sword()))
    wren = night.add(actors.hero("Wren"), 2, 2, owner="Bob")
    gm, bob = await night.gm(), await night.player("Bob")
    await gm.face(night.bugbear, night.brand)
    await gm.click("Grab")
    await until(lambda: len(night.world.setting(f"{ID}.board").split("free attack")), 2)
    prompt = await bob.run(f"() => JSON.parse(game.settings.get('{ID}', 'board')).prompts[0].id")

    far = night.add(actors.monster("Orc"), 12, 9)
    punch = {"type": "act", "order": {"move": "punch", "who": wren, "target": far}}
    punch["seen"] = {wren: 0, far: 0}
    lies = {
        "sender": None,
        "senderId": night.users["Dungeon Master"],
        "owns": [night.brand],
        "gaps": [{"between": [wren, far], "squares": 0}],
    }
    attempts = [
        ("forbidden", {"type": "act", "order": {"move": "drop", "who": night.brand}, "seen": {}}),
        ("forbidden", punch | {"order": punch["order"] | {"helpers": [night.brand]}}),
        ("forbidden", punch | {"overruling": {"forced": True}}),
        ("forbidden", {"type": "answer", "prompt": prompt, "choice": "no"}),
        ("forbidden", {"type": "look", "who": night.bugbear}),
        ("forbidden", {"type": "odds", "who": wren, "target": far}),
        ("forbidden", {"type": "inspect", "who": night.bugbear}),
        ("forbidden", {"type": "clear_all"}),
        ("forbidden", {"type": "unpair"}),
        ("forbidden", {"type": "done", "number": 1}),
        ("refused", punch),
        ("malformed", {"type": "dance", "who": 7, "helpers": "all", "order": 3}),
        ("malformed", "grab"),
        ("malformed", {"type": "look", "who": "x" * 9000}),
    ]
    for number, (code, command) in enumerate(attempts):
        reply = await bob.run(SEND, {"id": str(number), "command": command, **lies})
        assert reply["problem"]["code"] == code, command
    assert night.card_count() == 0
    await expect(labelled(gm.tray, "Save it")).to_be_visible()
    await expect(gm.light).to_have_text("Grapple: connected")


async def test_a_flooding_player_does_not_cut_the_gm_off(night):
    gm, alice = await night.gm(), await night.player()
    moves = await gm.api("moves", night.brand)
    flood = f"""(who) => Promise.allSettled(Array.from({{length: 400}},
        () => game.modules.get("{ID}").api.moves(who)))
        .then((all) => all.map((one) => one.reason?.code))"""
    assert "flooding" in await alice.run(flood, night.brand)
    assert await gm.notifications("warning") == []
    assert await gm.api("moves", night.brand) == moves != []
