"""A card from events. The public card is never a censored copy: secrets are not put into it."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from bridge.text import phrases
from bridge.text.audience import Audience
from engine import (
    D20,
    Began,
    Check,
    Damage,
    DeathDie,
    Die,
    DisarmRoll,
    Edition,
    Event,
    HitRoll,
    Modifier,
    Move,
    OpposedRoll,
    Outcome,
    Ruling,
)


class Line(Struct, frozen=True, omit_defaults=True):
    kind: Literal["roll", "check", "outcome", "ruling"]
    """The modifiers of a roll add to its dice; those of a check make the number to roll under."""
    text: str
    dice: tuple[Die, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    total: int | None = None
    result: str = ""
    success: bool | None = None


class Card(Struct, frozen=True):
    title: str
    lines: tuple[Line, ...]


def move_title(audience: Audience, move: Move) -> str:
    title = f"{audience.name(move.who)}: {phrases.move_label(move)}"
    return f"{title} \N{RIGHTWARDS ARROW} {audience.name(move.target)}" if move.target else title


def _rulings(ruling: Ruling) -> Iterator[str]:
    if ruling.forced:
        yield "The DM allowed this move."
    if ruling.unaware:
        yield "The DM ruled the target unaware."
    if ruling.modifier:
        yield f"The DM gave {ruling.modifier:+}" + (f": {ruling.reason}" if ruling.reason else ".")


class Narrator(Struct, frozen=True):
    audience: Audience
    edition: Edition

    def card(self, title: str, events: Iterable[Event], notes: Iterable[str] = ()) -> Card:
        lines = [line for event in events for line in self._lines(event)]
        return Card(title, (*lines, *[Line("ruling", note) for note in notes]))

    def _lines(self, event: Event) -> list[Line]:
        match event:
            case Began():
                return [Line("ruling", ruling) for ruling in _rulings(event.move.ruling)]
            case HitRoll():
                return [self._hit_roll(event)]
            case OpposedRoll():
                return self._opposed_roll(event)
            case Check():
                return [self._check(event)]
            case DisarmRoll():
                return [self._disarm_roll(event)]
            case Damage():
                return self._damage(event)
            case DeathDie():
                return self._death_die(event)
            case Outcome():
                sentence = phrases.OUTCOMES[event.what]
                detail = phrases.spaced(event.detail)
                return [
                    Line(
                        "outcome",
                        self.audience.say(sentence, event.who, event.target, detail=detail),
                    )
                ]

    def _d20(self, text: str, roll: D20, verdict: str, success: bool | None) -> Line:
        dice = (Die(20, roll.face),)
        if not self.audience.shows_numbers(roll.who):
            return Line("roll", text, dice, result=verdict, success=success)
        total = roll.face + sum([modifier.value for modifier in roll.modifiers])
        result = f"reaches AC {self.edition.convert(roll.reached)}: {verdict}"
        return Line("roll", text, dice, roll.modifiers, total, result, success)

    def _hit_roll(self, event: HitRoll) -> Line:
        roll = event.roll
        verdict = "hits" if event.hit else "misses"
        if self.audience.shows_numbers(event.target):
            verdict += f" AC {self.edition.convert(event.ac)}"
        if roll.face in (1, 20):
            verdict += f", natural {roll.face}"
        text = self.audience.say(phrases.HIT_ROLLS[event.purpose], roll.who)
        return self._d20(text, roll, verdict, event.hit)

    def _opposed_roll(self, event: OpposedRoll) -> list[Line]:
        winner = event.holder if event.verdict == "holder" else event.target
        lines = []
        for side in (event.holder, event.target):
            won = None if event.verdict == "tie" else side is winner
            verdict = "ties" if won is None else "wins" if won else "loses"
            if side.face == 20:
                verdict += ", natural 20"
            lines.append(self._d20(self.audience.name(side.who), side, verdict, won))
        return lines

    def _check(self, event: Check) -> Line:
        text = self.audience.say(phrases.CHECKS[event.purpose], event.who)
        dice, result = (Die(20, event.face),), "passes" if event.passed else "fails"
        if not self.audience.shows_numbers(event.who):
            return Line("check", text, dice, result=result, success=event.passed)
        number = min(19, sum(modifier.value for modifier in event.modifiers))
        result = f"needs {number} or less: {result}"
        return Line("check", text, dice, event.modifiers, None, result, event.passed)

    def _disarm_roll(self, event: DisarmRoll) -> Line:
        text = self.audience.say("{who} clings to the weapon", event.who)
        dice, result = (Die(20, event.face),), "keeps it" if event.kept else "loses it"
        if not self.audience.shows_numbers(event.who, event.holder):
            return Line("roll", text, dice, result=result, success=event.kept)
        total = event.face + sum(modifier.value for modifier in event.modifiers)
        result = f"needs {event.dexterity} or less: {result}"
        return Line("roll", text, dice, event.modifiers, total, result, event.kept)

    def _damage(self, event: Damage) -> list[Line]:
        taken = Line("outcome", f"{self.audience.name(event.target)} takes {event.amount} damage.")
        # Beside the amount, a monster's dice would give its bonus away.
        if not self.audience.shows_numbers(event.who):
            return [taken]
        total = sum(die.face for die in event.dice) + sum(each.value for each in event.modifiers)
        notes = ["at least 1"] * (total < 1) + ["doubled by the natural 20"] * event.doubled
        return [Line("roll", "Damage", event.dice, event.modifiers, total, ", ".join(notes)), taken]

    def _death_die(self, event: DeathDie) -> list[Line]:
        if not self.audience.for_dm:
            return []
        text = f"Secret: more rounds of choking until {self.audience.name(event.target)} dies"
        return [Line("roll", text, (Die(4, event.face),))]
