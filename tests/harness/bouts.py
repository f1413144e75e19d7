"""Seeded fights whose dice are all typed in, so that each outcome is known without the bridge."""

from collections.abc import Callable, Iterator
from itertools import cycle
from random import Random
from typing import NamedTuple

from bridge.game.history import entry_number
from bridge.protocol.commands import (
    Act,
    Answer,
    Command,
    Order,
    Overruling,
    SetHold,
    SetRuling,
    Undo,
)
from bridge.protocol.views import Prompt
from bridge.protocol.world import Point, Settings
from engine.model.moves import MoveName
from tests.harness.actors import character, monster, shield, weapon
from tests.harness.world import SQUARE, World

PAIRS = 3
LADDER = ("grabbed", "taken_down", "pinned")

_COMBAT = "combat"
_ENDLESS_HP = 900_000
_HIGH, _LOW = 19, 2
_ROW = {"porter": Point(500, 600), "bandit": Point(400, 500), "friend": Point(500, 500)}
"""Those who play the moves of force, beside a corpse."""


class Step(NamedTuple):
    """A request, and the tallies that it must change: see `tallies`."""

    command: Command
    about: tuple[str, ...]
    changes: dict[str, int]


def tallies(world: World) -> dict[str, int]:
    """All that the soak watches in the world."""
    counts = {"cards": len(world.cards), "undone": len(world.retracted)}
    for uuid in world.pieces:
        counts[f"{uuid} hp"] = world[uuid].hp
        counts[f"{uuid} icons"] = sum(each.condition in LADDER for each in world[uuid].effects)
        counts[f"{uuid} column"] = int(world.pieces[uuid].place.x // SQUARE)
    counts["shield"] = world["friend"].sheet["items"][0]["system"]["equipped"]
    counts["guest's shield"] = world["guest"].sheet["items"][0]["system"]["equipped"]
    counts["carried"] = len(world.board["porter"].holds) if "porter" in world.board else 0
    return counts


def set_up(world: World) -> None:
    world.settings = Settings(countdown=0)
    world.rounds[_COMBAT] = 1
    for pair in range(PAIRS):
        world.add(f"hero{pair}", character("Hero", hp=_ENDLESS_HP))
        world.add(f"foe{pair}", monster("Foe", weapon("Club", "1d6"), hp=_ENDLESS_HP))
    world.add("porter", character("Porter"))
    world.add("bandit", monster("Bandit"))
    world.add("friend", character("Friend", shield()))
    world.add("corpse", monster("Corpse"))
    world["corpse"].hp = 0
    for uuid, place in (_ROW | {"corpse": Point(500, 700)}).items():
        world.pieces[uuid].place = place
    for piece in world.pieces.values():
        piece.combat = _COMBAT
    world.add("guest", character("Guest", shield()))
    world.add("drunk", monster("Drunk"))


class Bouts:
    """Each hero climbs the ladder on his foe, who now and then breaks free."""

    def __init__(self, world: World, random: Random, prompts: Callable[[], list[Prompt]]) -> None:
        self._world, self._random, self._prompts = world, random, prompts
        self._rungs = [0] * PAIRS

    def __iter__(self) -> Iterator[Step]:
        scenes = [self._miss_and_recover, self._shove, self._haul_and_rescue, self._carry]
        for scene in cycle(scenes):
            for pair in range(PAIRS):
                yield from self._turn(pair)
            yield from scene()
            self._world.rounds[_COMBAT] += 1
            yield Step(self._world.news(_COMBAT), tuple(self._world.pieces), {})

    def _turn(self, pair: int) -> Iterator[Step]:
        hero, foe = about = (f"hero{pair}", f"foe{pair}")
        rung, wins = self._rungs[pair], self._random.random() < 0.7
        own, other = (_HIGH, _LOW) if wins else (_LOW, _HIGH)
        changes = {f"{foe} icons": int(wins)}
        command: Command
        if rung == 0:
            blow = self._random.randint(1, 6)
            yield Step(self._act("grab", hero, foe, [own, own], [_HIGH, blow]), about, {})
            command = Answer(self._prompts()[0].id, "yes")
            changes[f"{hero} hp"] = -blow
        elif rung < len(LADDER):
            command = self._act("take_down" if rung == 1 else "pin", hero, foe, [own], [other])
        elif wins:
            command, changes = self._act("crush", hero, foe, [], []), {f"{foe} hp": -1}
        else:
            command, changes = self._act("escape", foe, hero, [20], [own]), {f"{foe} icons": -rung}
        yield Step(command, about, changes | {"cards": 1})

        if self._random.random() < 0.2:
            yield self._undo(about, changes)
        else:
            self._rungs[pair] += changes.get(f"{foe} icons", 0)

    def _shove(self, column: int = 6, **changes: int) -> Iterator[Step]:
        about, moved = tuple(_ROW), {"friend column": column - 5} | changes
        yield Step(self._act("shove", "bandit", "friend", [_HIGH], [_LOW]), about, {"cards": 1})
        (prompt,) = self._prompts()
        spot = self._world.spot(prompt, Point(column * SQUARE, _ROW["friend"].y))
        yield Step(Answer(prompt.id, "yes", spot), about, moved)
        yield self._undo(about, moved)

    def _haul_and_rescue(self) -> Iterator[Step]:
        about, seen = tuple(_ROW), self._world.seen
        yield Step(SetHold("bandit", "friend"), about, {"cards": 1, "friend icons": 1})
        yield from self._shove(4, **{"bandit column": -1})
        order = Order("disarm", "bandit", "friend", item="shield")
        disarm = Act(order, seen(*about), Overruling(dice={"bandit": [20], "friend": [20]}))
        yield Step(disarm, about, {"cards": 1, "shield": -1})
        yield self._undo(about, {"shield": -1})
        dice = Overruling(dice={"porter": [_HIGH], "bandit": [_LOW]})
        rescue = Act(Order("rescue", "porter", "friend"), seen(*about), dice)
        yield Step(rescue, about, {"cards": 1, "friend icons": -1})

    def _carry(self) -> Iterator[Step]:
        about = ("porter", "corpse")
        yield Step(self._act("carry", *about, [], []), about, {"cards": 1, "carried": 1})
        yield Step(self._act("release", *about, [], []), about, {"cards": 1, "carried": -1})

    def _miss_and_recover(self) -> Iterator[Step]:
        """Outside the combat, a waiting ruling spoils a grab, and the dropped shield comes back."""
        about = ("guest", "drunk")
        dropped, taken_up = {"guest's shield": -1}, {"guest's shield": 1}
        yield Step(SetRuling("guest", modifier=-99), about, {})
        order = Order("grab", *about, drop=("shield",))
        grab = Act(order, self._world.seen(*about), Overruling(dice={"guest": [_HIGH]}))
        yield Step(grab, about, dropped | {"cards": 1})
        grabs_entry = entry_number(max(self._world.cards))
        yield Step(Answer(self._prompts()[0].id, "yes"), about, taken_up | {"cards": 1})
        yield self._undo(about, taken_up)
        yield Step(Undo(grabs_entry), about, taken_up | {"undone": 1})

    def _undo(self, about: tuple[str, ...], changes: dict[str, int]) -> Step:
        entry = entry_number(max(self._world.cards))
        return Step(Undo(entry), about, {key: -n for key, n in changes.items()} | {"undone": 1})

    def _act(self, move: MoveName, who: str, target: str, own: list[int], other: list[int]) -> Act:
        dice = Overruling(dice={who: own, target: other})
        return Act(Order(move, who, target), self._world.seen(who, target), dice)
