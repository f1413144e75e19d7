"""What a live table adds to the adviser: sides, secrets, heights, the free attack and crowds."""

import pytest
from msgspec.structs import replace

from bridge.protocol import commands as asks
from bridge.protocol.messages import Sender
from bridge.protocol.world import Point
from tests.harness.actors import character, monster, weapon
from tests.support import monsters
from tests.support.game import WIN

BOBS_PLAYER = Sender("other", ("bob",))


async def lit(game, who, target="", **more):
    first = (await game.look(who, target, **more)).choices[0]
    return first.label if first.suggested else None


async def subdue(game, *movers):
    await game.ask(asks.SetSwitch("subdue", True, movers[0], movers[1:]), *movers)


async def test_sides_go_by_disposition_and_only_then_by_owner(game):
    await game.hold("ann", "orc")
    assert await lit(game, "guard1", "orc") == "Rescue (drop shield)"
    game.world.pieces["guard1"].disposition = "friendly"
    assert await lit(game, "guard1", "orc") == "Help Ann hold Orc (drop shield)"
    assert await lit(game, "ann", "bob") == "Restrain → Orc"
    assert await lit(game, "guard1", "bob") is None
    game.world.pieces["bob"].disposition = "hostile"
    assert await lit(game, "guard1", "bob") == "Drop both and grab"


@pytest.mark.parametrize(
    ("who", "disposition", "foe"), [("crocodile", "neutral", "orc"), ("bugbear", "hostile", "ann")]
)
async def test_a_monster_that_a_player_owns_is_no_character(game, who, disposition, foe):
    game.world.add("crocodile", monsters.crocodile())
    game.world.pieces[who].disposition = disposition
    token_of = game.world.token
    game.world.token = lambda uuid: replace(token_of(uuid), player_owned=uuid in (who, "ann"))
    assert await lit(game, who, foe) == "Strike"
    assert await lit(game, who, foe, sender=Sender("player", (who,))) == "Strike"


@pytest.mark.parametrize(("choice", "hp"), [("yes", 2), ("wound", 0)])
async def test_with_subdue_on_the_free_attack_subdues_unless_told_otherwise(game, choice, hp):
    game.world["orc"].hp = 2
    await subdue(game, "bob")
    await game.act("grab", "orc", "bob")
    assert game.prompt.default == "yes"
    assert [each.label for each in game.prompt.options] == ["Strike to subdue", "Strike", "Save it"]
    await game.answer(choice, 19, 5)
    assert (game.hp("orc"), "subdued" in game.icons("orc")) == (hp, bool(hp))


async def test_a_monster_that_answers_unasked_subdues_if_its_switch_is_on(game):
    await game.configure(monsters_answer=True)
    await subdue(game, "bugbear")
    await game.act("grab", "ann", "bugbear", 19, 5, 1)
    assert game.hp("ann") == 20


async def test_a_characters_free_attack_spares_one_whom_he_holds(game):
    await game.act("drop", "bob", item="shield")
    await game.hold("bob", "orc", hands=1)
    await game.act("grab", "orc", "bob")
    assert game.prompt.options[0].label == "Strike to subdue"


async def test_a_monsters_hit_points_change_the_highlight_only_for_those_who_may_know_them(game):
    await subdue(game, "bob")
    seen = []
    for game.world["bugbear"].hp in (3, 300):
        seen.append(
            [await lit(game, "bob", "bugbear", sender=each) for each in (None, BOBS_PLAYER)]
        )
    assert seen == [["Strike to subdue"] * 2, ["Drop both and grab", "Strike to subdue"]]


async def test_one_of_a_subduing_party_is_not_led_to_the_gamble_of_one_who_is_alone(game):
    party = ["pc1", "pc2", "pc3", "pc4"]
    for who in party:
        game.world.add(who, character(who, weapon("Mace", "1d6"), hp=6))
    game.world["bugbear"].hp = 26
    await subdue(game, "pc1")
    assert await lit(game, "pc1", "bugbear") == "Drop weapon and grab"
    await subdue(game, *party)
    assert await lit(game, "pc1", "bugbear") == "Strike to subdue"


