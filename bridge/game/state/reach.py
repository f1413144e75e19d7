"""What a request tells of who can reach whom.

The 1.0.0 module names no pair as walled, and measures few. What it leaves out is inferred here.
"""

from collections.abc import Iterable, Iterator
from itertools import product

from bridge.protocol.commands import Observe
from bridge.protocol.messages import Request
from engine import Fight, Reach, WrestlerPair

_DIAGONAL = 1.5


def _always_measured(request: Request, fights: Iterable[Fight]) -> Iterator[WrestlerPair]:
    """The pairs that 1.0.0 measures: links for `observe`, else those named against everyone."""
    present = {token.uuid for token in request.tokens}
    if isinstance(request.command, Observe):
        for fight in fights:
            links = [(grip.holder, grip.target) for grip in fight.all_grips()]
            links += [(who, leader) for leader in fight.wrestlers for who in fight.helpers(leader)]
            yield from (pair for pair in links if present.issuperset(pair))
        return
    about = getattr(request.command, "order", request.command)
    named = present & {getattr(about, "who", ""), getattr(about, "target", "")}
    yield from ((who, other) for who in named for other in present if other != who)


def _surely_apart(request: Request, fight: Fight, reach: Reach) -> Iterator[WrestlerPair]:
    """A helper who is far enough from his leader cannot be beside his leader's foe."""
    for leader in fight.wrestlers:
        for helper, foe in product(fight.helpers(leader), fight.foes(leader)):
            far, near = reach.squares(helper, leader), reach.squares(leader, foe)
            width = next((token.width for token in request.tokens if token.uuid == foe), 1) or 1
            if far is not None and near is not None and far - near >= 1 + _DIAGONAL * width:
                yield helper, foe


def _inferred(request: Request, fights: list[Fight], reach: Reach) -> list[WrestlerPair]:
    far = [pair for fight in fights for pair in _surely_apart(request, fight, reach)]
    return [*_always_measured(request, fights), *far]


def reach_in(request: Request, fights: Iterable[Fight] = ()) -> Reach:
    """Who reaches whom. `fights` are those of the request's tokens as its sender knew them."""
    measured = [(gap.between, gap.squares) for gap in request.gaps]
    known = request.walled
    parted = _inferred(request, list(fights), Reach(measured)) if known is None else known
    return Reach([*((pair, None) for pair in parted), *measured])
