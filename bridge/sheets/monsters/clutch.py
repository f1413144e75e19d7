"""A monster's clutch (N2): its kind, its dice and its roll, and the blow that takes it."""

import re
from functools import lru_cache
from typing import NamedTuple

from bridge.sheets.builder import Passage, SheetBuilder
from bridge.sheets.monsters import clutch_words as words
from bridge.sheets.monsters.clutch_words import ClutchPatterns
from bridge.sheets.weapons import Blows, Weapon
from bridge.sheets.words.damage import read_damage
from bridge.sheets.words.numbers import in_figures
from bridge.sheets.words.prose import any_word
from bridge.sheets.words.size import largest_victim
from bridge.sheets.words.weapon_names import Kind
from bridge.translate import _
from engine import ClutchKind

_DICE = re.compile(
    r"\b\d{0,2}d\d{1,3}"
    r"(?![\d+ -]*(?:melee )?(?:rounds|turns|minutes|hours|days|weeks))"  # Not a duration.
    r"(?: ?[+-] ?\d{1,2}\b(?!d))?|\b\d-\d{1,2}(?= (?:\w+ )?(?:points|damage|hp|more))"
)
_POINTS = re.compile(
    r"(?<![+-])(?<!by )\b\d{1,2}(?= ?(?:hp|hit points?|(?:\w+ )?damage)\b"
    r"| points?\b(?! of (?!blood|(?:\w+ )?damage)))"
)
_ROLL = re.compile(
    r"\b(?:(1\d)(?= ?(?:-|/|,|to|or) ?(?:19|20|more|higher|better|greater|above|over)\b)"
    r"|(?:natural|rolls?(?: of| is)?|hit of|scores|on|or|bei|sur|con)[ -](?:an? |einer |un )?"
    r"(1\d|20)\b)(?!(?:[ -](?:or |to )?\w+)? ?(?:'|%|feet|less|damage|points|hit points|strength))"
)
_MARGIN = re.compile(
    r"\b(\d) (?:or )?(?:more|greater|higher|better|above|over)\b(?! \w* ?(?:damage|points))"
    r".{0,40}\b(?:need|requir|target number)|\b(?:hits?|succeeds) by (\d)\b"
)
_SEVERS = re.compile(r"\bsever(?:s|ed|ing)?\b|\b(?:cut|chop|hack)\w* (?:off|through)")
_LEAST_BLOW = re.compile(r"\b[1-9]\d?(?=\+? (?:or more )?(?:\w+ )?(?:points|damage|hp)\b)")
_BITTEN = re.compile(r"\bbit(?:e|ten|ing)\b|hit automatically|\bthe bite\b")
_HEALS = re.compile(r"regenerat|regain|\bheal")
_ONCE_MORE = re.compile(r"\b(?:another|additional|extra|further) \d+d")
_TWO_HITS = re.compile(r"\b(?:both|two) (?:\w+ ){0,3}(?:hits?|attacks)\b|\bhits? with both\b")
_HOLDS_ONE = any_word("bite|tail|constrict|smother|envelop")
_FOLLOWING_SENTENCES = 2


class Catch(NamedTuple):
    blow: Weapon
    blows_needed: int
    is_the_clutch: bool
    """Whether the blow's dice are those of the clutch, which deals them at once."""


class _Evidence(NamedTuple):
    passage: Passage
    weapon: Weapon | None
    by_name: bool
    sentences: tuple[str, ...]
    """The sentences of the passage that bear on the clutch."""


@lru_cache(maxsize=4096)
def _matching(pattern: re.Pattern[str], sentences: tuple[str, ...]) -> tuple[str, ...]:
    """Return the sentences that match a pattern, each with the few after it."""
    found: list[str] = []
    for at, sentence in enumerate(sentences):
        with_the_next = "\n".join(sentences[at : at + 2])
        if pattern.match(with_the_next) and not words.NOT_AT_PREY.search(sentence):
            found += sentences[at : at + 1 + _FOLLOWING_SENTENCES]
    return tuple(found)


