"""The DM's view of cards that were posted in their public view."""

from bridge.game import history
from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.protocol.commands import ReadCards
from bridge.protocol.views import Cards


def read_cards(tx: Transaction, command: ReadCards, context: Context) -> Cards:
    entries = [tx.state.store.entry(history.entry_number(card)) for card in command.ids]
    posted = [entry for entry in entries if entry and entry.card_id in command.ids]
    return Cards({entry.card_id: history.card_of(entry, for_dm=True) for entry in posted})
