"""What a Foundry world keeps. It outlives every tab, and every bridge."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations

from msgspec.structs import replace

from bridge.protocol import deliveries as writes
from bridge.protocol import world as wire
from bridge.protocol.commands import Command, Done, Observe, Resume, Taken
from bridge.protocol.messages import Request, Sender, Update
from bridge.protocol.views import Effect, Standing
from bridge.protocol.world import Bookmark, Clock, CoreStatus, Gap, Point, Settings, Token
from bridge.sheets import paths_for
from bridge.text.cards import Card
from tests.harness.actors import Sheet, cut_down, read, write

SQUARE = 100


@dataclass
class Actor:
    sheet: Sheet
    mark: Bookmark = field(default_factory=Bookmark)
    taken: Taken | None = None
    statuses: tuple[CoreStatus, ...] = ()
    """Those that are not the module's."""
    other_statuses: tuple[str, ...] = ()
    """Those that only the game system knows, such as its paralysis."""
    effects: list[Effect] = field(default_factory=list)

    @property
    def hp(self) -> int:
        return int(self.sheet["system"]["hp"]["value"])

    @hp.setter
    def hp(self, value: int) -> None:
        self.sheet["system"]["hp"]["value"] = value

    def item(self, item_id: str) -> Sheet:
        items: list[Sheet] = self.sheet["items"]
        return next(item for item in items if item["_id"] == item_id)


@dataclass
class Piece:
    """A token on the map."""

    name: str
    actor: str
    base_actor: str
    place: Point = field(default_factory=Point)
    hidden: bool = False
    combat: str | None = None


@dataclass
class World:
    identity: wire.World = field(default_factory=lambda: wire.World("table", "keep", "Keep", "ose"))
    settings: Settings = field(default_factory=Settings)
    bookmark: Bookmark = field(default_factory=Bookmark)
    actors: dict[str, Actor] = field(default_factory=dict)
    pieces: dict[str, Piece] = field(default_factory=dict)
    rounds: dict[str, int] = field(default_factory=dict)
    """Each combat's round."""
    idle: set[str] = field(default_factory=set)
    """The combats that are not active."""
    cards: dict[str, Card] = field(default_factory=dict)
    retracted: set[str] = field(default_factory=set)
    board: dict[str, Standing] = field(default_factory=dict)

    def add(self, uuid: str, sheet: Sheet, *, actor: str = "", base_actor: str = "") -> None:
        """Tokens that name the same actor are linked."""
        actor = actor or f"{uuid}.Actor"
        self.actors.setdefault(actor, Actor(sheet))
        self.pieces[uuid] = Piece(sheet["name"], actor, base_actor or actor)

    def __getitem__(self, uuid: str) -> Actor:
        return self.actors[self.pieces[uuid].actor]

    def token(self, uuid: str) -> Token:
        piece, actor = self.pieces[uuid], self[uuid]
        combat = piece.combat if piece.combat in self.rounds else None
        return Token(
            uuid=uuid,
            name=piece.name,
            actor=piece.actor,
            base_actor=piece.base_actor,
            sheet=cut_down(actor.sheet, paths_for(self.identity.system)),
            player_owned=actor.sheet["type"] == "character",
            hidden=piece.hidden,
            place=piece.place,
            width=1,
            statuses=(
                *actor.statuses,
                *actor.other_statuses,
                *[effect.condition for effect in actor.effects],
            ),
            set_by_others=actor.statuses,
            mark=actor.mark,
            clock=Clock(combat, self.rounds[combat], combat in self.idle) if combat else None,
        )

    def gaps(self, uuids: Iterable[str]) -> tuple[Gap, ...]:
        def gap(one: str, other: str) -> Gap:
            a, b = self.pieces[one].place, self.pieces[other].place
            return Gap((one, other), max(0, max(abs(a.x - b.x), abs(a.y - b.y)) / SQUARE - 1))

        return tuple(gap(*pair) for pair in combinations(uuids, 2))

    def show(self, update: Update) -> None:
        if update.whole:
            self.board.clear()
        for uuid, standing in update.wrestlers.items():
            if standing:
                self.board[uuid] = standing
            else:
                self.board.pop(uuid, None)
        for key, actor in self.actors.items():
            actor.effects = update.actors.get(key, [] if update.whole else actor.effects)

    def make(self, delivery: writes.Delivery) -> Done:
        """Make a write unless it has landed before."""
        if delivery.number > self.bookmark.delivered:
            self._write(delivery.write, Bookmark(self.bookmark.epoch, delivery.number))
        harmed = isinstance(delivery.write, writes.Harm) and self.actors.get(delivery.write.actor)
        return Done(delivery.number, harmed.taken if harmed else None)

    def save_bookmark(self, done: Done) -> None:
        self.bookmark = replace(self.bookmark, delivered=max(self.bookmark.delivered, done.number))

    def resume(self) -> Resume:
        footings = {uuid: standing.footing for uuid, standing in self.board.items()}
        return Resume(self.bookmark, self.settings, footings)

    def news(self, *advanced: str) -> Observe:
        gone = tuple(self.board.keys() - self.pieces.keys())
        return Observe(tuple(self.rounds), advanced, gone, rounds=dict(self.rounds))

    def busy(self) -> list[str]:
        return [uuid for uuid, standing in self.board.items() if standing.busy]

    def seen(self, *uuids: str) -> dict[str, int]:
        return {
            uuid: self.board[uuid].revision if uuid in self.board else 0 for uuid in uuids if uuid
        }

    def request(
        self, command: Command, about: Iterable[str] = (), sender: Sender | None = None
    ) -> Request:
        """With the tokens that it is `about` as they are now."""
        uuids = [uuid for uuid in dict.fromkeys(about) if uuid in self.pieces]
        tokens = tuple(map(self.token, uuids))
        return Request(secrets.token_hex(8), command, tokens, self.gaps(uuids), sender)

    def _write(self, change: writes.Write, mark: Bookmark) -> None:
        match change:
            case writes.Harm() | writes.Heal():
                actor = self.actors.get(change.actor)
                if actor and actor.mark != mark:
                    _change_hit_points(actor, change, mark)
            case writes.Revive(_, actor_id, statuses) if actor := self.actors.get(actor_id):
                actor.statuses = tuple(each for each in actor.statuses if each not in statuses)
            case writes.Equip(actor_id, item, path, value):
                write(self.actors[actor_id].item(item), path, value)
            case writes.Shift(token, to) if token in self.pieces:
                self.pieces[token].place = to
            case writes.Post(card_id, card):
                self.cards[card_id] = card
            case writes.Retract(card_id):
                self.retracted.add(card_id)
            case writes.KeepRuleset(ruleset):
                self.settings = replace(self.settings, ruleset=ruleset)


def _change_hit_points(actor: Actor, change: writes.Harm | writes.Heal, mark: Bookmark) -> None:
    path, floor = change.hit_points.path, change.hit_points.floor
    before = read(actor.sheet, path)
    if isinstance(change, writes.Heal):
        after = before + change.taken.hp
    else:
        after = before - change.amount if floor is None else max(floor, before - change.amount)
    write(actor.sheet, path, after)
    actor.mark, actor.taken = mark, Taken(max(0, before - after))
