"""The panel's content: who holds whom, the open moves and their odds, and why the rest are shut."""

from collections.abc import Iterator

import engine
from bridge.game.state.clock import needs_the_dm
from bridge.game.state.context import Context
from bridge.game.state.transaction import Transaction
from bridge.game.views.choices import ChoiceWriter, chance_of
from bridge.game.views.viewpoint import Viewpoint
from bridge.protocol.commands import Look, Odds
from bridge.protocol.views import Chances, Choice, FormField, Menu, Switch
from bridge.text import phrases
from bridge.translate import _
from engine import N_, Offer


def _form_field(field: engine.Field) -> FormField:
    choices = [(value, _(label)) for value, label in field.about.choices.items()]
    return FormField(field.name, _(field.about.label), field.default, choices)


class MenuBuilder:
    """Builds the menu for a wrestler or a team at one target, or for several at their own."""

    def __init__(self, tx: Transaction, about: Look | Odds, context: Context) -> None:
        each, targets = (about.each, about.targets) if isinstance(about, Look) else (False, ())
        self._chosen = list(dict.fromkeys([about.who, *about.helpers]))
        self._targets = list(dict.fromkeys(filter(None, [about.target, *targets])))
        self._view = Viewpoint(tx, context, *self._chosen, *self._targets)
        self._fight = fight = self._view.fight
        self._ruleset = engine.RULESETS[fight.ruleset]
        self._teams = self._ruleset.teams(fight.options)
        self._who, *self._others = engine.lead(fight, self._chosen)
        self._target = about.target or next(iter(engine.partners(fight, self._who)), "")
        if each is None:
            one_foe = len(self._targets) < 2 and not any(map(fight.foes, self._others))
            team = fight, self._view.situation, self._who, self._target, self._others
            is_a_team = self._teams and one_foe and engine.would_wrestle(*team)
            each = len(self._chosen) > 1 and not is_a_team
        self._each = each
        self._helpers = self._others if self._teams and not self._each else []
        self._wording = ChoiceWriter(self._view, self._target, in_company=bool(self._others))

    def _offers(self) -> list[Offer]:
        view, rules = self._view, self._ruleset.moves
        listed = engine.offers(self._fight, view.situation, self._who, self._target, self._helpers)
        return [each for each in listed if view.for_dm or not rules[each.plan.move.name].dm_only]

    def _choices(self) -> list[Choice]:
        if not self._each:
            return self._wording.choices(self._offers())
        view, rules = self._view, self._ruleset.moves
        crowds = engine.crowd_offers(self._fight, view.situation, self._chosen, self._targets)
        choices = self._wording.crowd_choices(crowds)
        return [each for each in choices if view.for_dm or not rules[each.order.move].dm_only]

    def _switches(self) -> Iterator[Switch]:
        switches = {who: self._view.group[who].switches for who in self._chosen}
        usual = self._fight.options.unarmed_subdues
        wishes = [usual if each.subdue is None else each.subdue for each in switches.values()]
        hint = _(
            "Damage goes on a tally and costs no hit points, and the highlight takes the cheapest "
            "way to a prisoner. Clutches still wound. It is remembered for the token."
        )
        yield Switch("subdue", _("Subdue"), phrases.credited(hint, ours=True), all(wishes))
        orders = {
            who: order for who in self._chosen if (order := engine.repeat_order(self._fight, who))
        }
        if orders:
            on = all(switches[who].keeps_up == order.grip_number for who, order in orders.items())
            hint = _("Do it as each round ends, unless it has been done, while this hold lasts.")
            yield Switch("keep_up", _(next(iter(orders.values())).label), hint, on)

    def _reminders(self) -> list[str]:
        if self._each:
            return []
        left_out = [who for who in self._chosen if who not in (self._who, *self._others)]
        return [
            *[_(each) for each in engine.reminders(self._fight, self._who)],
            *phrases.declaration(self._fight[self._who]),
            *[self._view.audience.say(N_("{who} cannot take part."), who) for who in left_out],
        ]

    def menu(self) -> Menu:
        view, ruleset, who, target = self._view, self._ruleset, self._who, self._target
        return Menu(
            ruleset=self._fight.ruleset,
            who=view.wrestling(who),
            target=view.wrestling(target) if target else None,
            helpers=[view.audience.name(helper) for helper in self._helpers],
            seen=view.seen(),
            attacks_left=engine.attacks_left(ruleset, self._fight, who),
            holds=view.holds(),
            reminders=self._reminders(),
            choices=self._choices(),
            parts=list(ruleset.parts),
            shows_odds=not self._each and (view.for_dm or view.tx.settings.players_see_odds),
            undo=view.undoable(*self._chosen),
            next_round=view.for_dm and needs_the_dm(view.tx.group(who)),
            part_labels={part: phrases.part_name(part) for part in ruleset.parts},
            hold_fields=[_form_field(each) for each in engine.described_fields(ruleset.grip)],
            dm_rolls=ruleset.dm_rolls,
            switches=list(self._switches()),
            each=self._each,
            teams=self._teams,
            has_forecast=bool(engine.sensible_goals(self._fight, view.situation, who, target)),
            names={each: view.audience.name(each) for each in self._chosen},
        )

    def chances(self) -> Chances:
        offers = self._offers()
        labelled = zip(self._wording.choices(offers), map(chance_of, offers), strict=True)
        return Chances({choice.label: chance for choice, chance in labelled if chance})
