"""The engine's offers as buttons: each with a label that says all that it will do."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

import engine
from bridge.game.state.orders import order_of
from bridge.game.views.viewpoint import Viewpoint
from bridge.game.views.waiting_notes import why_closed
from bridge.protocol.commands import MAX_ORDERS
from bridge.protocol.views import Chance, Choice
from bridge.text import phrases
from bridge.text.cards import move_title
from bridge.translate import _
from engine import N_, Crowd, Item, Move, Offer, Plan, RefusedError

_LIKELIEST = N_("Likeliest move of each")
_DROP_AND_GRAB: dict[tuple[Item, ...], str] = {
    ("weapon",): N_("Drop weapon and grab"),
    ("shield",): N_("Drop shield and grab"),
    ("object",): N_("Drop object and grab"),
}
_DROP_AND_MOVE: dict[tuple[Item, ...], str] = {
    ("weapon",): N_("{move} (drop weapon)"),
    ("shield",): N_("{move} (drop shield)"),
    ("object",): N_("{move} (drop object)"),
}


def chance_of(offer: Offer) -> Chance | None:
    if isinstance(offer.outcome, RefusedError):
        return None
    odds = engine.chance(*offer.outcome)
    return None if odds is None else Chance(str(odds), float(odds))


def _with_drops(label: str, plan: Plan) -> str:
    if not plan.drop:
        return label
    if plan.move.name == "grab":
        many = N_("Drop both and grab") if len(plan.drop) == 2 else N_("Drop all and grab")
        return _(_DROP_AND_GRAB.get(plan.drop, many))
    return _(_DROP_AND_MOVE.get(plan.drop, N_("{move} (drop all)"))).format(move=label)


def _told_apart(choices: Iterable[Choice]) -> list[Choice]:
    """Number the choices that share a label, as those at two hidden foes do."""
    seen: Counter[str] = Counter()
    listed = []
    for choice in choices:
        seen[choice.label] += 1
        nth = seen[choice.label]
        listed.append(choice if nth == 1 else replace(choice, label=f"{choice.label} ({nth})"))
    return listed


class ChoiceWriter:
    def __init__(self, view: Viewpoint, target: str = "", *, in_company: bool = False) -> None:
        """Leave `target` out of the labels. `in_company` means that several movers are chosen."""
        self.view, self.fight, self.audience = view, view.fight, view.audience
        self.target, self.in_company = target, in_company

    def choices(self, offers: Iterable[Offer]) -> list[Choice]:
        return _told_apart(self._choice(offer, self._label(offer)) for offer in offers)

    def crowd_choices(self, crowds: Iterable[Crowd], likeliest: str = _LIKELIEST) -> list[Choice]:
        """Return a choice for each crowd. `likeliest` labels the crowd whose moves differ."""
        return _told_apart(self._crowd_choice(crowd, likeliest) for crowd in crowds)

    def _help(self, move: Move) -> str:
        leader, foes = move.target, self.fight.foes(move.target)
        foe = self.target if self.target in foes else next(iter(foes), "")
        if not foe:
            return self.audience.say(N_("Help {who}"), leader)
        holds = any(grip.target == foe for grip in self.fight[leader].all_grips)
        template = N_("Help {who} hold {target}") if holds else N_("Help {who} against {target}")
        return self.audience.say(template, leader, foe)

    def _name(self, move: Move) -> str:
        """Return the move's label, or a closer one for a haul, or for one of several rescues."""
        if move.name == "shove" and move.target in self.fight.foes(move.who):
            return _("Haul")
        if move.holder and {g.holder for g in self.fight.all_grips_on(move.target)} != {
            move.holder
        }:
            return self.audience.say(N_("Rescue from {who}"), move.holder)
        return _(move.label)

    def _alone(self, label: str, who: str) -> str:
        return self.audience.say(N_("{move} ({who} alone)"), who, move=label)

    def _label(self, offer: Offer) -> str:
        plan, label = offer.plan, self._plain_label(offer.plan)
        is_alone = self.in_company and offer.is_possible and not plan.helpers
        return self._alone(label, plan.move.who) if is_alone else label

    def _plain_label(self, plan: Plan) -> str:
        move, say = plan.move, self.audience.say
        if plan.rise:
            return say(N_("Stand up with {target}"), move.who, move.target)
        helping = self.fight[move.who].helping
        if move.name == "release" and helping and not move.target:
            return say(N_("Stop helping {who}"), helping.leader)
        if move.name == "release" and move.target and self.fight[move.target].out:
            return say(N_("Set {who} down"), move.target)
        helps = move.name == "assist" and move.target
        label = _with_drops(self._help(move) if helps else self._name(move), plan)
        freed = {"escape": move.who, "rescue": move.target}.get(move.name)
        if freed and engine.would_fall(self.fight, self.view.situation, freed):
            height = f"{self.view.group[freed].info.height:g}"
            label = _("{move} (a fall from {height})").format(move=label, height=height)
        if move.target not in ("", self.target) and not helps:
            at_another = N_("{move} \N{RIGHTWARDS ARROW} {target}")
            label = say(at_another, move.who, move.target, move=label)
        return label

    def _hint(self, plan: Plan) -> str:
        if plan.rise:
            return _("Let go, stand up and take hold again, to lead the prisoner away.")
        rule = engine.RULESETS[self.fight.ruleset].moves[plan.move.name]
        ours = rule.ours or (plan.move.name == "disarm" and plan.move.item != "weapon")  # F3
        return phrases.credited(phrases.explain(rule.hint, self.fight.options), ours=ours)

    def _choice(self, offer: Offer, label: str) -> Choice:
        plan, outcome = offer.plan, offer.outcome
        rule = engine.RULESETS[self.fight.ruleset].moves[plan.move.name]
        choice = Choice(
            label,
            self._hint(plan),
            order_of(plan),
            closed="",
            rule=rule.id,
            suggested=offer.suggested,
            gives_up=offer.gives_up,
            fold=self._plain_label(replace(plan, drop=())) if plan.drop else "",
            names_part="part" in rule.details,
        )
        if not isinstance(outcome, RefusedError):
            return choice
        refusal, view = outcome.refusal, self.view
        reason = why_closed(view.tx, view.group, outcome, for_dm=view.for_dm)
        return replace(choice, closed=reason, rule=refusal.rule, forceable=refusal.forceable)

    def _crowd_label(self, able: list[Offer]) -> str:
        plans = [offer.plan for offer in able]
        if plans[0].rise:
            return _("Stand up with the prisoner")
        move = replace(plans[0].move, subdue=all(plan.move.subdue for plan in plans))
        drop = tuple(dict.fromkeys(item for plan in plans for item in plan.drop))
        return _with_drops(_(move.label), Plan(move, drop=drop))

    def _preview(self, offer: Offer) -> str:
        """Return what one member of a crowd will do, or why he will not."""
        title = move_title(self.audience, offer.plan.move)
        if not isinstance(offer.outcome, RefusedError):
            return title
        reason = why_closed(self.view.tx, self.view.group, offer.outcome, for_dm=self.view.for_dm)
        return _("{title} is not made. {reason}").format(title=title, reason=reason)

    def _crowd_choice(self, crowd: Crowd, likeliest: str) -> Choice:
        offers = crowd.offers
        ready = [offer for offer in offers if offer.is_open][:MAX_ORDERS]
        able = ready or [offer for offer in offers if offer.is_possible] or offers
        label = self._crowd_label(able) if crowd.alike else _(likeliest)
        if len(ready) == 1 < len(offers):
            label = self._alone(label, ready[0].plan.move.who)
        elif 0 < len(ready) < len(offers):
            label = _("{move} ({able} of {all})").format(
                move=label, able=len(ready), all=len(offers)
            )
        rules = engine.RULESETS[self.fight.ruleset].moves
        return replace(
            self._choice(able[0], label),
            hint="\n".join(map(self._preview, offers)),
            suggested=not crowd.alike and bool(ready),
            gives_up=any(offer.gives_up for offer in able),
            fold="",
            likeliest=not crowd.alike,
            names_part=any("part" in rules[offer.plan.move.name].details for offer in able),
            each=tuple(order_of(offer.plan) for offer in able[:MAX_ORDERS]),
        )
