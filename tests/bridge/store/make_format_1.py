"""How format-1.sqlite3 was made: by version 1.0.0 playing these two worlds over a socket.

It is here to be read. The file stands for what users have on their disks, so never remake it.
"""

import asyncio
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from msgspec.structs import replace

from bridge.protocol import commands as asks
from bridge.protocol.messages import ProblemError
from bridge.protocol.world import Bookmark, Point
from tests.support.game import WIN, Game, LocalBridge, keep

TOKEN = "the token of a browser paired with format 1"


async def davidson(game):
    """Leaves one of each chore, a free attack to answer, and a crush yet to be written."""
    game.world.bookmark = Bookmark("lost", 7)
    await game.connect()
    await game.ask(asks.Correct("guard1", "actor", {"size": "large", "attacks": "3/2"}), "guard1")
    await game.ask(asks.Correct("bob", "token", {"wrestling_skill": True}), "bob")
    game.enlist("bob", "bugbear")
    await game.act("grab", "bob", "bugbear", drop=("weapon", "shield"), helpers=("orc",))
    await game.ask(asks.Answer(game.tab.prompts[0].id, "yes"), faces=(19, 4, 5, 15, 15))
    await game.turn_to(2)
    await game.act("disarm", "bob", "bugbear", 19, 20, ruled={"modifier": 1, "reason": "Mud"})
    await game.act("strike", "guard1", "ann", 19, 3)
    await game.undo("guard1")
    with suppress(ProblemError):
        await game.act("stand", "ann")
    await game.hold("bob", "bugbear", position="pinned", restrained=True)
    await game.configure(ruleset="condordm")
    await game.ask(asks.Answer(game.tab.prompts[-1].id, "no"))
    game.world.rounds.clear()
    game.world.pieces["bugbear"].place = Point(500, 0)
    await game.observe()

    await game.act("drop", "guard2")
    await game.act("drop", "guard2", item="shield")
    await game.hold("guard2", "guard3")
    await game.configure(damage_waits=True)
    await game.act("throw", "guard2", "guard3", *WIN, 2)
    await game.configure(damage_waits=False, ruleset="condordm", countdown=0)
    await game.act("grab", "ann", "guard1", ruled={"dice": {"ann": [15, 15]}})
    await game.act("crush", "bob", "bugbear", write=False)


async def condordm(game):
    """Leaves a death to confirm, at a round's end."""
    game.world.identity = replace(game.world.identity, id="isle", title="Île")
    game.world.pieces["orc"].hidden = True
    await game.connect()
    await game.ask(asks.Correct("ann", "token", {"size": "huge", "chokeable": True}), "ann")
    await game.start_choking()
    game.world.pieces["ann"].place = Point(100, 100)
    await game.observe()
    for faces in ((), (2,), (2, 1), (2,)):
        await game.next_round("orc", *faces)


async def make(path):
    with TemporaryDirectory() as folder:
        bridge = LocalBridge(Path(folder))
        with patch("bridge.server.lobby.SystemRandom", lambda: bridge.dice):
            await bridge.start()
            await davidson(Game(bridge, keep()))
            await condordm(Game(bridge, keep()))
        with patch("secrets.token_urlsafe", lambda _: TOKEN):
            bridge.new_token()
        bridge.lobby.pairings.new_code()
        bridge.database.value("VACUUM INTO ?", path)
        await bridge.stop()


if __name__ == "__main__":
    asyncio.run(make(sys.argv[1]))
