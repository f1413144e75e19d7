"""The `resume`, `configure` and `done` commands, which keep a world and the bridge in step."""

import secrets
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

import engine
from bridge.game import undo
from bridge.game.commands import overrule
from bridge.game.map import following
from bridge.game.state.clock import rounds_now
from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.game.sync.house_rules import checked_options
from bridge.game.sync.tokens import keep_outside_change, refresh
from bridge.protocol.commands import Done, Resume
from bridge.protocol.views import Resumed
from bridge.protocol.world import Bookmark, Footing, Settings, Token
from bridge.store.format import Diverged, NewRuleset, OldModule, TokenRecord
from bridge.version import VERSION, is_older
from engine import RulesetName, Wrestler


def switch_ruleset(tx: Transaction, ruleset: RulesetName) -> None:
    overrule.part(tx, filter(tx.is_busy, tx.everyone()))
    tx.change_header(settings=replace(tx.settings, ruleset=ruleset))
    for who, record in tx.everyone().items():
        tx.change(who, revision=record.revision + 1)
    undo.seal(tx, tx.everyone())  # Undo must not bring the other game's holds back.


def _disband_teams(tx: Transaction) -> None:
    for group in tx.groups(who for who, each in tx.everyone().items() if each.wrestler.helping):
        action = tx.action(group)
        for who in group:
            action.leave_team(who)
        keep_outside_change(tx, group, action)


def configure(tx: Transaction, wanted: Settings) -> None:
    current = tx.settings
    wanted = replace(wanted, options=checked_options(tx, wanted))
    # What is stored must decode again, which a deeply nested value might not.
    plain = {key: v for key, v in wanted.system_settings.items() if not isinstance(v, list | dict)}
    tx.change_header(settings=replace(wanted, ruleset=current.ruleset, system_settings=plain))
    if current.options.teams and not wanted.options.teams:
        _disband_teams(tx)
    asking = NewRuleset(wanted.ruleset)
    tx.dismiss(*[key for key, kind in tx.prompts_of(NewRuleset).items() if kind != asking])
    if wanted.ruleset == current.ruleset:
        return
    if any(record.wrestler.links() for record in tx.everyone().values()):
        tx.add_prompt(asking)
    else:
        switch_ruleset(tx, wanted.ruleset)


def _adopt(tx: Transaction, footings: Mapping[str, Footing]) -> None:
    """Rebuild the holds and ropes that the map shows, as far as the rules allow."""
    present = {who: footing for who, footing in footings.items() if tx.get(who)}
    group = tx.group(*present)
    action = tx.action(group)
    grips = [
        grip for each in present.values() for grip in each.grips + each.clutches + each.carries
    ]
    teams = {who: footing.helping for who, footing in present.items() if footing.helping}
    engine.adopt(action, grips, teams)
    for who, footing in present.items():
        for status in (*footing.statuses, *footing.captivity):
            engine.impose(action, who, status)
    action.settle()
    for who in group:
        tx.change(who, wrestler=action[who])
    for linked in tx.groups(group):  # Otherwise the trackers would seem to have moved since.
        for combat, played in rounds_now(linked).items():
            tx.set_round(linked, combat, played)


def _new_epoch(tx: Transaction, command: Resume, tokens: Sequence[Token]) -> None:
    mended = tx.header.mended
    has_a_past = bool(command.bookmark.epoch or tx.last_delivery)
    tx.change_header(
        epoch=secrets.token_hex(4),
        acknowledged=tx.last_delivery,
        prompts={},
        mended=False,
        settings=replace(tx.settings, ruleset=command.settings.ruleset),
    )
    configure(tx, command.settings)
    for who, record in tx.everyone().items():
        blank = Wrestler(record.wrestler.creature, record.wrestler.hp)
        tx[who] = TokenRecord(record.info, blank, record.revision + 1, sealed_at=tx.last_entry)
    refresh(tx, tokens)
    _adopt(tx, command.footings)
    if has_a_past:
        tx.add_prompt(Diverged(mended))


def resume(tx: Transaction, command: Resume, context: Context) -> Resumed:
    header, bookmark = tx.header, command.bookmark
    in_step = header.acknowledged <= bookmark.delivered <= tx.last_delivery
    if header.epoch and bookmark.epoch == header.epoch and in_step:
        configure(tx, command.settings)
    else:
        _new_epoch(tx, command, context.request.tokens)
        bookmark = Bookmark(tx.header.epoch, tx.header.acknowledged)
    if is_older(header.world.module or VERSION, VERSION) and header.told_to_update != VERSION:
        tx.change_header(told_to_update=VERSION)
        tx.add_prompt(OldModule())
    return Resumed(bookmark)


def acknowledge(tx: Transaction, command: Done, context: Context) -> None:
    pending = tx.pending()
    if not pending or pending[0].number != command.number:
        return
    if (done := replace(pending[0], taken=command.taken, shared=command.shared)) != pending[0]:
        tx.changes.deliveries[command.number] = done
    tx.change_header(acknowledged=command.number)
    if command.place:
        following.placed(tx, pending[0], command.place)
