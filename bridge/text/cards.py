"""A card from events. The public card is never a censored copy: secrets are not put into it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bridge.text import phrases
from bridge.text.audience import Audience
from bridge.text.headlines import headline, summary
from bridge.text.rule_labels import option_name
from bridge.translate import _
from engine import (
    CHECKS,
    D20,
    DMS_MODIFIER,
    HIT_ROLLS,
    N_,
    Began,
    Check,
    Damage,
    DeathDie,
    Die,
    DisarmRoll,
    Edition,
    Event,
    HitRoll,
    HouseRule,
    Modifier,
    Move,
    OpposedRoll,
    Outcome,
    Ruling,
    Turn,
)


class Line(Struct, frozen=True, omit_defaults=True):
    kind: Literal["roll", "check", "outcome", "ruling", "doubt"]
    """The modifiers of a "roll" add to its dice. Those of a "check" make its target number."""
    text: str
    dice: tuple[Die, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    total: int | None = None
    result: str = ""
    success: bool | None = None
    heads: int = 0
    """How many of the next lines belong to this move of several. `result` sums them up."""
    folds: tuple[tuple[str, str], ...] = ()
    """Names to show after the text, each of which opens to a text of its own."""


class Named(Struct, frozen=True):
    name: str
    token: str
    """The token's id, or empty for a creature that is hidden from this audience."""


class Card(Struct, frozen=True):
    title: str
    lines: tuple[Line, ...]
    headline: str = ""
    """The result in one sentence, if it has one. The lines tell everything without it."""
    portraits: tuple[Named, ...] = ()
    """The one or two creatures that the card is about, the one who acts first."""
    names: tuple[Named, ...] = ()
    """The tokens whose names the card's text may hold."""
    tags: tuple[str, ...] = ()
    """Labels such as "Subduing" or "House rule"."""


ROUND_ENDS = N_("As the round ends")
TIME_PASSES = N_("Time passes")
_DEFENCES = {
    "immune": N_("{who} is immune to this damage."),
    "resistant": N_("{who} resists this damage, which is halved."),
    "vulnerable": N_("{who} is vulnerable to this damage, which is doubled."),
}


def move_title(audience: Audience, move: Move) -> str:
    title = (
        N_("{who}: {move} \N{RIGHTWARDS ARROW} {target}") if move.target else N_("{who}: {move}")
    )
    return audience.say(title, move.who, move.target, move=_(move.label))


def _rulings(ruling: Ruling) -> Iterator[str]:
    if ruling.forced:
        yield _("The DM allowed this move.")
    if ruling.unaware:
        yield _("The DM ruled the target unaware.")
    if ruling.modifier and ruling.reason:
        yield _("The DM gave {modifier:+}: {reason}").format(
            modifier=ruling.modifier, reason=ruling.reason
        )
    elif ruling.modifier:
        yield _("The DM gave {modifier:+}.").format(modifier=ruling.modifier)


def _tags(events: Sequence[Event]) -> tuple[str, ...]:
    applies = {
        N_("Subduing"): any(isinstance(event, Damage) and event.subdues for event in events),
        N_("House rule"): any(isinstance(event, HouseRule) for event in events),
    }
    return tuple(_(tag) for tag in applies if applies[tag])


def _is_miss(event: Event) -> bool:
    return isinstance(event, Outcome) and event.what == "missed"


def _can_merge(one: Damage, other: Damage) -> bool:
    """Whether two lots of damage can share a line: both are bare dice, dealt in the same way."""
    plain = all(each.amount == sum(die.face for die in each.dice) for each in (one, other))
    return plain and replace(one, dice=other.dice, amount=other.amount) == other


def _condensed(events: Sequence[Event]) -> list[Event]:
    """Return the events with like damage merged, and without repeated misses or house rules."""
    many_misses = sum(map(_is_miss, events)) > 1
    kept: list[Event] = []
    for event in events:
        last = kept[-1] if kept else None
        if isinstance(last, Damage) and isinstance(event, Damage) and _can_merge(last, event):
            kept[-1] = replace(last, dice=last.dice + event.dice, amount=last.amount + event.amount)
        elif isinstance(event, HouseRule) and event in kept:
            continue
        elif not (many_misses and _is_miss(event)):
            kept.append(event)
    return kept


def _by_turn(events: Sequence[Event]) -> list[list[Event]]:
    """Split the events at each `Turn`. A card of one move is one turn."""
    turns: list[list[Event]] = []
    for event in events:
        if not turns or isinstance(event, Turn):
            turns.append([])
        turns[-1].append(event)
    return turns


