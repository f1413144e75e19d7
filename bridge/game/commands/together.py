"""The one check that keeps the map and the holds in agreement, after every change.

The engine says who comes along, the module finds each a place, and what it has really placed
comes back here like any other change.
"""

from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

import engine
from bridge.game.core import history
from bridge.game.core.context import Context
from bridge.game.core.measures import reach_in
from bridge.game.core.state import Group
from bridge.game.core.transaction import Transaction
from bridge.game.sync.tokens import OUTSIDE
from bridge.protocol.deliveries import Follow, Shift
from bridge.protocol.world import Point
from bridge.store.format import Dragged, Leeway, StoredDelivery, TokenRecord
from engine import Fight, Follower, Pair, Reach

Places = Mapping[str, Point]


def _shifted(deliveries: Iterable[StoredDelivery]) -> set[str]:
    return {each.write.token for each in deliveries if isinstance(each.write, Shift)}


def _shifted_now(tx: Transaction) -> set[str]:
    made = tx.changes.deliveries.values()
    return _shifted(each for each in made if each.number > tx.state.last_delivery)


def _entry_made_now(tx: Transaction, who: str) -> int | None:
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


def move_together(tx: Transaction, asked: Dragged) -> None:
    """The DM's word: all in his holds come to him, unless he belongs inside one of them."""
    fight = tx.fight(tx.group(asked.who))
    who = fight.swallower_of(asked.who) or asked.who
    entry = asked.entry if asked.entry == tx[who].last_entry else None
    afar = {end: tx[who].info.place for ends in asked.stretched for end in ends}
    bring_along(tx, who, asked.places or afar, everyone=True, entry=entry)


def move_together_always(tx: Transaction, asked: Dragged) -> None:
    tx.change_header(in_tow=(*tx.header.in_tow, *asked.stretched))
    move_together(tx, asked)


def _leeway(tx: Transaction, ends: Pair) -> Leeway:
    return Leeway(ends, (tx[ends[0]].info.place, tx[ends[1]].info.place))


def leave_apart(tx: Transaction, asked: Dragged) -> None:
    allowed = [_leeway(tx, ends) for ends in asked.stretched if _stands(tx, ends)]
    tx.change_header(leeways=(*tx.header.leeways, *allowed))


def _stands(tx: Transaction, ends: Pair) -> bool:
    holder = tx.get(ends[0])
    return bool(holder and any(grip.target == ends[1] for grip in holder.wrestler.all_grips))


def _forget_lapsed_rulings(tx: Transaction) -> None:
    header = tx.header
    standing = [each for each in header.leeways if _stands(tx, each.ends)]
    tx.change_header(
        in_tow=tuple(ends for ends in header.in_tow if _stands(tx, ends)),
        leeways=tuple(each for each in standing if each == _leeway(tx, each.ends)),
    )


def _asked_before(tx: Transaction) -> list[Dragged]:
    return [kind for kind in tx.state.header.prompts.values() if isinstance(kind, Dragged)]


def _swallows(records: Iterable[TokenRecord | None]) -> set[Pair]:
    clutches = [clutch for each in records if each for clutch in each.wrestler.clutches]
    return {(clutch.holder, clutch.target) for clutch in clutches if clutch.rule.engulfs}


def _follow_swallows(tx: Transaction) -> None:
    """The swallowed go inside, and come out beside unless Undo or the DM has moved them."""
    changed = tx.changes.records
    before, now = _swallows(map(tx.state.records.get, changed)), _swallows(changed.values())
    apart = {ends for kind in _asked_before(tx) for ends in kind.stretched}
    apart.update(each.ends for each in tx.state.header.leeways)
    for beast, who in sorted(before - now - apart):
        if tx.get(beast) and tx.get(who) and who not in _shifted_now(tx):
            outside = Follower(who, (beast,), "carried")
            _follow(tx, outside, tx[who].info.place, _entry_made_now(tx, who))
    for beast, who in sorted(now - before):
        inside = Follower(who, (beast,), "swallowed")
        _follow(tx, inside, tx[who].info.place, _entry_made_now(tx, who))


