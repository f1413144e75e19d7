"""Sends tokens after the one that they follow. The module finds each a place."""

from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

import engine
from bridge.game.core import history
from bridge.game.core.transaction import Transaction
from bridge.protocol.deliveries import Follow, Shift
from bridge.protocol.world import Point
from bridge.store.format import StoredDelivery, TokenRecord
from engine import Follower, Pair

Places = Mapping[str, Point]


def _shifted(deliveries: Iterable[StoredDelivery]) -> set[str]:
    return {each.write.token for each in deliveries if isinstance(each.write, Shift)}


def shifted_now(tx: Transaction) -> set[str]:
    made = tx.changes.deliveries.values()
    return _shifted(each for each in made if each.number > tx.state.last_delivery)


def under_way(tx: Transaction) -> set[str]:
    """Those whose shift Foundry has yet to make, so that what it measures of them is stale."""
    return _shifted(tx.pending()) | shifted_now(tx)


def entry_made_now(tx: Transaction, who: str) -> int | None:
    entry = tx[who].last_entry
    return entry if entry in tx.changes.entries else None


def placed(tx: Transaction, delivery: StoredDelivery, place: Point) -> None:
    """Note where an acknowledged shift really ended, lest that be taken for somebody's drag."""
    for who in filter(tx.get, _shifted([delivery]) - _shifted(tx.pending())):
        tx.change(who, info=replace(tx[who].info, place=place))


def _follow(tx: Transaction, follower: Follower, guess: Point, entry: int | None) -> None:
    """`guess` is for a module that cannot look for a place. The leader's own is the last resort."""
    leader = tx[follower.beside[0]].info.place
    if follower.manner == "swallowed" or min(guess.x, guess.y) < 0:
        guess = leader
    to = replace(guess, elevation=leader.elevation)
    history.shift(tx, entry, follower.who, to, Follow(follower.beside, follower.manner))


def bring_along(
    tx: Transaction,
    mover: str,
    places: Places,
    *,
    but: Collection[str] = (),
    everyone: bool = False,
    entry: int | None = None,
) -> None:
    """Move those who come along with him. `places` is where all stood before."""
    end = tx[mover].info.place
    for follower in engine.followers(tx.fight(tx.group(mover)), mover, everyone=everyone):
        if follower.who not in but:
            was = places.get(follower.who, tx[follower.who].info.place)
            _follow(tx, follower, was.moved(places.get(mover, end), end), entry)


def _swallows(records: Iterable[TokenRecord | None]) -> set[Pair]:
    clutches = [clutch for each in records if each for clutch in each.wrestler.clutches]
    return {(clutch.holder, clutch.target) for clutch in clutches if clutch.rule.engulfs}


def follow_swallows(tx: Transaction, apart: set[Pair]) -> None:
    """The swallowed go inside, and come out beside unless they are `apart` or put back by Undo."""
    changed = tx.changes.records
    before, now = _swallows(map(tx.state.records.get, changed)), _swallows(changed.values())
    for beast, who in sorted(before - now - apart):
        if tx.get(beast) and tx.get(who) and who not in shifted_now(tx):
            outside = Follower(who, (beast,), "carried")
            _follow(tx, outside, tx[who].info.place, entry_made_now(tx, who))
    for beast, who in sorted(now - before):
        inside = Follower(who, (beast,), "swallowed")
        _follow(tx, inside, tx[who].info.place, entry_made_now(tx, who))
