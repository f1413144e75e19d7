import pytest

from bridge.protocol import commands as asks
from tests.support.game import ANNS_PLAYER, refused


async def correct(game, who, scope, **values):
    await game.ask(asks.Correct(who, scope, values), who)


async def row(game, who, field):
    sheet = await game.ask(asks.Inspect(who), who)
    return next(each for each in sheet.rows if each.field == field)


async def sizes(game):
    return [(await row(game, who, "size")).value for who in ("guard1", "guard2", "orc")]


async def test_a_correction_is_for_a_token_or_for_all_of_its_actor(game):
    await correct(game, "guard1", "actor", size="large")
    await correct(game, "guard2", "token", size="small")
    await game.restart()
    assert await sizes(game) == ["large", "small", "medium"]
    await correct(game, "guard2", "actor", size="huge")
    assert await sizes(game) == ["huge", "huge", "medium"]
    await correct(game, "guard1", "actor", size=None)
    assert await sizes(game) == ["medium"] * 3


async def test_the_sheet_shows_guesses_corrections_and_what_follows_from_them(game):
    assert (await row(game, "orc", "dexterity")).guessed
    await correct(game, "orc", "token", dexterity=18)
    dexterity, grab_ac = await row(game, "orc", "dexterity"), await row(game, "orc", "grab_ac")
    assert (dexterity.guessed, dexterity.corrected) == (False, "token")
    assert (grab_ac.value, grab_ac.source) == (6, "Follows from your corrections")


async def test_only_a_character_gets_modifiers_from_a_corrected_strength(game):
    for who in ("orc", "ann"):
        await correct(game, who, "token", strength=18)
    await game.act("punch", "orc", "ann", 19, 1)
    await game.act("punch", "ann", "orc", 19, 1)
    assert (game.hp("ann"), game.hp("orc")) == (19, 10)


async def test_forgetting_on_one_token_leaves_the_actors_correction(game):
    await correct(game, "guard1", "actor", size="large")
    for scope in ("token", "actor"):  # The first module sends whichever its form shows.
        await correct(game, "guard2", "token", size="small")
        await correct(game, "guard2", scope, size=None)
        assert await sizes(game) == ["large", "large", "medium"]
    with refused("refused", "is for every token"):
        await correct(game, "guard2", "token", size=None)


async def test_a_change_of_scope_alone_moves_the_corrections(game):
    await correct(game, "guard1", "token", size="large")
    await correct(game, "guard1", "actor")
    assert await sizes(game) == ["large", "large", "medium"]
    await correct(game, "guard2", "token")
    assert await sizes(game) == ["medium", "large", "medium"]
    with refused("refused", "Nothing has been changed"):
        await correct(game, "guard2", "token")


async def test_the_actors_other_tokens_use_a_correction_without_being_read_again(game):
    await game.start_choking("ann", "guard2")
    await game.next_round("ann")
    await game.act("punch", "guard2", "ann", 2)
    last_move = (await game.look("guard2")).undo.entry

    async def alone(command, *about, faces=()):
        game.bridge.roll(*faces)
        await game.tab.ask(command, about, None)
        await game.tab.write_all()

    await alone(asks.Correct("guard1", "actor", {"whiplash": "epic"}), "guard1")
    await alone(asks.Undo(last_move))
    await alone(asks.NextRound("ann", game.world.seen("ann")), faces=(20, 20, 1, 1))
    assert "prone" in game.icons("ann")


async def test_a_correction_that_another_token_cannot_take_is_refused(game):
    await correct(game, "guard2", "token", shield=False, two_handed=True)
    await correct(game, "guard1", "token", weapon="none")
    with refused("refused", "your corrections for Guard2"):
        await correct(game, "guard1", "actor", carrying=1)


async def test_a_disarmed_monster_uses_the_claws_that_it_is_given(game):
    await game.act("drop", "bugbear", item="weapon")
    await correct(game, "bugbear", "token", weapon="1d4", natural_weapon=True)
    await game.act("strike", "bugbear", "ann", 19, 4)
    assert game.hp("ann") == 16
    await correct(game, "bugbear", "token", weapon=None, natural_weapon=None)
    with refused("refused"):
        await game.act("strike", "bugbear", "bob")


async def test_a_routine_and_a_clutch_are_shown_in_words_and_played(game):
    typed = {"routine": "2 x 1d4, d6", "clutch": "Hug", "clutch_damage": "2d8"}
    await correct(game, "bugbear", "actor", **typed)
    routine, damage = [await row(game, "bugbear", name) for name in ("routine", "clutch_damage")]
    assert (routine.text, routine.meaning) == ("2 x 1d4, 1d6", "A Strike is 3 blows, in order.")
    assert damage.meaning == "2d8 at once."
    await game.act("strike", "bugbear", "ann", 19, 1, 19, 1, 3, 3, 2)
    assert game.hp("ann") == 12


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"clutch_damage": "1d4"}, "no use for clutch damage without clutch"),
        ({"weapon_bonus": 1}, "no use for weapon bonus without weapon damage"),
        ({"weapon": "1d4", "clutch": "hug"}, "two blows or more"),
        ({"weapon": "1d4", "routine": "30 x 1d4"}, "too many blows"),
        ({"hp": 99}, "on its own sheet"),
        ({"subdual": "lots"}, 'subdual damage: "lots" will not do'),
        ({"subdual": -1}, "Write a whole number"),
    ],
)
async def test_what_could_not_be_used_is_refused(game, values, cause):
    with refused("refused", cause):
        await correct(game, "orc", "token", size="large", **values)
    assert (await row(game, "orc", "size")).value == "medium"


async def test_the_tally_is_set_for_one_token_and_can_be_undone(game):
    await correct(game, "guard1", "actor", subdual="14")
    tallies = [await row(game, who, "subdual") for who in ("guard1", "guard2")]
    assert [(each.value, each.corrected) for each in tallies] == [(14, ""), (0, "")]
    assert ("subdued" in game.icons("guard1"), game.hp("guard1")) == (True, 14)
    assert "14" not in game.last_card()
    with refused("forbidden"):
        await game.ask(asks.Inspect("guard1"), "guard1", sender=ANNS_PLAYER)
    await game.undo("guard1")
    assert ((await row(game, "guard1", "subdual")).value, game.icons("guard1")) == (0, set())


async def test_a_bad_correction_saves_nothing(game):
    for values in ({"size": "large", "strength": "many"}, {"sise": "large"}, {"two_handed": True}):
        with refused("refused", "Nothing was saved"):
            await correct(game, "guard1", "token", **values)
    assert await sizes(game) == ["medium"] * 3


async def test_only_blank_hit_points_can_be_corrected_and_damage_comes_off_those(game):
    assert not (await row(game, "orc", "hp")).editable
    game.world["orc"].sheet["system"]["hp"] |= {"value": None, "max": None}
    await correct(game, "orc", "token", hp=30)
    await game.act("punch", "ann", "orc", 19, 1, write=False)
    harm = game.tab.next_delivery().write
    assert (harm.amount, harm.assumed) == (1, 30)


async def test_corrections_that_the_sheet_outgrows_are_set_aside_with_a_word(game):
    shield = game.world["bob"].item("Shield")["system"]
    shield["equipped"] = False
    await correct(game, "bob", "token", two_handed=True)
    shield["equipped"] = True
    assert "no longer fit" in (await game.look("bob")).who.doubts[0]


async def test_a_token_that_is_not_sent_is_refused(game):
    for command in (asks.Inspect("ghost"), asks.Look("ghost"), asks.Correct("ghost", "token", {})):
        with refused("refused", "gone or has no actor"):
            await game.ask(command)