def _origins(tx: Transaction, context: Context) -> Places:
    """Where each linked wrestler stood, if somebody has moved him. Others' places go stale."""
    state, ours = tx.state, _shifted_now(tx)
    return {
        who: was.info.place
        for who in (token.uuid for token in context.request.tokens if token.uuid not in ours)
        if (was := state.records.get(who)) and (now := tx.get(who))
        if was.info.place != now.info.place and (was.wrestler.links() or state.linked_by.get(who))
    }


def _ask_of_holds(tx: Transaction, fight: Fight, reach: Reach, origins: Places) -> bool:
    """Keep one question up for as long as any of the group's holds is out of reach. True if so."""
    prompts = tx.header.prompts.items()
    asked = {k: v for k, v in prompts if isinstance(v, Dragged) and v.who in fight.wrestlers}
    holds = dict.fromkeys((grip.holder, grip.target) for grip in fight.all_grips())
    was_apart = [ends for old in asked.values() for ends in old.stretched or holds]
    stretched = tuple(
        ends
        for ends in holds
        if reach.parts(*ends) or (ends in was_apart and not reach.joins(*ends))
        if _leeway(tx, ends) not in tx.header.leeways
    )
    if not stretched:
        tx.dismiss(*asked)
        return False
    ends = [end for pair in stretched for end in pair]
    mover = next((who for who in ends if who in origins), None)
    key, old = next(iter(asked.items()), ("", None))
    if old and old.who in ends and (old.places or not mover):
        tx.dismiss(*asked.keys() - {key})
        tx.change_header(prompts=tx.header.prompts | {key: replace(old, stretched=stretched)})
        return True
    tx.dismiss(*asked)
    holder, target = stretched[0]
    leads = any(each.who == target for each in engine.followers(fight, holder))
    who = mover or (holder if leads else target)
    places = {each: origins.get(each, tx[each].info.place) for each in fight.wrestlers}
    tx.add_prompt(
        Dragged(who, places if mover and not old else {}, stretched, _entry_made_now(tx, who))
    )
    return True


def _drop_strays(tx: Transaction, group: Group, reach: Reach, moved: Collection[str]) -> None:
    action = tx.action(group)
    suspects = [
        who
        for who, record in group.items()
        if (helping := record.wrestler.helping)
        if who in moved or helping.leader in moved or engine.helps_with_a_hold(action.fight, who)
    ]
    engine.drop_strays(action, reach, suspects)
    if action.events:
        history.add_entry(tx, group, action, OUTSIDE, undoable=False)
        for who, record in group.items():  # Nobody did this, so it hides no move from Undo.
            tx.change(who, last_entry=record.last_entry)


def _let_go(tx: Transaction) -> list[str]:
    """Those whose holds this request has ended while the DM was being asked about them."""
    asked = _asked_before(tx)
    return [kind.who for kind in asked if not any(_stands(tx, ends) for ends in kind.stretched)]


def keep(tx: Transaction, context: Context) -> None:
    """Bring along those who follow, drop the helpers who have strayed, and ask the DM the rest."""
    _forget_lapsed_rulings(tx)
    origins = _origins(tx, context)
    _follow_swallows(tx)
    for mover in origins:
        in_tow = any(mover in ends for ends in tx.header.in_tow)
        bring_along(tx, mover, origins, but={*origins, *_shifted_now(tx)}, everyone=in_tow)
    under_way = _shifted(tx.pending()) | _shifted_now(tx)
    moved = {*origins, *_let_go(tx)}
    reported = [token.uuid for token in context.request.tokens]
    before = Transaction(tx.state)
    reach = reach_in(context.request, map(before.fight, before.groups(reported)))
    for group in tx.groups(reported):
        at_rest = len(group) > 1 and under_way.isdisjoint(group)
        if at_rest and not _ask_of_holds(tx, tx.fight(group), reach, origins):
            _drop_strays(tx, group, reach, moved)
