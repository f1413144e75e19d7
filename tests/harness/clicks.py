"""A ruling, a player's own dice, a recovery and a declaration, each timed beside a plain move."""

from collections.abc import Awaitable, Callable
from functools import partial

from msgspec.structs import replace

from bridge.protocol import commands as asks
from bridge.protocol.messages import Sender
from bridge.protocol.views import Menu
from engine import Options
from tests.harness.actors import character, monster, shield
from tests.harness.controller import HeadlessController
from tests.harness.force import PLAIN, timed

_PAIR, _ASKED, _FREED = ("hero", "ogre"), ("rogue", "bandit"), ("squire", "thug")
_TAKE_DOWN = asks.Order("take_down", *_PAIR)


def _answer_of(tab: HeadlessController, owner: str, choice: str) -> asks.Answer:
    (prompt,) = (each for each in tab.prompts if each.owner == owner)
    return asks.Answer(prompt.id, choice)


async def set_up(tab: HeadlessController, wrestlers: int) -> None:
    """Make a table at which all have declared but the rogue, and the squire's shield is down."""
    world = tab.world
    bystanders = [(f"holder{number}", f"held{number}") for number in range(wrestlers // 2 - 3)]
    world.settings = replace(world.settings, options=Options(intentions=True), players_roll=True)
    await timed(tab, asks.Configure(world.settings), [])
    for pair in (_PAIR, _ASKED, _FREED, *bystanders):
        holder = monster if pair in bystanders else character
        gear = [shield()] if pair == _FREED else []
        world.add(pair[0], holder(pair[0], *gear))
        world.add(pair[1], monster(pair[1]))
        await timed(tab, asks.SetHold(*pair, hands=2 - len(gear)), pair)
    await timed(tab, _answer_of(tab, "", "yes"), [])
    for who in ("hero", "squire"):
        await timed(tab, _answer_of(tab, who, "grapple"), [who])
    drop = asks.Order("drop", "squire", item="shield")
    await timed(tab, asks.Act(drop, world.seen("squire")), _FREED)
    await timed(tab, asks.EndHold(*_FREED), _FREED)


async def _undo(tab: HeadlessController, pair: tuple[str, str]) -> None:
    menu = await tab.ask(asks.Look(*pair), pair)
    assert isinstance(menu, Menu)
    assert menu.undo
    await timed(tab, asks.Undo(menu.undo.entry), pair)


async def _move(tab: HeadlessController, *, own_dice: bool) -> float:
    act = asks.Act(
        _TAKE_DOWN, tab.world.seen(*_PAIR), own_dice={"hero": [19]} if own_dice else None
    )
    seconds = await timed(tab, act, _PAIR, Sender("player", ("hero",)))
    await _undo(tab, _PAIR)
    return seconds


async def _set_ruling(tab: HeadlessController) -> float:
    seconds = await timed(tab, asks.SetRuling("hero", 4, "high ground"), _PAIR)
    await timed(tab, asks.SetRuling("hero"), _PAIR)
    return seconds


async def _recovery(tab: HeadlessController) -> float:
    seconds = await timed(tab, _answer_of(tab, "squire", "yes"), ["squire"])
    await _undo(tab, _FREED)
    return seconds


async def _declaration(tab: HeadlessController) -> float:
    """An answer makes no entry, so the Undo of an earlier one is what asks the rogue again."""
    await timed(tab, asks.SetHold(*_ASKED, restrained=True), _ASKED)
    seconds = await timed(tab, _answer_of(tab, "rogue", "grapple"), _ASKED)
    await _undo(tab, _ASKED)
    return seconds


_SAMPLES: dict[str, Callable[[HeadlessController], Awaitable[float]]] = {
    PLAIN: partial(_move, own_dice=False),
    "set_ruling": _set_ruling,
    "own_dice": partial(_move, own_dice=True),
    "recovery": _recovery,
    "declaration": _declaration,
}
REQUESTS = list(_SAMPLES)[1:]


def samples(tab: HeadlessController) -> dict[str, Callable[[], Awaitable[float]]]:
    return {name: partial(sample, tab) for name, sample in _SAMPLES.items()}
