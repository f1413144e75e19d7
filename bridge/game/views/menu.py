"""The panel's content: who holds whom, the open moves and their odds, and why the rest are shut."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from bridge.game.commands import rounds
from bridge.game.commands.move import Reach, prepare
from bridge.game.commands.undo import next_to_undo
from bridge.game.core import history
from bridge.game.core.transaction import Transaction
from bridge.game.views.update import describe
from bridge.protocol.commands import Foresee, Look, Odds, Order
from bridge.protocol.messages import ProblemError
from bridge.protocol.views import (
    Badge,
    Chance,
    Chances,
    Choice,
    HoldRow,
    Menu,
    Outlook,
    Undoable,
    Wrestling,
)
from bridge.text import phrases
from bridge.text.reminders import reminders
from engine import (
    Fight,
    Goal,
    Item,
    LiveDice,
    Move,
    MoveName,
    RefusedError,
    Ruling,
    TooTangledError,
    attacks_left,
    chance,
    referee,
)
from engine.odds import forecast

FORECAST_ROUNDS = 8

_SUGGESTIONS = 3
_LIKELIEST: tuple[MoveName, ...] = (
    "escape", "crush", "pummel", "pin", "take_down", "choke", "hold", "hurt", "restrain", "throw",
    "grab", "stand", "pick_up",
)  # fmt: skip
_DROPS: dict[str, tuple[Item, ...]] = {
    "Drop weapon and grab": ("weapon",),
    "Drop shield and grab": ("shield",),
    "Drop both and grab": ("weapon", "shield"),
}


class _Tried(NamedTuple):
    label: str
    order: Order
    outcome: tuple[Fight, Move] | RefusedError
    """The fight after the order's drops and assists, and its move; or why it is closed."""


def _chance(odds: Fraction) -> Chance:
    return Chance(str(odds), float(odds))


class MenuBuilder:
    """One wrestler facing one target, as the DM or a player may see it."""

    def __init__(
        self, tx: Transaction, about: Look | Odds | Foresee, reach: Reach, *, for_dm: bool
    ) -> None:
        self._tx, self._reach, self._for_dm = tx, reach, for_dm
        self._who = about.who
        self._ruleset = referee.RULESETS[tx.settings.ruleset]
        teams = "assist" in self._ruleset.moves and tx.settings.options.teams
        self._helpers = about.helpers if teams else ()
        self._group = tx.group(about.who, about.target, *self._helpers)
        self._fight = tx.fight(self._group)
        self._audience = tx.audience(self._group, for_dm=for_dm)
        self._target = about.target or next(iter(self._fight.foes(about.who)), "")

    def _try(self, label: str, order: Order) -> _Tried:
        action = referee.begin(self._fight, LiveDice(self._tx.state.random))
        try:
            move = prepare(action, self._group, order, self._reach, Ruling())
        except RefusedError as error:
            return _Tried(label, order, error)
        return _Tried(label, order, (action.fight, move))

    def _is_worth_listing(self, move: Move) -> bool:
        if move.name in ("drop", "pick_up"):
            return self._fight[move.who].hands_for(move.item) > 0
        options = self._fight.options
        return {"declare": options.intentions, "assist": options.teams}.get(move.name, True)

    def _orders(self) -> Iterator[_Tried]:
        for move in filter(
            self._is_worth_listing, referee.candidates(self._fight, self._who, self._target)
        ):
            order = Order(
                move.name,
                move.who,
                move.target,
                item=move.item,
                intent=move.intent,
                helpers=self._helpers,
            )
            yield self._try(phrases.move_label(move), order)
            if move.name == "grab":
                yield from self._grabs_after_a_drop(order)

    def _grabs_after_a_drop(self, grab: Order) -> Iterator[_Tried]:
        team = [self._fight[who] for who in (self._who, *self._helpers)]
        for label, items in _DROPS.items():
            if all(any(each.holds_item(item) for each in team) for item in items):
                tried = self._try(label, replace(grab, drop=items))
                if not isinstance(tried.outcome, RefusedError):
                    yield tried

    def _choices(self) -> list[Choice]:
        tried = list(self._orders())
        is_open = [each for each in tried if not isinstance(each.outcome, RefusedError)]
        likely = [each.label for name in _LIKELIEST for each in is_open if each.order.move == name]
        choices = []
        for label, order, outcome in tried:
            closed, rule = "", self._ruleset.moves[order.move].id
            if isinstance(outcome, RefusedError):
                closed, rule = (
                    self._audience.refusal(outcome.move, outcome.refusal),
                    outcome.refusal.rule,
                )
            suggested = label in likely[:_SUGGESTIONS]
            choices.append(
                Choice(label, phrases.MOVE_HINTS[order.move], order, closed, rule, suggested)
            )
        return choices

    def _wrestling(self, who: str) -> Wrestling:
        record = self._group[who]
        badges = [
            Badge(each, describe(record, each)) for each in sorted(self._fight.conditions(who))
        ]
        return Wrestling(
            who, self._audience.name(who), badges, record.info.doubts if self._for_dm else ()
        )

    def _holds(self) -> list[HoldRow]:
        rows = []
        for grip in self._fight.grips():
            text = self._audience.say("{who} holds {target}: ", grip.holder, grip.target)
            text += phrases.grip_label(grip)
            if helpers := self._fight.helpers(grip.holder):
                text += f"; helped by {', '.join(map(self._audience.name, helpers))}"
            rows.append(HoldRow(grip.holder, grip.target, text))
        return rows

    def menu(self) -> Menu:
        tx, who, target = self._tx, self._who, self._target
        entry = next_to_undo(tx, who) if self._for_dm else None
        return Menu(
            ruleset=self._fight.ruleset,
            who=self._wrestling(who),
            target=self._wrestling(target) if target else None,
            helpers=[self._audience.name(helper) for helper in self._helpers],
            seen={each: tx.state.revision_of(each) for each in (who, target) if each},
            attacks_left=attacks_left(self._ruleset, self._fight, who),
            holds=self._holds(),
            reminders=reminders(self._fight, who),
            choices=self._choices(),
            parts=list(self._ruleset.parts),
            shows_odds=self._for_dm or tx.settings.players_see_odds,
            undo=Undoable(entry.number, history.title_of(entry, for_dm=True)) if entry else None,
            next_round=self._for_dm and rounds.needs_the_dm(tx.group(who)),
        )

    def chances(self) -> Chances:
        return Chances(
            {
                label: _chance(odds)
                for label, _, outcome in self._orders()
                if not isinstance(outcome, RefusedError) and (odds := chance(*outcome)) is not None
            }
        )

    def outlook(self, goal: Goal | None) -> Outlook:
        """Reads only immutable state, so it may run in another thread."""
        if self._target in ("", self._who):
            raise ProblemError("refused", "A forecast needs a target.")
        goals = self._ruleset.goals
        goal = goal if goal in goals else goals[0]
        try:
            ahead = forecast(self._fight, self._who, self._target, goal, FORECAST_ROUNDS)
        except TooTangledError:
            raise ProblemError("refused", "This fight has too many futures to forecast.") from None
        best = phrases.move_label(ahead.best_move) if ahead.best_move else ""
        return Outlook(goal, list(goals), [_chance(odds) for odds in ahead.chances], best)
