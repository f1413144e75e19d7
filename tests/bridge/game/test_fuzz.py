"""Well-formed requests in any order, while the world changes in any way."""

from collections import Counter
from copy import deepcopy
from random import Random
from typing import get_args

import msgspec
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bridge.game import dispatch, history, updates
from bridge.game.state.committed import GameState
from bridge.game.state.transaction import Transaction
from bridge.protocol import commands as asks
from bridge.protocol.messages import BridgeMessage, ProblemError, Sender, encode
from bridge.protocol.views import DiceWanted
from bridge.protocol.world import Bookmark, Footing, Point, Settings
from bridge.store.database import Database
from bridge.store.world_store import WorldStore
from engine import CLUTCHES, Condition
from engine.model.moves import MoveName
from engine.model.options import Options
from engine.model.state import Help
from engine.rulesets.condordm.lock import Lock
from engine.rulesets.davidson.hold import Hold
from tests.support.game import keep

CAST = ["ann", "bob", "orc", "bugbear", "twin"]
COMBATS = ["cellar", "gate"]

who = st.sampled_from(CAST)
anyone = st.sampled_from([*CAST, "", "ghost"])
helpers = st.lists(who, max_size=2).map(tuple)
words = st.sampled_from(["neck", "{who} {0} %s", "[bold]", " "])
faces = st.dictionaries(who, st.lists(st.integers(0, 21), max_size=3), max_size=2)
points = st.builds(Point, st.sampled_from([0, 0, 100, 500, -1e9, 1e9]))
small = st.integers(-1, 4)
grips = st.builds(Hold, who, who, small, small) | st.builds(Lock, who, who, small, words)
footings = st.builds(
    Footing,
    st.lists(grips, max_size=2).map(tuple),
    st.none() | st.builds(Help, who, small),
    statuses=...,
)
table_settings = st.builds(
    Settings,
    ruleset=...,
    options=st.builds(Options, teams=..., intentions=..., untrained_may_grapple=...),
    edition=...,
    damage_waits=...,
    monsters_answer=...,
    players_roll=...,
)
corrections = st.dictionaries(
    st.sampled_from(["size", "attacks", "weapon", "strength", "shield", "wrestling_skill", "hp"]),
    st.sampled_from(["huge", "3/2", "none", "1d6", "18/00", 0, 2, True, None, [], {}]),
    max_size=2,
)
MONSTER = {"weapon": "1d4", "routine": ["1d4", "1d4"], "clutch_damage": "1d2"}
clutches = st.sampled_from([MONSTER | {"clutch": kind} for kind in CLUTCHES])
moves = st.from_type(MoveName)
conditions = st.from_type(Condition)
drops = st.sampled_from([(), ("weapon",), ("shield", "shield")])
details = {"item": ..., "intent": ..., "subdue": ..., "rope": ..., "rise": ..., "holder": anyone}
orders = st.builds(
    asks.Order, moves, who, anyone, part=words, helpers=helpers, drop=drops, **details
)
declarations = st.builds(asks.Order, st.just("declare"), who, helpers=helpers, intent=...)
rulings = st.builds(
    asks.Overruling, forced=..., unaware=..., modifier=small, reason=words, dice=faces
)
holds = st.builds(asks.SetHold, who, who, st.integers(1, 2), position=..., part=words, mode=...)
commands = st.one_of(
    st.builds(asks.Act, orders, st.just({}), st.none() | rulings),
    st.builds(asks.ActEach, st.lists(orders, min_size=1, max_size=3).map(tuple), st.just({})),
    st.builds(asks.SetSwitch, name=..., on=..., who=who),
    st.builds(asks.SetRuling, who, small, words, unaware=...),
    st.builds(asks.Act, declarations, st.just({}), st.none() | rulings),
    st.builds(asks.EndHold, who, who),
    st.builds(asks.Lift, who, conditions),
    st.builds(asks.NextRound, who, st.just({}), faces),
    st.builds(asks.Correct, who, scope=..., values=corrections | clutches),
    st.builds(asks.Odds, who, anyone, helpers),
    st.builds(asks.Inspect, who),
    st.builds(asks.Configure, table_settings),
    st.builds(asks.Resume, st.just(Bookmark()), table_settings, st.dictionaries(who, footings)),
    st.builds(asks.Done, st.integers(0, 9)),
    st.just(asks.ClearAll()),
)


