"""Opens the bridge's port."""

from websockets.asyncio.server import Server, ServerConnection, serve

from bridge.protocol import MAX_MESSAGE_BYTES
from bridge.server.connection import Connection
from bridge.server.http import serve_file
from bridge.server.lobby import Lobby


async def listen(lobby: Lobby, host: str, port: int) -> Server:
    async def attend(socket: ServerConnection) -> None:
        await Connection(lobby, socket).run()

    return await serve(
        attend,
        host,
        port,
        process_request=serve_file,
        server_header=None,
        compression=None,
        max_size=MAX_MESSAGE_BYTES,
        max_queue=4,
        # A controller that has gone to sleep must make way for another soon.
        ping_interval=5,
        ping_timeout=10,
        close_timeout=1,
    )
