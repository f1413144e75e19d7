"""A creature's size: from its sheet's field, or else from its token, name, text and Hit Dice."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from bridge.sheets.builder import TOKEN_WIDTH, SheetBuilder
from bridge.sheets.document import as_number
from bridge.sheets.guesses import HitDice
from bridge.sheets.words import kinds
from bridge.sheets.words.numbers import in_figures
from bridge.sheets.words.prose import any_word, folded
from bridge.translate import _
from engine import SIZES, Size

_Limits = dict[Size, float]
_MOST_HIT_DICE: _Limits = {"tiny": 0.25, "small": 0.5, "medium": 4, "large": 12, "huge": 24}
_WIDEST_TOKEN: _Limits = {"small": 0.75, "medium": 1.5, "large": 2.5, "huge": 3.5}
_MOST_FEET_TALL: _Limits = {"tiny": 2, "small": 4, "medium": 7.5, "large": 12, "huge": 25}
_MOST_FEET_LONG: _Limits = {"tiny": 1.9, "small": 3.9, "medium": 7, "large": 15, "huge": 40}
_LEAST_FOR_HIT_DICE: dict[Size, Size] = {"large": "medium", "huge": "large", "gargantuan": "huge"}

_PEOPLES = {size: any_word(words) for size, words in kinds.PEOPLES.items()}
_CALLED = {
    size: re.compile(rf"(?!(?:hu)?m[ae]n\b){words.pattern}\W*$") for size, words in _PEOPLES.items()
}
"""Names that end in a people and so fix the size: "Hill Ogre", not "Fen-Man" or "Ogre Beetle"."""
_BEASTS: dict[Size, re.Pattern[str]] = {
    "small": any_word("imp|gremlin|faerie|fairy|nixie|leprechaun|brownie"),
    "medium": any_word("dog|hound|hellhound|wolf|cockatrice"),
    "large": any_word(
        "(war)?horse|pony|camel|mule|donkey|pegasus|unicorn|hippogriff|(owl)?bear|pferd|cheval"
        "|ox|cow|cattle|auroch|bison|buffalo|moose"
    ),
    "huge": any_word("elephant|mammoth|mastodon"),
}
_YARDSTICKS: dict[Size, re.Pattern[str]] = {
    "tiny": any_word("cat|rat|mouse|fist|hand|sparrow|crow"),
    "small": any_word("child|halfling|fox"),
    "medium": any_word(f"man|human|{_BEASTS['medium'].pattern}"),
    "large": any_word(f"bull|ogre|{_BEASTS['large'].pattern}"),
    "huge": any_word(f"house|cottage|{_BEASTS['huge'].pattern}"),
}
_UNDEAD = any_word(kinds.UNDEAD)
_VERMIN = any_word("bird|bat|insect|rodent|rat|bee|wasp|fly|gnat")
_SERPENTINE = any_word("snake|serpent|python|viper|cobra|worm|eel|centipede|vine")

_NUMBER = r"\d{1,3}(?:\.\d)?"
_MEASURE = re.compile(
    rf"(?<![\d.])(?:(?P<low>{_NUMBER}) ?(?:'|feet)? ?(?:-|to|and) ?)?(?P<high>{_NUMBER})[ -]?"
    r"(?P<unit>'|feet|foot|ft\.?|\"|inch(?:es)?|cm|m|met(?:er|re|ro)s?)[ -]?(?:or more )?(?:in )?"
    r"(?:(?P<tall>tall|high|height|hoch|gross|de haut|de alt(?:o|ura))"
    r"|long|length|across|diameter|cubes?|lang|de long|de largo)\b"
)
_FEET_IN = {'"': 1 / 12, "i": 1 / 12, "c": 1 / 30.5, "m": 3.28}
_NOT_ITS_BODY = any_word(
    "breath|cone|cloud|line|bolt|area|beam|wall|web|tongue|tentacle|arm|horn|tusk|fang|tail|tunnel"
    "|transform|wingspan|skull|head|leap|jump|burrow|lair|nest|spear|pole|wield"
    "|whirlwind|whirlpool|vortex|cyclone|pit|ceiling|hole|radius"
    "|raise|create|summon|conjure|build|dig|throw|hurl|spit|climb|ride"
)
_AS_BIG_AS = re.compile(r"(?:size of|as (?:big|large) as) an? (?:\w+ )?(\w+)")
_MAN_SIZED = re.compile(r"(?:^|\b(?:is|are) (?:an? )?|^an? )(?:hu)?man-sized\b(?! or | \()")
_STATED = re.compile(rf"^size:? ({'|'.join(SIZES)})\b")
_LITTLE = re.compile(r"(?:^|\b(?:is|are) )(?:an? )?(?:very )?(small|tiny|diminutive|little)\b")
_MANLIKE = re.compile(r"\b(?:humanoid|wom[ae]n|(?:look|appear)\w* \w+ (?:an? )?humans?\b)")
_BIG = any_word("giant|gigantic|large|huge|massive|enormous|tall|towering|great|golem")
_VICTIMS_SIZE = re.compile(
    r"(?:up to|(?<!is )(?<!are )(?:larger|bigger) than) (?:the size of )?(?:an? )?\S+"
    r"|(?:\S+ ){1,3}\(?or (?:smaller|less)\b"
    r"|\w+[- ]sized? (?:victim|prey|creature|opponent|target|foe|character)"
)
_VICTIMS = {size: any_word(f"{size}|{like.pattern}") for size, like in _YARDSTICKS.items()}
_PREY = any_word("attack|carry|swallow(ed)?|prey|victim")


def _first_to_hold(limits: _Limits, measure: float) -> Size:
    return next((size for size, limit in limits.items() if measure <= limit), "gargantuan")


def _by_word(patterns: Mapping[Size, re.Pattern[str]], text: str) -> tuple[Size, str] | None:
    for size in SIZES:
        if size in patterns and (match := patterns[size].search(text)):
            return size, match[0]
    return None


def largest_victim(text: Iterable[str]) -> Size | None:
    """Return the size in words such as "man-sized or smaller"."""
    phrases = (phrase for line in text for phrase in _VICTIMS_SIZE.findall(line))
    return next((found[0] for each in phrases if (found := _by_word(_VICTIMS, each))), None)


def _measured(measure: re.Match[str], name: str, by_dice: Size) -> Size:
    high, sentence = float(measure["high"]), measure.string
    feet = (float(measure["low"] or high) + high) / 2 * _FEET_IN.get(measure["unit"][0], 1)
    on_all_fours = "shoulder" in sentence[measure.end() : measure.end() + 20]
    if measure["tall"] and not on_all_fours:
        return _first_to_hold(_MOST_FEET_TALL, feet)
    if on_all_fours:
        feet *= 2
    elif _SERPENTINE.search(f"{name} {sentence}"):
        feet /= 2
    # One text often serves a whole family, and gives the length of its smallest.
    least = _LEAST_FOR_HIT_DICE.get(by_dice, "tiny")
    return max(_first_to_hold(_MOST_FEET_LONG, feet), least, key=SIZES.index)


@lru_cache(maxsize=256)
def _by_text(name: str, text: tuple[str, ...], by_dice: Size) -> tuple[Size, str] | None:
    """Return the size in the first sentence that measures the body, and the words that give it."""
    for sentence in map(in_figures, text):
        sizes = [
            (_measured(measure, name, by_dice), measure[0])
            for measure in _MEASURE.finditer(sentence)
            if not _NOT_ITS_BODY.search(sentence[: measure.end() + 12])
        ]
        if sizes:
            return max(sizes, key=lambda found: SIZES.index(found[0]))
        if _PREY.search(sentence):
            continue
        if (like := _AS_BIG_AS.search(sentence)) and (beast := _by_word(_YARDSTICKS, like[1])):
            return beast[0], like[0]
        if _MAN_SIZED.search(sentence):
            return "medium", "man-sized"
    return None


def _own_text(sheet: SheetBuilder) -> tuple[str, ...]:
    measures = [passage for passage in sheet.abilities if passage.item.words == "size"]
    return (*(line for passage in measures for line in passage.sentences), *sheet.biography)


def _estimate(sheet: SheetBuilder, name: str, dice: HitDice) -> tuple[Size, str]:
    """Return a size and its source, from everything but the token."""
    text, by_dice = _own_text(sheet), _first_to_hold(_MOST_HIT_DICE, dice.rating)
    from_word = _('from the word "{word}"')
    if stated := next(filter(None, map(_STATED.match, text)), None):
        return SIZES[SIZES.index(stated[1])], from_word.format(word=stated[1])
    if found := _by_word(_CALLED, name):
        return found[0], from_word.format(word=found[1])
    if found := _by_text(name, text, by_dice):
        return found[0], _('its text says "{words}"').format(words=found[1])
    if found := _by_word(_PEOPLES, name) or _by_word(_BEASTS, name):
        return found[0], from_word.format(word=found[1])
    if dice.rating <= 1 and (vermin := _VERMIN.search(" ".join((name, *text[:1])))):
        return min("small", by_dice, key=SIZES.index), from_word.format(word=vermin[0])
    opening = " ".join(text[:1])
    if by_dice == "medium" and (little := _LITTLE.search(opening)):
        return "small", from_word.format(word=little[1])
    # The undead have many Hit Dice for their size, and so have fiends in the shape of men.
    nature = " ".join(
        (name, sheet.creature_type, opening, *(a.item.words for a in sheet.abilities))
    )
    is_big = by_dice != "large" or _BIG.search(f"{name} {opening}")
    if word := _UNDEAD.search(nature) or (not is_big and _MANLIKE.search(opening)):
        return min("medium", by_dice, key=SIZES.index), from_word.format(word=word[0])
    return by_dice, _("the usual size") if by_dice == "medium" else _("from its Hit Dice")


def guess_size(sheet: SheetBuilder, dice: HitDice, race: str = "") -> None:
    """Guess the size from the token, text and name. For a character, `race` is the name."""
    width = as_number(sheet.context.token_width or sheet.actor.stored(TOKEN_WIDTH)) or 1
    by_token = _first_to_hold(_WIDEST_TOKEN, width)
    if sheet.is_character:
        size, source = _estimate(sheet, folded(race), HitDice())
    else:
        size, source = _estimate(sheet, f"{sheet.actor.words} {folded(race)}", dice)
    # Most tokens are one square wide, which tells nothing.
    if by_token == "small":
        size = min(size, by_token, key=SIZES.index)
    elif by_token != "medium":
        size = max(size, by_token, key=SIZES.index)
    sheet.guess("size", size, _("from its token") if size == by_token != "medium" else source)


def read_size(
    sheet: SheetBuilder, path: str, dice: HitDice, codes: Mapping[str, str] | None = None
) -> None:
    written = sheet.actor.text(path).lower()
    meant = (codes or {}).get(written, written)
    if meant in SIZES:
        sheet.set("size", meant)
        return
    if written:
        doubt = _('The size "{size}" is not known, so size is a guess.')
        sheet.doubts.append(doubt.format(size=written))
    guess_size(sheet, dice)


def outgrow_large(sheet: SheetBuilder, dice: HitDice) -> None:
    """Raise a "large" that seems bigger, for a bestiary that has no larger size."""
    size, source = _estimate(sheet, sheet.actor.words, dice)
    if sheet.stats["size"] == "large" and SIZES.index(size) > SIZES.index("large"):
        sheet.guess("size", size, source)
        sheet.doubts.append(_("Its sheet says large, but it seems bigger, so size is a guess."))
