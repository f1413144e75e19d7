"""Opens the bridge's port."""

from functools import partial

from websockets.asyncio.server import Server, ServerConnection, serve

from bridge.protocol import MAX_MESSAGE_BYTES
from bridge.server.connection import Connection
from bridge.server.liveness import CLOSE_SECONDS, Socket
from bridge.server.lobby import Lobby
from bridge.server.page.http import respond
from bridge.server.page.set_up import LocalFoundry, SetUp


async def listen(lobby: Lobby, host: str, port: int, foundry: LocalFoundry | None = None) -> Server:
    async def attend(socket: ServerConnection) -> None:
        await Connection(lobby, socket).run()

    return await serve(
        attend,
        host,
        port,
        create_connection=Socket,
        process_request=partial(respond, SetUp(lobby, foundry or LocalFoundry())),
        server_header=None,
        compression=None,
        max_size=MAX_MESSAGE_BYTES,
        max_queue=4,
        ping_interval=None,  # Each connection has a Heartbeat.
        close_timeout=CLOSE_SECONDS,
    )
