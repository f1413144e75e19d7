"""Life around the grapple: tokens die or vanish, icons go, combats move on."""

import engine
from bridge.game.commands import overrule, rounds
from bridge.game.core.context import Context
from bridge.game.core.transaction import Transaction
from bridge.game.sync.tokens import keep_outside_change, refresh
from bridge.protocol.commands import Observe


def _forget(tx: Transaction, who: str) -> None:
    """A deleted token leaves as one who is out does, so a helper takes over its holds."""
    group = tx.group(who)
    action = tx.action(group)
    engine.impose(action, who, "dead")
    keep_outside_change(tx, group, action)
    tx[who] = None


def observe(tx: Transaction, news: Observe, context: Context) -> None:
    for who in news.gone:
        if tx.get(who):
            _forget(tx, who)
    refresh(tx, [token for token in context.request.tokens if tx.get(token.uuid)])
    for actor, conditions in news.lifted.items():
        for who in filter(tx.get, sorted(tx.state.tokens_of.get(actor, ()))):
            overrule.lift_all(tx, who, conditions)
    rounds.close_combats(tx, news.combats)
    rounds.follow_trackers(tx, news)
