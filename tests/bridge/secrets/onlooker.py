"""One evening at a table, with all that reaches Ann's player written down.

The play is seeded, and depends on nothing but the labels of the open moves. So two worlds that
differ only in a secret are played alike, and must leave the same record.
"""

from itertools import cycle
from random import Random

import msgspec

from bridge.protocol import commands as asks
from bridge.protocol.deliveries import Post, Retract, Shift
from bridge.protocol.messages import ProblemError
from bridge.protocol.world import Point
from tests.support.game import ANNS_PLAYER, Game

CAST = ("ann", "orc", "bugbear")
"""Those who play. The guards are for a secret's own use, and Ann only looks at the third."""
_BESIDE = asks.Spot(Point(0, 100), 0)
_SERIALS = {"revision", "seen", "since", "id", "card", "prompt"}


class PlainDice(Random):
    """A d20 is 19 or 2 by turns, so that no small difference in numbers changes an outcome."""

    d20 = cycle((19, 2))

    def randint(self, a, b):
        return next(self.d20) if b == 20 else 1


def _without_serials(value):
    """Drop the numbers that count events. A gap says that something happened, but not what."""
    if isinstance(value, dict):
        return {
            key: _without_serials(each)
            for key, each in value.items()
            if key not in _SERIALS or (key == "card" and isinstance(each, dict))
        }
    return list(map(_without_serials, value)) if isinstance(value, list) else value


class Evening(Game):
    def __init__(self, bridge, world, *, unseen=(), counts_serials=True):
        """`unseen` are hidden tokens, whose own documents Foundry sends to all anyway."""
        super().__init__(bridge, world)
        self.record, self._board = [], None
        self._unseen, self._counts_serials = unseen, counts_serials
        for who in unseen:
            world.pieces[who].hidden = True

    async def connect(self):
        await super().connect()
        self._note_board()
        return self

    async def ask(self, command, *about, sender=None, faces=(), **_):
        """Send a request, and note the player's reply, each write, and the board after them."""
        self.bridge.dice.d20 = cycle(faces or (19, 2))
        reply = await self.tab.reply_to(
            self.world.request(command, [*about, *self.world.busy()], sender)
        )
        if sender:
            self._note("reply", [reply.result, reply.problem])
        for delivery in self.tab.queue.values():
            if self._reaches_players(delivery.write):
                self._note("write", delivery.write)
        await self.tab.write_all()
        self._note_board()
        if reply.problem:
            raise ProblemError(reply.problem.code, reply.problem.message)
        return reply.result

    def _reaches_players(self, write):
        if isinstance(write, Post):
            return not write.gm_only or ANNS_PLAYER.user in write.also_to
        token = write.token if isinstance(write, Shift) else getattr(write, "actor", "")
        return not isinstance(write, Retract) and token.removesuffix(".Actor") not in self._unseen

    def _note_board(self):
        seen = [who for who in self.world.pieces if who not in self._unseen]
        update, board = self.tab.last_update, self.world.board
        public = {
            "standings": {who: board[who] for who in seen if who in self.world.busy()},
            "effects": {who: self.world[who].effects for who in seen},
            "prompts": [
                msgspec.structs.replace(each, countdown=None) for each in update.public_prompts
            ],
            "waits": update.waits,
        }
        if self._plain(public) != self._board:
            self._board = self._plain(public)
            self._note("board", public)

    def _plain(self, value):
        text = msgspec.json.encode(value).decode().replace(self.world.bookmark.epoch, "epoch")
        plain = msgspec.json.decode(text)
        return plain if self._counts_serials else _without_serials(plain)

    def _note(self, kind, value):
        self.record.append((kind, self._plain(value)))

    async def play(self, seed, steps):
        for step in range(steps):
            random = Random(f"{seed}/{step}")
            for target in ("", *CAST[1:], "guard3"):
                await self.look("ann", target, ANNS_PLAYER)
            try:
                await self._step(random)
            except ProblemError:
                continue

    async def _step(self, random):
        faces = random.choice([(19, 2), (19, 2), (2, 19)])
        kind = random.choices(["player", "monster", "round", "time"], [5, 3, 3, 0.3])[0]
        awaited = {wait.prompt for wait in self.tab.last_update.waits}
        if prompt := next((each for each in self.tab.prompts if each.id in awaited), None):
            answer = asks.Answer(prompt.id, random.choice(prompt.options).choice, _BESIDE)
            sender = ANNS_PLAYER if prompt.owner == "ann" else None
            await self.ask(answer, *CAST, sender=sender, faces=faces)
        elif kind == "round":
            await self.turn_to(self.world.rounds["combat"] + 1, *faces)
        elif kind == "time":
            await self.ask(asks.TimePasses())
        elif kind == "player":
            await self._move(random, "ann", random.choice(["orc", "orc", "bugbear"]), faces)
        else:
            await self._move(random, random.choice(CAST[1:]), "ann", faces)

    async def _move(self, random, who, target, faces):
        sender = ANNS_PLAYER if who == "ann" else None
        menu = await self.look(who, target, sender)
        orders = [each.order for each in menu.choices if not each.closed]
        # Whether a monster has had its try at the ropes is a secret, so none is made here.
        orders = [order for order in orders if sender or order.move != "slip"]
        if orders := sorted(orders, key=repr):
            wrestling = [order for order in orders if order.target]
            act = asks.Act(random.choice(wrestling or orders), menu.seen)
            await self.ask(act, *CAST, sender=sender, faces=faces)
