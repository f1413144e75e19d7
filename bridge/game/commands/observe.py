"""Life around the grapple: tokens die, vanish or are dragged, icons go, combats move on."""

from collections.abc import Mapping, Sequence

from bridge.game.commands import overrule, rounds
from bridge.game.commands.move import Reach
from bridge.game.core import history
from bridge.game.core.transaction import Group, Transaction
from bridge.game.sync.tokens import keep_outside_change, refresh
from bridge.protocol.commands import Observe
from bridge.protocol.world import Point, Token
from bridge.store.format import Dragged


def _forget(tx: Transaction, who: str) -> None:
    """A deleted token leaves as one who is out does, so a helper takes over its holds."""
    group = tx.group(who)
    action = tx.action(group)
    action.update(who, dead=True)
    keep_outside_change(tx, group, action)
    tx[who] = None


def bring_along(tx: Transaction, who: str, places: Mapping[str, Point]) -> None:
    """Put those linked to him where they stood from him at `places`."""
    for other, record in tx.group(who).items():
        to = places.get(other, record.info.place).moved(places[who], tx[who].info.place)
        if to != record.info.place and other != who:
            history.shift(tx, None, other, to)


def _follow_drag(tx: Transaction, group: Group, origins: Mapping[str, Point], reach: Reach) -> None:
    fight = tx.fight(group)
    moved = [who for who in group if who in origins]
    places = {who: origins.get(who, record.info.place) for who, record in group.items()}
    if carrier := next(filter(fight.carries_holders, moved), None):
        bring_along(tx, carrier, places)
        return
    stretched = [
        end
        for grip in fight.grips()
        if not reach.joins(grip.holder, grip.target)
        for end in (grip.holder, grip.target)
    ]
    asked = {
        key: chore.who
        for key, chore in tx.header.prompts.items()
        if isinstance(chore, Dragged) and chore.who in group
    }
    put_back = [key for key, who in asked.items() if who not in stretched]
    tx.dismiss(*put_back)
    dragged = [who for who in stretched if who in moved]
    if dragged and len(put_back) == len(asked):
        tx.ask(Dragged(dragged[0], places))


def observe(tx: Transaction, news: Observe, tokens: Sequence[Token], reach: Reach) -> None:
    for who in news.gone:
        if tx.get(who):
            _forget(tx, who)
    places = {each.uuid: record.info.place for each in tokens if (record := tx.get(each.uuid))}
    refresh(tx, [token for token in tokens if token.uuid in places])
    origins = {who: place for who, place in places.items() if tx[who].info.place != place}
    for actor, conditions in news.lifted.items():
        for who in filter(tx.get, sorted(tx.state.tokens_of.get(actor, ()))):
            overrule.lift(tx, who, conditions)
    for group in tx.groups(origins):
        _follow_drag(tx, group, origins, reach)
    rounds.close_combats(tx, news.combats)
    rounds.follow_trackers(tx, news.advanced)
