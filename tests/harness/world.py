"""What a Foundry world keeps. It outlives every tab, and every bridge."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations, product
from math import dist

from msgspec.structs import replace

from bridge.protocol import deliveries as writes
from bridge.protocol import world as wire
from bridge.protocol.commands import Command, Done, Observe, Resume, Spot, Taken
from bridge.protocol.messages import Request, Sender, Update
from bridge.protocol.views import Effect, Prompt, Standing
from bridge.protocol.world import Bookmark, Clock, CoreStatus, Gap, Point, Settings, Token
from bridge.sheets import paths_for
from bridge.text.cards import Card
from bridge.version import VERSION
from tests.harness.actors import Sheet, cut_down, write
from tests.harness.hit_points import hit_point_changes

SQUARE = 100
MAP_SIZE = 100 * SQUARE


def _squares(a: Point, b: Point) -> float:
    """Return the empty squares between two tokens, or less than 0 if they overlap."""
    return max(abs(a.x - b.x), abs(a.y - b.y)) / SQUARE - 1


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
    ground: float = 0
    hidden: bool = False
    combat: str | None = None
    disposition: wire.Disposition = "neutral"


@dataclass
class World:
    identity: wire.World = field(
        default_factory=lambda: wire.World("table", "keep", "Keep", "ose", VERSION)
    )
    settings: Settings = field(default_factory=lambda: Settings(sheet_attacks=True))
    bookmark: Bookmark = field(default_factory=Bookmark)
    actors: dict[str, Actor] = field(default_factory=dict)
    pieces: dict[str, Piece] = field(default_factory=dict)
    walled: list[set[str]] = field(default_factory=list)
    """The pairs of tokens that have a wall between them."""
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
            disposition=piece.disposition,
            hidden=piece.hidden,
            place=piece.place,
            ground=piece.ground,
            width=1,
            statuses=(
                *actor.statuses,
                *actor.other_statuses,
                *[effect.condition for effect in actor.effects],
            ),
            set_by_others=actor.statuses,
            mark=actor.mark,
            clock=Clock(combat, self.rounds[combat], combat in self.idle) if combat else None,
            namesake=self._namesake(uuid),
        )

    def _namesake(self, uuid: str) -> int:
        own, scene = self.pieces[uuid], uuid.rpartition(".")[0]
        counted = [
            key
            for key, piece in self.pieces.items()
            if piece.name == own.name and key.rpartition(".")[0] == scene
            if own.hidden or not piece.hidden
        ]
        counted.sort(key=lambda key: self.pieces[key].hidden)
        return counted.index(uuid) + 1 if len(counted) > 1 else 0

    def _gap(self, pair: tuple[str, str]) -> Gap:
        return Gap(pair, max(0, _squares(*(self.pieces[uuid].place for uuid in pair))))

    def spot(self, prompt: Prompt, place: Point) -> Spot:
        """Return the place as the module would measure it, for an answer to the prompt."""
        start = self.pieces[prompt.about].place
        origin = prompt.origin or start
        under = {uuid for uuid, piece in self.pieces.items() if _squares(place, piece.place) < 0}
        under.discard(prompt.about)
        return Spot(
            place,
            squares=max(0, _squares(origin, place)),
            free=not under and min(place.x, place.y) >= 0,
            on_owner=under == {prompt.owner},
            steps=dist((start.x, start.y), (place.x, place.y)) / SQUARE,
            squares_before=max(0, _squares(origin, start)),
        )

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
        match delivery.write:
            case writes.Harm(actor) if actor in self.actors:
                return Done(delivery.number, taken=self.actors[actor].taken)
            case writes.Shift(token, _, before) if token in self.pieces:
                place = self.pieces[token].place
                return Done(delivery.number, place=place, shared=self._under(token, before))
        return Done(delivery.number)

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
        pairs = list(combinations(uuids, 2))
        walled = tuple(pair for pair in pairs if set(pair) in self.walled)
        gaps = tuple(self._gap(pair) for pair in pairs if pair not in walled)
        return Request(secrets.token_hex(8), command, tokens, gaps, sender, walled)

    def _under(self, token: str, place: Point) -> tuple[str, ...]:
        """Return the tokens on which this one would stand."""
        others = self.pieces.keys() - {token}
        return tuple(
            sorted(uuid for uuid in others if _squares(place, self.pieces[uuid].place) < 0)
        )

    def _place_for(self, shift: writes.Shift) -> Point:
        """Return where a shift ends. A follower takes the nearest free square by his leaders."""
        start, follow, back = self.pieces[shift.token].place, shift.follow, shift.back
        if follow:
            leaders = [self.pieces[uuid].place for uuid in follow.beside if uuid in self.pieces]
            if not leaders or follow.manner == "swallowed":
                return next(iter(leaders), start)
        elif back and not set(self._under(shift.token, shift.to)) <= set(back.shared):
            leaders = [self.pieces[uuid].place for uuid in back.beside if uuid in self.pieces]
            leaders = leaders or [shift.to]
        else:
            return shift.to
        others = [piece.place for uuid, piece in self.pieces.items() if uuid != shift.token]
        around = [
            replace(leaders[0], x=leader.x + dx, y=leader.y + dy)
            for leader in leaders
            for dx, dy in product((-SQUARE, 0, SQUARE), repeat=2)
        ]
        free = [
            place
            for place in around
            if min(place.x, place.y) >= 0 and max(place.x, place.y) <= MAP_SIZE
            if all(_squares(place, other) >= 0 for other in others)
        ]
        wish = start if follow and follow.manner == "dragged" else shift.to
        free.sort(key=lambda at: dist((at.x, at.y), (wish.x, wish.y)))
        return next(iter(free), start)

    def _write(self, change: writes.Write, mark: Bookmark) -> None:
        match change:
            case writes.Harm() | writes.Heal():
                actor = self.actors.get(change.actor)
                if actor and actor.mark != mark:
                    changes, actor.taken = hit_point_changes(change, actor.sheet)
                    for path, hit_points in changes.items():
                        write(actor.sheet, path, hit_points)
                    actor.mark = mark
            case writes.Revive(_, actor_id, statuses) if actor := self.actors.get(actor_id):
                actor.statuses = tuple(each for each in actor.statuses if each not in statuses)
            case writes.Equip(actor_id, item, path, value):
                write(self.actors[actor_id].item(item), path, value)
            case writes.Shift(token) if token in self.pieces:
                self.pieces[token].place = self._place_for(change)
            case writes.Post(card_id, card):
                self.cards[card_id] = card
            case writes.Retract(card_id):
                self.retracted.add(card_id)
            case writes.KeepRuleset(ruleset):
                self.settings = replace(self.settings, ruleset=ruleset)
