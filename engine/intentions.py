"""D22 at a live table: who is asked for his intent as a round begins, and what becomes of it."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.menu.advice import likeliest_intent, partners
from engine.menu.plans import Situation
from engine.model.events import Began, Event, Outcome, Turn
from engine.model.moves import Intent
from engine.model.state import Fight, Wrestler
from engine.rulesets import RULESETS


def may_be_asked(fight: Fight, who: str) -> bool:
    """Whether the wrestler has yet to be asked, in a round in which nobody has attacked."""
    so_far = fight[who].round
    applies = fight.options.intentions and "declare" in RULESETS[fight.ruleset].moves
    is_due = applies and fight[who].resists and not (so_far.asked or so_far.declared)
    return is_due and not (fight.any_attack_spent() or fight.question())


def _struggles(fight: Fight, who: str) -> bool:
    return fight[who].resists and any(fight[each].resists for each in partners(fight, who))


def intent_beside(fight: Fight, situation: Situation, who: str, other: str) -> Intent | None:
    """Return the wrestler's likeliest intent, if `other`, who is in reach, calls for one.

    Anyone in a struggle does, the wrestler himself included, and in a combat so does any foe.
    """
    is_a_foe = fight.in_combat and fight[other].resists and not fight.same_side(who, other)
    if not (is_a_foe or _struggles(fight, other)):
        return None
    return likeliest_intent(fight, situation, who, "" if other == who else other)


def asked_for_intent(wrestler: Wrestler, likeliest: Intent) -> Wrestler:
    """Return the wrestler marked as asked, with his likeliest intent."""
    return replace(wrestler, round=replace(wrestler.round, asked=likeliest))


def with_intent(wrestler: Wrestler, intent: Intent) -> Wrestler:
    """Return the wrestler with his intent declared. No open question can block this."""
    return replace(wrestler, round=replace(wrestler.round, intent=intent, declared=True))


def _is_a_declaration(event: Event) -> bool:
    if isinstance(event, Began | Turn):
        return event.move.name == "declare"
    return isinstance(event, Outcome) and event.what == "declared"


def without_declarations(events: Iterable[Event]) -> list[Event]:
    """Return the events that belong on a card."""
    return [event for event in events if not _is_a_declaration(event)]
