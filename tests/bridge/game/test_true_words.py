"""Cards and questions say what is really so, and a question waits only while it matters."""

from msgspec.structs import replace

from bridge.protocol import commands as asks
from bridge.protocol.messages import Hello
from tests.bridge.game.test_sheet_attacks import attack
from tests.support.game import WIN


async def test_a_held_prisoner_is_told_who_holds_him(game):
    await game.hold("ann", "orc", restrained=True)
    await game.ask(asks.SetRopes("orc", ("bound",)), "orc")
    await game.ask(asks.TimePasses())
    assert game.prompt.text == "Orc is held by Ann, and cannot try the ropes until let go."


async def test_one_who_does_not_resist_shakes_nobody_off(game):
    await game.configure(ruleset="condordm")
    await game.hold("ann", "orc")
    await game.ask(asks.SetRopes("orc", ("bound",)), "orc")
    await game.next_round("ann")
    await game.act("hurt", "ann", "orc", 20)
    assert game.last_card().endswith("Ann fails to keep a grip on Orc.")


async def test_a_helper_with_nobody_to_lead_and_nobody_to_hold_takes_no_lead(game):
    await game.act("assist", "orc", "ann")
    await game.ask(asks.SetRopes("ann", ("bound",)), "ann")
    assert "takes the lead" not in game.last_card()
    assert game.icons("orc") == set()


async def test_teams_break_up_when_they_are_switched_off(game):
    await game.hold("ann", "bugbear")
    await game.act("assist", "orc", "ann")
    await game.configure(options=replace(game.world.settings.options, teams=False))
    assert [row.text for row in (await game.look("ann")).holds] == ["Ann holds Bugbear: 2 hands"]
    assert game.icons("orc") == set()


async def test_a_landing_outlasts_anothers_miss_but_not_the_round(game):
    await game.hold("ann", "orc")
    await game.act("throw", "ann", "orc", *WIN, 1)
    await game.act("strike", "bob", "orc", 1)
    assert game.prompt.text.startswith("Where does Orc land")
    await game.next_round("ann")
    assert not game.tab.prompts


async def test_a_tab_that_may_make_every_write_takes_control_from_one_that_may_not(game):
    await game.tab.socket.close()
    send = type(game.tab).send

    async def limited_send(message):
        await send(
            limited, replace(message, may_write=False) if isinstance(message, Hello) else message
        )

    limited = await game.tab.open(game.bridge.address, game.world)
    limited.send = limited_send
    await limited.hello(game.bridge.new_token())
    await limited.take_control()

    game.tab = await game.open_tab()
    await limited.socket.wait_closed()
    await game.tab.take_control()
    await game.hold("ann", "orc")
    assert game.icons("orc") == {"grabbed"}


async def test_an_unanswered_offer_goes_when_its_round_and_its_hold_are_over(game):
    await game.configure(sheet_attacks=True)
    await game.hold("orc", "bob")
    await attack(game, "bob", "Sword", "orc", 9)
    await game.act("release", "orc", "bob")
    assert "Apply" in [option.label for option in game.prompt.options]
    await game.next_round("bob")
    assert not game.tab.prompts
    assert any("as the sheet made it" in line.text for card in game.cards for line in card.lines)


async def test_a_void_roll_says_so_once(game):
    await game.configure(sheet_attacks=True)
    await game.hold("orc", "bob", position="pinned")
    await attack(game, "bob", "Sword", "orc", 9)
    reason, verdict = (line.text for line in game.cards[-1].lines)
    assert reason.startswith("Bob is pinned")
    assert verdict == "Bob could not attack, so the roll does not count."
