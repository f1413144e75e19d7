"""The one check that keeps the map and the holds in agreement, after every change.

The engine says who comes along, the module finds each a place, and what it has really placed
comes back here like any other change.
"""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

import engine
from bridge.game import history
from bridge.game.map import following
from bridge.game.map.following import Places
from bridge.game.state.committed import Group
from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.game.sync.tokens import OUTSIDE
from bridge.store.format import AllowedGap, Dragged
from engine import Fight, Reach, WrestlerPair


def move_together(tx: Transaction, asked: Dragged) -> None:
    """Move everyone in the token's holds next to it, or next to its swallower if it has one."""
    fight = tx.fight(tx.group(asked.who))
    who = fight.swallower_of(asked.who) or asked.who
    entry = asked.entry if asked.entry == tx[who].last_entry else None
    afar = {end: tx[who].info.place for ends in asked.out_of_reach for end in ends}
    following.bring_along(tx, who, asked.places or afar, everyone=True, by_ruling=True, entry=entry)


def move_together_always(tx: Transaction, asked: Dragged) -> None:
    tx.change_header(move_together=(*tx.header.move_together, *asked.out_of_reach))
    move_together(tx, asked)


def _allowed_gap(tx: Transaction, ends: WrestlerPair) -> AllowedGap:
    return AllowedGap(ends, (tx[ends[0]].info.place, tx[ends[1]].info.place))


def leave_apart(tx: Transaction, asked: Dragged) -> None:
    allowed = [_allowed_gap(tx, ends) for ends in asked.out_of_reach if _is_held(tx, ends)]
    tx.change_header(allowed_gaps=(*tx.header.allowed_gaps, *allowed))


def _is_held(tx: Transaction, ends: WrestlerPair) -> bool:
    holder = tx.get(ends[0])
    return bool(holder and any(grip.target == ends[1] for grip in holder.wrestler.all_grips))


def _forget_lapsed_rulings(tx: Transaction) -> None:
    header = tx.header
    if not header.move_together and not header.allowed_gaps:
        return
    in_force = [each for each in header.allowed_gaps if _is_held(tx, each.ends)]
    tx.change_header(
        move_together=tuple(ends for ends in header.move_together if _is_held(tx, ends)),
        allowed_gaps=tuple(each for each in in_force if each == _allowed_gap(tx, each.ends)),
    )


def _known_apart(tx: Transaction) -> set[WrestlerPair]:
    asked = {ends for kind in tx.prompts_of(Dragged).values() for ends in kind.out_of_reach}
    return asked | {each.ends for each in tx.header.allowed_gaps}


def _origins(tx: Transaction, context: Context) -> Places:
    """Return the old place of each linked wrestler whom a user has just moved."""
    state, ours = tx.state, following.shifted_now(tx)
    return {
        who: was.info.place
        for who in (token.uuid for token in context.request.tokens if token.uuid not in ours)
        if (was := state.records.get(who)) and (now := tx.get(who))
        if was.info.place != now.info.place and (was.wrestler.links() or state.linked_by.get(who))
    }


def _out_of_reach(
    tx: Transaction, fight: Fight, reach: Reach, asked: Iterable[Dragged]
) -> list[WrestlerPair]:
    """Return the holds that are out of reach. An unmeasured hold keeps its last status."""
    holds = dict.fromkeys((grip.holder, grip.target) for grip in fight.all_grips())
    was_apart = [ends for kind in asked for ends in kind.out_of_reach or holds]
    return [
        ends
        for ends in holds
        if reach.parts(*ends) or (ends in was_apart and not reach.joins(*ends))
        if _allowed_gap(tx, ends) not in tx.header.allowed_gaps
    ]


def _question(
    tx: Transaction,
    fight: Fight,
    out_of_reach: list[WrestlerPair],
    origins: Places,
    old: Dragged | None,
) -> Dragged:
    """Return the prompt about holds out of reach. It names whoever was moved, or else who leads."""
    ends = [end for pair in out_of_reach for end in pair]
    mover = next((who for who in ends if who in origins), None)
    if old and old.who in ends and (old.places or not mover):
        return replace(old, out_of_reach=tuple(out_of_reach))
    holder, target = out_of_reach[0]
    leads = any(each.who == target for each in engine.followers(fight, holder))
    who = mover or (holder if leads else target)
    were_together = fight.wrestlers if mover and not old else {}
    places = {each: origins.get(each, tx[each].info.place) for each in were_together}
    return Dragged(who, places, tuple(out_of_reach), following.entry_made_now(tx, who))


def _ask_about_holds(tx: Transaction, fight: Fight, reach: Reach, origins: Places) -> bool:
    """Keep one prompt open while any of the group's holds is out of reach. Return True if so."""
    asked = {
        key: kind for key, kind in tx.prompts_of(Dragged).items() if kind.who in fight.wrestlers
    }
    out_of_reach = _out_of_reach(tx, fight, reach, asked.values())
    old = next(iter(asked.values()), None)
    question = _question(tx, fight, out_of_reach, origins, old) if out_of_reach else None
    tx.dismiss(*[key for key, kind in asked.items() if kind != question])
    if question:
        tx.add_prompt(question)
    return question is not None


def _drop_strays(tx: Transaction, group: Group, reach: Reach, moved: Collection[str]) -> None:
    if not any(record.wrestler.helping for record in group.values()):
        return
    action = tx.action(group)
    suspects = [
        who
        for who, record in group.items()
        if (helping := record.wrestler.helping)
        if who in moved or helping.leader in moved or engine.helps_with_a_hold(action.fight, who)
    ]
    engine.drop_strays(action, reach, suspects)
    if action.events:  # This is no one's move, so Undo passes over it.
        history.add_entry(tx, group, action, OUTSIDE, undoable=False)


def _let_go(tx: Transaction) -> list[str]:
    """Return the wrestlers whose holds this request ended while the DM was asked about them."""
    asked = Transaction(tx.state).prompts_of(Dragged).values()
    return [kind.who for kind in asked if not any(_is_held(tx, ends) for ends in kind.out_of_reach)]


def reconcile_map(tx: Transaction, context: Context) -> None:
    """Bring along those who follow, drop the helpers who have strayed, and ask the DM the rest."""
    _forget_lapsed_rulings(tx)
    origins = _origins(tx, context)
    following.report_falls(tx)
    apart = _known_apart(Transaction(tx.state))
    following.move_swallowed(tx, apart)
    for mover in origins:
        move_together = any(mover in ends for ends in tx.header.move_together)
        placed = {*origins, *following.shifted_now(tx)}
        following.bring_along(tx, mover, origins, but=placed, apart=apart, everyone=move_together)
    under_way = following.under_way(tx)
    moved = {*origins, *_let_go(tx)}
    reach = context.measured
    for group in tx.groups(token.uuid for token in context.request.tokens):
        at_rest = len(group) > 1 and under_way.isdisjoint(group)
        if at_rest and not _ask_about_holds(tx, tx.fight(group), reach, origins):
            _drop_strays(tx, group, reach, moved)
