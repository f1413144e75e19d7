"""What the browsers are told: standings, each actor's whole set of effects, prompts and cards."""

from collections.abc import Iterable

from msgspec.structs import replace

from bridge.game.prompts.registry import prompts
from bridge.game.state import history
from bridge.game.state.transaction import Transaction
from bridge.game.views import waiting_notes
from bridge.game.views.standings import effects_on, standing_of
from bridge.protocol.deliveries import Delivery, Post
from bridge.protocol.messages import Update
from bridge.store.format import StoredDelivery
from engine import Fight


def _fights(tx: Transaction, wrestlers: Iterable[str]) -> dict[str, Fight]:
    """The fight of each of them, and of each who is linked to one."""
    return {who: fight for fight in map(tx.fight, tx.groups(wrestlers)) for who in fight.wrestlers}


class Draft:
    """The parts of an update that need the store, so that any thread can word the rest."""

    def __init__(
        self, tx: Transaction, named: Iterable[str], sent: list[StoredDelivery], *, whole: bool
    ) -> None:
        self._tx, self._named, self._sent, self._whole = tx, list(named), sent, whole
        self._prompts = prompts(tx, for_dm=True)
        self._public_prompts = prompts(tx, for_dm=False) if self._prompts else []
        cards = [each.write.id for each in sent if isinstance(each.write, Post)]
        self._entries = {card: tx.entry(history.entry_number(card)) for card in cards}

    def _delivery(self, stored: StoredDelivery) -> Delivery:
        write = stored.write
        if isinstance(write, Post):
            entry = self._entries[write.id]
            assert entry  # An entry is committed with its card, and is never deleted.
            write = replace(write, card=history.card_of(entry, for_dm=False))
        return Delivery(stored.number, write)

    def worded(self) -> Update:
        """It tells of those named and their actors, and of any actor that a token has left."""
        tx, named = self._tx, self._named
        fights = _fights(tx, named)  # Whether a holder may walk depends on those whom he holds.
        records = [*map(tx.state.records.get, named), *map(tx.get, fights)]
        tokens = {each.info.actor: tx.tokens_of(each.info.actor) for each in records if each}
        shown = [who for twins in tokens.values() for who in twins]
        fights |= _fights(tx, (who for who in shown if who not in fights))
        standings = {who: standing_of(tx, fights[who], who) for who in shown}
        return Update(
            whole=self._whole,
            wrestlers=dict.fromkeys(named) | standings,
            actors={actor: effects_on(tx, fights, twins) for actor, twins in tokens.items()},
            prompts=self._prompts,
            public_prompts=self._public_prompts,
            deliveries=[self._delivery(each) for each in self._sent],
            waits=list(waiting_notes.answers_awaited(tx, self._prompts)),
            round_due=waiting_notes.round_due(tx),
        )


def everything(tx: Transaction) -> Draft:
    return Draft(tx, tx.everyone(), [*tx.pending(), *tx.delivered()], whole=True)


def news_of(tx: Transaction) -> Draft | None:
    """What the browsers must hear of this request, if anything."""
    old, new, deliveries = tx.state.header, tx.header, tx.delivered()
    if new.settings != old.settings:
        return everything(tx)
    if tx.changes.records or deliveries or (new.prompts, new.paused) != (old.prompts, old.paused):
        return Draft(tx, tx.changes.records, deliveries, whole=False)
    return None
