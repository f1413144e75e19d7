"""The panel's content: who holds whom, the open moves and their odds, and why the rest are shut."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

import engine
from bridge.game.core import history
from bridge.game.core.clock import needs_the_dm
from bridge.game.core.context import Context
from bridge.game.core.orders import prepare
from bridge.game.core.transaction import Transaction
from bridge.game.views.standings import describe
from bridge.protocol.commands import Look, Odds, Order
from bridge.protocol.views import (
    Badge,
    Chance,
    Chances,
    Choice,
    FormField,
    HoldRow,
    Menu,
    Undoable,
    Wrestling,
)
from bridge.text import phrases
from bridge.translate import _
from engine import (
    N_,
    Fight,
    Item,
    LiveDice,
    Move,
    RefusedError,
    Ruling,
    attacks_left,
    chance,
)

_SUGGESTIONS = 3
_DROPS: dict[str, tuple[Item, ...]] = {
    N_("Drop weapon and grab"): ("weapon",),
    N_("Drop shield and grab"): ("shield",),
    N_("Drop both and grab"): ("weapon", "shield"),
}


class _Tried(NamedTuple):
    label: str
    order: Order
    outcome: tuple[Fight, Move] | RefusedError
    """The fight after the order's drops and assists, and its move; or why it is closed."""


def _chance(odds: Fraction) -> Chance:
    return Chance(str(odds), float(odds))


def _form_field(field: engine.Field) -> FormField:
    choices = [(value, _(label)) for value, label in field.about.choices.items()]
    return FormField(field.name, _(field.about.label), field.default, choices)


class MenuBuilder:
    """One wrestler facing one target, as the DM or a player may see it."""

    def __init__(self, tx: Transaction, about: Look | Odds, context: Context) -> None:
        self._tx, self._reach, self._for_dm = tx, context.reach, context.for_dm
        self._who = about.who
        self._ruleset = engine.RULESETS[tx.settings.ruleset]
        teams = self._ruleset.teams(tx.settings.options)
        self._helpers = about.helpers if teams else ()
        self._group = tx.group(about.who, about.target, *self._helpers)
        self._fight = tx.fight(self._group)
        self._audience = tx.audience(self._group, for_dm=context.for_dm)
        self._target = about.target or next(iter(self._fight.foes(about.who)), "")

    def _try(self, label: str, order: Order) -> _Tried:
        action = engine.begin(self._fight, LiveDice(self._tx.state.random))
        try:
            move = prepare(action, self._group, order, self._reach, Ruling())
        except RefusedError as error:
            return _Tried(label, order, error)
        return _Tried(label, order, (action.fight, move))

    def _is_worth_listing(self, move: Move) -> bool:
        rule = self._ruleset.moves[move.name]
        return rule.applies(self._fight, move) and (self._for_dm or not rule.dm_only)

    def _orders(self) -> Iterator[_Tried]:
        for move in filter(
            self._is_worth_listing, engine.candidates(self._fight, self._who, self._target)
        ):
            order = Order(
                move.name,
                move.who,
                move.target,
                part=move.part,
                item=move.item,
                intent=move.intent,
                helpers=self._helpers,
            )
            yield self._try(_(move.label), order)
            if move.name == "grab":
                yield from self._grabs_after_a_drop(order)

    def _grabs_after_a_drop(self, grab: Order) -> Iterator[_Tried]:
        team = [self._fight[who] for who in (self._who, *self._helpers)]
        for label, items in _DROPS.items():
            if all(any(each.holds_item(item) for each in team) for item in items):
                tried = self._try(_(label), replace(grab, drop=items))
                if not isinstance(tried.outcome, RefusedError):
                    yield tried

    def _choices(self) -> list[Choice]:
        tried = list(self._orders())
        is_open = [each for each in tried if not isinstance(each.outcome, RefusedError)]
        likely = [
            each.label
            for name in self._ruleset.likeliest
            for each in is_open
            if each.order.move == name
        ]
        return [self._choice(each, each.label in likely[:_SUGGESTIONS]) for each in tried]

    def _choice(self, tried: _Tried, suggested: bool) -> Choice:
        label, order, outcome = tried
        rule = self._ruleset.moves[order.move]
        hint = phrases.credited(phrases.explain(rule.hint, self._fight.options), ours=rule.ours)
        if not isinstance(outcome, RefusedError):
            return Choice(label, hint, order, "", rule.id, suggested)
        refusal = outcome.refusal
        reason = self._audience.refusal(outcome.move, refusal)
        return Choice(label, hint, order, reason, refusal.rule, suggested, refusal.forceable)

    def _wrestling(self, who: str) -> Wrestling:
        record = self._group[who]
        badges = [
            Badge(each, describe(record, each, self._fight.options))
            for each in sorted(self._fight.conditions(who))
        ]
        return Wrestling(
            who, self._audience.name(who), badges, record.info.doubts if self._for_dm else ()
        )

    def _holds(self) -> list[HoldRow]:
        rows = []
        for (holder, target), hold in phrases.grip_labels(self._fight.all_grips()).items():
            helpers = ", ".join(map(self._audience.name, self._fight.helpers(holder)))
            template = (
                N_("{who} holds {target}: {hold}; helped by {helpers}")
                if helpers
                else N_("{who} holds {target}: {hold}")
            )
            text = self._audience.say(template, holder, target, hold=hold, helpers=helpers)
            rows.append(HoldRow(holder, target, text))
        return rows

    def menu(self) -> Menu:
        tx, who, target = self._tx, self._who, self._target
        entry = history.next_to_undo(tx, who) if self._for_dm else None
        return Menu(
            ruleset=self._fight.ruleset,
            who=self._wrestling(who),
            target=self._wrestling(target) if target else None,
            helpers=[self._audience.name(helper) for helper in self._helpers],
            seen={each: tx.state.revision_of(each) for each in (who, target) if each},
            attacks_left=attacks_left(self._ruleset, self._fight, who),
            holds=self._holds(),
            reminders=[_(each) for each in engine.reminders(self._fight, who)],
            choices=self._choices(),
            parts=list(self._ruleset.parts),
            shows_odds=self._for_dm or tx.settings.players_see_odds,
            undo=Undoable(entry.number, history.title_of(entry, for_dm=True)) if entry else None,
            next_round=self._for_dm and needs_the_dm(tx.group(who)),
            part_labels={part: phrases.part_name(part) for part in self._ruleset.parts},
            hold_fields=[_form_field(each) for each in engine.described_fields(self._ruleset.grip)],
            dm_rolls=self._ruleset.dm_rolls,
        )

    def chances(self) -> Chances:
        return Chances(
            {
                label: _chance(odds)
                for label, _, outcome in self._orders()
                if not isinstance(outcome, RefusedError) and (odds := chance(*outcome)) is not None
            }
        )
