"""A monster's clutch (N2): its kind, its dice and its roll, and the blow that takes it."""

import re
from functools import lru_cache
from typing import NamedTuple

from bridge.sheets.builder import Passage, SheetBuilder
from bridge.sheets.damage import read_damage
from bridge.sheets.monsters import clutch_words as words
from bridge.sheets.monsters.clutch_words import Wording
from bridge.sheets.prose import any_word
from bridge.sheets.weapon_names import Kind
from bridge.sheets.weapons import Blows, Weapon
from bridge.translate import _
from engine import ClutchKind

_DICE = re.compile(
    r"\b\d{0,2}d\d{1,3}(?![\d+ -]*(?:rounds|turns|minutes|hours|days|weeks))"  # Not a duration.
    r"(?: ?[+-] ?\d{1,2}\b(?!d))?|\b\d-\d{1,2}(?= (?:\w+ )?(?:points|damage|hp|more))"
)
_ROLL = re.compile(
    r"\b(1\d) ?(?:-|/|,|to|or) ?(?:1\d|20|more|higher|better)\b(?!'| feet)"
    r"|\b(?:natural|rolls?(?: of| is)?|hit of|scores|on|or|bei|sur|con) (?:an? |einer |un )?"
    r"(1\d|20)\b(?!'| feet|%| or less)"
)
_BITTEN = re.compile(r"\bbit(?:e|ten|ing)\b|hit automatically|\bthe bite\b")
_HARM = re.compile(
    r"damage|points|\bhp\b|suffer|takes|/round|d\d\d? (?:an?|per|each) round"
    "|schaden|degats|dano|danni"
)
_OWN_DAMAGE = re.compile(r"automatic(?:ally)? (?:[a-z]+ ){0,3}damage|damage automatically")
_HOLDS_ONE = any_word("bite|tail|constrict|smother")
_FOLLOWING_SENTENCES = 2


class Catch(NamedTuple):
    blow: Weapon
    blows_needed: int
    is_the_clutch: bool
    """The blow's dice are those of the clutch, which deals them at once."""


class _Evidence(NamedTuple):
    passage: Passage
    weapon: Weapon | None
    by_name: bool
    sentences: tuple[str, ...]
    """Those that bear on the clutch."""


@lru_cache(maxsize=4096)
def _telling(pattern: re.Pattern[str], sentences: tuple[str, ...]) -> tuple[str, ...]:
    """The sentences that use a wording, each with those that follow it."""
    found: list[str] = []
    for at, sentence in enumerate(sentences):
        if pattern.search(sentence) and not words.NOT_AT_PREY.search(sentence):
            found += sentences[at : at + 1 + _FOLLOWING_SENTENCES]
    return tuple(found)


def _evidence(wording: Wording, passage: Passage, weapon: Weapon | None) -> _Evidence | None:
    item, text = passage.item, passage.sentences
    if wording is words.GRAPPLE and any("grappled" in each.statuses for each in item.effects):
        return _Evidence(passage, weapon, False, text)
    if weapon and weapon.kind is Kind.HELD and wording is not words.GRAPPLE:
        return None  # A spear's head is "attached to" its shaft.
    if not passage.is_biography and wording.name.search(item.words):
        only_ships = all(map(words.NOT_AT_PREY.search, text))
        if not text or (not only_ships and (weapon or any(map(words.ABOUT_PREY.search, text)))):
            return _Evidence(passage, weapon, True, text)
    telling = _telling(wording.sentence, text)
    if telling and words.NOT_THIS_ONE.search(telling[0]):
        return None
    if telling and not passage.is_biography:  # An item's text is about one thing.
        telling = text[text.index(telling[0]) :]
    return _Evidence(passage, weapon, False, telling) if telling else None


def _catching_blow(wording: Wording, evidence: list[_Evidence], blows: Blows) -> Weapon | None:
    ordinary = [each for each in blows.ready if each.kind is Kind.NATURAL]
    own = [each.weapon for each in evidence if each.weapon]
    fitting = [each for each in ordinary if wording.catches_with.search(each.item.words)]
    limbs = [each for each in ordinary if words.LIMB.search(each.item.words)]
    choices = (
        own if wording is words.GRAPPLE else [],
        [each for each in own if each in fitting],
        [each for each in own if each in ordinary] if wording is not words.ARMS else [],
        limbs if wording in (words.COILS, words.ARMS) else [],
        fitting,
        ordinary,
        own,
        [blows.chosen] if blows.chosen else [],
    )
    return max(next(filter(None, choices), []), key=lambda each: each.count, default=None)


def _dice_each_round(evidence: list[_Evidence]) -> str | None:
    """The dice that stand nearest before a phrase such as "per round", or else after it."""
    for sentence in (sentence for each in evidence for sentence in each.sentences):
        when, dice = words.EACH_ROUND.search(sentence), [*_DICE.finditer(sentence)]
        if when and dice and _HARM.search(sentence):
            before = [each for each in dice if each.start() < when.start()]
            return (before[-1] if before else dice[0])[0]
    return None


