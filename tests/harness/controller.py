"""A GM's browser tab. It reads its socket only when told to, so a caller decides every order."""

import asyncio
from collections.abc import Iterable
from typing import Self, TypeVar

import msgspec
from websockets import Origin
from websockets.asyncio.client import ClientConnection, connect

from bridge.protocol import VERSION
from bridge.protocol.commands import Command
from bridge.protocol.deliveries import Delivery
from bridge.protocol.messages import (
    BridgeMessage,
    ClientMessage,
    Control,
    Hello,
    Problem,
    ProblemError,
    Reply,
    Request,
    Sender,
    Update,
    Welcome,
    encode,
)
from bridge.protocol.views import Prompt, Result, Resumed
from bridge.server import SOCKET_PATH
from tests.harness.world import World

PATIENCE_SECONDS = 30

Kind = TypeVar("Kind")

_decode = msgspec.json.Decoder(BridgeMessage).decode


class HeadlessController:
    def __init__(self, socket: ClientConnection, world: World) -> None:
        self.socket, self.world = socket, world
        self.in_control = False
        self.last_update: Update | None = None
        self.queue: dict[int, Delivery] = {}

    @classmethod
    async def open(cls, address: str, world: World, origin: str | None = None) -> Self:
        socket = await connect(
            f"ws://{address}{SOCKET_PATH}",
            origin=Origin(origin) if origin else None,
            proxy=None,
            compression=None,
            max_size=None,
            max_queue=None,
        )
        return cls(socket, world)

    @property
    def prompts(self) -> list[Prompt]:
        return self.last_update.prompts if self.last_update else []

    async def send(self, message: ClientMessage) -> None:
        await self.socket.send(encode(message), text=True)

    async def hear(self) -> BridgeMessage:
        async with asyncio.timeout(PATIENCE_SECONDS):
            return self.take_in(await self.socket.recv())

    def take_in(self, frame: str | bytes) -> BridgeMessage:
        message: BridgeMessage = _decode(frame)
        if isinstance(message, Control):
            self.in_control = True
        elif isinstance(message, Update):
            self.last_update = message
            if self.in_control:
                self.world.show(message)
                self.queue |= {delivery.number: delivery for delivery in message.deliveries}
        return message

    async def until(self, kind: type[Kind]) -> Kind:
        while not isinstance(message := await self.hear(), kind):
            if isinstance(message, Problem):
                raise ProblemError(message.code, message.message)
        return message

    async def hello(self, token: str = "", *, practice: bool = False) -> Welcome:
        await self.send(Hello(VERSION, self.world.identity, token, practice))
        return await self.until(Welcome)

    async def reply_to(self, request: Request) -> Reply:
        await self.send(request)
        return await self.await_reply(request)

    async def await_reply(self, request: Request) -> Reply:
        while (reply := await self.until(Reply)).id != request.id:
            pass
        return reply

    async def ask(
        self, command: Command, about: Iterable[str] = (), sender: Sender | None = None
    ) -> Result | None:
        reply = await self.reply_to(self.world.request(command, about, sender))
        if reply.problem:
            raise ProblemError(reply.problem.code, reply.problem.message)
        return reply.result

    async def take_control(self) -> None:
        if not self.in_control:
            await self.until(Control)
        resumed = await self.ask(self.world.resume(), self.world.board)
        assert isinstance(resumed, Resumed)
        self.world.bookmark = resumed.bookmark

    def next_delivery(self) -> Delivery:
        return self.queue.pop(min(self.queue))

    async def write_all(self) -> None:
        while self.queue:
            done = self.world.make(self.next_delivery())
            self.world.save_bookmark(done)
            await self.ask(done)

    def cut(self) -> None:
        """As when the network drops: no goodbye."""
        self.socket.transport.abort()
