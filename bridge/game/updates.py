"""The map as it should look: each wrestler's standing, and each actor's whole set of effects."""

from collections.abc import Iterable

from bridge.game.core.transaction import Transaction
from bridge.game.prompts.waiting import prompts
from bridge.game.views import waits
from bridge.game.views.standings import effects_on, standing_of
from bridge.protocol.deliveries import Delivery
from bridge.protocol.messages import Update
from bridge.store.format import StoredDelivery
from engine import Fight


def _fights(tx: Transaction, wrestlers: Iterable[str]) -> dict[str, Fight]:
    """The fight of each of them, and of each who is linked to one."""
    return {who: fight for fight in map(tx.fight, tx.groups(wrestlers)) for who in fight.wrestlers}


def _update(
    tx: Transaction, wrestlers: Iterable[str], deliveries: list[StoredDelivery], *, whole: bool
) -> Update:
    """News of these wrestlers and their actors, and of any actor that a token has just left."""
    named = list(wrestlers)
    fights = _fights(tx, named)  # Whether a holder may walk depends on those whom he holds.
    records = [*map(tx.state.records.get, named), *map(tx.get, fights)]
    tokens = {each.info.actor: tx.tokens_of(each.info.actor) for each in records if each}
    shown = [who for twins in tokens.values() for who in twins]
    fights |= _fights(tx, (who for who in shown if who not in fights))
    standings = dict.fromkeys(named) | {who: standing_of(tx, fights[who], who) for who in shown}
    wanted = {actor: effects_on(tx, fights, twins) for actor, twins in tokens.items()}
    asked = prompts(tx, for_dm=True)
    return Update(
        whole=whole,
        wrestlers=standings,
        actors=wanted,
        prompts=asked,
        public_prompts=prompts(tx, for_dm=False),
        deliveries=[Delivery(delivery.number, delivery.write) for delivery in deliveries],
        waits=list(waits.answers_awaited(tx, asked)),
        round_due=waits.round_due(tx),
    )


def whole_update(tx: Transaction) -> Update:
    return _update(tx, tx.everyone(), [*tx.pending(), *tx.delivered()], whole=True)


def news_of(tx: Transaction) -> Update | None:
    """What the browsers must hear of this request, if anything."""
    old, new, deliveries = tx.state.header, tx.header, tx.delivered()
    if new.settings != old.settings:
        return whole_update(tx)
    if tx.changes.records or deliveries or (new.prompts, new.paused) != (old.prompts, old.paused):
        return _update(tx, tx.changes.records, deliveries, whole=False)
    return None
