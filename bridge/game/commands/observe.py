"""The `observe` command: reports of changed or deleted tokens, icons and combat trackers."""

import engine
from bridge.game import history, undo
from bridge.game.commands import overrule, prisoners
from bridge.game.commands.combat import trackers
from bridge.game.map import transformations
from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.game.sync.tokens import OUTSIDE, keep_outside_change, refresh, sync_twins
from bridge.protocol.commands import Observe
from bridge.protocol.views import Remark
from engine import ITEMS, Move


def _take_gear_along(tx: Transaction, who: str) -> None:
    """Equip the dropped gear of a token that is deleted, as nobody could be asked about it."""
    group = tx.group(who)
    action = tx.action(group)
    engine.recover(action, [Move("pick_up", who, item=item) for item in ITEMS])
    if action.events:
        history.add_entry(tx, group, action, OUTSIDE, undoable=False)


def _forget(tx: Transaction, who: str) -> None:
    """End the holds of a deleted token. Taking stairs to another scene also deletes one."""
    group = tx.group(who)
    keep_outside_change(tx, group, tx.action(group), who)
    is_linked = not group[who].info.actor.startswith(f"{who}.")  # Its actor outlives the token.
    if is_linked and group[who].wrestler.resists:
        _take_gear_along(tx, who)
    undo.seal(tx, [who])
    tx[who] = None


def observe(tx: Transaction, news: Observe, context: Context) -> Remark | None:
    for who in news.gone:
        if tx.get(who):
            _forget(tx, who)
    with_icons = news.arrived.keys() | news.imposed.keys()
    tokens = context.request.tokens
    if not tx.settings.options.intentions:  # With them, bystanders are sent to be asked.
        tokens = tuple(each for each in tokens if tx.get(each.uuid) or each.uuid in with_icons)
    refresh(tx, tokens)
    transformations.ask_about_changes(tx)
    for who in filter(tx.get, news.arrived):
        prisoners.arrive(tx, who, news.arrived[who])
    for who in filter(tx.get, news.imposed):
        prisoners.impose_by_ruling(tx, who, news.imposed[who])
    for actor, conditions in news.lifted.items():
        for who in filter(tx.get, sorted(tx.state.tokens_of.get(actor, ()))):
            overrule.lift_all(tx, who, conditions)
            sync_twins(tx)
    return trackers.sync_rounds(tx, news)