def _evidence(wording: ClutchPatterns, passage: Passage, weapon: Weapon | None) -> _Evidence | None:
    item, text = passage.item, passage.sentences
    if wording is words.GRAPPLE and any("grappled" in each.statuses for each in item.effects):
        return _Evidence(passage, weapon, False, text)
    if weapon and weapon.kind is Kind.HELD and wording is not words.GRAPPLE:
        return None  # A spear's head is "attached to" its shaft.
    if not passage.is_biography and wording.name.search(item.words):
        only_ships = all(map(words.NOT_AT_PREY.search, text))
        if not text or (not only_ships and (weapon or any(map(words.ABOUT_PREY.search, text)))):
            return _Evidence(passage, weapon, True, text)
    matching = _matching(wording.sentence, text)
    if matching and words.NOT_THIS_ONE.search(matching[0]):
        return None
    if matching and not passage.is_biography:  # An item's text is about one thing.
        matching = text[text.index(matching[0]) :]
    return _Evidence(passage, weapon, False, matching) if matching else None


def _catching_blow(
    wording: ClutchPatterns, evidence: list[_Evidence], blows: Blows
) -> Weapon | None:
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


def _each_round(text: list[str]) -> str | None:
    """Return the dice, or else the number, nearest to a phrase such as "per round"."""
    for amount in _DICE, _POINTS:
        for line in text:
            when, found = words.EACH_ROUND.search(line), [*amount.finditer(line)]
            if when and found and words.HARM.search(line) and not _HEALS.search(line):
                before = [each for each in found if each.start() < when.start()]
                return (before[-1] if before else found[0])[0]
    return None


def _dice(
    wording: ClutchPatterns, evidence: list[_Evidence], blows: Blows, blow: Weapon | None
) -> str | None:
    """Return the clutch's dice: those stated by the round, else its weapon's, else any named."""
    text = _text(evidence)
    if wording is words.TALONS:
        return None
    if wording is words.GRAPPLE:
        return _each_round(text)
    named = [each.weapon for each in evidence if each.weapon and each.by_name]
    listed = [each.damage for each in named if each.kind is Kind.NOW_AND_THEN]
    anywhere = [dice for line in text for dice in _DICE.findall(line)]
    if wording is words.HUG:
        return next(iter([*listed, *anywhere]), None)
    names = [each.passage.item.words for each in evidence]
    if wording is words.ARMS and any(map(_BITTEN.search, text + names)):
        listed += [each.damage for each in blows.ready if "bite" in each.item.words] + anywhere
    automatic = [line for line in text if "automatic" in line]
    listed += [dice for line in automatic for dice in _DICE.findall(line)]
    if blow and any("damage" in line for line in automatic):
        listed.append(blow.damage)
    if wording is words.COILS:
        listed += [*anywhere, *(each.damage for each in named)]
    return _each_round(text) or next(iter(listed), None)


def _kind(wording: ClutchPatterns, evidence: list[_Evidence], blow: Weapon | None) -> ClutchKind:
    name, text = blow.item.words if blow else "", " ".join(_text(evidence))
    if wording is words.GRAPPLE:
        is_arm = any(each.weapon and each.weapon.kind is not Kind.NOW_AND_THEN for each in evidence)
        holds_one = _HOLDS_ONE.search(name) or not is_arm
        return "talons" if "talon" in name else "coils" if holds_one else "arms"
    if wording is words.HUG and (_each_round(_text(evidence)) or words.LASTS.search(text)):
        return "coils"
    if wording is words.COILS and _ONCE_MORE.search(text) and not words.GOES_ON.search(text):
        return "hug"
    names = [name, *(each.passage.item.words for each in evidence if each.by_name)]
    may_be_limbs = wording is words.COILS or (wording.kind == "latch" and "blood" not in text)
    return "arms" if may_be_limbs and any(map(words.LIMB.search, names)) else wording.kind


def _text(evidence: list[_Evidence]) -> list[str]:
    return [line for each in evidence for line in each.sentences]


