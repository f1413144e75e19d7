"""Run by test_toy_ruleset.py, in a process whose engine has the toy ruleset."""

from bridge.protocol import commands as asks
from bridge.protocol.messages import encode
from tests.bridge.conftest import bridge, game  # noqa: F401


async def test_the_toy_ruleset_plays(game, monkeypatch):  # noqa: F811
    monkeypatch.syspath_prepend(".")  # The worker process must find the same copy.
    await game.configure(ruleset="toy")
    await game.act("grab", "ann", "orc")
    assert game.prompt.text == "May Ann cuddle Orc?"
    await game.restart()
    await game.answer("yes")
    assert (game.icons("ann"), game.icons("orc")) == ({"grappling"}, {"grabbed"})

    menu = await game.look("ann")
    (hold,) = [choice for choice in menu.choices if choice.suggested]
    assert (hold.label, hold.hint, menu.reminders) == ("Hold", "AC 4 worse.", ["Squeeze."])
    assert [field.label for field in menu.hold_fields] == ["Snug"]
    outlook = await game.ask(asks.Foresee("ann"), "ann")
    assert (outlook.best_move, outlook.by_round[0].value) == ("Hold", 1)

    await game.act("hold", "ann", "orc")
    await game.restart()
    assert game.icons("orc") == {"grabbed", "pinned"}
    assert [line.label for line in game.world.board["ann"].holds] == ["snug"]
    assert b"swordfish" not in encode(game.tab.last_update)

    await game.undo("ann")
    assert game.icons("orc") == {"grabbed"}
    await game.hold("bugbear", "bob")
    assert game.icons("bob") == {"grabbed"}
