"""How format-3.sqlite3 was made: by version 1.2.0 playing this world over a socket.

It is here to be read. The file stands for what users have on their disks, so never remake it.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bridge.protocol import commands as asks
from tests.support.game import Game, LocalBridge, keep


async def play(game):
    """Leaves rows from before a checkpoint, commits that add to and change them, and a card that
    is still to be posted."""
    await game.connect()
    await game.ask(asks.Correct("ann", "token", {"strength": 15}), "ann")
    await game.hold("ann", "orc")
    await game.act("strike", "bob", "bugbear", 19, 3)
    game.bridge.checkpoint()
    await game.undo("bob", "bugbear")
    await game.ask(asks.Correct("ann", "token", {"strength": 16}), "ann")
    await game.act("take_down", "ann", "orc", 19, 2, write=False)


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
