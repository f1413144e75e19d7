"""The requests of shove, haul, rescue, disarm and carry, each timed beside a plain move."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from time import perf_counter

from bridge.game.history import entry_number
from bridge.protocol.commands import Act, Answer, Command, Order, Overruling, SetHold, Undo
from bridge.protocol.messages import Sender
from bridge.protocol.world import Point
from tests.harness.actors import character, monster, shield
from tests.harness.controller import HeadlessController

WRESTLERS = (8, 80)
PLAIN = "plain"

_CAST = {
    "ogre": Point(500, 500),
    "victim": Point(600, 500),
    "friend": Point(600, 600),
    "bandit": Point(700, 600),
    "corpse": Point(600, 700),
}
_ORDERS = {
    PLAIN: Order("take_down", "ogre", "victim"),
    "shove": Order("shove", "friend", "bandit"),
    "haul": Order("shove", "ogre", "victim"),
    "rescue": Order("rescue", "friend", "victim", holder="ogre"),
    "disarm": Order("disarm", "ogre", "victim", item="shield"),
    "carry": Order("carry", "friend", "corpse"),
}
_PICKS = {"shove": Point(800, 600), "haul": _CAST["ogre"]}
REQUESTS = [*list(_ORDERS)[1:], *[f"{name}_pick" for name in _PICKS]]


async def set_up(tab: HeadlessController, wrestlers: int) -> None:
    """Put the cast on the map, and make up the number with pairs in holds."""
    world, pairs = tab.world, [("ogre", "victim")]
    for uuid, place in _CAST.items():
        world.add(uuid, character(uuid, shield()) if uuid == "victim" else monster(uuid))
        world.pieces[uuid].place = place
    world["corpse"].hp = 0
    for number in range((wrestlers - len(_CAST) + 1) // 2):
        pairs.append((f"holder{number}", f"held{number}"))
        for uuid in pairs[-1]:
            world.add(uuid, monster("Bystander"))
    for pair in pairs:
        await tab.ask(SetHold(*pair), pair)
        await tab.write_all()


async def timed(
    tab: HeadlessController, command: Command, about: Iterable[str], sender: Sender | None = None
) -> float:
    """Return the seconds up to the reply, and then make the writes that follow."""
    request = tab.world.request(command, about, sender)
    start = perf_counter()
    reply = await tab.reply_to(request)
    seconds = perf_counter() - start
    assert not reply.problem, reply.problem
    await tab.write_all()
    return seconds


async def _sample(tab: HeadlessController, name: str, *, pick: bool = False) -> float:
    """Time a move that wins, or the pick of its spot. It is then undone, so that all are alike."""
    world, order = tab.world, _ORDERS[name]
    about = list(filter(None, [order.who, order.target, order.holder]))
    dice = {order.who: [19], order.holder or order.target: [20 if name == "disarm" else 2]}
    ruled = None if name == "carry" else Overruling(dice=dice)
    seconds = await timed(tab, Act(order, world.seen(*about), ruled), about)
    if pick:
        (prompt,) = tab.prompts
        seconds = await timed(
            tab, Answer(prompt.id, "yes", world.spot(prompt, _PICKS[name])), about
        )
    await timed(tab, Undo(entry_number(next(reversed(world.cards)))), about)
    return seconds


def samples(tab: HeadlessController) -> dict[str, Callable[[], Awaitable[float]]]:
    moves = {name: partial(_sample, tab, name) for name in _ORDERS}
    return {**moves, **{f"{name}_pick": partial(_sample, tab, name, pick=True) for name in _PICKS}}
