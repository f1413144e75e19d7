"""What the browsers are told: standings, each actor's whole set of effects, prompts and cards."""

from collections.abc import Iterable

from msgspec.structs import replace

from bridge.game import history
from bridge.game.prompts.registry import prompts
from bridge.game.state.transaction import Transaction
from bridge.game.sync.recent_rolls import recent_rolls
from bridge.game.views import waiting_notes
from bridge.game.views.standings import effects_on, standing_of
from bridge.protocol.deliveries import Delivery, Post
from bridge.protocol.messages import Update
from bridge.store.format import StoredDelivery
from engine import Fight


def _fights(tx: Transaction, wrestlers: Iterable[str]) -> dict[str, Fight]:
    """Return the fight of each of these wrestlers, and of everyone linked to them."""
    return {who: fight for fight in map(tx.fight, tx.groups(wrestlers)) for who in fight.wrestlers}


def _worded(tx: Transaction, stored: StoredDelivery) -> Delivery:
    """Return the delivery as it is sent. A card is stored blank, and worded from its entry."""
    write = stored.write
    if isinstance(write, Post):
        entry = tx.entry(history.entry_number(write.id))
        assert entry  # An entry is committed with its card, and is never deleted.
        write = replace(write, card=history.card_of(entry, for_dm=False))
    return Delivery(stored.number, write)


def _update(
    tx: Transaction, named: list[str], sent: list[StoredDelivery], *, whole: bool
) -> Update:
    """Return the update for these tokens, their actors, and any actor that a token has left."""
    fights = _fights(tx, named)  # Whether a holder may walk depends on those whom he holds.
    records = [*map(tx.state.records.get, named), *map(tx.get, fights)]
    tokens = {each.info.actor: tx.tokens_of(each.info.actor) for each in records if each}
    shown = [who for twins in tokens.values() for who in twins]
    fights |= _fights(tx, (who for who in shown if who not in fights))
    standings = {who: standing_of(tx, fights[who], who) for who in shown}
    dms_prompts = prompts(tx, for_dm=True)
    return Update(
        whole=whole,
        wrestlers=dict.fromkeys(named) | standings,
        actors={actor: effects_on(tx, fights, twins) for actor, twins in tokens.items()},
        prompts=dms_prompts,
        public_prompts=prompts(tx, for_dm=False) if dms_prompts else [],
        deliveries=[_worded(tx, each) for each in sent],
        waits=list(waiting_notes.answers_awaited(tx, dms_prompts)),
        rolls=list(recent_rolls(tx)),
        round_due=waiting_notes.round_due(tx),
    )


def everything(tx: Transaction) -> Update:
    return _update(tx, list(tx.everyone()), [*tx.pending(), *tx.delivered()], whole=True)


def news_of(tx: Transaction) -> Update | None:
    """Return the update that tells the browsers of this request, or None if nothing shows."""
    old, new, deliveries = tx.state.header, tx.header, tx.delivered()
    if new.settings != old.settings:
        return everything(tx)
    if tx.changes.records or deliveries or (new.prompts, new.paused) != (old.prompts, old.paused):
        return _update(tx, list(tx.changes.records), deliveries, whole=False)
    return None