class Night:
    """A table with no socket, so that many requests are tried in little time."""

    def __init__(self, seed, sloppy=0.1):
        """`sloppy` is the share of requests that come without most of their tokens."""
        self.random, self.world, self.queue, self.sloppy = Random(seed), keep(), {}, sloppy
        self.world.add("twin", self.world["ann"].sheet, actor="ann.Actor")
        self.world.pieces["orc"].hidden = True
        self.pieces = dict(self.world.pieces)
        self.database = Database.in_memory(2**26)
        self.state = GameState(WorldStore.of(self.database, self.world.identity), self.random)
        self.send(self.world.resume())

    def send(self, command, sender=None):
        if isinstance(command, asks.Act | asks.ActEach | asks.NextRound):
            command = replace(command, seen=self.world.seen(*CAST))
        about = CAST if self.random.random() >= self.sloppy else self.random.sample(CAST, 2)
        try:
            request = self.world.request(command, about, sender)
            reply, update = dispatch.handle(self.state, request, host=None)
        except ProblemError:
            return None
        assert msgspec.json.decode(encode(reply), type=BridgeMessage) == reply
        if isinstance(command, asks.Observe | asks.Done | asks.Resume | asks.Configure):
            assert not reply.problem
        if isinstance(command, asks.Resume):
            self.world.bookmark, self.queue = reply.result.bookmark, {}
        if update:
            self.world.show(update)
            self.queue |= {delivery.number: delivery for delivery in update.deliveries}
            public = [update.wrestlers, update.public_prompts, update.waits, self.world.cards]
            assert b"Orc" not in encode(public)
        return reply.result

    def roll_own(self, command, player, typed):
        """Send a player's move or answer with the faces that it asks for, or else with `typed`."""
        sender = Sender("player", (player,))
        if isinstance(wanted := self.send(replace(command, own_dice={}), sender), DiceWanted):
            own = {who: self.random.choices(range(1, 21), k=n) for who, n in wanted.d20s.items()}
            self.send(replace(command, own_dice=typed or own), sender)

    def play_with_own_dice(self, mover, target, typed):
        self.send(asks.Configure(replace(self.state.header.settings, players_roll=True)))
        for prompt in updates.everything(Transaction(self.state)).public_prompts:
            self.roll_own(asks.Answer(prompt.id, prompt.options[0].choice), prompt.owner, typed)
        if menu := self.send(asks.Look(mover, target)):
            for choice in [each for each in menu.choices if each.suggested][:1]:
                self.roll_own(asks.Act(choice.order, {}), mover, typed)

    def choose(self, mover, target, team):
        """Something that the menu offers, as that gets further than a move at random."""
        if menu := self.send(asks.Look(mover, target, team)):
            offered = [choice.order for choice in menu.choices if not choice.closed]
            likely = [choice.order for choice in menu.choices if choice.suggested]
            if offered:
                self.send(asks.Act(self.random.choice(offered + likely * 5), {}))

    def peek(self, mover, target):
        assert b"Orc" not in encode(self.send(asks.Look(mover, target), Sender("player", (mover,))))

    def answer(self, place):
        if prompts := updates.everything(Transaction(self.state)).prompts:
            prompt = self.random.choice(prompts)
            choice = self.random.choice(prompt.options).choice
            spot = asks.Spot(place, 0)
            if (piece := self.world.pieces.get(prompt.about)) and self.random.random() < 0.7:
                spot = self.world.spot(prompt, piece.place.moved(Point(), Point(100)))
            self.send(asks.Answer(prompt.id, choice, spot))

    def undo(self, mover):
        if (menu := self.send(asks.Look(mover))) and menu.undo:
            self.send(asks.Undo(menu.undo.entry))

    def write(self):
        for number in sorted(self.queue):
            done = self.world.make(self.queue.pop(number))
            self.world.save_bookmark(done)
            self.send(done)

    def meddle(self, uuid, field, value):
        piece = self.pieces[uuid]
        setattr(piece if hasattr(piece, field) else self.world.actors[piece.actor], field, value)
        self.send(self.world.news())

    def delete_or_bring_back(self, uuid):
        if not self.world.pieces.pop(uuid, None):
            self.world.pieces[uuid] = self.pieces[uuid]
        self.send(self.world.news())

    def turn(self, combat, step):
        rounds = self.world.rounds
        rounds[combat] = max(0, rounds.get(combat, 0) + step)
        if not step:
            del rounds[combat]
        self.send(self.world.news(combat))

    def set_aside(self, combat):
        self.world.idle ^= {combat}
        self.send(self.world.news())

    def lift(self, uuid, icon):
        self.send(asks.Observe(tuple(self.world.rounds), lifted={self.pieces[uuid].actor: (icon,)}))

    def check(self):
        """What is in memory, what is stored and what the map was told are all one thing."""
        whole = updates.everything(Transaction(self.state))
        stored = GameState(WorldStore.of(self.database, self.world.identity), self.random)
        assert updates.everything(Transaction(stored)) == whole
        assert (stored.header, stored.records) == (self.state.header, self.state.records)
        assert list(stored.store.entries()) == list(self.state.store.entries())
        assert whole.wrestlers == self.world.board
        for key, actor in self.world.actors.items():
            assert actor.effects == whole.actors.get(key, [])
        for record in self.state.records.values():
            wrestler = record.wrestler
            assert wrestler.free_hands >= 0
            assert not (wrestler.helpless and wrestler.links())
            for grip in wrestler.all_grips:
                assert self.state.records[grip.target].wrestler.out == (grip in wrestler.carries)


