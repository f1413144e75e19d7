"""Cards about several creatures tell players nothing of those whom they cannot see."""

import pytest

from bridge.protocol import commands as asks
from bridge.protocol.deliveries import Post
from bridge.protocol.world import Point
from bridge.text.audience import UNSEEN
from engine import Options
from tests.bridge.game.test_brawl import GUARDS, each
from tests.bridge.game.test_sheet_attacks import roll, send
from tests.support.game import ANNS_PLAYER


def hide(game, *tokens):
    for who in tokens:
        game.world.pieces[who].hidden = True


async def dms_view(game):
    (card,) = (await game.ask(asks.ReadCards((list(game.world.cards)[-1],)))).by_id.values()
    return " | ".join(line.text for line in card.lines)


async def test_a_hidden_one_who_cannot_move_with_the_others_is_on_the_dms_card_alone(game):
    hide(game, "guard2", "guard3")
    game.world.pieces["guard3"].place = Point(900, 0)
    punches = tuple(asks.Order("punch", guard, "ann") for guard in GUARDS)
    await game.ask(
        asks.ActEach(punches, game.world.seen(*GUARDS, "ann")), *GUARDS, "ann", faces=(2, 2)
    )
    assert game.last_card().count(f"{UNSEEN}: Punch → Ann") == 1
    assert "out of reach" not in game.last_card()
    assert "Guard3: Punch → Ann is not made." in await dms_view(game)


@pytest.mark.parametrize("how", ["each", "clear"])
async def test_a_hidden_pair_is_left_off_a_card_that_it_shares(game, how):
    await game.configure(options=Options(crush_damage="2"))
    hide(game, "bugbear", "guard1")
    await game.hold("bugbear", "guard1", position="pinned", drop=True)
    await game.hold("orc", "ann", position="pinned")
    if how == "each":
        await each(game, "Crush", ("bugbear", "orc"))
        assert game.last_card().count("House rule") == 1
    else:
        await game.ask(asks.ClearAll())
    assert ("Ann" in game.last_card(), UNSEEN in game.last_card()) == (True, False)
    assert "Guard1" in await dms_view(game)


async def test_a_hidden_prisoner_comes_round_unannounced(game):
    hide(game, "bugbear")
    for who in ("bugbear", "orc"):
        await game.ask(asks.Correct(who, "token", {"subdual": 99}), who)
    await game.ask(asks.TimePasses())
    assert game.last_card() == "Time passes | An hour or more goes by. | Orc comes round."


async def test_nothing_tells_of_a_monsters_try_at_the_ropes(game):
    for who in (*GUARDS[:2], "ann"):
        await game.ask(asks.SetRopes(who, ("hands",)), who)
    await game.act("slip", "guard1", "", 20)
    await each(game, "Slip the ropes (Guard2 alone)", GUARDS[:2], faces=(20,))
    assert game.last_card() == "For the DM"
    await game.ask(asks.TimePasses())
    assert [wait.text for wait in game.tab.last_update.waits] == ["Waiting for Ann to answer."]


async def test_macros_hear_of_each_move_on_a_card_but_a_monsters_failed_slip(game):
    for who in GUARDS[:2]:
        await game.ask(asks.SetRopes(who, ("hands",)), who)
    slips = asks.ActEach([asks.Order("slip", who) for who in GUARDS[:2]], game.world.seen(*GUARDS))
    await game.ask(slips, *GUARDS, faces=(20, 1), write=False)
    (post,) = [each.write for each in game.tab.queue.values() if isinstance(each.write, Post)]
    assert [(each.who, each.success) for each in post.several] == [("guard2", True)]


async def test_a_roll_with_no_target_does_not_show_that_a_hidden_one_stands_near(game):
    await game.configure(sheet_attacks=True)
    await game.ask(asks.SetSwitch("subdue", True, "bob"), "bob")
    hide(game, "orc")
    await send(game, roll("bob", "Sword", "", 15, near=("orc",)), write=False)
    assert game.prompt.text == "Whom did Bob attack?"
    assert [(each.write.gm_only, each.write.also_to) for each in game.tab.queue.values()] == [
        (True, ())
    ]


async def test_the_panel_of_the_choked_does_not_show_that_the_d4_has_run_out(game):
    async def reasons():
        return {choice.closed for choice in (await game.look("ann", sender=ANNS_PLAYER)).choices}

    await game.configure(options=Options(choke_rounds=2))
    await game.start_choking()
    await game.next_round("orc")
    await game.next_round("orc", 2, 1)
    assert await reasons() == {"Ann is helpless."}
    await game.next_round("orc", 2)
    assert "long enough to kill" in game.prompt.text
    assert await reasons() == {"Ann is helpless."}


@pytest.fixture
async def death_due(game):
    await game.configure(options=Options(choke_rounds=2))
    await game.start_choking("ann", "orc")
    await game.next_round("ann")
    await game.next_round("ann", 2, 1)
    await game.act("choke", "ann", "orc", 2, sender=ANNS_PLAYER)


async def test_the_choker_may_let_go_while_the_dm_thinks_and_the_dm_still_decides(game, death_due):
    await game.act("release", "ann", "orc", sender=ANNS_PLAYER)
    await game.restart()
    await game.answer("yes")
    assert game.icons("orc") >= {"dead"}
    await game.undo("orc")
    assert ("dead" in game.icons("orc"), "long enough" in game.prompt.text) == (False, True)


async def test_no_death_is_asked_about_once_the_choke_is_undone(game, death_due):
    await game.undo("ann")
    assert not game.tab.prompts


async def test_no_death_is_asked_about_once_the_victim_is_woken(game, death_due):
    await game.act("release", "ann", "orc")
    await game.ask(asks.Lift("orc", "unconscious"), "orc")
    assert not game.tab.prompts


@pytest.mark.parametrize(("hp", "assumed"), [(11, 0), (None, 14)])
async def test_harm_names_hit_points_only_if_the_sheet_has_none(game, hp, assumed):
    game.world["orc"].hp = hp
    await game.act("punch", "ann", "orc", 19, 2, write=False)
    assert game.tab.next_delivery().write.assumed == assumed
