"""Seeded fights whose dice are all typed in, so that each outcome is known without the bridge."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from bridge.game.history import entry_number
from bridge.protocol.commands import Act, Answer, Command, Order, Overruling, Undo
from bridge.protocol.views import Prompt
from bridge.protocol.world import Settings
from engine.model.moves import MoveName
from tests.harness.actors import character, monster, weapon
from tests.harness.world import World

PAIRS = 3
LADDER = ("grabbed", "taken_down", "pinned")

_COMBAT = "combat"
_ENDLESS_HP = 900_000
_HIGH, _LOW = 19, 2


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
    return counts


def set_up(world: World) -> None:
    world.settings = Settings(countdown=0)
    world.rounds[_COMBAT] = 1
    for pair in range(PAIRS):
        world.add(f"hero{pair}", character("Hero", hp=_ENDLESS_HP))
        world.add(f"foe{pair}", monster("Foe", weapon("Club", "1d6"), hp=_ENDLESS_HP))
    for piece in world.pieces.values():
        piece.combat = _COMBAT


class Bouts:
    """Each hero climbs the ladder on his foe, who now and then breaks free."""

    def __init__(self, world: World, random: Random, prompts: Callable[[], list[Prompt]]) -> None:
        self._world, self._random, self._prompts = world, random, prompts
        self._rungs = [0] * PAIRS

    def __iter__(self) -> Iterator[Step]:
        while True:
            for pair in range(PAIRS):
                yield from self._turn(pair)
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
            entry = entry_number(max(self._world.cards))
            yield Step(Undo(entry), about, {key: -n for key, n in changes.items()} | {"undone": 1})
        else:
            self._rungs[pair] += changes.get(f"{foe} icons", 0)

    def _act(self, move: MoveName, who: str, target: str, own: list[int], other: list[int]) -> Act:
        dice = Overruling(dice={who: own, target: other})
        return Act(Order(move, who, target), self._world.seen(who, target), dice)
