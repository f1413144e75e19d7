"""The open rooms: one for each connected world, and one for each practice table."""

from collections.abc import Callable, Iterable
from random import SystemRandom

import structlog
from msgspec.structs import replace
from websockets.asyncio.server import ServerConnection

from bridge.backups.keeper import AFTER_LEAVING_SECONDS, Keeper
from bridge.game.state.committed import GameState
from bridge.protocol.messages import Hello, ProblemError
from bridge.protocol.world import World
from bridge.server.origin import is_own_page
from bridge.server.page.set_up_key import SetUpKey
from bridge.server.pairing import PairingDesk
from bridge.server.room import Room
from bridge.store.database import Database
from bridge.store.errors import DamageError
from bridge.store.format import Changes
from bridge.store.pairings import Pairings
from bridge.store.world_store import WorldKey, WorldStore
from bridge.translate import _

log = structlog.get_logger()

MAX_PRACTICE_TABLES = 8
PRACTICE_BYTES = 4 * 1024 * 1024


class Lobby:
    def __init__(self, database: Database, show_code: Callable[[str], object]) -> None:
        self._database = database
        self._rooms: dict[WorldKey, Room] = {}
        self._practice: dict[Room, Database] = {}
        self.pairings = Pairings(database)
        self.pairing_desk = PairingDesk(self.pairings, show_code)
        self.keeper = Keeper(database, self)
        self.set_up_key = SetUpKey(database.path.parent)
        self.foundry_has_called = False

    def has_history(self) -> bool:
        return any(store.last_entry() for store in WorldStore.all(self._database))

    def worlds_connected(self) -> int:
        return len(self._rooms)

    def unpair(self, state: GameState) -> None:
        if any(room.state is state for room in self._practice):
            raise ProblemError("forbidden", _("The practice table has no pairings."))
        self.pairings.revoke_all()

    def close_worlds(self, keys: Iterable[WorldKey]) -> None:
        for key in self._rooms.keys() & keys:
            self._rooms.pop(key).close()

    def retell(self) -> None:
        for room in self._rooms.values():
            room.retell(room.sockets)

    def _load(self, world: World) -> GameState:
        store = WorldStore.of(self._database, world)
        try:
            return GameState(store, SystemRandom())
        except DamageError:
            self.keeper.drop_damaged_rows(store.key())
            return GameState(store, SystemRandom())

    def enter(self, socket: ServerConnection, hello: Hello) -> Room:
        if hello.practice:
            return self._practice_room(socket, hello)
        self.foundry_has_called = True
        self.pairing_desk.admit(hello.token)
        world = hello.world
        if not world.module and socket.request and "Origin" in socket.request.headers:
            world = replace(world, module="0")  # A module too old to send its release.
        key = (world.table, world.id)
        room = self._rooms.get(key) or Room(self._load(world), self, self.keeper)
        if room.state.header.world != world:
            room.state.commit(Changes(header=replace(room.state.header, world=world)))
        self._rooms[key] = room
        log.info("Foundry has connected", world=world.title)
        return room

    def _practice_room(self, socket: ServerConnection, hello: Hello) -> Room:
        if not is_own_page(socket.request):
            sentence = _("The practice table opens only on the bridge's page.")
            raise ProblemError("forbidden", sentence)
        if len(self._practice) >= MAX_PRACTICE_TABLES:
            raise ProblemError("forbidden", _("Too many practice tables are open. Close one."))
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
        if not room.sockets and self._rooms.get((world.table, world.id)) is room:
            del self._rooms[world.table, world.id]
            self.keeper.look_in(AFTER_LEAVING_SECONDS)
