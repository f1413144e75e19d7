"""What a player may ask for, and what he may see."""

from typing import get_args

import msgspec
import pytest

from bridge.protocol import commands as asks
from bridge.protocol.messages import Sender
from bridge.protocol.world import Bookmark, Settings
from bridge.text.audience import UNSEEN
from tests.support.game import ANNS_PLAYER, WIN, refused

BOBS_PLAYER = Sender("other", ("bob",))
SEEN = {"ann": 0, "orc": 0}
FOR_THE_DM = [
    asks.Odds("ann"),
    asks.Foresee("ann", "orc"),
    asks.Trial(("ann",), ("orc",)),
    asks.CopyBout(("ann",), ("orc",)),
    asks.Pause("1", True),
    asks.NextRound("ann", SEEN),
    asks.Undo(1),
    asks.SetHold("ann", "orc"),
    asks.EndHold("ann", "orc"),
    asks.Lift("ann", "prone"),
    asks.SetRopes("ann", ()),
    asks.SetRuling("ann", 4),
    asks.TimePasses(),
    asks.ClearAll(),
    asks.Inspect("ann"),
    asks.Correct("ann", "token", {"strength": 18}),
    asks.ReadCards(()),
    asks.Unpair(),
    asks.Census(),
    asks.Survey(),
    asks.ActEach((asks.Order("seize", "ann", "orc"),), SEEN),
    asks.Resume(Bookmark(), Settings()),
    asks.Configure(Settings()),
    asks.Observe(()),
    asks.DropRoll("message"),
    asks.Done(1),
    asks.Act(asks.Order("grab", "ann", "orc"), SEEN, asks.Overruling()),
]


def text_of(*things):
    return msgspec.json.encode(things).decode()


async def test_every_other_command_is_the_dms(game):
    anyones = {asks.Notice, asks.Look, asks.Answer, asks.SetSwitch, asks.Withdraw}
    assert set(get_args(asks.Command)) - set(map(type, FOR_THE_DM)) == anyones
    for command in FOR_THE_DM:
        with refused("forbidden", "Only the DM"):
            await game.ask(command, "ann", "orc", sender=ANNS_PLAYER)
    assert not game.world.board


@pytest.mark.parametrize(("who", "helpers"), [("orc", ()), ("ann", ("orc",)), ("orc", ("ann",))])
async def test_he_acts_and_looks_only_for_his_own_tokens(game, who, helpers):
    with refused("forbidden", "token that you own"):
        await game.act("grab", who, "bugbear", helpers=helpers, sender=ANNS_PLAYER)
    with refused("forbidden", "token that you own"):
        await game.look(who, "bugbear", ANNS_PLAYER, helpers)
    punches = tuple(asks.Order("punch", each, "bugbear") for each in (who, *helpers))
    for command in (asks.ActEach(punches, {}), asks.SetSwitch("subdue", True, who, helpers)):
        with refused("forbidden", "token that you own"):
            await game.ask(command, sender=ANNS_PLAYER)


async def test_he_sees_his_own_odds_if_the_dm_allows(game):
    await game.configure(players_see_odds=True)
    chances = await game.ask(asks.Odds("ann", "orc"), "ann", "orc", sender=ANNS_PLAYER)
    assert "Grab" in chances.by_label
    with refused("forbidden"):
        await game.ask(asks.Odds("orc", "ann"), "ann", "orc", sender=ANNS_PLAYER)


async def test_he_answers_only_his_own_question(game):
    await game.configure(damage_waits=True)
    await game.act("grab", "ann", "bob")
    with refused("forbidden", "for someone else"):
        await game.answer("no", sender=ANNS_PLAYER)
    await game.answer("wound", 19, 3, 1, sender=BOBS_PLAYER)
    assert not game.tab.last_update.public_prompts
    for sender in (ANNS_PLAYER, BOBS_PLAYER):
        with refused("forbidden"):
            await game.answer("no", sender=sender)


