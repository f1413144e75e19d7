"""Moves followers after their leader. The module finds each a free place."""

from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

import engine
from bridge.game import history
from bridge.game.state.committed import GameState
from bridge.game.state.transaction import Transaction
from bridge.protocol.deliveries import Follow, Shift
from bridge.protocol.world import Point
from bridge.store.format import StoredDelivery
from engine import N_, Follower, Outcome, WrestlerPair

Places = Mapping[str, Point]

_A_DROP = N_("Let go above the ground")


def _shifted(deliveries: Iterable[StoredDelivery]) -> set[str]:
    return {each.write.token for each in deliveries if isinstance(each.write, Shift)}


def shifted_now(tx: Transaction) -> set[str]:
    return _shifted(tx.delivered())


def under_way(tx: Transaction) -> set[str]:
    """Return the tokens that Foundry has yet to move, whose measurements are therefore stale."""
    return _shifted(tx.pending()) | shifted_now(tx)


def soon_adjacent(state: GameState) -> tuple[WrestlerPair, ...]:
    """Return the pairs that pending shifts will make adjacent, which count as in reach already."""
    writes = [each.write for each in state.pending]
    return tuple(
        (write.token, other)
        for write in writes
        if isinstance(write, Shift) and write.follow
        for other in write.follow.beside
    )


def entry_made_now(tx: Transaction, who: str) -> int | None:
    entry = tx[who].last_entry
    return entry if entry in tx.changes.entries else None


def placed(tx: Transaction, delivery: StoredDelivery, place: Point) -> None:
    """Record where a shift really ended, so that the difference is not mistaken for a drag."""
    for who in filter(tx.get, _shifted([delivery]) - _shifted(tx.pending())):
        tx.change(who, info=replace(tx[who].info, place=place))


def follow(
    tx: Transaction, follower: Follower, guess: Point, entry: int | None, *, by_ruling: bool = False
) -> None:
    """Send a follower after his leader. The module looks for a free place near `guess`."""
    to = replace(tx[follower.beside[0]].info.place, x=guess.x, y=guess.y)
    tx.shift(entry, follower.who, to, Follow(follower.beside, follower.manner, by_ruling))


def bring_along(
    tx: Transaction,
    mover: str,
    places: Places,
    *,
    but: Collection[str] = (),
    apart: Collection[WrestlerPair] = (),
    everyone: bool = False,
    by_ruling: bool = False,
    entry: int | None = None,
) -> None:
    """Move those who come along with the mover. `places` is where all stood before.

    A hold whose ends are known to be `apart` pulls nobody, and only a ruling passes a wall.
    """
    end, left_behind = tx[mover].info.place, set[str]()
    for follower in engine.followers(tx.fight(tx.group(mover)), mover, everyone=everyone):
        who, leader = follower.who, follower.beside[0]
        if leader in left_behind or (who, leader) in apart or (leader, who) in apart:
            left_behind.add(who)
        elif who not in but:
            guess = places.get(who, tx[who].info.place).moved(places.get(mover, end), end)
            follow(tx, follower, guess, entry, by_ruling=by_ruling)


def report_falls(tx: Transaction) -> None:
    """Tell the DM of each wrestler who was let go in the air, so that he can rule on the fall."""
    before = Transaction(tx.state)
    aloft = [who for who, each in tx.changes.records.items() if each and each.info.height > 0]
    for who in sorted(filter(before.get, set(aloft) - shifted_now(tx))):
        group, elevation = tx.group(who), f"{tx[who].info.place.elevation:g}"
        if who in engine.let_fall(before.fight(before.group(who)), tx.fight(group)):
            history.tell_the_dm(tx, group, _A_DROP, Outcome("left_aloft", who, detail=elevation))


def move_swallowed(tx: Transaction, apart: set[WrestlerPair]) -> None:
    """Move the swallowed inside, and the freed out unless they are `apart` or put back by Undo."""
    changed = tx.changes.records
    before = [each.wrestler for each in map(tx.state.records.get, changed) if each]
    for each in engine.swallowed_or_freed(before, [e.wrestler for e in changed.values() if e]):
        who, beast = each.who, each.beside[0]
        stays = each.manner != "swallowed" and ((beast, who) in apart or who in shifted_now(tx))
        if tx.get(beast) and tx.get(who) and not stays:
            follow(tx, each, tx[who].info.place, entry_made_now(tx, who))
