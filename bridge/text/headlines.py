"""Picks the one thing on a card that the table most wants to know."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bridge.text import phrases
from bridge.text.audience import Audience
from engine import N_, Damage, Event, HitRoll, Outcome

_DAMAGE = "damage"
_GRABS = ("grab", "second_hand")
_WEIGHTIEST_FIRST = (
    "damage_skipped", "died", "out", "subdued", "passed_out", "woke", "flung", "fumbled",
    "slipped", "tied", "untied", "clutched", "rescued", "severed", "shoved", "taken_up",
    "broke_free", "shed_pin", "shed_restraint",
    "shed_clutch", "shaken_off", "pinned", "thrown", "taken_down", "restrained", "disarmed",
    "kept_weapon", "two_hands", "one_hand", "locked", "choking", "pummelling", _DAMAGE, "holding",
    "resisted", "still_held", "still_tied", "missed", "hold_set", "joined", "released",
    "left_as_rolled", "cannot_catch", "now_hits", "now_misses", "would_subdue", "would_catch",
    "would_double", "would_add", "unread",
)  # fmt: skip
"""Outcomes in order of importance. Any other comes after these."""

_IN_A_WORD = {
    "pinned": N_("{who} pins {target}."),
    "thrown": N_("{who} throws {target}."),
    "taken_down": N_("{who} takes {target} down."),
    "restrained": N_("{who} restrains {target}."),
    "now_hits": N_("{who} hits after all."),
    "now_misses": N_("{who} misses after all."),
    "would_double": N_("{who} deals double damage."),
    "shot_into": N_("The shot may hit another."),
    "left_aloft": N_("{who} may fall."),
}
"""Headlines for the outcomes whose own sentence is long, or does not say who did it."""


class Headline(NamedTuple):
    text: str = ""
    about: tuple[str, ...] = ()


def _candidates(audience: Audience, events: Sequence[Event]) -> Iterator[tuple[str, Headline]]:
    dealt: Counter[tuple[str, bool]] = Counter()
    dealers = {}
    for event in events:
        if isinstance(event, Damage):
            dealt[event.target, event.subdues] += event.amount
            dealers[event.target] = event.who
        elif isinstance(event, Outcome):
            about, short = (event.who, event.target), _IN_A_WORD.get(event.what)
            text = audience.say(short, *about) if short else phrases.outcome(audience, event)
            yield event.what, Headline(text, about)
    for (target, subdues), amount in dealt.items():
        text = phrases.damage_taken(audience, target, amount, subdues=subdues)
        yield _DAMAGE, Headline(text, (dealers[target], target))


def headline(audience: Audience, events: Sequence[Event]) -> Headline:
    """Return the most important outcome, or a blank if several tie, as they may in a brawl."""
    ranked: dict[int, set[Headline]] = {}
    for what, candidate in _candidates(audience, events):
        rank = (*_WEIGHTIEST_FIRST, what).index(what)
        ranked.setdefault(rank, set()).add(candidate)
    best = ranked[min(ranked)] if ranked else set()
    return best.pop() if len(best) == 1 else Headline()


def summary(audience: Audience, events: Sequence[Event]) -> str:
    """Return any damage and the result, for a move whose other lines are folded away.

    A grab's result is that of its own rolls, and not of the free attack before them.
    """
    grabs = (
        n for n, each in enumerate(events) if isinstance(each, HitRoll) and each.purpose in _GRABS
    )
    result = headline(audience, events[next(grabs, 0) :]).text
    damage = [each.text for what, each in _candidates(audience, events) if what == _DAMAGE]
    return result and " ".join(dict.fromkeys([*damage, result]))
