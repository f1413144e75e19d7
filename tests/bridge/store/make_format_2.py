"""How format-2.sqlite3 was made: by version 1.1.0 playing this world over a socket.

It is here to be read. The file stands for what users have on their disks, so never remake it.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bridge.protocol import commands as asks
from engine import Options
from tests.bridge.game.test_sheet_attacks import attack
from tests.harness.actors import character, monster, weapon
from tests.support import monsters
from tests.support.game import Game, LocalBridge, keep


def world():
    made = keep()
    made.add("python", monsters.python())
    made.add("kobold", monster("Kobold"))
    for name in ("Cy", "Di", "Ed"):
        made.add(name.lower(), character(name, weapon("Axe", "1d8")))
    return made


async def play(game):
    """Leaves one of each thing that format 1 lacks."""
    await game.connect()
    await game.configure(sheet_attacks=True, countdown=0, options=Options(crush_damage="1d4"))
    await game.configure(options=Options(crush_damage="1d4", slip_penalty="lots"))
    await game.ask(asks.Correct("python", "actor", {"clutch_damage": "2d6"}), "python")
    await game.act("strike", "di", "kobold", 19, 8)
    await game.hold("orc", "kobold", position="pinned")
    await game.act("crush", "orc", "kobold", 4)
    await game.act("strike", "ed", "kobold", 19, 8)
    await game.undo("ed")
    await game.ask(asks.SetRopes("guard1", ("hands", "feet", "mouth")), "guard1")
    await game.ask(asks.TimePasses())
    await game.ask(asks.SetSwitch("subdue", True, "bob"), "bob")
    await game.act("strike", "bob", "bugbear", 19, 3, subdue=True)

    game.enlist("python", "cy")
    await game.act("seize", "python", "cy", 1, 1)
    await game.turn_to(2)
    await game.turn_to(3, 1, 1)
    await game.turn_to(2)

    await game.hold("ann", "ed")
    await attack(game, "ed", "Axe", "ann", 12, 4)

    orders = tuple(asks.Order("grab", who, "di", drop=("weapon",)) for who in ("guard2", "guard3"))
    await game.ask(
        asks.ActEach(orders, game.world.seen("guard2", "guard3", "di")), "di", "guard2", "guard3"
    )


async def make(path):
    with TemporaryDirectory() as folder:
        bridge = LocalBridge(Path(folder))
        with patch("bridge.server.lobby.SystemRandom", lambda: bridge.dice):
            await bridge.start()
            await play(Game(bridge, world()))
        bridge.database.value("VACUUM INTO ?", path)
        await bridge.stop()


if __name__ == "__main__":
    asyncio.run(make(sys.argv[1]))
