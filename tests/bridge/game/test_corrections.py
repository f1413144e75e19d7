from bridge.protocol import commands as asks
from tests.support.game import refused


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
    await correct(game, "guard1", "token", size=None)
    assert await sizes(game) == ["medium"] * 3


async def test_the_sheet_shows_guesses_corrections_and_what_follows_from_them(game):
    assert (await row(game, "orc", "strength")).guessed
    await correct(game, "orc", "token", strength=18)
    strength, damage = await row(game, "orc", "strength"), await row(game, "orc", "strength_damage")
    assert (strength.guessed, strength.corrected) == (False, "token")
    assert (damage.value, damage.source) == (3, "Follows from your corrections")
    await game.act("punch", "orc", "ann", 19, 1)
    assert game.hp("ann") == 16


async def test_a_bad_correction_saves_nothing(game):
    for values in ({"size": "large", "strength": "many"}, {"sise": "large"}, {"two_handed": True}):
        with refused("refused", "Nothing was saved"):
            await correct(game, "guard1", "token", **values)
    assert await sizes(game) == ["medium"] * 3


async def test_real_hit_points_cannot_be_corrected(game):
    await correct(game, "orc", "token", hp=99)
    hp = await row(game, "orc", "hp")
    assert (hp.value, hp.editable) == (14, False)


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