def _translated(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    return tuple(
        each
        if each.rule == "DM" and each.label != DMS_MODIFIER
        else Modifier(_(each.label), each.rule, each.value)
        for each in modifiers
    )


def _sum(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def _with_natural(verdict: str, face: int) -> str:
    return _("{verdict}, natural {face}").format(verdict=verdict, face=face)


def _with_limit(verdict: str, number: int) -> str:
    return _("needs {number} or less: {verdict}").format(number=number, verdict=verdict)


class Narrator(Struct, frozen=True):
    audience: Audience
    edition: Edition

    def card(self, title: str, events: Sequence[Event], notes: Iterable[str] = ()) -> Card:
        lines = [line for turn in _by_turn(events) for line in self._turn(turn)]
        lines += [Line("ruling", _(note)) for note in notes]
        result = headline(self.audience, events)
        moves = [event.move for event in events if isinstance(event, Began)]
        pair = (moves[0].who, moves[0].target) if len(moves) == 1 else result.about
        seen = list(filter(self.audience.sees, self.audience.roles))
        portraits = self._named(who for who in dict.fromkeys(pair) if who)
        return Card(title, tuple(lines), result.text, portraits, self._named(seen), _tags(events))

    def _named(self, creatures: Iterable[str]) -> tuple[Named, ...]:
        audience = self.audience
        return tuple(Named(audience.name(c), c if audience.sees(c) else "") for c in creatures)

    def _turn(self, events: Sequence[Event]) -> list[Line]:
        lines = [line for event in _condensed(events) for line in self._lines(event)]
        match events:
            case [Turn(move, refused), Outcome("could_not_attack")]:  # A void roll from a sheet.
                return [Line("ruling", self.audience.say(refused, move.who, move.target)), lines[1]]
        if isinstance(events[0], Turn) and (result := summary(self.audience, events)):
            lines[0] = replace(lines[0], result=result, heads=len(lines) - 1)
        return lines

    def _lines(self, event: Event) -> list[Line]:
        match event:
            case Began() | Turn():
                return [Line("ruling", text) for text in self._opening(event)]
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
            case HouseRule(option, value):
                rule = _("House rule: {option} is {value}.")
                return [Line("ruling", rule.format(option=option_name(option), value=value))]
            case Outcome():
                return [Line("outcome", phrases.outcome(self.audience, event))]

    def _opening(self, event: Began | Turn) -> Iterable[str]:
        move = event.move
        if isinstance(event, Began):
            return _rulings(move.ruling)
        title = move_title(self.audience, move)
        if not event.refused:
            return [title]
        reason = self.audience.say(event.refused, move.who, move.target)
        return [_("{title} is not made. {reason}").format(title=title, reason=reason)]

    def _d20(self, text: str, roll: D20, verdict: str, success: bool | None) -> Line:
        dice = (Die(20, roll.face),)
        if not self.audience.shows_numbers(roll.who):
            return Line("roll", text, dice, result=verdict, success=success)
        modifiers = roll.modifiers
        attack_bonus = roll.reached - roll.face - _sum(modifiers)
        if attack_bonus and self.edition.ascending:  # Descending AC has it in the THAC0.
            modifiers = (Modifier(N_("attack bonus"), "B1", attack_bonus), *modifiers)
        total, reached = roll.face + _sum(modifiers), self.edition.convert(roll.reached)
        result = _("reaches AC {ac}: {verdict}").format(ac=reached, verdict=verdict)
        return Line("roll", text, dice, _translated(modifiers), total, result, success)

    def _hit_roll(self, event: HitRoll) -> Line:
        roll = event.roll
        if self.audience.shows_numbers(event.target):
            against = _("hits AC {ac}") if event.hit else _("misses AC {ac}")
            verdict = against.format(ac=self.edition.convert(event.ac))
        else:
            verdict = _("hits") if event.hit else _("misses")
        if roll.face in (1, 20):
            verdict = _with_natural(verdict, roll.face)
        text = self.audience.say(HIT_ROLLS[event.purpose], roll.who)
        return self._d20(text, roll, verdict, event.hit)

    def _opposed_roll(self, event: OpposedRoll) -> list[Line]:
        winner = event.holder if event.verdict == "holder" else event.target
        lines = []
        for side in (event.holder, event.target):
            won = None if event.verdict == "tie" else side is winner
            verdict = _("ties") if won is None else _("wins") if won else _("loses")
            if side.face == 20:
                verdict = _with_natural(verdict, side.face)
            lines.append(self._d20(self.audience.name(side.who), side, verdict, won))
        return lines

    def _check(self, event: Check) -> Line:
        text = self.audience.say(CHECKS[event.purpose], event.who)
        dice, verdict = (Die(20, event.face),), _("passes") if event.passed else _("fails")
        if not self.audience.shows_numbers(event.who):
            return Line("check", text, dice, result=verdict, success=event.passed)
        result = _with_limit(verdict, event.highest_pass)
        return Line("check", text, dice, _translated(event.modifiers), None, result, event.passed)

    def _disarm_roll(self, event: DisarmRoll) -> Line:
        text = self.audience.say(N_("{who} tries to hold on"), event.who)
        dice, verdict = (Die(20, event.face),), _("keeps it") if event.kept else _("loses it")
        if not self.audience.shows_numbers(event.who, event.holder):
            return Line("roll", text, dice, result=verdict, success=event.kept)
        total, result = event.face + _sum(event.modifiers), _with_limit(verdict, event.dexterity)
        return Line("roll", text, dice, _translated(event.modifiers), total, result, event.kept)

    def _damage(self, event: Damage) -> list[Line]:
        said = phrases.damage_taken(
            self.audience, event.target, event.amount, subdues=event.subdues
        )
        taken = [Line("outcome", said)]
        if event.defence:
            taken.insert(
                0, Line("outcome", self.audience.say(_DEFENCES[event.defence], event.target))
            )
        # Beside the amount, a monster's dice would give its bonus away.
        if not self.audience.shows_numbers(event.who):
            return taken
        total = sum(die.face for die in event.dice) + _sum(event.modifiers)
        notes = [_("at least 1")] if total < 1 else []
        if event.doubled:
            notes.append(_("doubled by the natural 20"))
        modifiers = _translated(event.modifiers)
        return [Line("roll", _("Damage"), event.dice, modifiers, total, ", ".join(notes)), *taken]

    def _death_die(self, event: DeathDie) -> list[Line]:
        if not self.audience.for_dm:
            return []
        secret = N_("Secret: more rounds of choking until {who} dies")
        return [Line("roll", self.audience.say(secret, event.target), (Die(4, event.face),))]
