"""What a live table asks of the rules between moves."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import asdict, replace

from engine import referee
from engine.model.clutch import ARM_TO_HIT, SWALLOWED_TO_HIT
from engine.model.conditions import AC_PENALTY, CONDITIONS
from engine.model.events import Event, Outcome
from engine.model.moves import Move
from engine.model.options import Options
from engine.model.state import Fight, Wrestler
from engine.model.text import N_
from engine.placement import pace
from engine.rulesets import RULESETS
from engine.waiting_rulings import without_rulings

_NUMBERS = {
    "AC_PENALTY": AC_PENALTY,
    "SWALLOWED_TO_HIT": SWALLOWED_TO_HIT,
    "ARM_TO_HIT": ARM_TO_HIT,
} | {
    name: number
    for ruleset in RULESETS.values()
    for name, number in ruleset.numbers.items()
    if name.isupper()
}
_BASE_GAME_CONDITIONS = [name for name, rule in CONDITIONS.items() if rule.base_game]


def numbers(options: Options) -> dict[str, Any]:
    """Return the numbers that a hint's or a tooltip's template may name."""
    return _NUMBERS | asdict(options)


def in_round(fight: Fight, number: int, others: Iterable[Wrestler]) -> Fight:
    """Return the fight set in that round of a live combat. `others` are read only for D22."""
    begun = fight.options.intentions and any(each.round.attacks_spent for each in others)
    return replace(fight, even_round=number % 2 == 0, attacks_begun=begun, live=True)


def has_wrestled(wrestler: Wrestler) -> bool:
    """Whether a wrestler has any state beyond his sheet and the base game's conditions."""
    kept: dict[str, Any] = {name: getattr(wrestler, name) for name in _BASE_GAME_CONDITIONS}
    return without_rulings(wrestler) != Wrestler(wrestler.creature, wrestler.hp, **kept)


def felled(events: Iterable[Event]) -> Iterator[str]:
    """Yield the wrestlers whom the events have put out of the fight."""
    return (e.who for e in events if isinstance(e, Outcome) and e.what in ("out", "died"))


def reminders(fight: Fight, who: str) -> list[str]:
    """Return the reminders for a wrestler's turn. They name nobody, so they are public."""

    def is_open(move: Move) -> bool:
        return not referee.refusal(fight, move)

    due = []
    if fight.acts_last(who):
        due.append(N_("Acts last this round."))
    if any(is_open(Move("escape", who, grip.holder)) for grip in fight.all_grips_on(who)):
        due.append(N_("Is held, and may try to escape."))
    if slowed := pace(fight, who):
        due.append(slowed)
    return [*due, *RULESETS[fight.ruleset].reminders(fight, who, is_open)]
