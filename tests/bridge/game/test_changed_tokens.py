"""A hold follows its creature, whatever becomes of the token, and pulls nobody through a wall."""

import pytest

from bridge.protocol.commands import Correct, Spot
from bridge.protocol.world import Point
from tests.harness.actors import monster
from tests.support import monsters
from tests.support.game import WIN


def place(game, who):
    return game.world.pieces[who].place


async def drag(game, who, to):
    game.world.pieces[who].place = to
    await game.observe()


@pytest.fixture
async def prisoner(game):
    """Ann has the orc restrained, and may walk off with him."""
    game.world.pieces["orc"].place = Point(100, 0)
    await game.hold("ann", "orc", restrained=True)


@pytest.mark.parametrize("answer", [None, "leave"])
async def test_a_captor_pulls_nobody_through_a_shut_door(game, prisoner, answer):
    game.world.walled.append({"ann", "orc"})
    await game.observe()
    if answer:
        await game.answer(answer)
    await drag(game, "ann", Point(0, 300))
    assert (place(game, "orc"), "out of reach" in game.prompt.text) == (Point(100, 0), True)

    await game.answer("yes", write=False)
    (delivery,) = game.tab.queue.values()
    assert delivery.write.follow.through_walls


async def test_a_prisoner_follows_to_another_level(game, prisoner):
    await drag(game, "ann", Point(0, 0, 0, "attic"))
    assert place(game, "orc").level == "attic"


async def test_one_who_takes_the_stairs_to_another_scene_has_left(game, prisoner):
    del game.world.pieces["ann"]
    await game.observe()
    assert "Ann has left the scene." in game.last_card()
    assert ("out of the fight" in game.last_card(), game.icons("orc")) == (False, set())


async def test_undoing_a_throw_makes_way_for_whoever_stands_there_now(game):
    game.world.pieces["orc"].place = Point(100, 0, 10, "attic")
    await game.hold("ann", "orc")
    await game.act("throw", "ann", "orc", *WIN, 1)
    await game.answer("yes", spot=Spot(Point(0, 100), squares=0))
    assert place(game, "orc") == Point(0, 100, 10, "attic")
    game.world.pieces["bob"].place = Point(100, 0)
    await game.undo("ann")
    assert (place(game, "orc").x, place(game, "orc").y) == (100, 100)


@pytest.mark.parametrize(("ground", "elevation", "told"), [(10, 10, False), (-20, -5, True)])
async def test_a_drop_is_measured_from_the_base_of_the_level(game, ground, elevation, told):
    game.world.add("giant", monster("Giant"))
    await game.ask(Correct("giant", "token", {"size": "huge"}), "giant")
    for who in ("ann", "giant"):
        game.world.pieces[who].ground = ground
        game.world.pieces[who].place = Point(0, 0, elevation)
    await game.hold("ann", "giant")
    await game.act("release", "ann", "giant")
    assert ("Let go above the ground" in game.last_card()) == told


@pytest.fixture
async def coils(game):
    game.world.add("python", monsters.python())
    await game.act("seize", "python", "ann", 1, 1)


async def test_the_dm_is_asked_about_a_python_that_becomes_a_sheep(game, coils):
    python = game.world["python"].sheet
    game.world["python"].sheet = monster("Sheep")
    await game.observe()
    assert game.prompt.text.endswith("has changed shape in a hold.")
    game.world["python"].sheet = python
    await game.observe()
    assert not game.tab.prompts

    game.world["python"].sheet = monster("Sheep")
    await game.observe()
    await game.answer("no")
    assert (game.icons("ann"), game.tab.prompts) == (set(), [])


async def test_a_sheep_that_keeps_its_hold_crushes_nobody(game, coils):
    game.world["python"].sheet, hp = monster("Sheep"), game.hp("ann")
    await game.observe()
    await game.answer("yes")
    for _ in range(2):
        await game.next_round("ann")
    assert (game.hp("ann"), bool(game.icons("ann"))) == (hp, True)


async def test_the_dm_is_asked_about_a_token_that_is_given_another_actor(game, prisoner):
    game.world.pieces["orc"].base_actor = "another orc"
    await game.observe()
    assert game.prompt.text == "Orc has changed shape in a hold."


async def test_the_dm_is_asked_about_one_who_is_hidden_unless_his_foe_is_too(game, prisoner):
    game.world.pieces["orc"].hidden = True
    await game.observe()
    assert game.prompt.text == "Orc has been hidden in a hold."
    assert not game.tab.last_update.public_prompts
    game.world.pieces["ann"].hidden = True
    await game.observe()
    assert not game.tab.prompts
