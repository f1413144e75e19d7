"""The game system's sleep and its like, and the tally against Foundry's hit points."""

import pytest

from bridge.protocol import commands as asks
from bridge.protocol.messages import encode
from tests.support.game import ANNS_PLAYER, refused


async def put(game, who, *statuses):
    game.world[who].other_statuses = statuses
    await game.observe()


@pytest.mark.parametrize("status", ["sleep", "paralysis", "stun", "petrified"])
async def test_the_helpless_do_not_resist_for_just_as_long_as_the_status_is_on(game, status):
    await put(game, "bugbear", status)
    await game.act("grab", "ann", "bugbear")
    assert game.icons("bugbear") == {"grabbed"}
    with refused("refused", "Bugbear is helpless"):
        await game.act("escape", "bugbear", "ann")

    await put(game, "bugbear")
    await game.act("escape", "bugbear", "ann", 2, 19)
    assert game.icons("bugbear") == set()


async def test_a_holder_who_is_paralysed_lets_go(game):
    await game.hold("orc", "ann")
    await put(game, "orc", "paralysis")
    assert game.last_card().startswith("Meanwhile | Orc is helpless.")
    assert game.icons("orc") == game.icons("ann") == set()


async def test_the_dm_cannot_wake_from_the_panel_one_whom_the_game_system_keeps_asleep(game):
    await put(game, "orc", "sleep")
    with refused("refused", "Take it off on the token"):
        await game.ask(asks.Lift("orc", "unconscious"), "orc")


async def test_the_end_of_a_spell_does_not_loosen_a_choke(game):
    await game.start_choking()
    await put(game, "ann", "paralysis")
    await put(game, "ann")
    assert game.choke_count() == 1


@pytest.mark.parametrize("asleep_first", [True, False])
async def test_one_who_was_choked_out_stays_so_when_the_spell_ends(game, asleep_first):
    await game.configure(ruleset="condordm")
    await game.hold("ann", "orc", part="neck")
    await put(game, "orc", *["sleep"] * asleep_first)
    await game.act("choke", "ann", "orc")
    await game.next_round("ann")
    await game.next_round("ann", 1)
    await game.next_round("ann", 1, 4)
    await put(game, "orc", "sleep")
    await game.act("release", "ann", "orc")
    await put(game, "orc")
    assert game.icons("orc") == {"unconscious"}


async def test_a_wound_subdues_and_healing_wakes(game):
    await game.hold("orc", "ann")
    await game.act("strike", "bob", "orc", 19, 6, subdue=True)
    assert (game.hp("orc"), game.icons("orc")) == (14, {"grappling"})

    game.world["orc"].hp = 6
    await game.observe()
    assert (game.icons("orc"), game.icons("ann")) == ({"subdued"}, set())

    game.world["orc"].hp = 7
    await game.observe()
    assert game.icons("orc") == set()


async def test_nothing_that_a_player_is_sent_depends_on_a_monsters_tally(game):
    async def public():
        menu = await game.look("ann", "orc", ANNS_PLAYER)
        standing = game.world.board["orc"]
        return encode((menu.choices, menu.target, standing.footing, standing.reminders))

    await game.act("strike", "bob", "orc", 19, 6, subdue=True)
    before = await public()
    await game.act("strike", "bugbear", "orc", 19, 5, subdue=True)
    assert await public() == before
    assert "11" not in game.last_card()
