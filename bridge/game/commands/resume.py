"""A controller takes up a table: its settings, and whether world and bridge still agree."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import get_args

from msgspec.structs import replace

from bridge.game.commands import overrule
from bridge.game.core.transaction import Transaction
from bridge.game.sync.tokens import refresh
from bridge.protocol.commands import Done, Resume
from bridge.protocol.views import Resumed
from bridge.protocol.world import Bookmark, Footing, Settings, Token
from bridge.store.format import Diverged, NewRuleset, TokenRecord
from engine import Action, Grip, Help, Hold, Item, RulesetName, Wrestler, adjust


def switch_ruleset(tx: Transaction, ruleset: RulesetName) -> None:
    overrule.part(tx, filter(tx.is_busy, tx.everyone()))
    tx.change_header(settings=replace(tx.settings, ruleset=ruleset))
    for who, record in tx.everyone().items():
        # Undo must not bring the other game's holds back.
        tx.change(who, revision=record.revision + 1, last_entry=None)


def configure(tx: Transaction, wanted: Settings) -> None:
    current = tx.settings
    # What is stored must decode again, which a deeply nested value might not.
    plain = {key: v for key, v in wanted.system_settings.items() if not isinstance(v, list | dict)}
    tx.change_header(settings=replace(wanted, ruleset=current.ruleset, system_settings=plain))
    asking = NewRuleset(wanted.ruleset)
    prompts = tx.header.prompts.items()
    tx.dismiss(*[key for key, c in prompts if isinstance(c, NewRuleset) and c != asking])
    if wanted.ruleset == current.ruleset:
        return
    if any(record.wrestler.links() for record in tx.everyone().values()):
        tx.ask(asking)
    else:
        switch_ruleset(tx, wanted.ruleset)


def _adopt_grip(action: Action, grip: Grip) -> None:
    # A monster's sheet does not show that it has dropped its weapon.
    for item in get_args(Item):
        if action[grip.holder].free_hands < grip.hands and action[grip.holder].holds_item(item):
            action.update(grip.holder, dropped=action[grip.holder].dropped | {item})
    with suppress(adjust.ImpossibleError):
        adjust.set_grip(action, grip)


def _adopt(tx: Transaction, footings: Mapping[str, Footing]) -> None:
    """Take on the holds that the map shows, as far as they are possible."""
    present = {who: footing for who, footing in footings.items() if tx.get(who)}
    group = tx.group(*present)
    action = tx.action(group)
    grips = [grip for footing in present.values() for grip in footing.grips]
    for grip in sorted(grips, key=lambda grip: grip.since):
        fits = isinstance(grip, Hold) == (tx.settings.ruleset == "davidson")
        if fits and grip.hands > 0 and grip.holder in present and grip.target in present:
            _adopt_grip(action, grip)
    teams = {who: footing.helping for who, footing in present.items() if footing.helping}
    for who in sorted(teams, key=lambda who: teams[who].since):
        leader = teams[who].leader
        in_a_hold = action[who].grips or action.fight.grips_on(who)
        if leader in present and leader not in teams and not in_a_hold:
            action.update(who, helping=Help(leader, action.fight.next_since()))
    for who, footing in present.items():
        action.update(who, **dict.fromkeys(footing.statuses, True))
    action.settle()
    for who in group:
        tx.change(who, wrestler=action[who])


def _new_epoch(tx: Transaction, command: Resume, tokens: Sequence[Token]) -> None:
    has_a_past = bool(command.bookmark.epoch or tx.last_delivery)
    tx.change_header(
        epoch=secrets.token_hex(4),
        acknowledged=tx.last_delivery,
        prompts={},
        settings=replace(tx.settings, ruleset=command.settings.ruleset),
    )
    configure(tx, command.settings)
    for who, record in tx.everyone().items():
        blank = Wrestler(record.wrestler.creature, record.wrestler.hp)
        tx[who] = TokenRecord(record.info, blank, record.revision + 1)
    refresh(tx, tokens)
    _adopt(tx, command.footings)
    if has_a_past:
        tx.ask(Diverged())


def resume(tx: Transaction, command: Resume, tokens: Sequence[Token]) -> Resumed:
    header, bookmark = tx.header, command.bookmark
    in_step = header.acknowledged <= bookmark.delivered <= tx.last_delivery
    if header.epoch and bookmark.epoch == header.epoch and in_step:
        configure(tx, command.settings)
        return Resumed(bookmark)
    _new_epoch(tx, command, tokens)
    return Resumed(Bookmark(tx.header.epoch, tx.header.acknowledged))


def acknowledge(tx: Transaction, command: Done) -> None:
    pending = tx.pending()
    if not pending or pending[0].number != command.number:
        return
    if command.taken:
        tx.changes.deliveries[command.number] = replace(pending[0], taken=command.taken)
    tx.change_header(acknowledged=command.number)