def step(method, *arguments):
    return st.tuples(st.just(method), *arguments)


steps = st.one_of(
    step(Night.choose, who, anyone, st.just(())),
    step(Night.choose, who, st.just(""), st.just(())),
    step(Night.choose, who, who, helpers),
    step(Night.send, commands),
    step(Night.send, commands),
    step(Night.send, holds),
    step(Night.play_with_own_dice, st.sampled_from(["ann", "bob"]), who, st.none() | faces),
    step(Night.peek, who, anyone),
    step(Night.answer, points),
    step(Night.undo, who),
    step(Night.write),
    step(Night.turn, st.sampled_from(COMBATS), st.integers(-1, 2)),
    step(Night.set_aside, st.sampled_from(COMBATS)),
    step(Night.lift, who, conditions),
    step(Night.delete_or_bring_back, who),
    step(Night.meddle, who, st.just("place"), points),
    step(Night.meddle, who, st.just("combat"), st.sampled_from([*COMBATS, None])),
    step(Night.meddle, who, st.just("hp"), st.integers(0, 9)),
    step(
        Night.meddle, who, st.just("statuses"), st.sampled_from([(), ("prone",), ("unconscious",)])
    ),
)


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.integers(0, 999), table_settings, st.lists(steps, min_size=30, max_size=60))
def test_no_request_breaks_a_table(seed, first_settings, script):
    night = Night(seed)
    night.send(asks.Configure(first_settings))
    for method, *arguments in script:
        method(night, *arguments)
        night.check()
    for entry in night.state.store.entries():
        assert history.card_of(entry, for_dm=True).title
    night.database.close()


def on_the_table(night):
    """All that an undo must put back."""
    sheets = {key: (actor.sheet, actor.effects) for key, actor in night.world.actors.items()}
    # Hit points are the sheets' to keep.
    wrestlers = [replace(night.state.records[who].wrestler, hp=0) for who in CAST]
    return deepcopy(sheets), wrestlers


def rarest_open_order(night, played):
    mover, target = night.random.sample(CAST[:4], 2)
    menu = night.send(asks.Look(mover, night.random.choice([target, "", ""])))
    offered = [choice.order for choice in menu.choices if not choice.closed]
    night.random.shuffle(offered)
    return min(offered, key=lambda order: played[order.move], default=None)


def play_each_move_twice(night, played):
    """Once to be undone, and once to stand. A round's end is counted under None."""
    for _ in range(25):
        night.write()
        while night.state.waiting:
            night.answer(Point())
            night.write()
        before, number = on_the_table(night), night.state.last_entry + 1
        order = rarest_open_order(night, played) if night.random.random() < 0.7 else None
        command = asks.Act(order, {}) if order else asks.NextRound("ann", {})
        night.send(command)
        night.write()
        if night.state.last_entry >= number:
            played[order and order.move] += 1
            night.send(asks.Undo(number))
            night.write()
            assert on_the_table(night) == before, command
            night.send(command)


def test_every_move_and_every_rounds_end_is_undone_whole():
    played, everything = Counter(), {*get_args(MoveName), None}
    for seed, kind in enumerate([*CLUTCHES] * 20):
        night = Night(seed, sloppy=0)
        choose = night.random.choice
        options = Options(untrained_may_grapple=True, intentions=seed % 5 == 0)
        night.send(asks.Configure(Settings(choose(["davidson", "condordm"]), options)))
        night.send(asks.Correct("bugbear", "token", MONSTER | {"clutch": kind}))
        position = choose(["grabbed", "taken_down", "pinned"])
        night.send(asks.SetHold("orc", choose(["ann", "bob"]), part="neck", position=position))
        assert night.state.records["bugbear"].wrestler.creature.clutch == kind
        if seed % 7 == 6:  # Somebody to carry.
            night.world["bob"].hp = 0
            night.send(asks.Observe(()))
        play_each_move_twice(night, played)
        night.check()
        night.database.close()
        if played.keys() == everything and seed >= len(CLUTCHES):
            break
    assert played.keys() == everything