def _read_roll(sheet: SheetBuilder, kind: ClutchKind, text: list[str], source: str) -> None:
    """Read the die and the margin that catch. Any other trigger than these is a doubt."""
    is_rare = kind in ("swallow", "talons")
    lines = text if is_rare else [line for line in text[:1] if re.search("natural|roll", line)]
    found = next(filter(None, (_ROLL.search(line.replace("twenty", "20")) for line in lines)), None)
    if margin := _MARGIN.search(in_figures(" ".join(text if is_rare else text[:1]))):
        sheet.guess("clutch_margin", int(margin[1] or margin[2]), source)
    if (found or margin) and kind != "hug":
        if found or kind != "swallow":
            sheet.guess("clutch_roll", int(found[1] or found[2]) if found else 20, source)
    elif found or margin or is_rare or (kind != "hug" and any(map(_TWO_HITS.search, text[:1]))):
        doubt = _("The roll that takes its clutch could not be read (see {source}), so check it.")
        sheet.doubts.append(doubt.format(source=source))


def _read_limits(sheet: SheetBuilder, kind: ClutchKind, text: list[str], source: str) -> None:
    """Read N7's largest victim, and the blow that cuts off an arm."""
    if size := largest_victim(text):
        sheet.guess("clutch_size", size, source)
    for passage in sheet.passages() if kind == "arms" else ():
        for line in passage.sentences:
            if _SEVERS.search(f"{passage.item.words} {line}") and (hit := _LEAST_BLOW.search(line)):
                sheet.guess("sever", int(hit[0]), passage.source)


def read_clutch(sheet: SheetBuilder, blows: Blows) -> Catch | None:
    """Fill in the monster's clutch, if any, and return the blow that must open its routine."""
    passages: list[tuple[Passage, Weapon | None]] = [(each, None) for each in sheet.abilities]
    passages += [*((sheet.passage(w.item), w) for w in blows.ready), (sheet.description, None)]

    def evidence_of(wording: ClutchPatterns) -> list[_Evidence]:
        found = filter(None, (_evidence(wording, *each) for each in passages))
        return sorted(found, key=lambda each: not each.by_name)

    has_set_phrases = sheet.edition == "d20" and not sheet.is_foreign
    for wording in words.FIFTH_EDITION if has_set_phrases else words.WORDINGS:
        if evidence := evidence_of(wording):
            if wording is words.SWALLOW and (
                other := evidence_of(words.GRAPPLE) or evidence_of(words.ARMS)
            ):
                doubt = _("It can hold its prey too (see {source}), but has only one clutch here.")
                sheet.doubts.append(doubt.format(source=other[0].passage.source))
            return _take(sheet, wording, evidence, blows)
    for passage, weapon in passages:
        if not (weapon and weapon.kind is Kind.HELD) and _matching(words.HINT, passage.sentences):
            doubt = _("It may seize its prey (see {source}), but no clutch could be read.")
            sheet.doubts.append(doubt.format(source=passage.source))
            break
    sheet.guessed.append("clutch")
    return None


def _take(
    sheet: SheetBuilder, wording: ClutchPatterns, evidence: list[_Evidence], blows: Blows
) -> Catch | None:
    blow, source = _catching_blow(wording, evidence, blows), evidence[0].passage.source
    kind = _kind(wording, evidence, blow)
    sheet.guess("clutch", kind, source)
    sheet.guessed += "clutch_damage", "clutch_roll"
    _read_limits(sheet, kind, _text(evidence), source)
    damage = read_damage(_dice(wording, evidence, blows, blow) or "")
    if damage.has_dice and damage.dice.average:
        sheet.guess("clutch_damage", damage.plus(0), source)
    elif kind != "talons" and wording is not words.GRAPPLE:
        doubt = _("No dice were found for its clutch (see {source}), so that does no damage.")
        sheet.doubts.append(doubt.format(source=source))
    if kind == "talons" and wording is words.GRAPPLE:
        sheet.guess("clutch_roll", 1, source)
    else:
        _read_roll(sheet, kind, _text(evidence), source)
    if blow is None:
        return None
    is_named = any(each.weapon is blow and each.by_name for each in evidence)
    is_the_clutch = is_named and kind == "coils" and wording is not words.GRAPPLE
    return Catch(blow, 2 if kind == "hug" else 1, is_the_clutch)
