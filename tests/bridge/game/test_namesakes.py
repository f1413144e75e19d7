"""Tokens of one name are told apart."""

from tests.harness.actors import monster


async def test_namesakes_are_numbered_and_keep_their_numbers(game):
    for uuid in ("t1", "t2", "t3"):
        game.world.add(uuid, monster("Thug"))
    await game.hold("t1", "t2")
    assert game.cards[-1].headline == "Thug 1 holds Thug 2."
    await game.hold("ann", "t3")
    del game.world.pieces["t1"]
    await game.observe()
    await game.restart()
    await game.hold("t3", "t2")
    assert game.cards[-1].headline == "Thug 3 holds Thug 2."


async def test_a_name_on_another_scene_does_not_count(game):
    for uuid in ("Scene.a.Token.1", "Scene.b.Token.1"):
        game.world.add(uuid, monster("Thug"))
        await game.hold(uuid, "orc")
        assert game.cards[-1].headline == "Thug holds Orc."
