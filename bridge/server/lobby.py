"""Who is let in, and to which table."""

import time
from collections import deque
from collections.abc import Callable
from random import SystemRandom

import structlog
from msgspec.structs import replace
from websockets.asyncio.server import ServerConnection

from bridge.game.core.state import GameState
from bridge.protocol import SUPPORTED_VERSIONS
from bridge.protocol.messages import Hello, ProblemError
from bridge.server.http import is_own_page
from bridge.server.room import Room
from bridge.store.database import Database
from bridge.store.pairings import Pairings
from bridge.store.world_store import Changes, WorldStore
from bridge.version import VERSION

log = structlog.get_logger()

WRONG_CODES_A_MINUTE = 5
MAX_PRACTICE_TABLES = 8
PRACTICE_BYTES = 4 * 1024 * 1024

UNPAIRED = "This browser is not paired with the bridge. Type the code from the bridge's window."


def check_version(protocol: int | None) -> None:
    if protocol is not None and protocol not in SUPPORTED_VERSIONS:
        older = "bridge" if protocol > max(SUPPORTED_VERSIONS) else "Foundry module"
        raise ProblemError(
            "version", f"The module and this bridge ({VERSION}) do not match. Update the {older}."
        )


class Lobby:
    def __init__(self, database: Database, show_code: Callable[[str], None]) -> None:
        self._database = database
        self._show_code = show_code
        self._wrong_codes: deque[float] = deque(maxlen=WRONG_CODES_A_MINUTE)
        self._rooms: dict[tuple[str, str], Room] = {}
        self._practice: dict[Room, Database] = {}
        self.pairings = Pairings(database)

    def worlds_connected(self) -> int:
        return len(self._rooms)

    def unpair(self, state: GameState) -> None:
        if any(room.state is state for room in self._practice):
            raise ProblemError("forbidden", "The practice table has no pairings.")
        self.pairings.revoke_all()

    def offer_code(self) -> None:
        """Keep a code that works on the DM's screen whenever someone is asked for one."""
        if not self.pairings.has_live_code():
            self._show_code(self.pairings.new_code())

    def pair(self, code: str) -> str:
        wrong = self._wrong_codes
        if len(wrong) == wrong.maxlen and time.monotonic() - wrong[0] < 60:
            raise ProblemError("too_many_tries", "Too many wrong codes. Wait a minute, then retry.")
        if token := self.pairings.exchange(code):
            log.info("A browser has been paired")
            return token
        wrong.append(time.monotonic())
        self.offer_code()
        raise ProblemError(
            "wrong_code",
            "That code is wrong, used or expired. Type the newest one in the bridge's window.",
        )

    def enter(self, socket: ServerConnection, hello: Hello) -> Room:
        check_version(hello.protocol)
        if hello.practice:
            return self._practice_room(socket, hello)
        if not self.pairings.admits(hello.token):
            self.offer_code()
            raise ProblemError("unpaired", UNPAIRED)
        key = (hello.world.table, hello.world.id)
        if key not in self._rooms:
            table = GameState(WorldStore.of(self._database, hello.world), SystemRandom())
            if table.header.world != hello.world:
                table.commit(Changes(header=replace(table.header, world=hello.world)))
            self._rooms[key] = Room(table, self)
        log.info("Foundry has connected", world=hello.world.title)
        return self._rooms[key]

    def _practice_room(self, socket: ServerConnection, hello: Hello) -> Room:
        if not is_own_page(socket.request):
            raise ProblemError("forbidden", "The practice table opens only on the bridge's page.")
        if len(self._practice) >= MAX_PRACTICE_TABLES:
            raise ProblemError("forbidden", "Too many practice tables are open. Close one.")
        database = Database.in_memory(PRACTICE_BYTES)
        room = Room(GameState(WorldStore.of(database, hello.world), SystemRandom()), self)
        self._practice[room] = database
        return room

    def leave(self, socket: ServerConnection, room: Room) -> None:
        room.leave(socket)
        if room in self._practice:
            self._practice.pop(room).close()
            return
        world = room.state.header.world
        log.info("Foundry has disconnected", world=world.title)
        if not room.sockets:
            del self._rooms[world.table, world.id]