async def test_an_escape_from_a_height_names_the_fall_and_is_not_highlighted(game):
    await game.ask(asks.Correct("orc", "token", {"clutch": "talons"}), "orc")
    await game.act("seize", "orc", "ann")
    assert await lit(game, "ann", "orc") == "Escape"
    for who in ("orc", "ann"):
        game.world.pieces[who].place = Point(0, 0, 60)
    escapes = [c for c in (await game.look("ann", "orc")).choices if c.order.move == "escape"]
    assert [(c.label, c.suggested) for c in escapes] == [("Escape (a fall from 60)", False)]


async def test_a_helper_whose_foe_dies_is_free_and_gets_his_free_attack(game):
    await game.hold("ann", "orc")
    await game.act("assist", "bob", "ann", drop=("shield",))
    game.world["orc"].hp = 0
    await game.observe()
    assert game.icons("bob") == set()
    await game.act("grab", "guard1", "bob", drop=("shield",))
    assert game.prompt.owner == "bob"


async def test_the_overview_names_the_helpers_of_both_sides(game):
    await game.hold("ann", "orc")
    await game.act("assist", "bob", "ann", drop=("shield",))
    await game.act("assist", "bugbear", "orc")
    (scuffle,) = (await game.ask(asks.Survey())).scuffles
    assert scuffle.text == "Ann holds Orc: 2 hands; helped by Bob; Orc is helped by Bugbear"


async def test_the_overview_follows_each_change_though_it_remembers_the_last(game):
    async def holders_moves():
        return [each.ends[0].choices[0].label for each in (await game.ask(asks.Survey())).scuffles]

    await game.hold("orc", "ann")
    await game.hold("bob", "bugbear", drop=True)
    assert await holders_moves() == ["Take down", "Restrain"]
    await game.act("take_down", "orc", "ann", *WIN)
    await game.next_round("orc")
    assert await holders_moves() == ["Pin", "Restrain"]
    await game.configure(language="de")
    assert (await holders_moves())[1] == "Festsetzen"


async def test_sixty_monsters_in_holds_all_make_their_likeliest_move(game):
    for number in range(60):
        game.world.add(f"thug{number}", monster("Thug"))
        game.world.add(f"hero{number}", character("Hero"))
        await game.tab.ask(
            asks.SetHold(f"thug{number}", f"hero{number}"), list(game.world.pieces)[-2:]
        )
    await game.tab.write_all()
    first, *others = (f"thug{number}" for number in range(60))
    menu = await game.ask(asks.Look(first, helpers=tuple(others), each=None))
    assert len(menu.choices[0].each) == 60
    overview = await game.ask(asks.Survey())
    await game.ask(asks.ActEach(overview.all_monsters.each, overview.seen), faces=WIN * 60)
    assert all("taken_down" in game.icons(f"hero{number}") for number in range(60))


async def test_a_brawls_card_has_only_the_moves_that_the_button_counted(game):
    await game.hold("ann", "guard1")
    look = asks.Look("guard1", helpers=("guard2", "guard3"), each=True, targets=("ann",))
    menu = await game.ask(look, "guard2", "guard3")
    (escape,) = [choice for choice in menu.choices if choice.order.move == "escape"]
    assert [order.who for order in escape.each] == ["guard1"]


@pytest.mark.parametrize(
    ("faces", "result"),
    [((19, 3, 1), "Guard1 takes 3 damage. Guard1 misses."), ((1, 1), "Guard1 misses.")],
)
async def test_a_brawls_card_gives_a_grabs_result_beside_the_free_attack(game, faces, result):
    order = asks.Order("grab", "guard1", "bob", drop=("shield",))
    await game.ask(asks.ActEach((order,), game.world.seen("guard1", "bob")), "guard1", "bob")
    await game.answer("yes", *faces)
    assert game.cards[-1].lines[0].result == result


async def test_a_trial_asked_for_a_moment_says_how_to_ask_for_a_sharper_one(game):
    quick = await game.ask(asks.Trial(("bob",), ("bugbear",), seconds=0.05), "bob", "bugbear")
    assert quick.sharper > 0.05
    game.world["bugbear"].hp = game.world["bob"].hp = 1
    sharp = await game.ask(asks.Trial(("bob",), ("bugbear",), seconds=40), "bob", "bugbear")
    assert sharp.sharper is None
    assert max(plan.wins_a_prisoner.margin for plan in sharp.plans) <= 0.02
    assert "“Strike to subdue”" in sharp.summary
    assert "nearest to being beaten" in sharp.assumes
