"""With the setting on, a player rolls the d20s of his own move or answer."""

import pytest
from msgspec.structs import replace

from bridge.protocol import commands as asks
from bridge.protocol.messages import Sender
from tests.support.game import ANNS_PLAYER, refused

BOBS_PLAYER = Sender("bobs player", ("bob",))


@pytest.fixture
async def table(game):
    await game.configure(players_roll=True)
    return game


async def move(game, name, target, own, *faces):
    act = replace(game.order(name, "ann", target), own_dice=own)
    return await game.ask(act, "ann", target, faces=faces, sender=ANNS_PLAYER)


async def test_the_bridge_says_what_it_wants_and_rolls_the_rest(table):
    assert (await move(table, "punch", "orc", {})).d20s == {"ann": 1}
    assert (table.cards, await table.attacks_left("ann")) == ([], 1)
    before = table.hp("orc")
    assert await move(table, "punch", "orc", {"ann": [19]}, 2) is None
    assert table.hp("orc") == before - 2
    assert table.last_card().endswith("Rolled by the player of Ann: 19.")


async def test_his_dice_wait_for_a_free_attack_which_its_own_player_rolls(table):
    assert (await move(table, "grab", "bob", {})).d20s == {"ann": 2}
    await move(table, "grab", "bob", {"ann": [2, 17]})
    strike = asks.Answer(table.prompt.id, "yes", own_dice={})
    assert (await table.ask(strike, sender=BOBS_PLAYER)).d20s == {"bob": 1}
    assert await table.ask(replace(strike, own_dice={"bob": [3]}), sender=BOBS_PLAYER) is None
    assert table.last_card().endswith("player of Bob: 3. | Rolled by the player of Ann: 2.")


async def test_a_move_that_rolls_nothing_or_is_refused_wants_no_dice(table):
    await table.hold("ann", "orc")
    with refused("refused"):
        await move(table, "pin", "orc", {})
    assert await move(table, "release", "orc", {}) is None
    assert table.icons("orc") == set()


@pytest.mark.parametrize(
    ("own", "words"),
    [
        ({"ann": [21]}, "a d20 has no 21"),
        ({"ann": [0]}, "a d20 has no 0"),
        ({"ann": [9, 9]}, "not the dice"),
        ({"ann": [9], "orc": [1]}, "not the dice"),
    ],
)
async def test_faces_that_do_not_fit_change_nothing(table, own, words):
    with refused("refused", words):
        await move(table, "punch", "orc", own)
    assert (table.cards, await table.attacks_left("ann")) == ([], 1)


async def test_with_the_setting_off_his_faces_are_refused_and_the_bridge_rolls(game):
    with refused("forbidden"):
        await move(game, "punch", "orc", {"ann": [20]})
    assert await move(game, "punch", "orc", {}, 1) is None


async def test_a_face_that_the_die_lacks_is_refused_where_no_die_is_wanted_too(table):
    await table.hold("ann", "orc")
    with refused("refused", "a d20 has no 21"):
        await move(table, "release", "orc", {"ann": [21]})
