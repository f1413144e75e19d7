"""Twins are tokens of one actor. They are one creature, with the same ropes and tally."""

from msgspec.structs import replace

import engine
from bridge.game.state.transaction import Transaction
from bridge.store.format import TokenRecord
from engine import Wrestler


def _as_committed(tx: Transaction, actor: str) -> Wrestler | None:
    """The actor as one of his tokens was before this request, if any was known."""
    tokens = tx.state.tokens_of.get(actor)
    return tx.state.records[min(tokens)].wrestler if tokens else None


def inherit(tx: Transaction, record: TokenRecord) -> TokenRecord:
    """A new token's record, with the ropes and tally of its twins."""
    twin = _as_committed(tx, record.info.actor)
    return replace(record, wrestler=engine.captive_as(record.wrestler, twin)) if twin else record


def out_of_step(tx: Transaction) -> dict[str, Wrestler]:
    """Each token whose twin this request has tied, freed or subdued, and what he must become."""
    behind = {}
    for record in filter(None, tx.changes.records.values()):
        source, actor = record.wrestler, record.info.actor
        before = _as_committed(tx, actor)
        if before and engine.captivity(before) != engine.captivity(source):
            for who in sorted(tx.state.tokens_of[actor]):
                twin = tx.get(who)
                if twin and engine.captivity(twin.wrestler) == engine.captivity(before):
                    behind[who] = engine.captive_as(twin.wrestler, source)
    return behind
