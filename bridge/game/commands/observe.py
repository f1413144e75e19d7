"""Life around the grapple: tokens die, vanish or are dragged, icons go, combats move on."""

from collections.abc import Mapping

import engine
from bridge.game.commands import overrule, rounds
from bridge.game.core import history
from bridge.game.core.context import Context
from bridge.game.core.state import Group
from bridge.game.core.transaction import Transaction
from bridge.game.sync.tokens import keep_outside_change, refresh
from bridge.protocol.commands import Observe
from bridge.protocol.world import Point
from bridge.store.format import Dragged
from engine import Reach


def _forget(tx: Transaction, who: str) -> None:
    """A deleted token leaves as one who is out does, so a helper takes over its holds."""
    group = tx.group(who)
    action = tx.action(group)
    engine.impose(action, who, "dead")
    keep_outside_change(tx, group, action)
    tx[who] = None


def bring_along(tx: Transaction, who: str, places: Mapping[str, Point]) -> None:
    """Move the linked tokens by the same offset as `who`, from where all stood at `places`."""
    for other, record in tx.group(who).items():
        to = places.get(other, record.info.place).moved(places[who], tx[who].info.place)
        if to != record.info.place and other != who:
            history.shift(tx, None, other, to)


def _follow_drag(tx: Transaction, group: Group, origins: Mapping[str, Point], reach: Reach) -> None:
    fight = tx.fight(group)
    moved = [who for who in group if who in origins]
    places = {who: origins.get(who, record.info.place) for who, record in group.items()}
    if carrier := next((who for who in moved if engine.carries_holders(fight, who)), None):
        bring_along(tx, carrier, places)
        return
    stretched = [
        end
        for grip in fight.grips()
        if not reach.joins(grip.holder, grip.target)
        for end in (grip.holder, grip.target)
    ]
    asked = {
        key: kind.who
        for key, kind in tx.header.prompts.items()
        if isinstance(kind, Dragged) and kind.who in group
    }
    put_back = [key for key, who in asked.items() if who not in stretched]
    tx.dismiss(*put_back)
    dragged = [who for who in stretched if who in moved]
    if dragged and len(put_back) == len(asked):
        tx.add_prompt(Dragged(dragged[0], places))


def observe(tx: Transaction, news: Observe, context: Context) -> None:
    tokens = context.request.tokens
    for who in news.gone:
        if tx.get(who):
            _forget(tx, who)
    places = {each.uuid: record.info.place for each in tokens if (record := tx.get(each.uuid))}
    refresh(tx, [token for token in tokens if token.uuid in places])
    origins = {who: place for who, place in places.items() if tx[who].info.place != place}
    for actor, conditions in news.lifted.items():
        for who in filter(tx.get, sorted(tx.state.tokens_of.get(actor, ()))):
            overrule.lift_all(tx, who, conditions)
    for group in tx.groups(origins):
        _follow_drag(tx, group, origins, context.reach)
    rounds.close_combats(tx, news.combats)
    rounds.follow_trackers(tx, news)
