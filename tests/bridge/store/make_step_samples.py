"""How format-3-step.sqlite3 and format-4.sqlite3 were made: by 1.2.0 and 1.3.0 playing this.

The files stand for what users have on their disks, so never remake them.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bridge.protocol import commands as asks
from tests.support.game import Game, LocalBridge, keep


async def play(game):
    """End on a round's end that counts two chokes, which is one undo step of two entries."""
    await game.connect()
    await game.ask(asks.Correct("ann", "token", {"strength": 15}), "ann")
    await game.act("strike", "bob", "guard1", 19, 3)
    game.enlist("orc", "ann", "bugbear", "bob")
    await game.start_choking("orc", "ann")
    await game.hold("bugbear", "bob", part="neck", drop=True)
    await game.act("choke", "bugbear", "bob")
    await game.turn_to(2)
    await game.turn_to(3, 1, 1)


async def make(path):
    with TemporaryDirectory() as folder:
        bridge = LocalBridge(Path(folder))
        with patch("bridge.server.lobby.SystemRandom", lambda: bridge.dice):
            await bridge.start()
            await play(Game(bridge, keep()))
        bridge.database.value("VACUUM INTO ?", path)
        await bridge.stop()


if __name__ == "__main__":
    asyncio.run(make(sys.argv[1]))
