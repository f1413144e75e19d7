"""After his fight, each wrestler is asked once whether he stands and picks up his gear."""

from bridge.protocol import commands as asks
from bridge.protocol.messages import Sender
from tests.harness.actors import character, shield
from tests.support.game import refused

BOBS_PLAYER = Sender("bobs player", ("bob",))


async def labels(game, who):
    return {choice.label for choice in (await game.look(who)).choices}


async def pin_and_let_go(game, who="bob", target="orc"):
    await game.hold(who, target, position="pinned", drop=True)
    assert not game.tab.prompts
    await game.act("release", who, target)


async def test_outside_a_combat_the_last_holds_end_asks_and_one_click_costs_no_attack(game):
    await pin_and_let_go(game)
    (asked,) = game.tab.last_update.public_prompts
    assert [option.label for option in asked.options] == ["Stand, and pick it all up", "Not now"]
    with refused("refused"):
        await game.ask(asks.Answer(asked.id, "all"), sender=BOBS_PLAYER)
    await game.ask(asks.Answer(asked.id, "yes"), sender=BOBS_PLAYER)
    assert (game.icons("bob"), await game.attacks_left("bob")) == (set(), 1)
    assert {"Drop weapon", "Drop shield"} <= await labels(game, "bob")
    assert game.icons("orc") == {"prone"}

    await game.undo("bob")
    assert game.icons("bob") == {"prone"}
    assert [each.owner for each in game.tab.last_update.public_prompts] == ["bob"]


async def test_in_a_combat_it_waits_for_the_end_and_the_dm_answers_for_everyone(game):
    game.enlist("bob", "orc")
    await pin_and_let_go(game)
    assert not game.tab.prompts
    del game.world.rounds["combat"]
    await game.observe()
    assert len(game.tab.prompts) == 2
    await game.ask(asks.Answer(game.tab.prompts[0].id, "all"))
    assert (game.icons("bob"), game.icons("orc"), game.tab.prompts) == (set(), set(), [])


async def test_one_who_says_not_now_is_not_asked_again(game):
    await pin_and_let_go(game)
    for prompt in list(game.tab.prompts):
        await game.ask(asks.Answer(prompt.id, "no"))
    await game.act("stand", "bob")
    await game.next_round("bob")
    assert not game.tab.prompts


async def test_one_who_drops_his_shield_himself_is_not_asked(game):
    await game.act("drop", "bob", item="shield")
    assert not game.tab.prompts


async def test_gear_that_is_dropped_for_a_grab_that_misses_is_asked_about(game):
    await game.act("grab", "bob", "orc", 1, drop=("shield",))
    assert game.prompt.owner == "bob"
    await game.undo("bob")
    assert not game.tab.prompts


async def test_one_who_leaves_the_scene_takes_his_dropped_gear_along(game):
    game.world.add("cid", character("Cid", shield()), actor="Actor.cid")
    (item,) = game.world["cid"].sheet["items"]
    await game.hold("cid", "orc", drop=True)
    assert not item["system"]["equipped"]
    del game.world.pieces["cid"]
    await game.observe()
    assert item["system"]["equipped"]
    assert "Cid picks up" in game.last_card()
