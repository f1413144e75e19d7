"""Reading, damaging and running commands on a data folder."""

import sqlite3
from contextlib import closing

from click.testing import CliRunner
from msgspec.structs import replace

from bridge.cli import commands
from bridge.store.database import Database
from bridge.store.files import FILE_NAME
from bridge.store.world_store import WorldStore
from tests.support.game import Game, keep


def run(folder, *arguments):
    return CliRunner().invoke(commands, [*map(str, arguments), "--data-dir", str(folder)])


def doctors_finding(folder):
    lines = run(folder, "doctor", "--port", "0").stdout.splitlines()
    return next(line for line in lines if "Data folder" in line)


def entries_by_world(folder):
    with closing(Database.open(folder)) as database:
        return [len(list(store.entries())) for store in WorldStore.all(database)]


def entries_in(folder):
    return sum(entries_by_world(folder))


def spoil(file, table):
    """Change one byte in the first world's first row, as a bad disk would, behind SQLite's back."""
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("VACUUM")  # So that the row is there only once.
        (body,) = connection.execute(f"SELECT body FROM {table}").fetchone()
    file.write_bytes(file.read_bytes().replace(body[:200], b"?" + body[1:200], 1))


async def restart_after(game, mishap):
    await game.bridge.stop()
    mishap(game.bridge.folder / FILE_NAME)
    await game.bridge.start()


async def second_world(bridge):
    world = keep()
    world.identity = replace(world.identity, id="isle", title="Isle")
    return await Game(bridge, world).connect()


async def play(game, entries=1):
    for _ in range(entries):
        await game.act("strike", "bob", "orc", 1)
        await game.undo("bob")
