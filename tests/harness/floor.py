"""The least that any durable server does: it commits each message, then echoes it."""

import asyncio
import sqlite3
import sys

from websockets.asyncio.server import ServerConnection, serve

# The store's own settings, which a test compares: importing it would add to the floor's memory.
DURABLY = "PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"


async def main(path: str) -> None:
    database = sqlite3.connect(path, isolation_level=None)
    database.executescript(DURABLY)
    database.execute("CREATE TABLE messages (body)")

    async def echo(socket: ServerConnection) -> None:
        async for message in socket:
            database.execute("INSERT INTO messages VALUES (?)", (message,))
            await socket.send(message)

    async with serve(echo, "127.0.0.1", 0, compression=None) as server:
        print(f"127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
