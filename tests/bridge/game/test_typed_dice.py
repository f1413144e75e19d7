"""What the DM types is used by whatever he clicks next, or he is told."""

from bridge.protocol import commands as asks
from engine import Options
from tests.bridge.game.test_brawl import GUARDS
from tests.bridge.game.test_sheet_attacks import attack
from tests.support.game import ANNS_PLAYER, refused


async def answer(game, choice, *faces, sender=None, **ruled):
    prompt = game.tab.prompts[0]
    assert next(option for option in prompt.options if option.choice == choice).rolls
    command = asks.Answer(prompt.id, choice, overruling=asks.Overruling(**ruled))
    return await game.ask(command, faces=faces, sender=sender)


async def test_a_free_attack_takes_the_dice_that_are_typed_while_it_waits(game):
    await game.act("grab", "ann", "bugbear", sender=ANNS_PLAYER)
    with refused("refused", "no other overrule"):
        await answer(game, "yes", modifier=2)
    with refused("refused", "a d6 has no 7"):
        await answer(game, "yes", dice={"bugbear": [19, 7]})
    remark = await answer(game, "yes", 1, dice={"bugbear": [19, 5, 3]})
    assert (game.hp("ann"), remark.text) == (15, "These typed dice were not called for: 3.")


async def test_a_player_cannot_type_the_dice_of_his_answer(game):
    await game.ask(asks.SetRopes("ann", ("hands",)), "ann")
    await game.ask(asks.TimePasses())
    with refused("forbidden"):
        await answer(game, "yes", dice={"ann": [1]}, sender=ANNS_PLAYER)


async def test_each_try_at_the_ropes_takes_its_own_typed_die(game):
    for who in GUARDS:
        await game.ask(asks.SetRopes(who, ("hands",)), who)
    await game.ask(asks.TimePasses())
    assert not await answer(game, "all", 20, dice={"guard1": [20], "guard3": [1]})
    assert [game.icons(who) for who in GUARDS] == [{"bound"}, {"bound"}, set()]


async def test_what_an_attack_from_the_sheet_left_out_takes_typed_dice(game):
    await game.configure(sheet_attacks=True)
    await game.hold("orc", "bob")
    await attack(game, "bob", "Sword", "orc", 12, 6)
    await answer(game, "yes", dice={"bob": [4]})
    assert game.hp("orc") == 10


async def test_a_grab_that_never_comes_to_its_roll_claims_no_modifier(game):
    game.world["ann"].hp = 1
    await game.act("grab", "ann", "bob", ruled={"modifier": 3, "dice": {"ann": [11]}})
    await game.answer("yes", 19, 5)
    assert "The DM gave" not in game.last_card()
    assert "Some of the dice that the DM typed were not called for." in game.last_card()


async def test_nor_does_one_that_a_monster_stops_unasked(game):
    await game.configure(monsters_answer=True)
    game.world["ann"].hp = 1
    await game.act("grab", "ann", "bugbear", 19, 5, ruled={"modifier": 3})
    assert "The DM gave" not in game.last_card()


async def test_a_failed_check_is_not_rolled_again_for_the_sake_of_a_typed_d4(game):
    await game.configure(options=Options(choke_rounds=2))
    await game.start_choking()
    await game.next_round("orc")
    command = asks.NextRound("orc", game.world.seen("orc"), {"dm": [2]})
    remark = await game.ask(command, "orc", faces=(20,))
    assert (game.icons("ann"), remark.text) == (set(), "These typed dice were not called for: 2.")
