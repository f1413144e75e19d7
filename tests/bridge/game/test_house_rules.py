"""A table's own numbers, as Foundry's settings send them."""

import pytest

from bridge.protocol.world import Settings
from engine import Options
from tests.support.game import Game, keep


async def crush(game, *faces):
    await game.hold("ann", "orc", position="pinned")
    await game.act("crush", "ann", "orc", *faces)
    return game.cards[-1]


async def test_a_house_rule_is_played_and_marked_on_the_card(game):
    await game.configure(options=Options(crush_damage=" 1D4 ", unarmed_subdues=True))
    card = await crush(game, 3)
    assert card.tags == ("Subduing", "House rule")
    assert card.lines[0].text == "House rule: Crush damage is 1d4."


@pytest.mark.parametrize("typed", ["lots", "", None, "1d0", [2], True, "9999d9999"])
async def test_dice_that_will_not_do_are_refused_aloud_and_the_last_good_ones_stay(game, typed):
    await game.configure(options=Options(crush_damage="1d4"))
    await game.configure(options=Options(crush_damage=typed, throw_sizes="2"))
    await game.restart()
    assert game.prompt.text.startswith("Check the setting “Crush damage”.")
    assert game.prompt.text.endswith("Until then it stays 1d4.")
    assert "House rule: Crush damage is 1d4." in [
        line.text for line in (await crush(game, 3)).lines
    ]
    await game.configure(options=Options(crush_damage=2))
    assert not game.tab.prompts


async def test_a_table_connects_with_a_number_out_of_range(bridge):
    world = keep()
    world.settings = Settings(options=Options(choke_rounds=0))
    game = await Game(bridge, world).connect()
    assert "0 will not do. Write a whole number, 1 to 20. Until then it stays 3" in game.prompt.text
    await game.answer("yes")
    assert not game.tab.prompts


async def test_the_icons_already_on_the_map_and_the_buttons_follow_a_house_rule(game):
    await game.start_choking()
    await game.configure(options=Options(choke_rounds=5, hurt_damage="2d4"))
    (choked,) = [each for each in game.world["ann"].effects if each.condition == "choked"]
    assert choked.description == "Passes out in round 5 of the choking."
    (hurt,) = [each for each in (await game.look("orc")).choices if each.order.move == "hurt"]
    assert hurt.hint.startswith("2d4 and any Strength bonus")


async def test_dice_may_be_typed_the_german_way_and_the_button_tells_of_them(game):
    await game.configure(options=Options(crush_damage="1W6"))
    await game.hold("ann", "orc", position="pinned")
    (crush,) = [each for each in (await game.look("ann")).choices if each.order.move == "crush"]
    assert "1d6 and Strength" in crush.hint
