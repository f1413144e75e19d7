"""A bridge in this process, on a real socket and a real file, and a game to play against it."""

from contextlib import contextmanager
from random import Random

import pytest
from msgspec.structs import replace
from websockets import Close, CloseCode, ConnectionClosed

from bridge.protocol import commands as asks
from bridge.protocol.messages import ProblemError, Sender
from bridge.server.listen import listen
from bridge.server.lobby import Lobby
from bridge.store.database import Database
from tests.harness.actors import character, monster, shield, weapon
from tests.harness.controller import HeadlessController
from tests.harness.world import World

ANNS_PLAYER = Sender("player", ("ann",))
WIN, LOSE = (19, 2), (2, 19)
"""The faces of an opposed roll, as its holder sees them."""


class LoadedDice(Random):
    """A roll that the test has not provided for is an error."""

    def __init__(self):
        super().__init__()
        self.faces = []

    def randint(self, a, b):
        return self.faces.pop(0)


class LocalBridge:
    def __init__(self, folder):
        self.folder, self.dice, self.codes = folder, LoadedDice(), []

    async def start(self):
        self.database = Database.open(self.folder)
        self.lobby = Lobby(self.database, self.codes.append)
        self.server = await listen(self.lobby, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self.server.sockets[0].getsockname()[1]}"

    async def stop(self):
        self.server.close()
        await self.server.wait_closed()
        self.database.close()

    def new_token(self):
        return self.lobby.pairings.exchange(self.lobby.pairings.new_code())

    def roll(self, *faces):
        self.dice.faces = list(faces)

    def unrolled(self):
        return self.dice.faces


def keep():
    """Ann and the orc have empty hands. Everyone is within reach, and in no combat."""
    world = World()
    world.add("ann", character("Ann"))
    world.add("bob", character("Bob", weapon("Sword", "1d8"), shield()))
    world.add("orc", monster("Orc"))
    world.add("bugbear", monster("Bugbear", weapon("Club", "1d6")))
    for uuid in ("guard1", "guard2", "guard3"):
        world.add(uuid, monster(uuid.title(), weapon("Spear", "1d6"), shield()), base_actor="guard")
    return world


@contextmanager
def refused(code, words=""):
    with pytest.raises(ProblemError) as caught:
        yield
    assert (caught.value.problem.code, words in str(caught.value)) == (code, True), caught.value


async def turned_away(tab):
    """The code of the problem with which the bridge closes this socket, saying nothing else."""
    problem = await tab.hear()
    with pytest.raises(ConnectionClosed) as closed:
        await tab.hear()
    assert closed.value.rcvd == Close(CloseCode.POLICY_VIOLATION, problem.code)
    return problem.code


class Game:
    """The controller's side. Each step makes all the writes that follow from it."""

    def __init__(self, bridge, world):
        self.bridge, self.world, self.tab = bridge, world, None

    async def open_tab(self):
        tab = await HeadlessController.open(self.bridge.address, self.world)
        await tab.hello(self.bridge.new_token())
        return tab

    async def connect(self):
        if self.tab:
            await self.tab.socket.close()
        self.tab = await self.open_tab()
        await self.tab.take_control()
        await self.tab.write_all()
        return self

    async def restart(self):
        await self.bridge.stop()
        await self.bridge.start()
        await self.connect()

    async def ask(self, command, *about, faces=(), sender=None, write=True):
        self.bridge.roll(*faces)
        result = await self.tab.ask(command, [*about, *self.world.busy()], sender)
        assert not self.bridge.unrolled()
        if write:
            await self.tab.write_all()
        return result

    async def look(self, who, target="", sender=None, helpers=()):
        return await self.ask(asks.Look(who, target, helpers), who, target, *helpers, sender=sender)

    def order(self, move, who, target="", ruled=None, **fields):
        order = asks.Order(move, who, target, **fields)
        return asks.Act(order, self.world.seen(who, target), ruled and asks.Overruling(**ruled))

    async def act(self, move, who, target="", *faces, sender=None, write=True, **fields):
        act = self.order(move, who, target, **fields)
        about = (who, target, *act.order.helpers)
        await self.ask(act, *about, faces=faces, sender=sender, write=write)

    async def hold(self, who, target, **fields):
        await self.ask(asks.SetHold(who, target, **fields), who, target)

    async def answer(self, choice, *faces, spot=None, **more):
        await self.ask(asks.Answer(self.prompt.id, choice, spot), faces=faces, **more)

    async def undo(self, who, *about, **more):
        await self.ask(asks.Undo((await self.look(who)).undo.entry), who, *about, **more)

    async def observe(self, *advanced, faces=(), write=True, **news):
        await self.ask(replace(self.world.news(*advanced), **news), faces=faces, write=write)

    async def configure(self, **settings):
        self.world.settings = replace(self.world.settings, **settings)
        await self.ask(asks.Configure(self.world.settings))

    def enlist(self, *uuids, combat="combat", at=1):
        self.world.rounds.setdefault(combat, at)
        for uuid in uuids:
            self.world.pieces[uuid].combat = combat

    async def turn_to(self, number, *faces, combat="combat"):
        self.world.rounds[combat] = number
        await self.observe(combat, faces=faces)

    async def next_round(self, who, *faces):
        await self.ask(asks.NextRound(who, self.world.seen(who)), who, faces=faces)

    async def attacks_left(self, who):
        return (await self.look(who)).attacks_left

    async def start_choking(self, who="orc", target="ann"):
        """CondorDM's rules. Each round's end now rolls one check, and counts one more."""
        await self.configure(ruleset="condordm")
        await self.hold(who, target, part="neck")
        await self.act("choke", who, target)

    def choke_count(self, who="orc"):
        return self.world.board[who].footing.grips[0].choke_count

    def icons(self, who):
        return {effect.condition for effect in self.world[who].effects}

    def hp(self, who):
        return self.world[who].hp

    @property
    def prompt(self):
        (prompt,) = self.tab.prompts
        return prompt

    @property
    def cards(self):
        return list(self.world.cards.values())

    def last_card(self):
        return " | ".join([self.cards[-1].title, *[line.text for line in self.cards[-1].lines]])
