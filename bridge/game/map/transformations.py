"""Notices a wrestler whose token is hidden, or becomes another creature, in the middle of a hold.

Only the DM knows whether he is invisible or banished, enlarged or turned into a sheep.
"""

from bridge.game.state.transaction import Transaction
from bridge.store.format import TokenRecord, Transformed, Vanished


def shape(record: TokenRecord) -> str:
    """Return a key made of all that decides whether a wrestler can hold and be held."""
    body = record.wrestler.creature
    return f"{record.info.base_actor}/{body.size}/{body.clutch}/{body.holdable}"


def ask_about_changes(tx: Transaction) -> None:
    """Ask the DM about each wrestler in a hold who has just changed shape or been hidden."""
    asked = {kind.who for kind in tx.prompts_of(Transformed).values()}
    for who, now in tx.changes.records.items():
        was = tx.state.records.get(who)
        if not (was and now and was.info.base_actor and len(tx.group(who)) > 1):
            continue
        if shape(was) != shape(now) and who not in asked:
            tx.add_prompt(Transformed(who, shape(was)))
        if now.info.hidden and not was.info.hidden:
            tx.add_prompt(Vanished(who))