def _dice(
    wording: Wording, evidence: list[_Evidence], blows: Blows, blow: Weapon | None
) -> str | None:
    """In the order of trust: stated by the round, a weapon of its own, and any in its text."""
    each_round = _dice_each_round(evidence)
    if wording is words.GRAPPLE and any(each.weapon for each in evidence):
        return each_round
    named = [each.weapon for each in evidence if each.weapon and each.by_name]
    listed = [each.damage for each in named if each.kind is Kind.NOW_AND_THEN]
    text = [line for each in evidence for line in each.sentences]
    anywhere = [dice for line in text for dice in _DICE.findall(line)[-1:]]
    if wording is words.HUG:
        return next(iter([*listed, *anywhere]), None)
    if wording is words.ARMS and any(
        map(_BITTEN.search, text + [each.passage.item.words for each in evidence])
    ):
        listed += [each.damage for each in blows.ready if "bite" in each.item.words] + anywhere
    listed += [dice for line in text if "automatic" in line for dice in _DICE.findall(line)]
    if any(_OWN_DAMAGE.search(line) for line in text):
        listed += [blow.damage] if blow else []
    if wording in (words.COILS, words.GRAPPLE):
        listed += [*anywhere, *(each.damage for each in named)]
    return None if wording is words.TALONS else each_round or next(iter(listed), None)


def _kind(wording: Wording, evidence: list[_Evidence], blow: Weapon | None) -> ClutchKind:
    name = blow.item.words if blow else ""
    if wording is words.GRAPPLE:
        if "talon" in name:
            return "talons"
        is_own = any(each.weapon for each in evidence)
        return "arms" if is_own and not _HOLDS_ONE.search(name) else "coils"
    names = [name, *(each.passage.item.words for each in evidence if each.by_name)]
    if wording in (words.COILS, words.LATCH) and any(map(words.LIMB.search, names)):
        return "arms"
    if wording is words.HUG and _lasts(evidence):
        return "coils"
    return wording.kind


def _lasts(evidence: list[_Evidence]) -> bool:
    lines = (line for each in evidence for line in each.sentences)
    return any(re.search(r"damage (?:per|each) round", line) for line in lines)


def _roll(evidence: list[_Evidence]) -> int | None:
    lines = (line.replace("twenty", "20") for each in evidence for line in each.sentences)
    found = next(filter(None, map(_ROLL.search, lines)), None)
    return int(found[1] or found[2]) if found else None


def _passages(sheet: SheetBuilder, blows: Blows) -> list[tuple[Passage, Weapon | None]]:
    biography = Passage(sheet.actor, sheet.biography, is_biography=True)
    passages: list[tuple[Passage, Weapon | None]] = [(each, None) for each in sheet.abilities]
    passages += ((sheet.passage(weapon.item), weapon) for weapon in blows.ready)
    return [*passages, (biography, None)] if sheet.biography else passages


def _source(passage: Passage) -> str:
    return _("its description") if passage.is_biography else passage.item.name


def read_clutch(sheet: SheetBuilder, blows: Blows) -> Catch | None:
    """Fill in the clutch, if it has one. Returns the blow that must open its routine."""
    passages = _passages(sheet, blows)

    def evidence_of(wording: Wording) -> list[_Evidence]:
        found = filter(None, (_evidence(wording, *each) for each in passages))
        return sorted(found, key=lambda each: not each.by_name)

    for wording in words.WORDINGS:
        if evidence := evidence_of(wording):
            if wording is words.SWALLOW and (
                other := evidence_of(words.GRAPPLE) or evidence_of(words.ARMS)
            ):
                doubt = _("It can hold its prey too (see {source}), but has only one clutch here.")
                sheet.doubts.append(doubt.format(source=_source(other[0].passage)))
            return _take(sheet, wording, evidence, blows)
    for passage, weapon in passages:
        if not (weapon and weapon.kind is Kind.HELD) and _telling(words.HINT, passage.sentences):
            doubt = _("It may seize its prey (see {source}), but no clutch could be read.")
            sheet.doubt("clutch", doubt.format(source=_source(passage)))
            break
    return None


def _take(
    sheet: SheetBuilder, wording: Wording, evidence: list[_Evidence], blows: Blows
) -> Catch | None:
    blow, source = _catching_blow(wording, evidence, blows), _source(evidence[0].passage)
    kind = _kind(wording, evidence, blow)
    sheet.guess("clutch", kind, source)
    damage = read_damage(_dice(wording, evidence, blows, blow) or "")
    if damage.has_dice and damage.average:
        sheet.guess("clutch_damage", damage.plus(0), source)
    elif kind != "talons" and wording is not words.GRAPPLE:
        doubt = _("No dice were found for its clutch (see {source}), so that does no damage.")
        sheet.doubt("clutch_damage", doubt.format(source=source))
    if kind == "talons" and wording is words.GRAPPLE:
        sheet.guess("clutch_roll", 1, source)
    elif kind in ("swallow", "talons") and (roll := _roll(evidence)):
        sheet.guess("clutch_roll", roll, source)
    if any(_telling(words.ONLY_THE_HELPLESS, each.sentences) for each in evidence):
        doubt = _("It seizes only the helpless (see {source}), but here any hit will do.")
        sheet.doubts.append(doubt.format(source=source))
    if blow is None:
        return None
    is_named = any(each.weapon is blow and each.by_name for each in evidence)
    is_the_clutch = is_named and kind == "coils" and wording is not words.GRAPPLE
    return Catch(blow, 2 if kind == "hug" else 1, is_the_clutch)
