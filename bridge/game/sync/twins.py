"""Twins are tokens of one actor. They are one creature, with the same ropes and tally."""

from msgspec.structs import replace

import engine
from bridge.game.state.transaction import Transaction
from bridge.store.format import TokenRecord
from engine import Wrestler


def _as_committed(tx: Transaction, actor: str) -> Wrestler | None:
    """Return one of the actor's wrestlers as he was before this request, if any was known."""
    tokens = tx.state.tokens_of.get(actor)
    return tx.state.records[min(tokens)].wrestler if tokens else None


def inherit(tx: Transaction, record: TokenRecord) -> TokenRecord:
    """Return a new token's record with the ropes and tally of its twins."""
    twin = _as_committed(tx, record.info.actor)
    return replace(record, wrestler=engine.captive_as(record.wrestler, twin)) if twin else record


def out_of_step(tx: Transaction) -> dict[str, str]:
    """Return each token whose twin this request has tied, freed or subdued, with that twin."""
    behind = {}
    for source, record in tx.changes.records.items():
        if not record:
            continue
        actor = record.info.actor
        free = Wrestler(record.wrestler.creature, record.wrestler.hp)
        before = tx.twins_synced.get(actor) or _as_committed(tx, actor) or free
        if engine.captivity(before) != engine.captivity(record.wrestler):
            for who in tx.tokens_of(actor):
                if engine.captivity(tx[who].wrestler) == engine.captivity(before):
                    behind[who] = source
    return behind