async def test_he_cannot_use_up_or_read_anothers_request_id(game):
    first = game.world.request(game.order("stand", "ann"), ["ann"], ANNS_PLAYER)
    second = game.world.request(game.order("drop", "bob"), ["bob"], BOBS_PLAYER)
    assert (await game.tab.reply_to(first)).problem
    assert not (await game.tab.reply_to(msgspec.structs.replace(second, id=first.id))).problem


async def test_his_menu_has_nothing_of_the_dms(game):
    game.world["orc"].sheet["system"]["thac0"]["value"] = "odd"
    await game.hold("ann", "orc")
    dms, his = await game.look("ann"), await game.look("ann", sender=ANNS_PLAYER)
    assert all([dms.target.doubts, dms.undo, dms.next_round, dms.shows_odds])
    assert not any([his.target.doubts, his.undo, his.next_round, his.shows_odds])


async def test_a_hidden_tokens_name_is_in_nothing_public(game):
    game.world.pieces["orc"].hidden = True
    await game.act("grab", "orc", "bob")
    public = [game.tab.last_update.public_prompts]
    assert "Orc" in game.prompt.text
    await game.answer("no", 15, 15)
    public += [await game.look("bob", sender=BOBS_PLAYER), game.cards, game.world.board]
    with refused("refused", UNSEEN):
        await game.act("pin", "bob", "orc", sender=BOBS_PLAYER)
    assert all(UNSEEN in text_of(each) for each in public[:3])
    assert "Orc" not in text_of(public)


async def public_view_of_a_fight(game, *, thac0, ac, hp, strength):
    system = game.world["bugbear"].sheet["system"]
    system["thac0"]["value"], system["ac"]["value"], system["hp"]["value"] = thac0, ac, hp
    values = {"strength_hit": strength, "strength_damage": strength, "dexterity_bonus": strength}
    await game.ask(asks.Correct("bugbear", "token", values), "bugbear")
    game.world.cards.clear()
    await game.act("grab", "ann", "bugbear")
    await game.answer("yes", 19, 5 - strength, 19, 19)
    await game.next_round("ann")
    await game.act("take_down", "ann", "bugbear", *WIN)
    await game.act("escape", "bugbear", "ann", *WIN)
    menu = await game.look("ann", sender=ANNS_PLAYER)
    standings = [
        (each.conditions, each.holds, each.reminders) for each in game.world.board.values()
    ]
    view = text_of(game.cards, menu.choices, menu.holds, menu.target, sorted(standings, key=str))
    while (await game.look("ann")).undo:
        await game.undo("ann")
    return view


@pytest.mark.parametrize("shown", [False, True])
async def test_two_monsters_look_the_same_unless_the_dm_shows_their_numbers(game, shown):
    await game.configure(show_monster_numbers=shown)
    weak = await public_view_of_a_fight(game, thac0=19, ac=7, hp=9, strength=0)
    strong = await public_view_of_a_fight(game, thac0=15, ac=2, hp=40, strength=2)
    assert (weak != strong) == shown


async def test_the_dm_reads_a_card_with_the_numbers_in(game):
    await game.act("strike", "bugbear", "ann", 19, 3)
    (card_id,) = game.world.cards
    cards = await game.ask(asks.ReadCards((card_id, "otherepo00000001", "nonsense")))
    assert list(cards.by_id) == [card_id]
    assert "reaches AC" in text_of(cards)
    assert "reaches AC" not in text_of(game.cards)


async def test_the_chokes_d4_is_the_dms_alone(game):
    await game.start_choking()
    for faces in ((), (2,), (2, 4)):
        await game.next_round("orc", *faces)
    menu = await game.look("ann", sender=ANNS_PLAYER)
    public = text_of(game.cards, game.world.board, menu)
    assert not any(secret in public for secret in ("[4,4]", "rounds_to_die", "Secret"))
    assert "[4,4]" in text_of(await game.ask(asks.ReadCards(tuple(game.world.cards))))
