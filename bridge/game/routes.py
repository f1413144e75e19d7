"""The routing table: for each command, its handler and who may send it."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple

from bridge.game.commands import (
    corrections,
    move,
    move_batch,
    observe,
    overrule,
    prisoners,
    resume,
    sheet_attack,
    switches,
    undo,
)
from bridge.game.commands.combat import rounds
from bridge.game.prompts import answer
from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.game.views.cards import read_cards
from bridge.game.views.menu import MenuBuilder
from bridge.game.views.outlook import foresee
from bridge.game.views.overview import survey
from bridge.game.views.sheet import inspect
from bridge.game.views.trial import copy_bout, trial
from bridge.protocol import commands
from bridge.protocol.views import Connected, Result
from bridge.protocol.world import Settings
from engine import RULESETS

SlowResult = partial[Result]
"""A picklable job for the worker. Its argument is a function that returns the time used."""


class Route(NamedTuple):
    handler: Callable[[Transaction, Any, Context], Result | SlowResult | None]
    kind: Literal["query", "change", "report"]
    """A query commits nothing. A change is remembered by its request's id, and never made twice.
    A report is the controller's alone, and harmless twice."""
    players_own: Callable[[Any, Settings], set[str] | None] = lambda command, settings: None
    """Returns the tokens that a player must own to send the command, or None if DM only."""
    refreshes: bool = True
    """Whether the request's tokens are read into the transaction before the handler runs."""
    plays: bool = False
    """Whether the command can roll, deal damage or move a token, which a pause bars to players."""


def _chosen(
    command: commands.Look | commands.Odds | commands.SetSwitch, settings: Settings
) -> set[str]:
    return {command.who, *command.helpers}


def _chosen_for_odds(command: commands.Odds, settings: Settings) -> set[str] | None:
    return _chosen(command, settings) if settings.players_see_odds else None


def _is_dm_only(
    command: commands.Act | commands.ActEach | commands.Answer, settings: Settings
) -> bool:
    return bool(command.overruling or (command.own_dice and not settings.players_roll))


def _movers(command: commands.Act | commands.ActEach, settings: Settings) -> set[str] | None:
    orders = [command.order] if isinstance(command, commands.Act) else command.orders
    rules = [RULESETS[settings.ruleset].moves.get(order.move) for order in orders]
    if _is_dm_only(command, settings) or any(rule and rule.dm_only for rule in rules):
        return None
    return {who for order in orders for who in (order.who, *order.helpers)}


def _anyone(command: object, settings: Settings) -> set[str]:
    return set()


def _answerers(command: commands.Answer, settings: Settings) -> set[str] | None:
    """Require no token here, since the handler checks each prompt's owner."""
    return None if _is_dm_only(command, settings) else set()


def _census(tx: Transaction, command: commands.Census, context: Context) -> Connected:
    return Connected(context.host.worlds_connected())


_query = partial(Route, kind="query", refreshes=False)
_report = partial(Route, kind="report", refreshes=False)

ROUTES: dict[type[commands.Command], Route] = {
    commands.Look: Route(lambda *call: MenuBuilder(*call).menu(), "query", _chosen),
    commands.Odds: Route(lambda *call: MenuBuilder(*call).chances(), "query", _chosen_for_odds),
    commands.Foresee: Route(foresee, "query"),
    commands.Survey: Route(survey, "query"),
    commands.Trial: Route(trial, "query"),
    commands.CopyBout: Route(copy_bout, "query"),
    commands.Inspect: _query(inspect),
    commands.ReadCards: _query(read_cards),
    commands.Census: _query(_census),
    commands.Unpair: _query(lambda tx, command, context: context.host.unpair(tx.state)),
    commands.Act: Route(move.act, "change", _movers, plays=True),
    commands.ActEach: Route(move_batch.act_each, "change", _movers, plays=True),
    commands.SetSwitch: Route(switches.set_switch, "change", _chosen),
    commands.Answer: Route(answer.answer, "change", _answerers, plays=True),
    commands.Pause: Route(answer.pause, "change"),
    commands.NextRound: Route(rounds.next_round, "change"),
    commands.Undo: Route(undo.undo_entry, "change"),
    commands.Withdraw: Route(undo.withdraw, "change", _anyone),
    commands.SetRuling: Route(overrule.set_ruling, "change"),
    commands.SetHold: Route(overrule.set_hold, "change"),
    commands.EndHold: Route(overrule.end_hold, "change"),
    commands.Lift: Route(overrule.lift, "change"),
    commands.SetRopes: Route(prisoners.set_ropes, "change"),
    commands.TimePasses: Route(prisoners.time_passes, "change"),
    commands.ClearAll: Route(lambda tx, command, context: overrule.clear_all(tx), "change"),
    commands.Correct: Route(corrections.correct, "change", refreshes=False),
    commands.Resume: _report(resume.resume),
    commands.Configure: _report(
        lambda tx, command, context: resume.configure(tx, command.settings)
    ),
    commands.Observe: _report(observe.observe),
    commands.Notice: _report(
        sheet_attack.notice, players_own=lambda command, settings: {command.who}
    ),
    commands.DropRoll: _report(sheet_attack.drop_roll),
    commands.Done: _report(resume.acknowledge),
}
